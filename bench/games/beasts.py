"""A user's game for the screen, with the traits that monsters have in most games, and few choices."""

from tiltyard import kit

D20, D6 = kit.parse("d20"), kit.parse("d6")
STUNNED, POISONED, WEAKENED = "stunned", "poisoned", "weakened"
INITIATIVE, SAVE = kit.Roll("initiative", "initiative", "B1"), kit.Roll("save", "to save", "B3")
TO_HIT, DAMAGE = kit.Roll("to_hit", "to hit", "B2", opposed=True), kit.Roll("damage", "damage", "B2")


class Sheet(kit.HitPointSheet):
    skill: int = 3
    defense: int = 12
    damage: kit.DiceText = "1d6"
    speed: int = 5
    range: int = 1
    traits: tuple[str, ...] = ()


class Fighter(kit.HitPointFighter):
    def is_a(self, trait):
        return trait in self.sheet.traits


class Beasts(kit.HitPointSystem[Fighter]):
    game = kit.Game(
        id="beasts",
        title="Beasts",
        sheet=Sheet,
        fighter=Fighter,
        board="hexes",
        rules=[
            kit.Rule("B1", "written", "The highest d20 acts first. A turn is a move and an attack."),
            kit.Rule("B2", "written", "d20 + skill must reach the defense."),
            kit.Rule("B3", "written", "Ghouls stun, spiders poison, wights weaken and vampires drink."),
            kit.Rule("B4", "written", "A troll regains 3 in each turn, and a berserker is worse when hurt."),
            kit.Rule("B5", "written", "A captain adds 2 to its friends' damage, and an urchin pricks back."),
        ],
        example=[{"name": "Knight", "team": "heroes", "hp": 20}, {"name": "Orc", "team": "foes", "hp": 20}],
    )

    def initiative(self, table, fighter):
        return table.total(fighter, INITIATIVE, D20)

    def start_turn(self, table, fighter):
        if fighter.has(POISONED):
            self.hurt(table, None, fighter, 2)
        if fighter.is_a("troll") and fighter.is_standing():
            self.heal(table, fighter, 3)

    def act(self, table, fighter):
        if not fighter.has(STUNNED):
            super().act(table, fighter)

    def attack(self, table, attacker, target):
        bonus = attacker.sheet.skill - 5 * attacker.has(WEAKENED)
        if table.passes(attacker, TO_HIT, D20, bonus, target.sheet.defense):
            self.hit(table, attacker, target)

    def hit(self, table, attacker, target):
        is_led = any(it.is_a("captain") and it.is_standing() for it in self.allies(attacker))
        is_berserk = attacker.is_a("berserker") and 2 * attacker.hp <= attacker.sheet.hp
        damage = table.total(attacker, DAMAGE, kit.parse(attacker.sheet.damage), 2 * is_led + 4 * is_berserk)
        self.hurt(table, attacker, target, damage)
        if attacker.is_a("vampire"):
            self.heal(table, attacker, damage)
        if attacker.is_a("ghoul") and not table.passes(target, SAVE, D20, target.sheet.skill, 15):
            self.add_effect(target, STUNNED, 1)
        if attacker.is_a("spider"):
            self.add_effect(target, POISONED, 3)
        if attacker.is_a("wight"):
            self.add_effect(target, WEAKENED, 2)
        if target.is_a("urchin") and attacker.sheet.range == 1:
            self.hurt(table, target, attacker, 2)
