"""The expert, against best play worked out here by dynamic programming."""

from functools import cache

import pytest
from skirmish import Skirmish, first_turn, one, skirmish

import tiltyard
from tiltyard import kit
from tiltyard.engine.tables.decision import Decision
from tiltyard.engine.tables.retracing import Answered
from tiltyard.engine.tactics.alternatives import options_to_try
from tiltyard.engine.tactics.expert import ExpertTable
from tiltyard.engine.tactics.imagining import Imagining

DIE = kit.Roll("die", "the die")
JAB, SWING, DRINK = kit.Option("jab"), kit.Option("swing"), kit.Option("drink")
BLOW = kit.Question("blow", "Blow", options=[JAB, SWING, DRINK])


class Sheet(kit.HitPointSheet):
    jab: int = 1
    swing: int = 0
    swings_on: int = 4
    drink: int = 0
    uses: int = 9
    hits_on: int = 1


class Duellist(kit.HitPointFighter):
    uses: int = kit.carried(lambda self: self.sheet.uses)


class Duel(kit.HitPointSystem):
    """A jab hits on a d4 of `hits_on`, and a swing on `swings_on`. A swing or a drink takes a use."""

    game = kit.Game(id="duel", title="Duel", sheet=Sheet, fighter=Duellist)

    def act(self, table, fighter):
        self.attack(table, fighter, self.fighters[1 - fighter.index])

    def attack(self, table, attacker, target):
        sheet = attacker.sheet
        extra = [SWING] * bool(sheet.swing) + [DRINK] * bool(sheet.drink)
        blow = table.choose(attacker, BLOW, [JAB, *extra * bool(attacker.uses)], target)
        attacker.uses -= blow is not JAB and attacker.uses < 9
        if blow is DRINK:
            self.heal(table, attacker, sheet.drink)
        elif table.passes(
            attacker, DIE, kit.pool(1, 4), 0, sheet.hits_on if blow is JAB else sheet.swings_on
        ):
            self.hurt(table, attacker, target, sheet.jab if blow is JAB else sheet.swing)


def chance_to_win(me, foe, policy):
    """`policy(state, values)` picks from each option's value. The foe only jabs."""
    me, foe = Sheet(name="Me", team="a", **me), Sheet(name="Foe", team="b", **foe)
    states = [(hp, left, uses) for hp in range(1, me.hp + 1) for left in range(1, foe.hp + 1)
              for uses in ([9] if me.uses == 9 else range(me.uses + 1))]  # fmt: skip
    value = dict.fromkeys(states, 0.0)

    def after(hp, left, uses):
        hit = (5 - foe.hits_on) / 4
        return (
            1
            if left <= 0
            else hit * value.get((hp - foe.jab, left, uses), 0) + (1 - hit) * value[hp, left, uses]
        )

    def blow(hp, left, uses, damage, on):
        return (5 - on) / 4 * after(hp, left - damage, uses) + (on - 1) / 4 * after(hp, left, uses)

    def options(hp, left, uses):
        found, fewer = {"jab": blow(hp, left, uses, me.jab, me.hits_on)}, uses - (uses < 9)
        if uses and me.swing:
            found["swing"] = blow(hp, left, fewer, me.swing, me.swings_on)
        if uses and me.drink:
            found["drink"] = after(min(me.hp, hp + me.drink), left, fewer)
        return found

    for _ in range(60):
        for state in states:
            value[state] = options(*state)[policy(state, options(*state))]
    return value[me.hp, foe.hp, me.uses]


@pytest.mark.parametrize(
    ("me", "foe"),
    [
        # A gamble that does less on average, but is the only hope of one who is behind.
        ({"hp": 3, "jab": 2, "swing": 5, "swings_on": 4}, {"hp": 7, "jab": 1}),
        # A potion, which does no harm at all.
        ({"hp": 3, "jab": 1, "hits_on": 2, "drink": 2, "uses": 1}, {"hp": 3, "jab": 1, "hits_on": 2}),
        # Small blows that are sure to win, beside a gamble that does more on average.
        ({"hp": 3, "jab": 1, "swing": 4, "swings_on": 3}, {"hp": 3, "jab": 1}),
    ],
)
def test_the_expert_closes_most_of_the_gap_to_best_play(me, foe):
    encounter = tiltyard.load(
        {"fighters": [{"name": "Me", "team": "a", **me}, {"name": "Foe", "team": "b", **foe}]}, system=Duel
    )

    def played(skill):
        fight = encounter.with_skill({"a": skill}).start()
        table, start = ExpertTable(fight), fight.snapshot()

        @cache
        def choice(state):
            fight.restore(start)
            fight.stage_attack(fight.fighters[0])
            fight.fighters[0].hp, fight.fighters[1].hp, fight.fighters[0].uses = state
            table.take_step()
            return table.answers[0].value

        return chance_to_win(me, foe, lambda state, _: choice(state))

    best = chance_to_win(me, foe, lambda _, values: max(values, key=values.get))
    usual = played("usual")
    assert best - usual > 0.04
    assert played("expert") - usual >= 0.7 * (best - usual)


CLOSE_CALL = (
    one("Ann", "a", 8, potions=1, stamina=2, state={"hp": 5}),
    one("Orc", "b", 7, count=2, damage="1d3"),
)


def test_the_expert_never_sees_the_dice_to_come():
    fight = skirmish(*CLOSE_CALL, one("Bob", "a", 1, count=4, damage="0")).with_skill("a=expert").start()
    fight.stage_attack(fight.fighters[0])
    start, said, rolled = fight.snapshot(), set(), set()
    for seed in range(4):
        fight.restore(start)
        table = ExpertTable(fight)
        table.reseed(seed, 1)
        untouched = table.dice_rng.state()
        action = [kit.ATTACK, kit.Option("drink"), kit.END]
        table.start = start
        said.add(table.choose(fight.fighters[0], kit.ACTION, action).id)
        assert (table.dice_rng.state(), fight.snapshot()) == (untouched, start)
        rolled.add(untouched)
    assert (len(said), len(rolled)) == (1, 4)


@pytest.mark.parametrize("secret", [{"hidden": True}, {"arrives": 2}])
def test_the_expert_never_sees_what_its_team_does_not_know(secret):
    def chances(assassin):
        cast = *CLOSE_CALL, one("Assassin", "b", **secret, **assassin)
        fight = skirmish(*cast).start()
        fight.stage_attack(fight.fighters[0])
        table = ExpertTable(fight)
        decision = Decision(fight.snapshot(), [])
        options = [[Answered("action", id)] for id in ("attack", "drink")]
        return [sum(table.lookahead.wins(decision, fight.fighters[0], it, range(30))) for it in options]

    assert chances({"hp": 1, "damage": "0"}) == chances({"hp": 99, "damage": "99"})
    assert min(chances({"hp": 99, "damage": "99"})) > 0


@pytest.mark.parametrize(("left", "blow"), [(20, "swing"), (2, "jab")])
def test_the_usual_tactics_waste_no_big_blow_on_one_who_is_nearly_down(left, blow):
    me = {"name": "Me", "team": "a", "hp": 9, "jab": 2, "swing": 8, "swings_on": 3}
    foe = {"name": "Foe", "team": "b", "hp": 20, "state": {"hp": left}}
    fight = tiltyard.load({"fighters": [me, foe]}, system=Duel).start()
    fight.stage_attack(fight.fighters[0])
    assert ExpertTable(fight).choose(fight.fighters[0], BLOW, [JAB, SWING], fight.fighters[1]).id == blow


def test_the_expert_never_takes_an_action_that_costs_nothing_and_does_nothing():
    class Fidgety(Duel):
        def has_actions_left(self, fighter):
            return True

        def act(self, table, fighter):
            if table.choose(fighter, kit.ACTION, [kit.ATTACK, kit.Option("fidget")]) is kit.ATTACK:
                super().act(table, fighter)
                self.end_turn(table, fighter)

    pair = [{"name": name, "team": name, "hp": 2, "hits_on": 3} for name in "AB"]
    fight = tiltyard.load({"fighters": pair}, system=Fidgety).with_skill("expert").start()
    fight.stage_attack(fight.fighters[0])
    table = ExpertTable(fight)
    table.take_step()
    assert table.answers[0].value == "attack"
    # It is not even played out, where luck could favor it.
    assert table.lookahead.table.steps == 0


def test_the_expert_keeps_to_a_pin_and_may_leave_a_plan():
    cast = (
        one("Ann", "a", 1, slots=1, damage="9"),
        one("Orc", "b", 5),
        one("Bob", "a", 1, count=5, damage="0"),
    )
    dances = skirmish(*cast, plans=[{"who": "Ann", "orders": [{"action": "dance"}]}])
    assert first_turn(dances)[1][0] == ("action", "dance")
    assert first_turn(dances.with_skill("expert"))[1][0] == ("action", "attack")
    pinned = skirmish(cast[0] | {"choose": {"action": "dance"}}, *cast[1:])
    assert first_turn(pinned.with_skill("expert"))[1][0] == ("action", "dance")


def test_a_skill_is_set_by_path_unless_the_game_has_its_own():
    encounter = skirmish(*CLOSE_CALL)
    assert encounter.changed({"skill": "expert", "b.skill": "careless"}).skills == {
        "a": "expert",
        "b": "careless",
    }
    with pytest.raises(tiltyard.InputError, match="Valid: careless, usual, expert"):
        encounter.with_skill("a=clever")


def test_an_expert_who_would_lose_does_not_run_for_ever():
    guards = {"name": "Guard", "team": "b", "count": 5, "brawn": 2, "static": True, "weapons": ["Spear"]}
    ann = {"name": "Ann", "team": "a", "player": True, "agility": 3, "willpower": 2, "spells": ["Firebolt"]}
    setting = {
        "ranges": [{"between": ["a", "b"], "band": "close"}],
        "rulings": {"morale": False},
        "first": "a",
    }
    encounter = tiltyard.load({"system": "crossroads", "fighters": [ann, guards], **setting})
    fight = encounter.with_skill({"a": "expert"}).start()
    table = ExpertTable(fight)
    table.reseed(1, 0)
    table.play_out(6)
    assert fight.over


def test_an_expert_who_cannot_lose_gets_on_with_it():
    """A potion would leave her healthier at the end, and change nothing else."""
    cast = one("Ann", "a", 20, potions=1, state={"hp": 14}), one("Orc", "b", 2, damage="1")
    assert first_turn(skirmish(*cast).with_skill({"a": "expert"}))[1][0] == ("action", "attack")


def test_luck_in_the_race_does_not_cost_a_potion():
    """Bram is unhurt. On the race's own dice, drinking it leads by three standard errors."""
    encounter = tiltyard.load("ford").with_skill({"heroes": "expert"})
    with tiltyard.begin(encounter, seed=2, tactics=["Tess", "Bram"]) as fight:
        told = [line.text for line in fight.log()]
    assert any(line.startswith("Bram attacks") for line in told)
    assert "Bram uses Potion" not in told


@pytest.mark.parametrize("hp", [11, 12, 14])
def test_an_attack_is_not_traded_for_a_rush_that_goes_nowhere(hp):
    """Two rounds on, a Rush that Tess would then not use looks better than her shot."""
    fight = tiltyard.load("ford").with_skill("expert").start()
    named = {it.name: it for it in fight.fighters}
    places = {"Tess": "4,0", "Ogre": "8,4", "Wolf 4": "2,4", "Aldous": "3,0", "Wolf 1": "3,1", "Bram": "4,2"}
    for name, fighter in named.items():
        fighter.present = name in places
        fighter.at = fight.map.cell(*map(int, places[name].split(","))) if name in places else kit.NOWHERE
    named["Aldous"].hp, named["Tess"].hp = 10, hp
    fight.stage_attack(named["Tess"])
    fight.order = tuple(named[name].index for name in places)
    table = ExpertTable(fight)
    table.take_step()
    assert table.answers[0].value == "attack"


@pytest.mark.parametrize(
    ("offers", "tried"),
    [([kit.ATTACK, kit.MOVE, kit.END], ["move", "attack"]), ([kit.MOVE, kit.END], ["move", "end"])],
)
def test_doing_nothing_is_not_tried_while_an_attack_is_on_offer(offers, tried):
    assert options_to_try(kit.MOVE, offers) == tried


class HitAndRun(Skirmish):
    def act(self, table, fighter):
        action = self.choose_action(table, fighter, True)
        if action is kit.ATTACK:
            self.attack_someone(table, fighter)
            action = table.choose(fighter, kit.ACTION, [kit.MOVE, kit.END])
        if action is kit.MOVE:
            self.walk(table, fighter)


@pytest.mark.parametrize(
    ("system", "actions"), [(HitAndRun, ["attack", "move"]), (Skirmish, ["move", "end"])]
)
def test_an_expert_who_must_leave_strikes_first_if_the_rules_allow(system, actions):
    """The golem cannot follow, and would fell her if she stayed."""
    fighters = [
        one("Ann", "a", 3, at=[1, 0]),
        one("Golem", "b", 60, at=[0, 0], speed=0, damage="3"),
        one("Captain", "b", 1, at=[13, 0], speed=0, damage="0"),
    ]
    setting = {"map": {"rows": ["." * 14]}, "objectives": [{"team": "a", "fell": "Captain"}]}
    encounter = tiltyard.load({"fighters": fighters, **setting}, system=system)
    fight, answers = first_turn(encounter.with_skill({"a": "expert"}))
    assert [value for key, value in answers if key == "action"] == actions
    assert fight.distance(*fight.fighters[:2]) > 1


BANISH = kit.Option("banish")


class Exorcist(kit.Tactics):
    def choose(self, ask, fighter, options):
        if fighter.name != "Ann" or not self.fight.fighters[2].is_standing():
            return kit.ATTACK
        ask.mean_for(fighter, self.fight.fighters[2])
        return BANISH


class Haunting(kit.HitPointSystem):
    """A blow deals 1, or 3 if it is the ghost's. To banish fells the ghost, or else whoever tries it."""

    game = kit.Game(id="haunting", title="Haunting", sheet=Sheet, fighter=Duellist, tactics=Exorcist)

    def act(self, table, fighter):
        action = table.choose(fighter, kit.ACTION, [kit.ATTACK, BANISH])
        target = table.pick(fighter, kit.TARGET, self.enemies(fighter))
        if action is BANISH:
            self.hurt(table, fighter, target if target.name == "Ghost" else fighter, 99)
        else:
            self.attack(table, fighter, target)

    def attack(self, table, attacker, target):
        self.hurt(table, attacker, target, 3 if attacker.name == "Ghost" else 1)


def test_the_usual_action_is_played_out_at_the_target_that_was_meant():
    """Left to pick again, she would try it on the rat, and so it would seem better put off."""
    cast = [one("Ann", "a", 9, tactics="weakest"), one("Rat", "b", 2), one("Ghost", "b", 50)]
    encounter = tiltyard.load({"fighters": cast}, system=Haunting).with_skill("a=expert")
    assert first_turn(encounter)[1] == [("action", "banish"), ("target", "Ghost")]


def test_an_imagined_attack_meets_the_same_dice_whatever_else_was_rolled_first():
    fight = tiltyard.load("duel").start()
    table, who, d100 = Imagining(fight), fight.fighters[0], kit.parse("d100")

    def attacks(potions):
        table.reseed(7, 0)
        for _ in range(potions):
            table.total(who, kit.Roll("healing", "healing"), kit.parse("2d4"))
        return [table.total(who, DIE, d100) for _ in range(6)]

    assert attacks(0) == attacks(1) == attacks(2)
    assert len(set(attacks(0))) > 1
