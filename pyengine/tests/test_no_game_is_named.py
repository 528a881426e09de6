import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GAMES = re.compile(
    r"dnd|d&d|dungeons|(?<![\w#.])5e(?![\w-])|b/x|(?<![a-z])bx_|_bx\b|['\"]bx['\"]"
    r"|daggerheart|dc ?20|demon ?lord",
    re.IGNORECASE,
)


@pytest.mark.parametrize("folder", ["pyengine/fracas", "pyengine/fracas_cli", "web/fracas_web"])
def test_no_game_is_named(folder):
    sources = {path: path.read_text("utf-8") for path in (ROOT / folder).rglob("*.py")}
    assert sources
    assert {
        path.name: found for path, text in sources.items() if (found := GAMES.findall(text))
    } == {}
