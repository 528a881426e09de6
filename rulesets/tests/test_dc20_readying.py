"""Ready and Hold with actions other than attacks and spells."""

import pytest
from dc20_scenes import beta, caster, ends, hp, idle, left, log, refused, scene


@pytest.mark.parametrize(
    ("build", "action", "foe"), [(scene, "ready", "brute"), (beta, "hold", "ogre")]
)
def test_a_waiting_grapple_stops_an_enemy_as_it_passes(build, action, foe):
    table = build(**{f"{foe}_at": (4, 3)})
    table.play(f"mira use {action} action=grapple")
    assert left(table, "mira", "ap") == (3,)
    table.play("mira end", f"{foe} move 1,3")
    before = left(table, "mira", "ap")
    table.reload()
    table.play("answer readied", d20=[15, 2])
    assert (table[foe].at[0], "grappled" in table[foe].conditions) == (3, True)
    assert (left(table, "mira", "ap"), table["mira"].conditions) == (before, ())


def test_the_last_ap_can_ready_a_dodge_or_a_device():
    table = scene(brute_at=(5, 2))
    table.play("gm set mira ap 1", "mira use ready action=dodge", "mira end", "brute move 4,2")
    assert table.question is None
    table.play("brute move 3,2", "answer readied", "brute use club mira", d20=[1])
    assert table.rolls[0].number == 12 + 2
    table = scene()
    table.play("mira use ready action=interact trigger=attacks", "mira end")
    table.play("brute use club mira", "answer readied", d20=[1])
    assert "Mira works a device" in log(table)


def test_a_held_shove_chooses_prone_as_it_is_taken():
    table = beta()
    table.play("mira use hold action=shove trigger=attacks", "mira end")
    table.play("ogre use club mira", "answer readied", "answer yes", d20=[2, 10, 12])
    assert (table["ogre"].at, table["ogre"].conditions) == ((3, 2), ("prone",))


def test_held_medicine_waits_for_an_ally():
    table = beta()
    table.play("gm place finn 2,3", "gm add finn bleeding")
    refused(table, "mira use hold action=medicine trigger=moves", "ally-attacked, called")
    table.play("mira use hold action=medicine", "mira end")
    table.play("ogre use club finn", "answer readied", d20=[2, 9])
    assert table["finn"].conditions == ()


@pytest.mark.parametrize(("build", "action"), [(scene, "ready"), (beta, "hold")])
def test_a_waiting_move_is_called_by_hand_and_goes_its_speed(build, action):
    table = build()
    table.play(f"mira use {action} action=move", "mira end", "gm place mira 8,8")
    before = left(table, "mira", "ap")
    refused(table, "mira use readied 14,8", "too far")
    table.play("mira use readied 13,8")
    assert (table["mira"].at, left(table, "mira", "ap")) == ((13, 8), before)
    assert "readied" not in table["mira"].conditions


def test_an_unloaded_crossbow_does_not_keep_other_actions_from_being_readied():
    table = scene({"weapons": ["light-crossbow"], "items": ["healing-potion"]})
    table.play("mira use light-crossbow brute", d20=[1])
    refused(table, "mira use ready action=light-crossbow", "needs reloading")
    table.play("mira use ready action=healing-potion")
    assert left(table, "mira", "ap") == (1,)


def test_a_held_spell_is_paid_for_once_and_has_no_check_penalty():
    table = beta(caster("fire-bolt"), ogre_at=(9, 2))
    table.play("mira use fire-bolt ogre", "mira use hold action=fire-bolt trigger=called", d20=[2])
    table.play(*ends("mira"), "mira use readied ogre", d20=[8])
    assert (hp(table, "ogre"), left(table, "mira", "ap")) == (29, (4,))


def test_a_reaction_in_ones_own_turn_is_no_main_attack_for_the_off_hand():
    table = scene()
    table.play(*idle("mira"), "brute use ready action=move", "brute end", *idle("finn"))
    table.play("brute use readied 6,2", "answer opportunity-attack", d20=[1])
    table.play("gm place brute 3,2")
    refused(table, "mira use off-hand-knife brute", "follows an attack")
