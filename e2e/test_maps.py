"""The map editor, pictures and imported maps, through the page."""

import base64
import json

import pytest
from drawing import drag, fingers, idle, picture, shows, upload
from harness import TABLET, drop, reload
from player import Player
from playwright.sync_api import expect

import fracas
from fracas.geometry.maps import Map

MAGENTA, GREEN = (255, 0, 255), (0, 255, 0)
_STORED = """() => new Promise((done) => {
    indexedDB.open("fracas-pictures").onsuccess = ({target: {result: database}}) => {
        const all = database.transaction("pictures").objectStore("pictures").getAll();
        all.onsuccess = async () => done(await Promise.all(all.result.map(async (bytes) => {
            const {width, height} = await createImageBitmap(new Blob([bytes]));
            return [width, height];
        })));
    };
})"""


class Mapper(Player):
    def press(self, name):
        super().press(name)
        idle(self.page)

    def stroke(self, *cells):
        drag(self.page, *map(self.point, cells), touch=self.touch)

    def choose_file(self, label, name, data):
        with self.page.expect_file_chooser() as chooser:
            self.tap(self.page.locator("label", has_text=label))
        chooser.value.set_files(upload(name, data))
        idle(self.page)

    def drawn(self):
        text = self.page.evaluate(
            "Object.entries(localStorage).find(([key]) => key.includes('map-in-progress'))?.[1]"
        )
        return Map.model_validate(json.loads(text)["map"])

    def add_two(self):
        for side in ("Party", "Foes"):
            self.press(side)
            self.tap(self.page.locator('#blocks [data-do="add"]').first)


def editor(open_page, **options):
    mapper = Mapper(open_page(reduced_motion="reduce", **options), touch=bool(options))
    mapper.press("New encounter")
    mapper.press("Edit map")
    return mapper


@pytest.mark.parametrize("options", [{}, TABLET], ids=["mouse", "touch"])
def test_a_map_is_drawn_outlasts_a_reload_and_is_fought_on(open_page, options):
    mapper = editor(open_page, **options)
    for name in ("Terrain", "Water"):
        mapper.press(name)
    mapper.stroke((2, 9), (6, 9))
    for name in ("Walls", "Room"):
        mapper.press(name)
    mapper.stroke((7.5, 1.5), (11.5, 4.5))
    mapper.press("Doors")
    mapper.tap_cell((9, 4.5))
    for name in ("Lights", "Dark"):
        mapper.press(name)
    mapper.tap_cell((9, 3))
    mapper.tap_cell((15, 3))
    mapper.press("Undo")
    reload(mapper.page)
    mapper.press("Done")
    mapper.add_two()
    mapper.start_the_fight()
    drawn = mapper.saved().arena.encounter.map
    assert [cell for cell, _ in drawn.terrain()] == [(x, 9) for x in range(2, 7)]
    assert len(drawn.walls) == 5 and [door.at for door in drawn.doors] == [(9, 5, 10, 5)]
    assert (drawn.light, [light.at for light in drawn.lights]) == ("dark", [(9, 3)])


def test_two_fingers_and_the_right_button_pan_without_painting(open_page):
    mapper = editor(open_page, **TABLET)
    page = mapper.page
    mapper.press("Floor")
    before = page.locator("#world").bounding_box()
    fingers(page, [(600, 400), (700, 400)], [(560, 400), (740, 400)], [(500, 400), (800, 400)])
    pinched = page.locator("#world").bounding_box()
    assert pinched["width"] > 2 * before["width"]
    page.mouse.move(600, 400)
    page.mouse.down(button="right")
    page.mouse.move(540, 400)
    page.mouse.up(button="right")
    assert page.locator("#world").bounding_box()["x"] == pytest.approx(pinched["x"] - 60, abs=1)
    expect(mapper.button("Undo")).to_be_disabled()


def test_a_large_picture_is_shrunk_keeps_its_grid_and_goes_when_unused(open_page):
    mapper = editor(open_page)
    page = mapper.page
    mapper.press("Picture")
    mapper.choose_file("Choose a picture", "Keep 60x40.png", picture(page, 6000, 4000))
    reload(page)
    assert shows(page, mapper.point((59, 39)), MAGENTA)
    drawn = mapper.drawn()
    assert (drawn.width, drawn.height, drawn.picture.width) == (60, 40, 60)
    assert page.evaluate(_STORED) == [[4096, 2731]]
    links = page.eval_on_selector_all("image", "all => all.map((each) => each.href.baseVal)")
    assert links and all(each.startswith("blob:") for each in links)

    mapper.press("Back")
    mapper.press("Discard them")
    long_ago = json.dumps({drawn.picture.id: 0})
    page.evaluate("text => localStorage.setItem('fracas:unused-pictures', text)", long_ago)
    reload(page)
    page.wait_for_function("() => localStorage.getItem('fracas:unused-pictures') === '{}'")
    assert page.evaluate(_STORED) == []


def test_a_pictures_grid_is_aligned_by_a_finger(open_page):
    mapper = editor(open_page, **TABLET)
    page = mapper.page
    mapper.press("Picture")
    mapper.choose_file("Choose a picture", "scan.png", picture(page, 1445, 1020, 85))
    box = page.locator("#world").bounding_box()
    square = box["width"] / 17
    corners = [
        (box["x"] + n * square + slip, box["y"] + n * square) for n, slip in ((4, 2), (7, -1))
    ]
    drag(page, *corners, touch=True)
    expect(page.get_by_label("Squares across the picture")).to_have_value("17")
    assert (mapper.drawn().width, mapper.drawn().height) == (17, 12)


def test_a_dropped_map_and_a_token_picture_travel_in_a_file(open_page):
    mapper = Mapper(page := open_page(reduced_motion="reduce"))
    ends = [{"x": 6, "y": y} for y in (0, 3, 4)]
    file = {
        "resolution": {"map_size": {"x": 12, "y": 8}},
        "line_of_sight": [ends[:2]],
        "portals": [{"bounds": ends[1:]}],
        # Past the limit of every other kind of file.
        "image": base64.b64encode(picture(page, 1200, 800) + bytes(16_000_000)).decode(),
    }
    drop(page, json.dumps(file), "Hall.dd2vtt")
    expect(page.get_by_role("dialog")).to_contain_text("12 × 8")
    mapper.press("Use this map")
    mapper.add_two()
    mapper.tap(page.locator(".token").first)
    mapper.choose_file("Token picture", "face.png", picture(page, 900, 500, colour="#0f0"))
    mapper.start_the_fight()
    mapper.press("Share")
    expect(page.get_by_role("dialog")).to_contain_text("Pictures do not fit in a link")
    with page.expect_download() as download:
        mapper.press("Download a file")
    assert len(fracas.load(download.value.path()).encounter.pictures) == 2

    guest = Mapper(open_page(reduced_motion="reduce"))
    guest.press("Open")
    guest.choose_file("Choose a file", "fight.json", download.value.path().read_bytes())
    reload(guest.page)
    assert shows(guest.page, guest.point((11, 0)), MAGENTA)
    hero = guest.saved().fight.creatures[0]
    for place in (guest.token(hero.id), guest.page.locator(f"#row-{hero.id}")):
        box = place.locator(".portrait").bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        assert shows(guest.page, middle, GREEN)


def test_an_svg_or_a_damaged_picture_is_refused(open_page):
    mapper = editor(open_page)
    mapper.press("Picture")
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    for data, cause in ((svg, "not a PNG"), (picture(mapper.page, 90, 90)[:30], "damaged")):
        mapper.choose_file("Choose a picture", "map.png", data)
        expect(mapper.page.get_by_role("alert")).to_contain_text(cause)
        mapper.press("OK")
    expect(mapper.button("Undo")).to_be_disabled()
