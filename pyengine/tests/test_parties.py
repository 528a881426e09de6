import pytest

import fracas
from fracas import BadInput, Party, Refused


def party_of(table, side):
    return Party.of(table.fight, table.arena.encounter, side, "Ours")


def test_a_party_keeps_its_survivors_and_their_wounds(duel):
    duel.run("gm set dan hp 7\ngm set bo hp 0")
    party = fracas.parse(fracas.dump(party_of(duel, "foes")))
    assert [(m.id, m.name, m.block, m.pools) for m in party.members] == [
        ("dan", "Dan", "duellist", {"hp": 7})
    ]


def test_the_dead_make_no_party(duel):
    duel.do("gm set ada hp 0")
    with pytest.raises(Refused, match="nobody of party is left alive"):
        party_of(duel, "party")


def test_an_activity_takes_values_and_gives_a_new_party(duel):
    duel.do("gm set ada hp 1")
    party = party_of(duel, "party")
    rested, log = party.do("sleep", {"nights": 3})
    assert (party.members[0].pools, rested.members[0].pools) == ({"hp": 1}, {"hp": 7})
    assert [event.amount for event in log] == [6]
    with pytest.raises(BadInput, match="nights: should be less than or equal to 9"):
        party.do("sleep", {"nights": 10})
    with pytest.raises(BadInput, match="did you mean 'sleep'"):
        party.do("slep")


def test_a_party_file_is_not_a_fight(duel, tmp_path):
    (tmp_path / "party.json").write_text(fracas.dump(party_of(duel, "party")))
    with pytest.raises(BadInput, match="this is a party"):
        fracas.load(tmp_path / "party.json")
