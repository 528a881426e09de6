"""The icons and fonts that the page takes from npm packages."""

import json
import re
from collections.abc import Callable, Iterable

from fracas.errors import unknown
from fracas_site.files import Files, within

_FONTS = ("atkinson-hyperlegible-next", "alegreya")
_SUBSETS = ("latin-ext", "latin")
_ARGUMENTS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2, "a": 7, "z": 0}


def _rounded(path: str) -> str:
    """An icon's path in whole units, of which it is 512 wide. That is under half the bytes."""
    steps, true, drawn, starts = [], 0j, 0j, (0j, 0j)
    for command, written in re.findall(r"([a-zA-Z])([^a-zA-Z]*)", path):
        numbers = [float(each) for each in re.findall(r"-?(?:\d*\.\d+|\d+)", written)]
        kind, count = command.lower(), _ARGUMENTS[command.lower()]
        if not count:
            steps.append("z")
            true, drawn = starts
        for index in range(0, len(numbers), count or 1):
            given, origin = numbers[index : index + count], true * command.islower()
            if kind in "hv":
                across = given[0] if kind == "h" else (true - origin).real
                given = [across, given[0] if kind == "v" else (true - origin).imag]
            shape, given = (given[:5], given[5:]) if kind == "a" else ([], given)
            points = [origin + complex(*given[n : n + 2]) for n in range(0, len(given), 2)]
            moves = [complex(round(at.real), round(at.imag)) - drawn for at in points]
            true, drawn = points[-1], drawn + moves[-1]
            letter = "l" if kind in "hv" or (kind == "m" and index) else kind
            starts = (true, drawn) if letter == "m" else starts
            parts = [*shape, *(part for move in moves for part in (move.real, move.imag))]
            steps.append(letter + " ".join(str(round(part)) for part in parts))
    return "".join(steps).replace(" -", "-")


def sprite(names: Iterable[str], npm: Files) -> str:
    """An SVG that takes no room, with a symbol `i-NAME` for each game-icons name."""
    collection = json.loads(npm["@iconify-json/game-icons/icons.json"])
    icons, box = collection["icons"], f"0 0 {collection['width']} {collection['height']}"
    symbols = []
    for name in sorted(names):
        if name not in icons:
            raise unknown("icon", name, icons)
        body = re.sub(r'(?<= d=")[^"]+', lambda path: _rounded(path[0]), icons[name]["body"])
        symbols.append(f'<symbol id="i-{name}" viewBox="{box}">{body}</symbol>')
    return f'<svg id="sprite" width="0" height="0" aria-hidden="true">{"".join(symbols)}</svg>'


def font_faces(npm: Files, publish: Callable[[str, bytes], str]) -> str:
    """The `@font-face` rules. `publish` adds a file to the site and returns its URL."""
    rules = []
    for font in _FONTS:
        package = within(f"@fontsource-variable/{font}", npm)
        about, ranges = json.loads(package["metadata.json"]), json.loads(package["unicode.json"])
        weights = about["variable"]["wght"]
        for subset in _SUBSETS:
            woff = package[f"files/{font}-{subset}-wght-normal.woff2"]
            url = publish(f"{font}-{subset}.woff2", woff)
            rules.append(
                "@font-face {\n"
                f'  font-family: "{about["family"]}";\n'
                f"  font-weight: {weights['min']} {weights['max']};\n"
                "  font-display: swap;\n"
                f'  src: url("{url}") format("woff2");\n'
                f"  unicode-range: {ranges[subset]};\n"
                "}\n"
            )
    return "".join(rules)
