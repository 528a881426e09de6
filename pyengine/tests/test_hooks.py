from types import SimpleNamespace

import pytest

from fracas.events import Modifier
from fracas.hooks import BYSTANDER, Hooks


class Blow(SimpleNamespace):
    pass


@pytest.fixture
def fight(scene):
    scene.add("ada", "pawn", "party", (0, 0))
    scene.add("hal", "herald", "party", (0, 5))
    scene.add("dan", "duellist", "foes", (1, 0))
    scene.play()
    return scene.table.fight


def heard(fight, *hooks, attacker="ada", target="dan"):
    """Who hears a blow, in order, through hooks given as (role, having, stage)."""
    registered, calls = Hooks(), []
    for hook in hooks:
        registered.on(Blow, *hook)(lambda _, me, blow, role=hook[0]: calls.append((role, me.id)))
    registered.fire(fight, Blow(attacker=fight.by_id.get(attacker), target=fight.by_id[target]))
    return calls


def test_a_hook_runs_only_for_an_owner_in_its_role(fight):
    hooks = ("attacker", "parry"), ("target", "parry")
    assert heard(fight, *hooks) == [("target", "dan")]
    assert heard(fight, *hooks, attacker="dan", target="ada") == [("attacker", "dan")]


def test_an_empty_role_is_passed_over(fight):
    assert heard(fight, ("attacker",), ("target",), attacker=None) == [("target", "dan")]


def test_lower_stages_run_first_whatever_the_role(fight):
    calls = heard(fight, ("attacker", "*", 2), (BYSTANDER, "banner", 1), ("target", "*", -1))
    assert [who for _, who in calls] == ["dan", "hal", "ada"]


def test_bystanders_come_and_go_with_their_conditions_and_their_lives(fight):
    hooks, ada, hal = Hooks(), fight.by_id["ada"], fight.by_id["hal"]
    hooks.modifies(Blow, BYSTANDER, "dazed")(lambda _, me, blow: Modifier(me.id))
    hooks.modifies(Blow, BYSTANDER, "banner")(lambda _, me, blow: Modifier(me.id))

    def labels():
        return [modifier.label for modifier in hooks.modifiers(fight, Blow())]

    assert labels() == ["hal"]
    fight.apply(ada, "stunned")
    assert labels() == ["ada", "hal"]
    fight.set_state(hal, "dead")
    assert labels() == ["ada"]
    fight.clear(ada, "stunned")
    fight.set_state(hal, "up")
    assert labels() == ["hal"]


def test_the_roll_and_its_odds_use_the_same_labelled_modifiers(scene, fight):
    scene.play("gm add ada dazed")
    assert scene.preview("ada", "strike", "dan").chance == pytest.approx(10 / 20)  # 11 or more
    scene.play("ada use strike dan", d20=[10])
    assert scene.rolls[0].modifiers == [Modifier("Dazed", -2), Modifier("Banner", 1)]
    assert (scene.rolls[0].total, scene.question) == (9, None)
