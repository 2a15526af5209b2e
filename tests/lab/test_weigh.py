import pytest
from lab.brawls import brawl, stop_after, sudden_death

from tiltyard import lab
from tiltyard.errors import InputError


def weights(encounter, kind, fights):
    result = lab.weigh(encounter, only=[kind], fights=fights, seed=1, workers=1, round_limit=20)
    sizes = [abs(weight.effect) for weight in result.weights]
    assert sizes == sorted(sizes, reverse=True)
    return {weight.name: weight for weight in result.weights}


def test_each_stat_is_worth_what_the_rules_make_it():
    found = weights(brawl({"needs": 16}), "stats", 1500)
    for name, changed in [("Ann.needs +1", sudden_death(17, 8)), ("Bob.needs +1", sudden_death(16, 9))]:
        assert found[name].low < changed - sudden_death(16, 8) < found[name].high
    assert (found["Ann.needs +1"].verdict, found["Ann.count +1"].verdict) == ("hurts", "helps")
    assert (found["Ann.charm +1"].verdict, found["Ann.charm +1"].effect) == ("changed nothing", 0)
    assert found["Ann.charm +1"].fights < found["Ann.needs +1"].fights == 1500
    assert "Ann.damage +1" in found
    assert not {"Ann.arrives +1", "Ann.player +1"} & set(found)


def test_rulings_that_matter_are_told_from_those_that_do_not():
    found = weights(brawl({"hp": 1}, {"hp": 12}), "rulings", 150)
    assert found["first_blood=true"].verdict == "helps"
    assert found["polite=true"].verdict == "changed nothing"
    # It delays the fight and favors nobody.
    assert found["odd_rounds_only=true"].verdict == "within the noise"


def test_tactics_are_weighed_for_each_team():
    assert set(weights(brawl(), "tactics", 5)) == {
        f"{team}.tactics={style}" for team in ("red", "blue") for style in ("weakest", "dangerous", "random")
    }


def test_options_are_always_or_never_worth_taking():
    found = weights(brawl({"wild": 0}), "choices", 400)
    assert {name: (weight.advice, weight.usage) for name, weight in found.items()} == {
        "red.choose.swing=plain": ("always worth taking", 1),
        "red.choose.swing=wild": ("never worth taking", 0),
        "red.choose.swing=feeble": ("never worth taking", 0),
    }


def test_a_cancelled_weighing_is_marked():
    result = lab.weigh(brawl(), only=["rulings"], workers=1, **stop_after(20))
    assert result.partial
    assert str(result).startswith("Stopped early")


def test_an_unknown_kind_lists_the_kinds():
    with pytest.raises(InputError, match="stats, rulings, tactics, choices"):
        lab.weigh(brawl(), only=["luck"])
