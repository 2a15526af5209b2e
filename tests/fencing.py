"""A user's game with six choices inside one attack, and no tactics of its own."""

import tiltyard
from tiltyard import kit


def question(key, *ids):
    return kit.Question(key, key.title(), options=[kit.Option(id) for id in ids])


HIT, DAMAGE = kit.Roll("hit", "to hit"), kit.Roll("damage", "damage")
LINE = question("line", "middle", "low", "high")
FORCE = question("force", "even", "light", "heavy")
TEMPO = question("tempo", "steady", "slow", "quick")
GUARD = question("guard", "stand", "parry", "duck")
TWIST = question("twist", "pull", "turn", "push")
BRACE = question("brace", "stiff", "roll", "lean")
# What each option adds to the roll to hit, and to the damage.
WORTH = {
    "low": (-1, 0),
    "high": (-1, 2),
    "light": (1, -2),
    "heavy": (-1, 3),
    "slow": (-2, 0),
    "quick": (1, 0),
    "parry": (-3, 0),
    "duck": (1, 0),
    "turn": (0, 1),
    "push": (0, -1),
    "roll": (0, -1),
    "lean": (0, 1),
}


class Fencing(kit.HitPointSystem):
    game = kit.Game(id="fencing", title="Fencing", sheet=kit.HitPointSheet, fighter=kit.HitPointFighter)
    attacks = 0

    def initiative(self, table, fighter):
        return -fighter.index

    def attack(self, table, attacker, target):
        Fencing.attacks += 1

        def worth(who, other, question):
            return WORTH.get(table.choose(who, question, question.options, other).id, (0, 0))

        made = [worth(attacker, target, it) for it in (LINE, FORCE, TEMPO)] + [worth(target, attacker, GUARD)]
        if table.passes(attacker, HIT, kit.parse("d20"), sum(hit for hit, _ in made), 9):
            made += [worth(attacker, target, TWIST), worth(target, attacker, BRACE)]
            damage = table.total(attacker, DAMAGE, kit.parse("d4+3"), sum(harm for _, harm in made))
            self.hurt(table, attacker, target, max(0, damage))


def fencing(hp=20, **setting):
    fighters = [{"name": "Ann", "team": "red", "hp": hp}, {"name": "Bob", "team": "blue", "hp": hp + 2}]
    return tiltyard.load({"fighters": fighters, **setting}, system=Fencing)
