"""A house rule for the roll-under game: a dodge rolls one die more than a block."""

from tiltyard.systems.rollunder import RollUnder


class HardDodge(RollUnder):
    def defend(self, table, target, roll, dice, statistic):
        return super().defend(table, target, roll, dice + (roll.key == "dodge"), statistic)
