"""The icons and fonts that the page takes from npm packages."""

import json
from collections.abc import Callable, Iterable

from fracas.errors import unknown
from fracas_site.files import Files, within

_FONTS = ("atkinson-hyperlegible-next", "alegreya")
_SUBSETS = ("latin-ext", "latin")


def sprite(names: Iterable[str], npm: Files) -> str:
    """An SVG that takes no room, with a symbol `i-NAME` for each game-icons name."""
    collection = json.loads(npm["@iconify-json/game-icons/icons.json"])
    icons, box = collection["icons"], f"0 0 {collection['width']} {collection['height']}"
    symbols = []
    for name in sorted(names):
        if name not in icons:
            raise unknown("icon", name, icons)
        symbols.append(f'<symbol id="i-{name}" viewBox="{box}">{icons[name]["body"]}</symbol>')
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
