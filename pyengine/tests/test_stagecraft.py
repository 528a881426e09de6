"""Zones, swallowing, reinforcements, theater of the mind and the game master's own offers."""

import pytest

import fracas
from fracas.effects import Until
from fracas.events import Moved, Note
from fracas.offers import Offer, Order, Targets, as_played, carry_out
from fracas.testing import Scene
from fracas.zones import Zone


def apart(scene, **placed):
    for name, (block, at) in placed.items():
        scene.add(name, block, "party" if name < "n" else "foes", at)
    scene.play()
    return scene.table.fight


def strip(x, **fields):
    return Zone(kind="strip", name="Strip", cells=[(x, y) for y in range(20)], **fields)


def test_a_difficult_zone_slows_all_but_those_it_spares(scene):
    fight = apart(scene, ada=("pawn", (0, 0)), zed=("pawn", (9, 9)))
    zone = fight.add_zone(strip(1, difficult=True))
    walk = scene.offer("ada", "move").aim
    assert walk.route(fight, scene["ada"], (3, 0))[0].cost == 4
    zone.spares = ["ada"]
    assert scene.offer("ada", "move").aim.route(fight, scene["ada"], (3, 0))[0].cost == 3


def test_a_solid_zone_bars_the_way_until_its_time_is_up(scene):
    fight = apart(scene, ada=("pawn", (0, 0)), zed=("pawn", (9, 9)))
    fight.add_zone(strip(1, solid=True, until=Until("turn-end", "zed")))
    scene.play("ada end")
    scene.reload()
    assert (
        "no way" in scene.offer("zed", "move").aim.route(scene.table.fight, scene["zed"], (0, 9))[1]
    )
    scene.play("zed end", "ada move 3,0")
    assert scene.table.view().zones == ()


def test_a_walk_is_one_line_of_the_log_and_stops_where_a_zone_fells_the_walker(scene):
    scene.add("ada", "pawn", "party", (0, 0), pools={"hp": 4})
    fight = apart(scene, zed=("pawn", (9, 9)))
    fight.add_zone(Zone(kind="fire", name="Fire", cells=[(3, 0)]))
    scene.play("ada move 4,0")
    assert (scene["ada"].at, scene["ada"].state) == ((3, 0), "dead")
    walked = [event for event in scene.table.log if isinstance(event, Moved)]
    assert [(len(event.path), event.length) for event in walked] == [(4, "3 paces")]


def test_an_aura_follows_its_owner_and_ends_with_it(scene):
    fight = apart(scene, ada=("pawn", (0, 0)), bo=("pawn", (0, 9)), zed=("pawn", (6, 0)))
    aura = fight.add_zone(Zone(kind="aura", name="Aura", around="ada", reach=2))
    scene.play("ada move 3,0")
    assert fight.zones_at(scene["zed"]) == []
    scene.play("ada move 4,0")
    assert fight.zones_at(scene["zed"]) == [aura]
    scene.play("gm damage ada 10")
    assert fight.state.zones == []


def test_the_swallowed_take_no_room_travel_along_and_come_out_when_the_host_dies(scene):
    fight = apart(scene, ada=("giant", (0, 0)), bo=("pawn", (0, 9)), zed=("pawn", (2, 0)))
    fight.engulf(scene["zed"], scene["ada"])
    fight.engulf(scene["ada"], scene["zed"])
    scene.play("ada move 2,0", "ada move 4,0")
    scene.reload()
    assert (scene["zed"].at, scene.table.fight.state.inside) == ((4, 0), {"zed": "ada"})
    scene.play("gm damage ada 30")
    assert scene.table.fight.state.inside == {}


def test_a_newcomer_stands_on_the_near_side_of_a_wall_with_a_name_of_its_own():
    scene = Scene("toy", map={"walls": [[0, 5, 20, 5]]})
    apart(scene, ada=("pawn", (3, 5)), zed=("pawn", (9, 9)))
    scene.play("gm spawn pawn foes 3,5", "gm spawn Pawn Foes 3,5")
    scene.reload()
    assert [me.name for me in scene.table.fight.creatures] == [f"Pawn {n}" for n in (1, 2, 3, 4)]
    assert [me.at for me in scene.table.fight.creatures[2:]] == [(2, 5), (4, 5)]
    scene.play("undo", "undo")
    assert len(scene.table.fight.creatures) == 2


def test_the_map_and_the_cast_cannot_change_during_a_question(duel):
    duel.run("dice d20 15\nada use strike dan")
    for line in ("gm spawn pawn foes 0,0", "gm theater on", "gm use smite ada"):
        with pytest.raises(fracas.Refused, match="is waiting"):
            duel.do(line)


def test_without_a_map_anyone_is_in_reach_and_an_area_takes_its_targets_by_name(scene):
    apart(scene, ada=("mage", (0, 0)), yan=("pawn", (19, 19)), zed=("pawn", (18, 19)))
    scene.play("gm theater on")
    with pytest.raises(fracas.Refused, match="no map"):
        scene.play("ada move 6,6")
    scene.play("ada use blast yan", "ada end", "yan use strike ada", d4=[3], d20=[19], d6=[2])
    assert [me.pools["hp"] for me in scene.table.fight.creatures] == [8, 7, 10]
    scene.reload()
    scene.play("gm spawn giant foes 5,5", "gm theater off")
    assert [me.at for me in scene.table.fight.creatures[:3]] == [(0, 0), (19, 19), (18, 19)]
    assert scene["giant-1"].at in [(1, 0), (0, 1), (1, 1)]


def test_without_a_map_a_blow_leaves_two_side_by_side_until_one_steps_clear(scene):
    apart(scene, ada=("pawn", (0, 0)), bo=("archer", (1, 0)), zed=("giant", (17, 17)))
    scene.play("gm theater on", "dice d20 always 1", "ada use strike zed", "ada end")
    scene.play("bo use strike zed", "bo end")
    assert [token.beside for token in scene.table.view().tokens.values()] == ["Giant", "", "Pawn"]
    in_reach = [
        not scene.table.fight.out_of_reach(scene[me], scene["zed"], 1) for me in ("ada", "bo")
    ]
    assert in_reach == [True, False]
    scene.play("zed use step-clear")
    assert not any(token.beside for token in scene.table.view().tokens.values())


def test_the_game_master_has_offers_that_read_the_scene_and_take_free_text():
    scene = Scene("toy", scene={"Rain": True})
    apart(scene, ada=("pawn", (0, 0)), zed=("pawn", (9, 9)))
    scene.play("gm use smite zed cry=By%20%231%2C%20begone")
    assert scene["zed"].pools["hp"] == 8
    assert Note(None, "By #1, begone") in scene.table.log


def test_an_unknown_scene_setting_is_named():
    scene = Scene("toy", scene={"rian": True})
    with pytest.raises(fracas.BadInput, match=r"scene.*did you mean 'rain'"):
        apart(scene, ada=("pawn", (0, 0)))


def test_some_offers_are_for_after_the_fight_alone(scene):
    apart(scene, ada=("pawn", (0, 0)), zed=("pawn", (9, 9)))
    with pytest.raises(fracas.BadInput, match="unknown action"):
        scene.play("gm use loot")
    scene.play("gm damage zed 10")
    assert [offer["id"] for offer in fracas.status(scene.table)["offers"]] == ["loot"]
    scene.play("gm use loot")
    assert scene.table.log[-1] == Note(None, "3 coins")


def from_afar(scene, perform):
    """With no map, Ada does that to Zed from a distance. It is given the fight and Zed's seat."""
    apart(scene, ada=("pawn", (0, 0)), zed=("pawn", (9, 9)))
    scene.play("gm theater on")
    fight, seat = scene.table.fight, scene["zed"].at
    offer = Offer("hex", "Hex", lambda _: perform(fight, seat), aim=Targets(lambda _: "", reach=9))
    [offer] = as_played(fight, scene["ada"], [offer])
    carry_out(fight, Order(scene["ada"], offer, [scene["zed"]]))


def test_with_no_map_a_newcomer_does_not_share_the_seat_of_one_who_was_being_shot_at(scene):
    from_afar(scene, lambda fight, seat: fight.spawn(scene["zed"].stats, "foes", seat))
    assert len({me.at for me in scene.table.fight.creatures}) == 3


def test_with_no_map_one_swallowed_from_afar_stays_inside(scene):
    from_afar(scene, lambda fight, _: fight.state.inside.update(zed="ada"))
    assert scene["zed"].at == scene["ada"].at
