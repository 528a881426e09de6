import json
import sys
from pathlib import Path

import pytest

import fracas
from fracas import registry
from fracas.testing import Scene

sys.path.insert(0, str(Path(__file__).parent))


@pytest.fixture(autouse=True)
def toy_game_installed():
    installed = dict(registry.index())
    registry.use_index({"toy": "toy_game:Toy"} | installed)
    yield
    registry.use_index(installed)


@pytest.fixture
def scene():
    return Scene("toy")


@pytest.fixture
def written():
    """The toy duel as JSON: Ada, beside Dan, who parries, and Bo, who braces."""
    return json.loads(registry.samples("toy")["toy-duel"].read_text())


@pytest.fixture
def duel(written):
    """The toy duel on Ada's turn, with people playing both sides."""
    table = fracas.Table(fracas.Encounter.model_validate(written | {"played_by_app": []}))
    table.start()
    return table
