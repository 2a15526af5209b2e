"""A game small enough to work out by hand. Fighters act as listed, hit on `needs` and deal `damage`."""

from tiltyard.kit import (
    DONE,
    DiceText,
    Game,
    HitPointFighter,
    HitPointSheet,
    HitPointSystem,
    Option,
    Question,
    Record,
    Roll,
    Rule,
    parse,
    pool,
)

HIT = Roll("hit", "to hit")
DAMAGE = Roll("damage", "damage")
PLAIN, WILD, FEEBLE = Option("plain"), Option("wild"), Option("feeble")
SWING = Question("swing", "Swing", options=[PLAIN, WILD, FEEBLE])


class BrawlerSheet(HitPointSheet):
    needs: int = 8
    damage: DiceText = "1d8+1"
    blows: int = 1
    wild: int | None = None
    """With it, a swing may be wild (5 harder, and this much more damage) or feeble (no damage)."""
    stance: int = 0
    """Each point away from 0 makes hitting 1 harder."""
    charm: int = 0
    """Does nothing."""


class Rulings(Record):
    first_blood: bool = False
    """Any hit fells."""
    polite: bool = False
    """Does nothing."""
    truce_until: int = 0
    """No blow lands before this round."""
    odd_rounds_only: bool = False
    executioner: bool = False
    """Every blow deals 1 more if the target had an even number of hit points as the attack began."""
    coin_toss: bool = False
    """A lot decides who acts first."""
    flat_footed: bool = False
    """A target whose turn in this round has not been is 5 easier to hit."""
    grudges: bool = False
    """A miss is remembered, without limit, until the next hit."""
    promises_alike: bool = False
    """The rule promises that a roll to hit goes by the number that it needs."""
    desperate: bool = False
    """One with a single hit point is 5 easier to hit, which the promise overlooks."""
    cocked_dice: bool = False
    """One attack in 100 rolls more dice than exact odds follow."""


class Brawler(HitPointFighter):
    STATE = ("grudge",)

    def reset(self):
        super().reset()
        self.grudge = 0


class Brawl(HitPointSystem):
    game = Game(
        id="brawl",
        title="Brawl",
        sheet=BrawlerSheet,
        fighter=Brawler,
        rulings=Rulings,
        questions=[SWING],
        rules=[Rule("B1", "written", "A hit deals damage.")],
    )

    def initiative(self, table, fighter):
        return 0 if self.rulings.coin_toss else -fighter.index

    def attack(self, table, attacker, target):
        rulings = self.rulings
        if self.round < rulings.truce_until or (rulings.odd_rounds_only and self.round % 2 == 0):
            return
        if rulings.cocked_dice and table.passes(attacker, HIT, pool(1, 100), 0, 100):
            for _ in range(1000):
                table.passes(attacker, HIT, pool(1, 2), 0, 1)
        extra = int(rulings.executioner and target.hp % 2 == 0)
        for blow in range(attacker.sheet.blows):
            if blow:
                table.merge("blow")
            self.blow(table, attacker, target, extra)

    def blow(self, table, attacker, target, extra):
        sheet = attacker.sheet
        swing = PLAIN if sheet.wild is None else table.choose(attacker, SWING, SWING.options, target)
        self.count_attack(table, attacker)
        needs = sheet.needs + abs(sheet.stance) + (5 if swing is WILD else 0)
        needs -= 5 * (self.rulings.flat_footed and target.progress != DONE)
        if self.rulings.promises_alike:
            table.alike(needs)
        needs -= 5 * (self.rulings.desperate and target.hp == 1)
        hits = table.passes(attacker, HIT, pool(1, 20), 0, needs)
        if self.rulings.promises_alike:
            table.merge("hit", hits)
        if not hits:
            attacker.grudge += self.rulings.grudges
            return
        attacker.grudge = 0
        damage = (
            table.total(attacker, DAMAGE, parse(sheet.damage), sheet.wild if swing is WILD else 0) + extra
        )
        table.tell("B1", "{attacker} hits {target}[gm: for {damage}]", attacker, target, damage)
        self.hurt(
            table,
            attacker,
            target,
            0 if swing is FEEBLE else target.hp if self.rulings.first_blood else damage,
        )
