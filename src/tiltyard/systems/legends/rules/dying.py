"""Damage, the stages of dying, healing and rest (L33 to L40)."""

from typing import Any, Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import Fighter, InputError, Table
from tiltyard.systems.legends.rules.creature import (
    DEAD,
    SPEECH_ONLY,
    STRUGGLING,
    UNCONSCIOUS,
    WELL,
    Creature,
)
from tiltyard.systems.legends.rules.questions import DEATH_SAVE
from tiltyard.systems.legends.rules.statuses import D20, WORSE_D20, StatusRules

SAVE_PASSES_AT: Final = 10


@mypyc_attr(allow_interpreted_subclasses=True)
class DyingRules(StatusRules):
    def read(self, rulings: Any, setting: Any) -> None:
        super().read(rulings, setting)
        self.npcs_die_at_zero: bool = rulings.npcs_die_at_zero
        self.death_saves_unfavorable: bool = rulings.death_saves_unfavorable
        self.only_overflow_kills: bool = rulings.instant_death == "overflow"

    def hurt(self, table: Table, source: Fighter | None, target: Creature, damage: int) -> None:
        """L33, L37, L38, L40."""
        if damage <= 0 or target.stage == DEAD:
            return
        lost = damage if damage < target.hp else target.hp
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

    def dies_at_zero(self, fighter: Creature) -> bool:
        """L33."""
        return self.npcs_die_at_zero and not fighter.player

    def fall(self, table: Table, source: Fighter | None, target: Creature) -> None:
        """L33, L35."""
        if self.dies_at_zero(target):
            table.tell("L33", "{target} dies", target)
            self.die(table, target)
        else:
            target.stage = STRUGGLING
            words = "{target} is dying, but can fight on: unfavorable rolls and half movement"
            table.tell("L35", words, target)

    def worsen(self, table: Table, fighter: Creature) -> None:
        """L37, L38."""
        fighter.stage += 1
        fighter.stable = False
        fighter.fell = True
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
        """L30: no roll, and no backlash."""
        if caster.fed == 0:
            return
        spell = caster.spell_in_hand()
        caster.casting = ""
        caster.fed = 0
        if spell is not None:
            table.tell("L30", "{caster}'s {spell} comes to nothing: {why}", caster, spell.name, why)

    def death_save(self, table: Table, fighter: Creature) -> None:
        """L34, L37."""
        dice = WORSE_D20 if self.death_saves_unfavorable or self.is_dazed(fighter) else D20
        if table.passes(fighter, DEATH_SAVE, dice, 0, SAVE_PASSES_AT):
            table.tell("L34", "{fighter} holds on at stage {stage} of dying", fighter, fighter.stage)
        else:
            self.worsen(table, fighter)

    def heal(self, table: Table, target: Creature, amount: int) -> None:
        """L38."""
        if target.is_dead():
            table.tell("L38", "{target} is past healing", target)
            return
        super().heal(table, target, amount)
        if amount > 0 and target.is_slipping():
            target.stable = True
            words = "{target} is stable: no more death saves, but stage {stage} lasts until a day's rest"
            table.tell("L38", words, target, target.stage)

    def rest(self, table: Table, target: Creature) -> None:
        """L39."""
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
