"""An effect that carries its own look, as one made from homebrew does."""

from fracas.effects import Condition, Effect
from fracas.events import ConditionChanged

HEXED = Condition("Hexed", "Unlucky.", "magic-swirl", ("dazed",))


def hexed(scene):
    scene.add("ada", "pawn", "party", (0, 0))
    scene.add("bob", "pawn", "foes", (1, 0))
    scene.play()
    scene.table.fight.add_effect(Effect("hex", "bob", "ada", look=HEXED))
    return scene.table.fight


def test_it_needs_no_listed_condition_and_brings_what_it_implies(scene):
    fight = hexed(scene)

    assert scene["bob"].conditions == ("hex", "dazed")
    assert fight.condition(scene["bob"], "hex") == HEXED
    assert fight.condition(scene["bob"], "dazed") == fight.rules.conditions["dazed"]


def test_it_is_shown_by_its_own_name_after_a_reload_and_as_it_ends(scene):
    hexed(scene)
    scene.play("ada end")
    scene.reload()
    assert scene.table.view().tokens["bob"].badges[0][:3] == ("hex", "Hexed", "Unlucky.")

    scene.play("gm remove bob hex")

    last = [event for event in scene.table.log if isinstance(event, ConditionChanged)][-1]
    assert (last.name, last.gained, scene["bob"].conditions) == ("Hexed", False, ())


def test_the_dead_take_no_effect(scene):
    fight = hexed(scene)
    fight.set_state(scene["bob"], "dead")

    fight.add_effect(Effect("hex", "bob", "ada", look=HEXED))

    assert not fight.state.effects
