import base64
import json
import math
import time
from pathlib import Path

import pytest

import fracas
from fracas import BadInput, documents, pictures
from fracas.geometry.board import Battlefield
from fracas.geometry.grid import Footprint
from fracas.reports import import_report
from fracas_cli.main import run

SHARED = Path(__file__).parents[2].parent / "shared" / "imports" / "uvtt"
PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def cellar(**changes):
    """Six by four squares, cropped from a larger map at 10,20."""
    origin, size, lamp, far = points((10, 20), (6, 4), (11.9, 22.2), (40, 40))
    return {
        "format": 0.3,
        "resolution": {"map_origin": origin, "map_size": size, "pixels_per_grid": 70},
        "line_of_sight": [
            points((13, 15), (13, 21), (13, 21)),
            points((13, 22), (13, 24), (30, 24)),
            points((50, 20), (50, 24)),
        ],
        "objects_line_of_sight": [],
        "portals": [
            {"bounds": points((13, 21), (13, 22)), "closed": True},
            {"bounds": points((50, 21), (50, 22)), "closed": False},
        ],
        "lights": [{"position": lamp, "range": 4.7}, {"position": far, "range": 2}],
        "environment": {"ambient_light": "ffffffff"},
        "image": base64.b64encode(PNG).decode(),
    } | changes


def read(written):
    return fracas.convert(json.dumps(written))


def in_quotes(value):
    if isinstance(value, dict):
        return {key: in_quotes(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(in_quotes, value))
    return str(value).lower() if isinstance(value, int | float) else value


SAVED_AGAIN = {
    "bom": lambda file: json.dumps(file).encode("utf-8-sig"),
    "utf-16": lambda file: json.dumps(file).encode("utf-16"),
    "crlf": lambda file: json.dumps(file, indent="\t").replace("\n", "\r\n").encode(),
    "cr": lambda file: json.dumps(file, indent=1).replace("\n", "\r").encode(),
    "strings": lambda file: json.dumps(in_quotes(file)),
    "escapes": lambda file: json.dumps(file).replace("/", "\\/").replace("+", "\\u002B"),
    "sorted": lambda file: json.dumps(file, sort_keys=True),
    "capitals": lambda file: json.dumps({key.upper(): each for key, each in file.items()}),
    "data-url": lambda file: json.dumps(file | {"image": "data:image/png;base64," + file["image"]}),
    "no-format": lambda file: json.dumps(
        {key: each for key, each in file.items() if key not in ("format", "environment")}
    ),
}


def test_a_cropped_map_is_moved_to_its_origin_and_cut_to_its_edges():
    found = read(cellar())
    drawn = found.document.map
    assert (drawn.width, drawn.height) == (6, 4)
    assert drawn.walls == ((3, 0, 3, 1), (3, 2, 3, 4), (3, 4, 6, 4))
    assert [(door.at, door.open) for door in drawn.doors] == [((3, 1, 3, 2), False)]
    assert [(light.at, light.bright, light.dim) for light in drawn.lights] == [((1, 2), 3, 2)]
    assert base64.b64decode(found.document.pictures[drawn.picture.id]) == PNG
    left_out = [line.rpartition(": ")[2] for line in found.warnings if "edge" in line]
    assert left_out == ["1 wall.", "1 door.", "1 light."]


def test_its_door_stops_sight_until_it_is_opened():
    field = Battlefield(read(cellar()).document.map)
    west, east = Footprint((1, 1)), Footprint((4, 1))
    assert not field.board([]).sight.sees(west, east)
    assert field.board([0]).sight.sees(west, east)


@pytest.mark.parametrize("way", SAVED_AGAIN)
def test_it_reads_the_same_however_it_was_saved(way):
    assert fracas.convert(SAVED_AGAIN[way](cellar())) == read(cellar())


def test_only_the_size_is_required_and_it_may_be_fractional():
    found = read({"resolution": {"map_size": {"x": 6.5, "y": 4.0}}, "lights": None})
    assert (found.document.map.width, found.document.map.height) == (7, 4)
    assert found.warnings[0] == "It holds no picture."
    size = {"map_size": {"x": 6.5, "y": 4}}
    assert read(cellar(resolution=size)).document.map.picture.width == 6.5


def test_a_door_with_no_ends_is_one_square_wide_and_may_be_open():
    portal = {"position": {"x": 13, "y": 21.5}, "rotation": math.pi / 2, "closed": False}
    (door,) = read(cellar(portals=[portal])).document.map.doors
    assert (door.at, door.open) == ((3, 1, 3, 2), True)


@pytest.mark.parametrize(
    ("colour", "light"), [("ffffffff", "bright"), ("ff707090", "dim"), ("#101018", "dark")]
)
def test_the_ambient_colour_gives_the_light(colour, light):
    assert read(cellar(environment={"ambient_light": colour})).document.map.light == light


@pytest.mark.parametrize(
    "image", ["C:\\maps\\a.png", "https://example.org/a.png", base64.b64encode(b"<svg/>").decode()]
)
def test_an_image_that_is_no_picture_is_left_out_with_a_warning(image):
    found = read(cellar(image=image))
    assert found.document.map.picture is None and not found.document.pictures
    assert found.warnings[0].startswith("Its picture was left out")


def test_curves_are_simplified_only_past_the_limit():
    def circle(count):
        turns = (math.tau * n / count for n in range(count + 1))
        ring = points(*((50 + 40 * math.cos(a), 50 + 40 * math.sin(a)) for a in turns))
        return read({"resolution": {"map_size": {"x": 100, "y": 100}}, "line_of_sight": [ring]})

    assert len(circle(10_000).document.map.walls) == 10_000
    walls = (found := circle(10_001)).document.map.walls
    assert len(walls) < 10_000 and walls[0][:2] == walls[-1][2:]
    assert any("simplified" in line for line in found.warnings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(cellar())[:-40], r"line 1, column \d+: this is not valid JSON"),
        (json.dumps(cellar(resolution={})), "resolution.map_size: this is required"),
        (json.dumps(cellar(resolution={"map_size": {"x": 251, "y": 4}})), "251 by 4 .* 1 to 250"),
        (json.dumps(cellar(line_of_sight=[points((1, "far"))])), r"sight\[0\]\[0\].y: .*'far'"),
        (json.dumps(cellar(portals=[{}])), r"portals\[0\]: it needs bounds"),
        (json.dumps(cellar(lights=[{}] * 200_001)), "more than 200,000 points"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        fracas.convert(text)


def test_a_picture_may_be_far_larger_than_any_document(monkeypatch):
    data = json.dumps(cellar(image=base64.b64encode(PNG * 80_000).decode())).encode()
    began = time.process_time()
    document = fracas.convert(data).document
    assert len(data) > documents.MAX_BYTES and time.process_time() - began < 3
    assert fracas.parse(fracas.dump(document)) == document
    monkeypatch.setattr(pictures, "MAX_FILE", 25_000_000)
    with pytest.raises(BadInput, match="larger than 25 MB"):
        fracas.convert(data)


def test_the_command_writes_a_map_that_an_encounter_can_use(tmp_path, capsys, written):
    source, out = tmp_path / "Café cellar.dd2vtt", tmp_path / "cellar.json"
    source.write_text(json.dumps(cellar()))
    assert run(["import", str(source), "--json", "--out", str(out)]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["map"] == {"width": 6, "height": 4, "walls": 3, "doors": 1, "lights": 1}
    assert (report["kind"], report["creatures"]) == ("map", [])
    assert fracas.parse(out.read_bytes()).name == "Café cellar"
    assert run(["play", str(out)]) == 2 and "a map, not a fight" in capsys.readouterr().err

    cast = [each | {"at": [n, 0]} for n, each in enumerate(written["creatures"])]
    out.write_text(json.dumps(written | json.loads(out.read_text()) | {"creatures": cast}))
    fracas.write(fracas.Table(fracas.load(out)), saved := tmp_path / "saved.json")
    assert list(fracas.load(saved).encounter.pictures) == [pictures.identify(PNG)]
    assert run(["link", str(saved)]) == 0
    printed = capsys.readouterr()
    assert "Pictures do not fit" in printed.err
    assert fracas.load(printed.out).encounter.pictures == {}


@pytest.mark.skipif(not SHARED.is_dir(), reason="the shared sample files are not here")
@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("Red Tower - Base", (10, 12, 87, 4, 0)),
        ("azheim-meeting", (8, 8, 0, 0, 0)),
        ("headmasters-quarters", (10, 10, 14, 6, 0)),
        ("test", (20, 20, 197 + 50, 3, 1)),
        ("the-litch-and-his-tomb", (48, 27, 168, 5, 2)),
    ],
)
def test_real_exports(name, counts):
    data = (SHARED / f"{name}.dd2vtt").read_bytes()
    found, file = fracas.convert(data), json.loads(data)
    assert tuple(import_report(found)["map"].values()) == counts
    assert list(found.document.pictures.values()) == [file["image"]]
    for saved_again in SAVED_AGAIN.values():
        assert fracas.convert(saved_again(file)) == found


@pytest.mark.parametrize("key", ["line_of_sight", "objects_line_of_sight", "portals", "lights"])
def test_a_list_that_is_missing_is_named(key):
    whole = cellar()
    assert not any("Not in the file" in each for each in read(whole).warnings)
    del whole[key]
    assert f"Not in the file, so taken to be none: {key}." in read(whole).warnings
