"""A save opens under rules that have been corrected since it was written."""

import json

import pytest

import fracas
from fracas.events import Note


def saved(sample):
    table = fracas.Table(fracas.load(sample), seed=1)
    table.seats.app = []
    table.start()
    return table


def test_a_pool_that_a_creature_has_gained_since_starts_full():
    table = saved("red-dragons-hoard")
    dragon = next(me for me in table.fight.creatures if me.stats.id == "adult-red-dragon")
    table.do(f"gm set {dragon.id} hp 100")
    written = json.loads(fracas.dump(table.save()))
    del written["state"]["creatures"][table.fight.creatures.index(dragon)]["pools"]["fire-breath"]

    pools = fracas.Table(fracas.parse(json.dumps(written)))[dragon.id].pools

    assert (pools["fire-breath"], pools["hp"]) == (1, 100)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("{idle.id} end", "{idle.name}"), ("{acting.id} use juggle", "unknown action 'juggle'")],
)
def test_a_paused_command_that_is_no_longer_allowed_or_known_is_taken_back(line, cause):
    table = saved("ambush-at-the-ford")
    idle = next(me for me in table.fight.creatures if me not in table.acting)
    line, cause = (text.format(idle=idle, acting=table.acting[0]) for text in (line, cause))
    written = json.loads(fracas.dump(table.save())) | {"pending": {"line": line}}

    opened = fracas.Table(fracas.parse(json.dumps(written)))

    assert opened.arena.snapshot(opened.fight) == table.arena.snapshot(table.fight)
    assert isinstance(note := opened.log[-1], Note)
    assert "is taken back" in note.text
    assert cause in note.text
    opened.do("auto")
