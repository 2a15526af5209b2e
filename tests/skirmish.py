"""A user's game, with no tactics of its own. Its added actions are listed worst first."""

import tiltyard
from tiltyard import kit
from tiltyard.engine.tactics.expert import ExpertTable

HIT, DAMAGE, ORDER = kit.Roll("hit", "to hit"), kit.Roll("damage", "damage"), kit.Roll("order", "order")
DANCE, DRINK, MEND, CAST = (kit.Option(id) for id in ("dance", "drink", "mend", "cast"))
SPARK, BLAST, BLESS = (kit.Option(id) for id in ("spark", "blast", "bless"))
SPELL = kit.Question("spell", "Spell", options=[SPARK, BLAST, BLESS])
PATIENT = kit.Question("patient", "On whom")
EFFORT = kit.Question("effort", "Stamina to spend")


class Sheet(kit.HitPointSheet):
    damage: kit.DiceText = "1d6"
    speed: int = 4
    range: int = 1
    footprint: int = 1
    potions: int = 0
    salves: int = 0
    slots: int = 0
    stamina: int = 0
    blessing: int = 0


class Fighter(kit.HitPointFighter):
    potions: int = kit.carried(lambda self: self.sheet.potions)
    salves: int = kit.carried(lambda self: self.sheet.salves)
    slots: int = kit.carried(lambda self: self.sheet.slots)
    stamina: int = kit.carried(lambda self: self.sheet.stamina)


class Skirmish(kit.HitPointSystem):
    game = kit.Game(
        id="skirmish",
        title="Skirmish",
        sheet=Sheet,
        fighter=Fighter,
        board="hexes",
        footprint=lambda it: it.footprint,
    )

    def initiative(self, table, fighter):
        return -fighter.index

    def patients(self, fighter):
        return [
            ally for ally in self.allies(fighter) if ally.is_standing() and self.in_range(fighter, ally, 1)
        ]

    def choose_action(self, table, fighter, may_move):
        offers = [
            (DANCE, fighter.sheet.slots),
            (DRINK, fighter.potions),
            (MEND, fighter.salves and self.patients(fighter)),
            (CAST, fighter.slots and self.has_target(fighter, 6)),
            (kit.ATTACK, self.has_target(fighter, fighter.sheet.range)),
            (kit.MOVE, may_move and self.map is not None),
            (kit.END, True),
        ]
        action = table.choose(fighter, kit.ACTION, [option for option, offered in offers if offered])
        if action is DRINK:
            fighter.potions -= 1
            self.heal(table, fighter, 10)
        elif action is MEND:
            fighter.salves -= 1
            self.heal(table, table.pick(fighter, PATIENT, self.patients(fighter)), 12)
        elif action is CAST:
            self.cast(table, fighter)
        return action

    def cast(self, table, caster):
        spell = table.choose(caster, SPELL, SPELL.options)
        caster.slots -= 1
        if spell is BLESS:
            self.add_effect(caster, "blessed", amount=caster.sheet.blessing)
            return
        target = table.pick(caster, kit.TARGET, self.targets(table, caster, 6))
        damage = table.total(caster, DAMAGE, kit.parse("1d6" if spell is BLAST else "1"))
        for enemy in self.enemies(caster) if spell is BLAST else [target]:
            if self.distance(target, enemy) <= 1:
                self.hurt(table, caster, enemy, damage)

    def attack(self, table, attacker, target):
        effort = table.number(attacker, EFFORT, 0, attacker.stamina)
        attacker.stamina -= effort
        bonus = effort + (attacker.effect("blessed").amount if attacker.has("blessed") else 0)
        if table.passes(attacker, HIT, kit.parse("d4"), 0, 2):
            damage = table.total(attacker, DAMAGE, kit.parse(attacker.sheet.damage), bonus)
            self.hurt(table, attacker, target, damage)

    def conditions(self):
        return ["blessed"]


def one(name, team, hp=20, **sheet):
    return {"name": name, "team": team, "hp": hp, **sheet}


def skirmish(*fighters, **setting):
    return tiltyard.load({"fighters": list(fighters), **setting}, system=Skirmish)


def first_turn(encounter):
    """Play the first fighter's turn. Gives the fight, and each answer with its question."""
    fight = encounter.start()
    table = ExpertTable(fight)
    while fight.turn != 0:
        table.take_step()
    table.take_step()
    return fight, [(it.key, it.value) for it in table.answers if it.key not in ("hit", "damage")]
