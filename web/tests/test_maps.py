"""The map editor, pictures and sharing, with no browser."""

import base64
import json
import random
import struct
import time

import pytest

import fracas
from fracas import links, pictures, registry
from fracas.geometry.board import Battlefield
from fracas.geometry.maps import Backdrop
from fracas_web.maps import aligning
from fracas_web.maps.props import PROPS
from fracas_web.maps.ready import ready_maps

BASE = "https://someone.github.io/fracas/"
SAMPLES = [(game, name) for game in registry.index() for name in registry.samples(game)]


def png(width, height):
    """Enough of one for the gallery that stands in for the browser's."""
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height)


class Hand:
    def __init__(self, tab):
        self.tab = tab
        tab.do("edit-map", "")

    @property
    def map(self):
        return self.tab.app.screen.map

    def draw(self, kit, *spots):
        if kit:
            self.tab.do("kit", kit)
        self.tab.app.handle("stroke", "start", spots[0])
        for spot in spots[1:]:
            self.tab.app.handle("stroke", "move", spot)
        return self.tab.do("stroke", "end", spots[-1])

    def cells(self, name):
        return {cell for cell, kind in self.map.terrain() if kind.name == name}


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture
def hand(tab):
    return Hand(tab)


def two_sides(tab, count=2):
    """Puts creatures in the draft, and returns the first one's stat block id."""
    library = tab.app.screen.draft.library
    blocks = [each.id for each in library.all("creatures") if each.footprint == 1][:8]
    for n in range(count):
        tab.do("side", "party" if n < max(1, count // 6) else "foes")
        tab.do("add", blocks[n % len(blocks)])
    return blocks[0]


# Drawing


def test_a_fast_brush_leaves_no_gaps_and_is_one_undo(hand):
    hand.draw("tool terrain terrain ~", (0.5, 2.5), (25.5, 2.5))
    assert hand.cells("water") == {(x, 2) for x in range(20)}
    hand.draw("terrain c size 3", (5.5, 5.5))
    assert hand.cells("barricade") == {(x, y) for x in (4, 5, 6) for y in (4, 5, 6)}
    assert {kind.rule for _, kind in hand.map.terrain()} == {"difficult", "cover"}
    hand.tab.do("undo", "")
    assert not hand.cells("barricade") and hand.cells("water")
    hand.tab.do("redo", "")
    assert len(hand.cells("barricade")) == 9


def test_a_second_finger_calls_the_stroke_off(hand):
    hand.tab.do("kit", "tool floor")
    for phase in ("start", "move", "cancel", "end"):
        hand.tab.do("stroke", phase, (3.5, 3.5))
    assert not hand.map.rows


def test_a_fill_stops_at_walls_and_doors(hand):
    hand.draw("tool wall wall room", (2.1, 1.9), (5.2, 4.1))
    hand.draw("tool door", (3.5, 2.1))
    hand.draw("tool floor floor = shape fill", (3.5, 3.5))
    assert hand.cells("wood") == {(x, y) for x in (2, 3, 4) for y in (2, 3)}


def test_walls_join_and_a_door_cuts_its_own_gap(hand):
    hand.draw("tool wall", (1, 3), (4, 3))
    hand.draw("", (4.5, 3.1))
    hand.draw("", (3, 3), (8, 3))
    assert hand.map.walls == ((1, 3, 8, 3),)
    hand.draw("tool door", (5.5, 2.8))
    hand.draw("tool wall", (1, 3), (8, 3))
    assert sorted(hand.map.walls) == [(1, 3, 5, 3), (6, 3, 8, 3)]
    hand.draw("tool door", (5.5, 3))
    assert [(door.at, door.open) for door in hand.map.doors] == [((5, 3, 6, 3), True)]


def test_a_door_lies_along_a_slanting_wall(hand):
    hand.draw("tool wall", (0, 0), (8, 6))
    hand.draw("tool door", (4, 3))
    assert hand.map.doors[0].at == (3.6, 2.7, 4.4, 3.3)
    assert hand.map.walls == ((0, 0, 3.6, 2.7), (4.4, 3.3, 8, 6))


def test_tracing_keeps_to_the_grid_lines(hand):
    hand.draw("tool wall wall trace", (1.1, 1.1), (4.1, 0.8), (3.9, 3.2))
    assert hand.map.walls == ((1, 1, 4, 1), (4, 1, 4, 3))


def test_erasing_takes_only_what_was_chosen(hand):
    hand.draw("tool floor shape box", (0.5, 0.5), (3.5, 1.5))
    hand.draw("tool height level 2", (0.5, 0.5), (3.5, 0.5))
    hand.draw("tool wall", (0, 1), (6, 1))
    hand.draw("tool prop prop torch", (1.5, 0.5))
    assert [light.at for light in hand.map.lights] == [(1, 0)]
    hand.draw("tool erase erases walls shape brush", (4.5, 1.1))
    assert hand.map.walls == ((0, 1, 4, 1), (5, 1, 6, 1)) and len(hand.cells("stone")) == 8
    hand.draw("erases all", (1.5, 0.5))
    assert hand.map.walls == ((0, 1, 1, 1), (2, 1, 4, 1), (5, 1, 6, 1))
    assert (hand.map.rows[0][:5], hand.map.heights[0][:5]) == ("_.__.", "20220")
    assert not hand.map.lights and not hand.map.props


def test_resizing_moves_and_trims_everything_together(hand):
    hand.draw("tool terrain", (0.5, 0.5))
    hand.draw("tool wall", (1, 2), (19, 2))
    hand.draw("tool light", (18.5, 5.5))
    hand.tab.do("edge", "left 1")
    hand.tab.do("edge", "top 1")
    assert hand.cells("masonry") == {(1, 1)} and hand.map.lights[0].at == (19, 6)
    hand.tab.do("resize", "width", "10")
    assert hand.map.walls == ((2, 3, 10, 3),) and not hand.map.lights
    assert "from 1 to 250" in hand.tab.do("resize", "width", "251")
    assert (hand.map.width, hand.map.height) == (10, 15)


def test_work_outlasts_a_reload_and_reaches_the_draft_only_when_done(hand, new_tab):
    hand.draw("tool terrain", (2.5, 2.5))
    again = new_tab()
    again.visit(hand.tab.fragment)
    assert again.app.screen.map == hand.map
    assert "Keep your changes?" in again.do("cancel", "")
    again.do("discard", "")
    assert not again.app.screen.draft.map.rows and not Hand(again).map.rows
    hand.tab.do("done", "")
    (later := new_tab()).visit("new")
    assert later.app.screen.draft.map.rows[2][2] == "#"


def test_a_map_with_no_room_for_the_creatures_stays_in_the_editor(tab):
    tab.visit("new")
    two_sides(tab)
    hand = Hand(tab)
    hand.draw("tool terrain shape fill", (1, 1))
    assert "no room" in tab.do("done", "") and tab.fragment == "map"


def test_a_failed_save_is_shown(hand):
    hand.tab.store.full = True
    assert "Not saved" in hand.draw("tool floor", (1, 1)) and hand.map.rows


@pytest.mark.parametrize("name", ready_maps())
def test_all_of_a_ready_map_can_be_walked(name):
    drawn = ready_maps()[name]
    gait = Battlefield(drawn).board(range(len(drawn.doors))).gait(1)
    reached = Battlefield(drawn).grid.pack([drawn.props[0].at])
    while (wider := reached | gait.step(reached)) != reached:
        reached = wider
    assert (gait.places & ~reached).bit_count() <= 3  # a corner behind a tree
    assert {prop.icon for prop in drawn.props} <= set(PROPS)


# Pictures


@pytest.mark.parametrize(
    ("name", "pixels", "squares"),
    [
        ("Crypt [30x20].jpg", (4200, 2800), (30, 20)),
        ("crypt_20 X 30_night.png", (4200, 2800), (30, 20)),
        ("2100x1400 crypt 70px.webp", (2100, 1400), (30, 20)),
        ("crypt-140PPI.jpg", (4270, 2800), (30.5, 20)),
        ("crypt 30x10.jpg", (4200, 2800), None),
        ("crypt 1920x1080.jpg", (1920, 1080), None),
    ],
)
def test_a_size_in_the_name_counts_if_the_picture_bears_it_out(name, pixels, squares):
    assert aligning.from_name(name, *pixels) == squares


def test_a_shrunk_picture_keeps_its_grid(tab):
    tab.give("keep 60x40.png", png(6000, 4000))
    drawn = tab.app.screen.map
    assert (drawn.width, drawn.height) == (60, 40)
    assert round(4096 / drawn.picture.width, 2) == 68.27


def test_a_slightly_careless_drag_finds_a_grid_that_runs_from_edge_to_edge():
    picture, side = Backdrop(id="0" * 16, width=30, height=20), 30 / 42
    box = (5.04 * side, 6.97 * side, 7.98 * side, 10.05 * side)
    found = aligning.dragged(picture, box, 3)
    assert (found.left, found.top, found.width, found.height) == (0, 0, 42, 28)


def test_a_drag_finds_a_grid_with_a_margin_and_a_fractional_size(tab):
    tab.give("scan.png", png(1500, 1000))  # squares of 63.5 pixels, the first at 20,30
    hand, scale = Hand(tab), tab.app.screen.map.picture.width / 1500
    hand.draw("", *(((20 + n * 63.5) * scale, (30 + n * 63.5) * scale) for n in (2, 5)))
    found = hand.map.picture
    expected = (-20 / 63.5, -30 / 63.5, 1500 / 63.5)
    assert (found.left, found.top, found.width) == pytest.approx(expected, abs=1e-3)
    assert (hand.map.width, hand.map.height) == (23, 15)


@pytest.mark.parametrize(
    ("data", "cause"), [(b"<svg/>", "not a PNG, JPEG"), (b"\xff\xd8\xff cut short", "damaged")]
)
def test_what_is_no_picture_is_refused(tab, data, cause):
    tab.visit("new")
    assert cause in tab.give("face.png", data, "portrait", "game/block") and not tab.gallery


@pytest.fixture
def pictured(tab):
    """A fight with a picture for its map, and one for a creature."""
    tab.give("hall 12x8.png", png(1200, 800))
    tab.do("done", "")
    block = two_sides(tab)
    tab.give("face.png", png(50, 50), "portrait", f"{tab.app.screen.draft.rules.id}/{block}")
    tab.do("start", "")
    return tab


def test_a_token_picture_shows_on_the_map_the_list_and_the_stat_block(pictured):
    first = pictured.table.fight.creatures[0]
    pictured.do("inspect", first.id)
    regions, face = pictured.app.regions(), pictures.identify(png(50, 50))
    assert all(f"#p-{face}" in str(regions[name]) for name in ("tokens", "roster", "vitals"))
    assert face not in pictured.do("no-portrait", f"{pictured.table.rules.id}/{first.stats.id}")
    assert face not in pictured.store[f"fracas:fight:{pictured.app.screen.autosave.id}"]


@pytest.mark.parametrize("place", ["fight", "set-up", "home"])
def test_every_download_holds_the_pictures_and_opening_it_restores_them(pictured, stranger, place):
    record = pictured.fragment.replace("play", "fight")
    if place == "set-up":
        pictured.do("share", "")
        pictured.do("what", place)
    if place == "home":
        pictured.do("home", "")
    pictured.do("download", record)
    stranger.give("fight.json", pictured.downloads[0].encode())
    assert stranger.gallery == pictured.gallery and len(stranger.gallery) == 2
    assert set(stranger.table.arena.encounter.picture_ids) == set(stranger.gallery)
    assert not any(pictures.encoded(png(50, 50)) in text for text in stranger.store.values())


def test_a_file_cannot_put_its_picture_under_anothers_id(pictured):
    before = dict(pictured.gallery)
    written = pictured.table.arena.encounter.model_dump(mode="json")
    written["pictures"] = {written["map"]["picture"]["id"]: base64.b64encode(png(9, 9)).decode()}
    pictured.give("other.json", json.dumps(written).encode())
    assert pictured.gallery == before | {pictures.identify(png(9, 9)): png(9, 9)}


def test_both_ends_are_told_that_a_link_has_no_pictures(pictured, stranger):
    assert "Pictures do not fit in a link" in pictured.do("share", "")
    fragment = fracas.link(pictured.table).partition("#")[2]
    assert "pictures did not come with it" in stranger.visit(fragment)
    assert "pictures did not come with it" not in pictured.visit(fragment)


def test_a_picture_goes_a_day_after_the_last_thing_that_used_it(pictured, monkeypatch):
    pictured.do("edit-map", "")
    pictured.give("other 4x4.png", png(400, 400))
    pictured.do("discard", "")
    now, kept = time.time(), []
    for hours in (0, 23, 25):
        monkeypatch.setattr(time, "time", lambda hours=hours: now + hours * 3600)
        pictured.settle(pictured.app.tidy())
        kept.append(len(pictured.gallery))
    assert kept == [3, 3, 2] and png(400, 400) not in pictured.gallery.values()


def test_a_picture_that_cannot_be_stored_says_so(tab):
    tab.gallery.full = True
    assert "will not outlast the page" in tab.give("hall 12x8.png", png(1200, 800))


def test_a_pasted_universal_vtt_map_is_previewed_then_used_and_can_be_undone(tab):
    size = {"map_size": {"x": 9, "y": 7}}
    text = json.dumps({"resolution": size, "image": base64.b64encode(png(90, 70)).decode()})
    assert "It has no walls" in tab.do("paste", "", {"text": text})
    tab.do("accept", "", {})
    assert tab.app.screen.draft.map.picture.id in tab.gallery
    tab.do("restore", "")
    assert tab.app.screen.draft.map.width == 20


def test_last_weeks_dragon_does_not_keep_out_a_small_map(tab):
    tab.visit("new")
    tab.do("game", "", "dnd5e")
    for block in ("guard", "ancient-red-dragon"):
        tab.do("add", block)
    tab.do("paste", "", {"text": json.dumps({"resolution": {"map_size": {"x": 9, "y": 3}}})})
    assert "lack of room: Ancient Red Dragon" in tab.do("accept", "", {})
    assert list(tab.app.screen.draft.fight.by_id) == ["guard"]
    tab.do("restore", "")
    assert len(tab.app.screen.draft.fight.creatures) == 2


def test_an_exported_map_opens_elsewhere(hand, stranger):
    hand.tab.give("hall 12x8.png", png(1200, 800))
    hand.draw("tool wall", (1, 1), (5, 1))
    hand.tab.do("download", "")
    stranger.give("Map.json", hand.tab.downloads[0].encode())
    stranger.do("accept", "", {})
    assert (stranger.app.screen.draft.map, stranger.gallery) == (hand.map, hand.tab.gallery)


# Links


@pytest.mark.parametrize(("game", "name"), SAMPLES)
def test_a_samples_links_are_short_and_lose_nothing(game, name):
    encounter = fracas.load(registry.samples(game)[name])
    assert len(link := fracas.link(encounter, BASE)) < 1900 and fracas.load(link) == encounter
    table = fracas.Table(encounter, seed=1)
    table.run("auto\n" * 10)
    shared = fracas.Table(fracas.load(fracas.link(table, BASE)))
    assert shared.save().state == table.save().state and shared.seats == table.seats


def test_thirty_creatures_on_a_drawn_forty_by_forty_map_fit_in_a_link(hand):
    rng, tab = random.Random(1), hand.tab
    for side in ("width", "height"):
        tab.do("resize", side, "40")

    def spot(left=0, top=0, span=40):
        return left + rng.uniform(0, span), top + rng.uniform(0, span)

    hand.draw("tool terrain terrain ~ size 2", *((n * 8, rng.uniform(17, 22)) for n in range(6)))
    hand.draw("tool floor floor ,", *((rng.uniform(17, 22), n * 8) for n in range(6)))
    for mark in "TTT%%R:c" * 6:
        hand.draw(f"tool terrain terrain {mark} size 1", spot())
    for left, top in [(x, y) for x in (1, 9, 24, 32) for y in (2, 27)]:
        right, bottom = left + rng.randint(4, 7), top + rng.randint(5, 11)
        corners = (left + 0.1, top + 0.1), (right - 0.1, bottom - 0.1)
        hand.draw(f"tool floor floor {rng.choice('_=')} shape box", *corners)
        hand.draw("tool wall wall room", *corners)
        hand.draw("tool door", (left + 2.5, top))
        hand.draw("tool light", spot(left, top, 4))
        hand.draw(f"tool prop prop {rng.choice(list(PROPS))}", spot(left, top, 4))
    hand.draw("tool height", (10, 14), (15, 16))
    assert len(hand.map.walls) >= 36 and len(hand.map.doors) == 8
    tab.do("done", "")
    two_sides(tab, 30)
    for placed in tab.app.screen.draft.written["creatures"]:
        tab.do("drag", placed["id"], (rng.randrange(40), rng.randrange(40)))
        tab.do("drop")
    encounter = tab.app.screen.draft.encounter()
    link = fracas.link(encounter, BASE)
    assert len(encounter.creatures) == 30 and len(link) < 1900 and fracas.load(link) == encounter


@pytest.mark.parametrize("creatures", [{"id": ["a", "b"], "at": [[0, 0]]}, {"id": 3}])
def test_a_link_whose_columns_do_not_line_up_is_refused(creatures):
    with pytest.raises(fracas.BadInput, match="link is damaged"):
        fracas.load(links.pack(json.dumps({"creatures": creatures}).encode(), BASE))


def test_a_link_too_long_for_a_qr_code_says_so(tab):
    tab.visit("new")
    two_sides(tab)
    rng = random.Random(1)
    rows = ["".join(rng.choices(".,_=+~%:", k=90)) for _ in range(90)]
    assert "too long" not in tab.do("share", "") and "QR code of the link" in tab.do("qr", "")
    tab.app.screen.use_map({"width": 90, "height": 90, "rows": rows})
    assert "too long for some chat apps and for a QR code" in tab.do("share", "")
