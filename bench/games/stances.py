"""A user's dice-pool game for the screen, with no map, wounds for hit points, and a stance for each turn."""

from tiltyard import kit

FEINTED, RALLIED = "feinted", "rallied"
INITIATIVE, STRIKE = kit.Roll("initiative", "initiative", "S1"), kit.Roll("strike", "to strike", "S2")
STANCES = EVEN, BOLD, CAREFUL = [kit.Option(name) for name in ("even", "bold", "careful")]
KEEP, SPEND = kit.Option("keep"), kit.Option("spend")
STANCE = kit.Question("stance", "Which stance?", "S1", STANCES)
PUSH = kit.Question("push", "Push yourself?", "S3", [KEEP, SPEND], usual=True)
SOAK = kit.Question("soak", "Let your armor take it?", "S3", [KEEP, SPEND], follow_up=True)
FEINT, RALLY, BREATHE = map(kit.Option, ("feint", "rally", "breathe"))


class Sheet(kit.Sheet):
    hp: int = 6
    dice: int = 3
    guard: int = 0
    stamina: int = 0
    armor: int = 0
    knacks: tuple[str, ...] = ()


class Fighter(kit.Fighter):
    wounds: int = kit.each_fight(0)
    stance: str = kit.each_fight(EVEN.id)
    stamina: int = kit.each_fight(lambda self: self.sheet.stamina)
    armor: int = kit.each_fight(lambda self: self.sheet.armor)

    def vigor(self):
        return max(0, self.sheet.hp - self.wounds)

    def full_vigor(self):
        return self.sheet.hp

    def daring(self):
        return (self.stance == BOLD.id) - (self.stance == CAREFUL.id)


class Stances(kit.System[Fighter]):
    game = kit.Game(
        id="stances",
        title="Stances",
        sheet=Sheet,
        fighter=Fighter,
        rules=[
            kit.Rule(
                "S1", "written", "Take a stance, then act. Bold is a die more, for you and against you."
            ),
            kit.Rule("S2", "written", "Roll as many d2 as your dice, less the guard. Each 2 is a wound."),
            kit.Rule("S3", "written", "Stamina buys two dice. Armor takes two wounds, and is used up."),
            kit.Rule("S4", "written", "A feint lowers a guard, a rally adds a die, and a breather heals 2."),
        ],
        example=[{"name": "Duelist", "team": "heroes"}, {"name": "Bravo", "team": "foes"}],
    )

    def initiative(self, table, fighter):
        return table.total(fighter, INITIATIVE, kit.parse("2d6"))

    def act(self, table, fighter):
        fighter.stance = table.choose(fighter, STANCE, STANCES).id
        knacks = [it for it in (FEINT, RALLY, BREATHE) if it.id in fighter.sheet.knacks]
        paid_for = [it for it in knacks if it is FEINT or fighter.stamina > 0]
        action = table.choose(fighter, kit.ACTION, [kit.ATTACK, *paid_for, kit.END])
        fighter.stamina -= action in (RALLY, BREATHE)
        if action is kit.ATTACK:
            self.attack_someone(table, fighter)
        elif action is FEINT:
            self.add_effect(table.pick(fighter, kit.TARGET, self.enemies(fighter)), FEINTED, 2)
        elif action is RALLY:
            for friend in [fighter, *self.allies(fighter)]:
                self.add_effect(friend, RALLIED, 2)
        elif action is BREATHE:
            fighter.wounds = max(0, fighter.wounds - 2)

    def attack(self, table, attacker, target):
        pushes = attacker.stamina > 0 and table.choose(attacker, PUSH, [KEEP, SPEND], target) is SPEND
        attacker.stamina -= pushes
        dice = attacker.sheet.dice + attacker.daring() + 2 * pushes + attacker.has(RALLIED)
        dice -= target.sheet.guard - target.daring() - target.has(FEINTED)
        wounds = table.total(attacker, STRIKE, kit.pool(max(1, dice), 2), -max(1, dice))
        if wounds > 0 and target.armor > 0 and table.choose(target, SOAK, [KEEP, SPEND], attacker) is SPEND:
            target.armor -= 1
            wounds = max(0, wounds - 2)
        table.harm(attacker, target, min(wounds, target.vigor()))
        target.wounds += min(wounds, target.vigor())
