"""What can befall a creature: statuses, unfavorable rolls, damage and dying (L24, L33 to L40)."""

from typing import Any, Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import Dice, Effect, Fighter, HitPointSystem, InputError, Roll, Table, pool
from tiltyard.systems.legends.rules.content import Status
from tiltyard.systems.legends.rules.creature import DEAD, SPEECH_ONLY, STRUGGLING, UNCONSCIOUS, WELL, Creature
from tiltyard.systems.legends.rules.questions import DEATH_SAVE, LINGERING_ROLL

D20: Final = pool(1, 20)
WORSE_D20: Final = pool(1, 20, -1)
ROLL_AGAIN: Final = "Unfavorable: roll again, and the worse result counts"
SAVE_PASSES_AT: Final = 10


@mypyc_attr(allow_interpreted_subclasses=True)
class Harm(HitPointSystem[Creature]):
    def read(self, rulings: Any, setting: Any) -> None:
        statuses = [Status(sheet) for sheet in setting.all_statuses()]
        self.statuses: dict[str, Status] = {status.id: status for status in statuses}
        self.npcs_die_at_zero: bool = rulings.npcs_die_at_zero
        self.death_saves_unfavorable: bool = rulings.death_saves_unfavorable
        self.only_overflow_kills: bool = rulings.instant_death == "overflow"

    def recast(self, fighter: Creature, member: Any) -> None:
        super().recast(fighter, member)
        fighter.dies_in_stages = not self.dies_at_zero(fighter)

    # Statuses

    def conditions(self) -> list[str]:
        return list(self.statuses)

    def statuses_on(self, fighter: Creature) -> list[Status]:
        return [it for effect in fighter.effects if (it := self.statuses.get(effect.name)) is not None]

    def cause_status(
        self, table: Table, rule: str, target: Creature, name: str, turns: int, anchor: Creature
    ) -> None:
        """L24: a status lasts `turns` of the anchor's turns, or with 0 its usual time. A second dose never
        shortens the first."""
        if target.is_dead():
            return
        turns = turns or self.statuses[name].turns
        earlier = target.effect(name)
        if earlier is None or 0 <= earlier.turns < turns:
            self.add_effect(target, name, turns, 0, anchor)
        if table.live:
            span = "1 turn" if turns == 1 else f"{turns} turns"
            words = "{target} is {status} for {span}" + ("" if anchor is target else " of {anchor}'s")
            table.tell(rule, words, target, name.replace("_", " "), span, anchor)

    def effect_ends(self, table: Table, fighter: Creature, effect: Effect) -> None:
        if table.live and not fighter.is_dead():
            table.tell("L24", "{fighter} is no longer {status}", fighter, effect.name.replace("_", " "))

    def suffer_statuses(self, table: Table, fighter: Creature) -> None:
        """L24: a status that deals damage does so, past armor, as its bearer's turn starts."""
        for status in self.statuses_on(fighter):
            if status.damage is not None and not fighter.is_dead():
                table.tell("L24", "{fighter} is still {status}", fighter, status.id)
                self.hurt(table, None, fighter, self.roll_harm(table, fighter, LINGERING_ROLL, status.damage))

    def is_stunned(self, fighter: Creature) -> bool:
        return len(fighter.effects) > 0 and any(status.stops_actions for status in self.statuses_on(fighter))

    def armor_of(self, fighter: Creature) -> int:
        return max(0, fighter.armor + sum(status.armor for status in self.statuses_on(fighter)))

    # Unfavorable rolls

    def is_hindered(self, fighter: Creature) -> bool:
        """L24, L35: every roll of the dying is unfavorable, and some statuses do the same."""
        return fighter.stage != WELL or (len(fighter.effects) > 0 and self.is_dazed(fighter))

    def is_dazed(self, fighter: Creature) -> bool:
        return any(status.hinders_all for status in self.statuses_on(fighter))

    def d20(self, fighter: Creature) -> Dice:
        """L36: an unfavorable d20 is the lower of two, however many causes there are."""
        return WORSE_D20 if self.is_hindered(fighter) else D20

    def stat_roll(self, table: Table, fighter: Creature, roll: Roll, stat: str, goal: int) -> bool:
        """L2: a d20 plus the stat and its training must reach the goal."""
        return table.passes(fighter, roll, self.d20(fighter), fighter.trained[stat], goal)

    def roll_amount(self, table: Table, fighter: Creature, roll: Roll, dice: Dice) -> int:
        """L36: for damage dealt and for healing, an unfavorable roll keeps the lower of two."""
        amount = table.total(fighter, roll, dice, 0)
        if self.is_hindered(fighter):
            return self.roll_again(table, fighter, roll, dice, amount, "lower")
        return amount

    def roll_harm(self, table: Table, fighter: Creature, roll: Roll, dice: Dice) -> int:
        """L36: for damage to the roller itself, an unfavorable roll keeps the higher of two."""
        harm = table.total(fighter, roll, dice, 0)
        if self.is_hindered(fighter):
            return self.roll_again(table, fighter, roll, dice, harm, "higher")
        return harm

    def roll_again(self, table: Table, who: Creature, roll: Roll, dice: Dice, first: int, worse: str) -> int:
        if dice.is_fixed:
            return first
        table.hint(ROLL_AGAIN)
        second = table.total(who, roll, dice, 0)
        kept = min(first, second) if worse == "lower" else max(first, second)
        words = "{fighter} keeps the {which} roll[fighter:, {amount}]"
        if roll.secret:
            words = "[gm:{fighter} keeps the {which} roll, {amount}]"
        table.tell("L36", words, who, worse, kept)
        return kept

    # Damage and dying

    def hurt(self, table: Table, source: Fighter | None, target: Creature, damage: int) -> None:
        """L33, L38: hit points stop at 0. L37: any damage takes the dying a stage on. L40: a hit that would
        start the dying kills if it is more than the maximum hit points. L30: damage can break a casting."""
        if damage <= 0 or target.stage == DEAD:
            return
        lost = min(damage, target.hp)
        target.hp -= lost
        table.harm(source, target, lost)
        if table.live:
            words = "{target} is hurt[target:: {damage} damage, {hp} of {most} left]"
            table.tell("L20", words, target, damage, target.hp, target.max_hp)
        if target.stage != WELL:
            self.worsen(table, target)
        elif target.hp == 0:
            counted = damage - lost if self.only_overflow_kills else damage
            if counted > target.max_hp and not self.dies_at_zero(target):
                table.tell("L40", "{target} is killed outright", target)
                self.die(table, target)
            else:
                self.fall(table, source, target)
        if target.fed > 0 and (spell := target.spell_in_hand()) is not None and spell.take_no_damage:
            self.drop_spell(table, target, "the caster was hurt")

    def dies_at_zero(self, fighter: Creature) -> bool:
        """L33: only player characters go through the stages of dying, unless the GM rules that all do."""
        return self.npcs_die_at_zero and not fighter.player

    def fall(self, table: Table, source: Fighter | None, target: Creature) -> None:
        """L33, L35: at 0 hit points a creature is dead, or at stage 1 of dying."""
        if self.dies_at_zero(target):
            table.tell("L33", "{target} dies", target)
            self.die(table, target)
        else:
            target.stage = STRUGGLING
            words = "{target} is dying, but can fight on: unfavorable rolls and half movement"
            table.tell("L35", words, target)

    def worsen(self, table: Table, fighter: Creature) -> None:
        """L37: after stage 1 come speech only, unconsciousness and death. L38: the saves resume."""
        fighter.stage += 1
        fighter.stable = False
        fighter.fell = True
        table.measure("stages_lost", 1)
        if fighter.stage == SPEECH_ONLY:
            table.tell("L37", "{fighter} sinks to stage 2 of dying, and can only speak", fighter)
        elif fighter.stage == UNCONSCIOUS:
            table.tell("L37", "{fighter} sinks to stage 3 of dying, unconscious", fighter)
        else:
            table.tell("L37", "{fighter} dies", fighter)
            self.die(table, fighter)
        self.drop_spell(table, fighter, "the caster is down")

    def die(self, table: Table, fighter: Creature) -> None:
        fighter.stage = DEAD
        fighter.hp = 0
        fighter.stable = False
        fighter.effects = ()
        self.drop_spell(table, fighter, "the caster is dead")

    def drop_spell(self, table: Table, caster: Creature, why: str) -> None:
        """L30: a broken casting fails with no roll, and no backlash."""
        if caster.fed == 0:
            return
        spell = caster.spell_in_hand()
        caster.casting = ""
        caster.fed = 0
        if spell is not None:
            table.tell("L30", "{caster}'s {spell} comes to nothing: {why}", caster, spell.name, why)

    def death_save(self, table: Table, fighter: Creature) -> None:
        """L34: a d20 of 10 or more passes, and only a ruling or a status makes it unfavorable. L37: a failure
        brings the next stage."""
        dice = WORSE_D20 if self.death_saves_unfavorable or self.is_dazed(fighter) else D20
        if table.passes(fighter, DEATH_SAVE, dice, 0, SAVE_PASSES_AT):
            table.tell("L34", "{fighter} holds on at stage {stage} of dying", fighter, fighter.stage)
        else:
            self.worsen(table, fighter)

    def heal(self, table: Table, target: Creature, amount: int) -> None:
        """L38: any healing makes the dying stable. The saves stop, and the stage stays."""
        if target.is_dead():
            table.tell("L38", "{target} is past healing", target)
            return
        super().heal(table, target, amount)
        if amount > 0 and target.is_slipping():
            target.stable = True
            words = "{target} is stable: no more death saves, but stage {stage} lasts until a day's rest"
            table.tell("L38", words, target, target.stage)

    def rest(self, table: Table, target: Creature) -> None:
        """L39: a day's rest mends everything, but the dying must have been healed first."""
        if target.is_dead():
            table.tell("L39", "{target} is dead, and no rest mends that", target)
        elif target.is_slipping():
            table.tell("L39", "{target} is dying, and needs healing before rest can help", target)
        else:
            target.hp = target.max_hp
            target.stage = WELL
            target.stable = False
            target.used = ()
            # A delayed backlash bides its time.
            target.effects = tuple([effect for effect in target.effects if effect.name not in self.statuses])
            self.drop_spell(table, target, "the caster rests")
            table.tell("L39", "{target} rests for a day and recovers fully", target)

    def revive(self, table: Table, target: Creature) -> None:
        if target.stage == WELL:
            raise InputError(f"{target.name} is neither dying nor dead.")
        target.stage = WELL
        target.stable = False
        target.hp = max(1, target.hp)
        table.tell("", "{target} is back up[target:, at {hp} of {most}]", target, target.hp, target.max_hp)

    def reconcile(self, table: Table, fighter: Creature) -> None:
        super().reconcile(table, fighter)
        if not WELL <= fighter.stage <= DEAD:
            raise InputError("The stage is 0 (not dying), 1, 2, 3 or 4 (dead).")
        if fighter.spent < 0 or fighter.fed < 0:
            raise InputError("Points spent and rounds fed to a spell cannot be below 0.")
        if fighter.stage == WELL:
            fighter.stable = False
            if fighter.hp == 0:
                self.fall(table, None, fighter)
        elif fighter.stage == DEAD and fighter.hp > 0:
            if self.dies_at_zero(fighter):
                self.revive(table, fighter)
            else:
                table.tell("L37", "{fighter} is dead[gm:, until you revive or lower the stage]", fighter)
                self.die(table, fighter)
        if not fighter.is_standing():
            self.drop_spell(table, fighter, "the caster is down")
        if fighter.spell_in_hand() is None:
            fighter.fed = 0
