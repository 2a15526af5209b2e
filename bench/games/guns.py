"""A user's gunfight for the screen, with several actions in a turn, bullets to count and nerve to spend."""

from tiltyard import kit

D10 = kit.parse("d10")
AIMING, COVERED, PINNED = "aiming", "in cover", "pinned"
INITIATIVE, TO_HIT = kit.Roll("initiative", "initiative", "G1"), kit.Roll("to_hit", "to hit", "G2")
DAMAGE, PATCHING = kit.Roll("damage", "damage", "G2"), kit.Roll("patching", "patching", "G4")
SINGLE, BURST = kit.Option("single"), kit.Option("burst")
FIRE = kit.Question("fire", "How do you fire?", "G2", [SINGLE, BURST], usual=True)
NERVE = kit.Question("nerve", "How much nerve?", "G3")
RELOAD, AIM, COVER, SUPPRESS, PATCH = map(kit.Option, ("reload", "aim", "cover", "suppress", "patch"))


class Sheet(kit.HitPointSheet):
    skill: int = 2
    damage: kit.DiceText = "1d6"
    speed: int = 3
    range: int = 6
    actions: int = 2
    bullets: int = 6
    automatic: bool = False
    nerve: int = 0
    patches: int = 0


class Fighter(kit.HitPointFighter):
    actions: int = kit.each_turn(lambda self: self.sheet.actions)
    bullets: int = kit.each_fight(lambda self: self.sheet.bullets)
    nerve: int = kit.each_fight(lambda self: self.sheet.nerve)
    patches: int = kit.each_fight(lambda self: self.sheet.patches)


class Guns(kit.HitPointSystem[Fighter]):
    game = kit.Game(
        id="guns",
        title="Guns",
        sheet=Sheet,
        fighter=Fighter,
        board="squares",
        rules=[
            kit.Rule("G1", "written", "The highest d10 acts first. A turn is a few actions, of any kind."),
            kit.Rule("G2", "written", "d10 + skill must reach 8. A burst is 3 bullets, for 3 more damage."),
            kit.Rule("G3", "written", "Nerve adds to a shot, and so does aim. Cover and pinning hinder."),
            kit.Rule("G4", "written", "A patch heals 1d6+2."),
        ],
        example=[{"name": "Kid", "team": "heroes", "hp": 20}, {"name": "Rustler", "team": "foes", "hp": 20}],
    )

    def initiative(self, table, fighter):
        return table.total(fighter, INITIATIVE, D10)

    def has_actions_left(self, fighter):
        return fighter.actions > 0

    def act(self, table, fighter):
        can_fire = fighter.bullets > 0 and self.has_target(fighter, fighter.sheet.range)
        offered = {
            kit.ATTACK: can_fire,
            kit.MOVE: self.map is not None,
            RELOAD: fighter.bullets < fighter.sheet.bullets,
            AIM: not fighter.has(AIMING),
            COVER: not fighter.has(COVERED),
            SUPPRESS: can_fire and fighter.bullets > 1,
            PATCH: fighter.patches > 0,
            kit.END: True,
        }
        action = table.choose(fighter, kit.ACTION, [action for action in offered if offered[action]])
        fighter.actions = 0 if action is kit.END else fighter.actions - 1
        if action is kit.ATTACK:
            self.attack_someone(table, fighter)
        elif action is kit.MOVE:
            self.walk(table, fighter)
        elif action is RELOAD:
            fighter.bullets = fighter.sheet.bullets
        elif action is AIM:
            self.add_effect(fighter, AIMING)
        elif action is COVER:
            self.add_effect(fighter, COVERED, 1, through=False)
        elif action is SUPPRESS:
            fighter.bullets -= 2
            targets = self.targets(table, fighter, fighter.sheet.range)
            self.add_effect(table.pick(fighter, kit.TARGET, targets), PINNED, 1)
        elif action is PATCH:
            fighter.patches -= 1
            self.heal(table, fighter, table.total(fighter, PATCHING, kit.parse("1d6+2")))

    def attack(self, table, attacker, target):
        can_burst = attacker.sheet.automatic and attacker.bullets >= 3
        bursts = can_burst and table.choose(attacker, FIRE, [SINGLE, BURST], target) is BURST
        attacker.bullets = max(0, attacker.bullets - (3 if bursts else 1))
        nerve = table.number(attacker, NERVE, 0, min(2, attacker.nerve)) if attacker.nerve else 0
        attacker.nerve -= nerve
        bonus = attacker.sheet.skill + nerve + 4 * attacker.has(AIMING) - 3 * attacker.has(PINNED)
        self.remove_effect(attacker, AIMING)
        if table.passes(attacker, TO_HIT, D10, bonus, 8 + 2 * target.has(COVERED)):
            damage = table.total(attacker, DAMAGE, kit.parse(attacker.sheet.damage), 3 * bursts)
            self.hurt(table, attacker, target, damage)
