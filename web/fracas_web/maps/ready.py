"""Maps to start from."""

import tomllib
from functools import cache
from pathlib import Path

from fracas.geometry.maps import Map
from fracas_web.maps.props import GLOWING


@cache
def ready_maps() -> dict[str, Map]:
    found = {}
    for name, entry in tomllib.loads(Path(__file__).with_suffix(".toml").read_text()).items():
        pictures = {field: entry[field].split() for field in ("rows", "heights") if field in entry}
        props = [
            {"icon": icon, "at": at, "glow": icon in GLOWING}
            for icon, cells in entry["props"].items()
            for at in cells
        ]
        found[name] = Map.model_validate(
            entry
            | pictures
            | {"width": len(pictures["rows"][0]), "height": len(pictures["rows"]), "props": props}
            | {"doors": [{"at": at} for at in entry.get("doors", ())]}
            | {"lights": [{"at": p["at"], "bright": 4, "dim": 4} for p in props if p["glow"]]}
        )
    return found
