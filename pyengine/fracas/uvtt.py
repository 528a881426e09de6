"""Reads Universal VTT maps (.dd2vtt, .uvtt, .df2vtt): a picture, with walls, doors and lights."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice, pairwise
from math import ceil, cos, dist, floor, sin
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from fracas import documents, pictures
from fracas.encounter import MapFile
from fracas.errors import BadInput, quoted
from fracas.geometry.clipping import clipped
from fracas.geometry.maps import MAX_DOOR_LENGTH, MAX_DOORS, MAX_LIGHTS, MAX_SIDE, MAX_WALLS
from fracas.geometry.segments import Line
from fracas.imports import Imported
from fracas.models import at_most, one_line, reading
from fracas.narration import count

_MAX_POINTS = 200_000
_Number = Annotated[float, Field(ge=-1e6, le=1e6)]
_Spot = tuple[float, float]


class _Part(BaseModel):
    """Exporters add keys of their own, and write null for what they lack."""

    model_config = ConfigDict(defer_build=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        return {k.strip().lower(): v for k, v in data.items() if v is not None and v != ""}


class _Point(_Part):
    x: _Number
    y: _Number


class _Resolution(_Part):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(_Part):
    bounds: tuple[_Point, _Point] | None = None
    position: _Point | None = None
    rotation: _Number = 0
    closed: bool = True


class _Light(_Part):
    position: _Point
    range: Annotated[_Number, Field(ge=0)] | None = None


class _Environment(_Part):
    ambient_light: str = "ffffffff"


_Outlines = Annotated[list[Annotated[list[_Point], at_most(_MAX_POINTS)]], at_most(_MAX_POINTS)]


class _File(_Part):
    format: str = ""
    resolution: _Resolution
    line_of_sight: _Outlines = []
    objects_line_of_sight: _Outlines = []
    portals: Annotated[list[_Portal], at_most(10 * MAX_DOORS)] = []
    lights: Annotated[list[_Light], at_most(10 * MAX_LIGHTS)] = []
    environment: _Environment | None = None


def _split(data: bytes) -> tuple[bytes, bytes | memoryview]:
    """The JSON with its picture taken out, and the picture's text. It is too large to copy."""
    key = re.search(rb'"\s?(?i:image)\s?"\s*:\s*"', data)
    if not key or (end := data.find(b'"', key.end())) < 0:
        return data, b""
    image: bytes | memoryview = memoryview(data)[key.end() : end]
    if data.find(b"\\", key.end(), end) >= 0:  # some writers escape `/`, `+` and line ends
        try:
            image = json.loads(data[key.end() - 1 : end + 1]).encode(errors="replace")
        except ValueError:
            image = b"?"
    if prefix := re.match(rb"data:[\w/+.-]*;base64,", bytes(image[:60])):
        image = image[prefix.end() :]
    return data[: key.end()] + data[end:], image


def _thinned(outline: list[_Spot], gap: float) -> list[_Spot]:
    kept = outline[:1]
    for spot in outline[1:-1]:
        if dist(spot, kept[-1]) >= gap:
            kept.append(spot)
    return kept + outline[-1:]


class _Reader:
    def __init__(self, file: _File) -> None:
        self._file = file
        self.warnings: list[str] = []
        size, origin = file.resolution.map_size, file.resolution.map_origin
        self._origin = (origin.x, origin.y) if origin else (0, 0)
        self.width, self.height = ceil(round(size.x, 2)), ceil(round(size.y, 2))
        if not (0 < self.width <= MAX_SIDE and 0 < self.height <= MAX_SIDE):
            raise BadInput(
                f"resolution.map_size: this map is {size.x:g} by {size.y:g} squares;"
                f" each side must be from 1 to {MAX_SIDE}"
            )

    def _spot(self, point: _Point) -> _Spot:
        return point.x - self._origin[0], point.y - self._origin[1]

    def _outside(self, number: int, thing: str) -> None:
        if number:
            self.warnings.append(f"Left out, as beyond the map's edge: {count(number, thing)}.")

    def walls(self) -> list[Line]:
        objects = self._file.objects_line_of_sight
        outlines = [list(map(self._spot, each)) for each in self._file.line_of_sight + objects]
        for gap in (0, 0.1, 0.25, 0.5, 1):
            pairs = (pair for each in outlines for pair in pairwise(_thinned(each, gap)))
            lines = [(*a, *b) for a, b in pairs if dist(a, b) > 2e-3]
            cut = (clipped(line, self.width, self.height) for line in lines)
            if len(walls := [*islice(filter(None, cut), MAX_WALLS + 1)]) <= MAX_WALLS:
                break
        self._outside(len(lines) - len(walls), "wall")
        if gap:
            self.warnings.append(f"Curves were simplified, to keep within {MAX_WALLS:,} walls.")
        if objects:
            self.warnings.append(
                f"Made into walls, which also stop movement: {count(len(objects), 'object')}"
                " marked as blocking sight."
            )
        return walls

    def _doorways(self) -> Iterator[tuple[Line, bool]]:
        for index, portal in enumerate(self._file.portals):
            if portal.bounds:
                yield (*self._spot(portal.bounds[0]), *self._spot(portal.bounds[1])), portal.closed
            elif portal.position:
                x, y = self._spot(portal.position)
                dx, dy = cos(portal.rotation) / 2, sin(portal.rotation) / 2
                self.warnings.append(f"Door {index + 1} has no ends, so it is one square wide.")
                yield (x - dx, y - dy, x + dx, y + dy), portal.closed
            else:
                raise BadInput(f"portals[{index}]: it needs bounds or a position")

    def doors(self) -> list[dict[str, Any]]:
        found = [(clipped(at, self.width, self.height), shut) for at, shut in self._doorways()]
        placed = [(at, shut) for at, shut in found if at]
        self._outside(len(found) - len(placed), "door")
        doors = [(at, shut) for at, shut in placed if dist(at[:2], at[2:]) <= MAX_DOOR_LENGTH]
        if wide := len(placed) - len(doors):
            self.warnings.append(
                f"Left out, as over {MAX_DOOR_LENGTH} squares wide: {count(wide, 'door')}."
            )
        if doors:
            self.warnings.append("The format does not tell windows from doors, so all are doors.")
        return [{"at": at, "open": not shut} for at, shut in doors]

    def lights(self) -> list[dict[str, Any]]:
        """A light is bright for the first half of its range, as torches and lanterns are."""
        lights, outside = [], 0
        for index, light in enumerate(self._file.lights):
            x, y = self._spot(light.position)
            if not (0 <= x <= self.width and 0 <= y <= self.height):
                outside += 1
                continue
            if light.range is None:
                self.warnings.append(f"Light {index + 1} has no range, so it reaches 8 squares.")
            reach = min(MAX_SIDE, floor((8 if light.range is None else light.range) + 0.5))
            at = (min(self.width - 1, floor(x)), min(self.height - 1, floor(y)))
            lights.append({"at": at, "bright": reach - reach // 2, "dim": reach // 2})
        self._outside(outside, "light")
        return lights

    def ambient(self) -> str:
        colour = (self._file.environment or _Environment()).ambient_light.strip().lstrip("#")
        if not re.fullmatch(r"([0-9a-fA-F]{2}){3,4}", colour):
            self.warnings.append(f"The ambient light {quoted(colour)} is no colour; it is bright.")
            return "bright"
        strength = max(bytes.fromhex(colour)[-3:]) / 255
        light = "bright" if strength >= 0.7 else "dim" if strength >= 0.3 else "dark"
        if light != "bright":
            self.warnings.append(f"Judging by its ambient colour, the map is {light}.")
        return light


def read(data: bytes | str, name: str = "") -> tuple[Imported, bytes]:
    """The map, which names its picture, and apart from it the picture, if there is one."""
    if len(data) > pictures.MAX_FILE:
        raise BadInput(f"this is larger than {pictures.MAX_FILE // 1_000_000} MB")
    if isinstance(data, str) or not json.detect_encoding(data).startswith("utf-8"):
        data = documents.text_of(data).encode(errors="replace")
    rest, image = _split(data)
    if len(rest) > documents.MAX_BYTES or rest.count(b"{") > _MAX_POINTS:
        raise BadInput(
            f"apart from its picture, this has more than {_MAX_POINTS:,} points"
            f" or {documents.MAX_BYTES // 1_000_000} MB"
        )
    with reading():
        file = _File.model_validate(documents.json_of(documents.text_of(rest)))
    reader, picture = _Reader(file), b""
    drawn: dict[str, Any] = {"width": reader.width, "height": reader.height}
    drawn |= {"walls": reader.walls(), "doors": reader.doors(), "lights": reader.lights()}
    drawn["light"] = reader.ambient()
    try:
        picture = pictures.decoded(image)
    except BadInput as error:
        cause = f"Its picture was left out: {error}." if image else "It holds no picture."
        reader.warnings.insert(0, cause)
    else:
        size = file.resolution.map_size
        drawn["picture"] = {"id": pictures.identify(picture), "width": size.x, "height": size.y}
    if not drawn["walls"]:
        reader.warnings.append("It has no walls, so nothing blocks movement or sight yet.")
    usual = ["line_of_sight", "portals", "lights"]
    usual += ["objects_line_of_sight"] * (file.format == "0.3")
    if absent := [key for key in usual if key not in file.model_fields_set]:
        reader.warnings.append(f"Not in the file, so taken to be none: {', '.join(absent)}.")
    title = one_line(re.sub(r"\.\w+$", "", name))[:80] or "Imported map"
    with reading():
        document = MapFile.model_validate({"name": title, "map": drawn})
    return Imported("A Universal VTT map", document, tuple(reader.warnings)), picture
