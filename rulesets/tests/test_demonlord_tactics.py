"""How the app plays Shadow of the Demon Lord, leaving a fight, and what the screens are told."""

import pytest
from demonlord_scenes import BOW, BRUTE, CASTER, SWORD, both_profiles, edge, refused, scene

from fracas.events import Acted
from fracas.geometry.grid import distance
from fracas.spectators import spectacle
from fracas_demonlord import DemonLord

MAGICIAN = {"path": "magician", "intellect": 13, "spells": ["magic-dart"], "weapons": [SWORD]}
CROSSBOW = BOW | {"name": "Crossbow", "reload": True}


def app_round(table, *lines):
    """What Ada does in one round, in which nobody else acts and every d20 is a 2."""
    table.play("dice d20 always 2", *lines)
    this_round, seen = table.table.fight.state.round, len(table.table.log)
    while table.table.fight.state.round == this_round and not table.table.outcome:
        mine = table.question or table.acting[0] == "ada"
        table.play("auto" if mine else f"{table.acting[0]} end")
    return [e.action for e in table.table.log[seen:] if isinstance(e, Acted) and e.by == "ada"]


def test_temperament_follows_from_the_stat_block():
    heroes = {"brute": {"weapons": [SWORD]}, "skirmisher": {"weapons": [BOW]}, "caster": MAGICIAN}
    for expected, hero in (heroes | {None: {}}).items():
        assert scene(hero)["ada"].stats.temperament == expected


@both_profiles
@pytest.mark.parametrize(("temperament", "deed"), [("brute", "Sword"), ("skirmisher", "Bow")])
def test_a_brute_charges_where_a_skirmisher_shoots(profile, temperament, deed):
    hero = {"weapons": [BOW, SWORD | {"damage": "1d6", "hands": "none"}]}
    table = scene(hero, at=(9, 2), profile=profile)
    deeds = app_round(table, f"gm temperament ada {temperament}")
    assert deeds == [deed]
    assert (distance(table["ada"], table["brute"]) == 1) == (temperament == "brute")


@both_profiles
@pytest.mark.parametrize(("hero", "deed"), [(MAGICIAN, "Magic Dart"), ({"weapons": [BOW]}, "Bow")])
def test_a_caster_or_an_archer_goes_slow_to_attack_and_fall_back(profile, hero, deed):
    table = scene(hero, at=(4, 2), profile=profile)
    assert app_round(table) == [deed]
    assert distance(table["ada"], table["brute"]) >= 7


@both_profiles
@pytest.mark.parametrize(("hp", "state"), [(6, "fled"), (7, "up")])
def test_a_coward_flees_once_it_is_injured(profile, hp, state):
    table = scene(profile=profile)
    app_round(table, "gm temperament ada coward", f"gm set ada hp {hp}")
    assert table["ada"].state == state


@both_profiles
def test_fleeing_needs_the_edge_and_provokes(profile):
    table = scene(profile=profile)
    table.play("gm temperament ada coward")
    refused(table, "ada use flee", "not at the map’s edge")
    table.play("gm place ada 0,2", "gm place brute 1,2", "ada use flee")
    assert table.question == ("brute", ["free-attack", "no"])
    table.play("answer no")
    assert table["ada"].state == "fled"


def test_the_app_aims_no_area_at_one_who_is_hidden():
    table = scene(CASTER, at=(4, 2))
    assert app_round(table, "gm add brute hidden", "gm add other hidden")[-1:] == ["Find"]
    assert table["ada"].pools["fire-blast"] == 1


def test_one_who_cannot_move_takes_out_its_empty_crossbow():
    table = scene({"weapons": [SWORD, CROSSBOW]}, at=(9, 2))
    table.play("gm add ada immobilized")
    table["ada"].unloaded.append("crossbow")
    assert app_round(table)[:3] == ["Draw", "Reload", "Crossbow"]


def test_with_nothing_to_strike_it_defends():
    assert app_round(scene({"weapons": [SWORD]}, at=(9, 2)), "gm add ada immobilized") == ["Defend"]


@pytest.mark.parametrize(
    ("kind", "at", "shown"),
    [
        ("hidden", (3, 2), False),
        ("totally-obscured", (3, 2), True),
        ("totally-obscured", (5, 2), False),
        ("heavily-obscured", (5, 2), True),
    ],
)
def test_the_players_are_not_shown_an_unseen_foe(kind, at, shown):
    table = scene(at=at)
    table.play(f"gm add brute {kind}")
    assert ("brute" in spectacle(table.table).view.tokens) == shown


@both_profiles
def test_low_cover_is_a_bane_on_a_shot(profile):
    rows = ["....c" + "." * 15 if y == 2 else "." * 20 for y in range(20)]
    assert edge(scene(at=(5, 2), profile=profile, map={"rows": rows}), "ada", "bow", "brute") == -1


def test_a_dismissed_creature_lets_go_and_leaves_its_rider_standing():
    table = scene()
    table.add("horse", BRUTE | {"size": 2, "traits": ["steed"]}, "heroes", (1, 17))
    table.play("gm add ada grabbed", "gm add bo mounted")
    assert (table["ada"].conditions, table["bo"].conditions) == (("grabbed",), ("mounted",))
    table.play("gm dismiss brute", "gm dismiss horse")
    assert table["ada"].conditions == table["bo"].conditions == ()


def test_a_dismissed_casters_concentration_ends():
    table = scene({"power": 2, "spells": ["noon-glare"]}, at=(5, 2))
    table.play("dice d20 always 15", "ada use noon-glare brute")
    assert table["brute"].conditions
    table.play("gm dismiss ada")
    assert not table["brute"].conditions


@pytest.mark.parametrize(("profile", "cost"), [("preview", "Complex"), ("core", "Action")])
def test_every_weapon_armor_and_spell_has_a_card(profile, cost):
    rules = DemonLord(profile)
    kinds = ("weapons", "armor", "spells")
    cards = {each.id: rules.card(each) for kind in kinds for each in rules.library().all(kind)}
    assert all(cards.values())
    assert cards["fire-blast"].facts == (("Cost", cost),)
    assert ("Damage", "1d6+2") in cards["sword"].facts


@pytest.mark.parametrize(("dice", "deed"), [("3d6", "Potion"), ("9d6", "Bow")])
def test_one_who_walks_over_to_a_fallen_friend_tends_it(dice, deed):
    table = scene({"weapons": [BOW | {"damage": dice}], "potions": 1}, at=(12, 12), profile="core")
    assert app_round(table, "gm place bo 2,6", "gm set bo hp 0")[0] == deed
    assert (distance(table["ada"], table["bo"]) == 1) == (deed == "Potion")


def test_a_swordsman_charges_rather_than_reloads():
    heavy = SWORD | {"damage": "3d6"}
    table = scene({"weapons": [CROSSBOW, heavy]}, at=(9, 2), profile="core")
    table.play("gm temperament ada brute", "dice d20 always 2", "ada use crossbow brute")
    assert "Reload" not in app_round(table) + app_round(table)
    assert distance(table["ada"], table["brute"]) == 1
