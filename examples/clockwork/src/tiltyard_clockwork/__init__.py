"""Clockwork: every action costs ticks, so a knife strikes twice while a maul is still swinging."""

from pydantic import Field

from tiltyard import kit

TICKS_IN_A_ROUND = 10

START = kit.Roll("start", "to start", "C1")
TO_HIT = kit.Roll("to_hit", "to hit", "C4", opposed=True, verdicts=("miss", "hit"))
DAMAGE = kit.Roll("damage", "damage", "C4")
HURT, STAGGER = kit.Option("hurt"), kit.Option("stagger")
BLOW = kit.Question("blow", "Hurt or stagger?", "C5", [HURT, STAGGER], usual=True)


class Sheet(kit.HitPointSheet):
    skill: int = 0
    """Added to the roll to hit."""
    guard: int = 7
    """What an attacker must roll."""
    damage: kit.DiceText = "1d6"
    """The dice of a hit."""
    ticks: int = Field(default=5, ge=1)
    """What an attack costs."""
    range: int = Field(default=1, ge=1)
    """In hexes."""
    speed: int = Field(default=3, ge=1)
    """The most hexes in one move."""


class Rulings(kit.Record):
    stagger: int = Field(default=3, ge=0, examples=[0, 6])
    """The ticks that a staggering blow costs its target."""


class Fighter(kit.HitPointFighter):
    wait: int = kit.each_fight(0)


class Tactics(kit.Tactics):
    def choose(self, ask: kit.Ask, fighter: Fighter, options: list[kit.Option]) -> kit.Option:
        """Stagger only an enemy who would otherwise act first, and whom this blow is unlikely to fell."""
        if ask.question is not BLOW:
            return super().choose(ask, fighter, options)
        target: Fighter = ask.other
        is_overtaken = target.wait <= fighter.wait < target.wait + self.fight.rulings.stagger
        return STAGGER if is_overtaken and target.hp > kit.parse(fighter.sheet.damage).high else HURT


class Clockwork(kit.HitPointSystem[Fighter]):
    tick: int = kit.each_fight(0)

    game = kit.Game(
        id="clockwork",
        title="Clockwork",
        summary="Every action costs ticks. Whoever has none left to wait acts next.",
        sheet=Sheet,
        fighter=Fighter,
        rulings=Rulings,
        tactics=Tactics,
        board="hexes",
        rules=[
            kit.Rule(
                "C1", "written", "Everyone starts with a wait of 1d4 ticks. The shorter roll wins ties."
            ),
            kit.Rule("C2", "written", "Whoever has no wait left acts. Ten ticks make a round."),
            kit.Rule("C3", "written", "An attack costs its ticks, a move 1 a hex, and doing nothing 1."),
            kit.Rule("C4", "written", "An attack hits if 2d6 + skill reaches the guard."),
            kit.Rule("C5", "written", "A hit may stagger: 2 less damage, a longer wait.", ruling="stagger"),
        ],
        example=[
            {"name": "Cutpurse", "team": "thieves", "hp": 14, "guard": 8, "damage": "1d4+1", "ticks": 3},
            {"name": "Automaton", "team": "tower", "hp": 18, "damage": "2d6+2", "ticks": 8},
        ],
    )

    def initiative(self, table: kit.Table, fighter: Fighter) -> int:
        """C1."""
        fighter.wait = max(0, table.total(fighter, START, kit.pool(1, 4)))
        return -fighter.wait

    def next_fighter(self, table: kit.Table) -> Fighter | None:
        """C2."""
        while self.tick < TICKS_IN_A_ROUND:
            for index in self.order:
                if self.fighters[index].is_fighting() and self.fighters[index].wait <= 0:
                    return self.fighters[index]
            self.tick += 1
            for fighter in self.fighters:
                fighter.wait = max(0, fighter.wait - 1)
        self.tick = 0
        return None

    def act(self, table: kit.Table, fighter: Fighter) -> None:
        """C3."""
        action = self.choose_action(table, fighter, may_move=True)
        if action is kit.ATTACK:
            self.attack_someone(table, fighter)
        elif action is kit.MOVE:
            fighter.wait += self.walk(table, fighter)
        fighter.wait = max(1, fighter.wait)

    def attack(self, table: kit.Table, attacker: Fighter, target: Fighter) -> None:
        """C3, C4, C5."""
        attacker.wait += attacker.sheet.ticks
        table.tell("C4", "On tick {tick}, {attacker} attacks {target}", self.tick, attacker, target)
        if not table.passes(attacker, TO_HIT, kit.pool(2, 6), attacker.sheet.skill, target.sheet.guard):
            return
        staggers = table.choose(attacker, BLOW, [HURT, STAGGER], target) is STAGGER
        damage = table.total(attacker, DAMAGE, kit.parse(attacker.sheet.damage), -2 if staggers else 0)
        self.hurt(table, attacker, target, damage)
        if staggers and target.is_standing():
            target.wait += self.rulings.stagger
            table.tell("C5", "{target} is staggered for {ticks} ticks", target, self.rulings.stagger)

    def describe(self, fighter: Fighter) -> list[kit.Display]:
        waiting = [kit.Tag(f"acts in {fighter.wait}")] if fighter.wait and fighter.is_standing() else []
        return [*super().describe(fighter), *waiting]
