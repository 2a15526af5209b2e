"""A user's game whose choices tell in later rounds. With no dice, each case can be worked out by hand."""

import tiltyard
from tiltyard import kit
from tiltyard.engine.tactics.expert import ExpertTable

STYLE = kit.Question(
    "style", "Style", options=[kit.Option(id) for id in ("plain", "wild", "venom", "hot", "rash", "wary")]
)
PARRY = kit.Question("parry", "Parry?", options=[kit.Option("pass"), kit.Option("parry")], window=True)
SPELL = kit.Question("spell", "Spell", options=[kit.Option("spark"), kit.Option("bolt")])
ACTIONS = ("dodge", "hold", "feint", "hex", "rage", "brace", "cast", "patch", "aim")
CURSES = {"hold": "held", "feint": "open", "hex": "hexed"}


class Sheet(kit.HitPointSheet):
    damage: int = 4
    knows: tuple[str, ...] = ()
    actions: int = 1
    bullets: int = 99
    parries: int = 0


class Fighter(kit.HitPointFighter):
    actions: int = kit.each_turn(lambda self: self.sheet.actions)
    bullets: int = kit.each_fight(lambda self: self.sheet.bullets)
    parries: int = kit.each_fight(lambda self: self.sheet.parries)
    heat: int = kit.each_fight(0)
    braced_in: int = kit.each_fight(-1)


class Bouts(kit.HitPointSystem):
    game = kit.Game(id="bouts", title="Bouts", sheet=Sheet, fighter=Fighter)

    def has_actions_left(self, fighter):
        return fighter.actions > 0

    def start_turn(self, table, fighter):
        self.hurt(table, None, fighter, 3 * fighter.has("poisoned") + 3 * max(0, fighter.heat - 1))

    def act(self, table, fighter):
        """A brace is not for two rounds running, and a patch uses up a parry."""
        fighter.actions -= 1
        if fighter.has("held"):
            return
        known = [it for it in ACTIONS if it in fighter.sheet.knows]
        known = [it for it in known if it != "patch" or fighter.parries > 0]
        known = [it for it in known if it != "brace" or fighter.braced_in < self.round - 1]
        known += ["reload"] * (fighter.bullets == 0)
        offers = [kit.ATTACK] * (fighter.bullets > 0) + [*map(kit.Option, known), kit.END]
        action = table.choose(fighter, kit.ACTION, offers).id
        if action == "attack":
            self.attack_someone(table, fighter)
        elif action in CURSES:
            target = table.pick(fighter, kit.TARGET, self.enemies(fighter))
            self.add_effect(target, CURSES[action], 2)
        elif action in ("dodge", "brace"):
            self.add_effect(fighter, action, 1, through=False)
            fighter.braced_in = self.round if action == "brace" else fighter.braced_in
        elif action == "aim":
            self.add_effect(fighter, "aiming")
        elif action == "rage":
            self.add_effect(fighter, "raging", 4)
        elif action == "patch":
            fighter.parries -= 1
            self.heal(table, fighter, 20)
        elif action == "reload":
            fighter.bullets = fighter.sheet.bullets
        elif action == "cast":
            damage = {"spark": 1, "bolt": 9}[table.choose(fighter, SPELL, SPELL.options).id]
            self.hurt(table, fighter, table.pick(fighter, kit.TARGET, self.enemies(fighter)), damage)

    def attack(self, table, attacker, target):
        styles = [it for it in STYLE.options if it.id in ("plain", *attacker.sheet.knows)]
        style = table.choose(attacker, STYLE, styles, target).id
        attacker.bullets -= attacker.bullets < 99
        attacker.heat += style == "hot"
        damage = attacker.sheet.damage + {"wild": 2, "hot": 2, "venom": -3, "rash": 3, "wary": -2}.get(
            style, 0
        )
        damage += 4 * attacker.has("raging") + 4 * target.has("wild") + 3 * target.has("open")
        damage //= 2 if attacker.has("hexed") else 1
        damage += 4 * attacker.has("aiming") - 3 * target.has("wary")
        self.remove_effect(attacker, "aiming")
        if style in ("wild", "wary"):
            self.add_effect(attacker, style, 1, through=False)
        if style == "venom":
            self.add_effect(target, "poisoned")
        self.hurt(table, target, attacker, 10 * target.has("brace") + 2 * (style == "rash"))
        if target.parries and table.choose(target, PARRY, PARRY.options).id == "parry":
            target.parries, damage = target.parries - 1, 0
        self.hurt(table, attacker, target, damage // 4 if target.has("dodge") else damage)


def bouts(*fighters, **setting):
    return tiltyard.load({"fighters": list(fighters), **setting}, system=Bouts)


def answers(encounter, key, rounds=1, who=0):
    """What one fighter says to that question, in so many rounds."""
    fight, given = encounter.start(), []
    table = ExpertTable(fight)
    while fight.round <= rounds and not fight.over:
        actor = fight.turn
        table.take_step()
        given += [it.value for it in table.answers if it.key == key and (actor == who) != (key == "parry")]
    return given
