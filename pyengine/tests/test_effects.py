import pytest

from fracas import Refused
from fracas.effects import Until
from fracas.events import ConditionChanged


@pytest.fixture
def pair(scene):
    scene.add("ada", "pawn", "party", (0, 0))
    scene.add("bob", "pawn", "foes", (1, 0))
    scene.play()
    return scene


def stun(scene):
    scene.play("ada use strike bob style=stun", d20=[15], d6=[1])


def test_an_effect_ends_at_its_own_creatures_moment_and_undo_brings_it_back(pair):
    stun(pair)
    pair.play("ada end")
    pair.reload()
    assert pair["bob"].conditions == ("stunned", "dazed")
    pair.play("bob end")
    assert pair["bob"].conditions == ()
    pair.play("undo")
    assert pair["bob"].conditions == ("stunned", "dazed")


def test_a_condition_holds_while_any_effect_imposes_it(pair):
    stun(pair)
    pair.play("gm add bob stunned", "ada end", "bob end")
    assert "stunned" in pair["bob"].conditions
    pair.play("gm remove bob stunned")
    changes = [event.gained for event in pair.table.log if isinstance(event, ConditionChanged)]
    assert (pair["bob"].conditions, changes) == ((), [True, False])


def test_an_implied_condition_goes_only_with_its_cause(pair):
    stun(pair)
    with pytest.raises(Refused, match="through another condition"):
        pair.play("gm remove bob dazed")


def test_an_effect_can_last_several_moments(pair):
    fight, ada = pair.table.fight, pair["ada"]
    fight.apply(ada, "dazed", until=Until("dawn", count=2))
    fight.announce("dawn")
    fight.announce("dawn", ada)
    fight.announce("dusk")
    assert ada.conditions == ("dazed",)
    fight.announce("dawn")
    assert ada.conditions == ()


def test_the_dead_lose_their_effects(pair):
    stun(pair)
    pair.play("gm set bob hp 0", "gm set bob hp 3")
    assert (pair["bob"].state, pair["bob"].conditions) == ("up", ())
