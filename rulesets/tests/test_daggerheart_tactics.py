"""How the app plays Daggerheart."""

import pytest
from daggerheart_scenes import BRUTE, HERO, having

import fracas
from fracas.events import Acted
from fracas.geometry.grid import distance
from fracas.simulation import Simulation
from fracas.testing import Scene
from fracas_daggerheart import aims, appraisal, forecast

SLING = {"attacks": [{"name": "Sling", "damage": "1d6", "range": "far"}]}
POTION = {"items": ["mending-draught"]}


def duel(foe=None, at=(6, 5), hero=None, friend=(19, 19), wounds=0, **placed):
    """The GM has the spotlight, and no Fear."""
    map = placed.pop("map", None)
    made = Scene("daggerheart", map=map, scene={"ambush": True}, pools={"fear": 0})
    made.add("mira", HERO | (hero or {}), "heroes", (5, 5))
    made.add("finn", HERO, "heroes", friend, pools={"hp": 6 - wounds})
    made.add("foe", BRUTE | (foe or {}), "foes", at, **placed)
    return made


def spotlight(table):
    """The app plays until the foe has acted. Gives what it did, and to whom."""
    table.play()
    while table.acting == ["foe"] or table.question:
        table.play("auto")
    return [(e.action, *e.targets) for e in table.table.log if isinstance(e, Acted)]


@pytest.mark.parametrize(("temperament", "victim"), [("brute", "mira"), (None, "finn")])
def test_a_brute_fights_whoever_is_nearest_and_others_finish_the_wounded(temperament, victim):
    table = duel({"attacks": [{"name": "Pin", "damage": "1"}]}, friend=(9, 5), wounds=5,
                 temperament=temperament)  # fmt: skip
    assert spotlight(table) == [("Pin", victim)]


@pytest.mark.parametrize(
    ("role", "at", "backs_off"),
    [("ranged", (6, 5), True), ("ranged", (8, 5), False), ("support", (8, 5), True),
     ("bruiser", (6, 5), False)],
)  # fmt: skip
def test_a_skirmisher_shoots_from_out_of_melee_and_a_caster_from_farther(role, at, backs_off):
    table = duel(SLING | {"role": role}, at)
    assert spotlight(table) == [("Sling", "mira")]
    assert (distance(table["foe"], table["mira"]) > 3) == backs_off


@pytest.mark.parametrize(("hp", "state"), [(5, "up"), (4, "fled")])
def test_a_coward_with_half_its_hit_points_marked_leaves_by_the_edge(hp, state):
    table = duel({"role": "social"}, (4, 5), pools={"hp": hp})
    spotlight(table)
    assert table["foe"].state == state


def test_a_hero_flees_from_the_edge_on_an_agility_roll():
    table = duel(friend=(0, 9))
    table.play("foe end")
    with pytest.raises(fracas.Refused, match="edge"):
        table.play("mira use flee")
    table.play("finn use flee", d12=[3, 2])
    assert (table["finn"].state, table.acting) == ("up", ["foe"])
    table.play("foe end", "finn use flee", d12=[8, 2])
    assert (table["finn"].state, table.acting) == ("fled", ["mira"])


def test_the_app_walks_over_to_wake_a_fallen_friend():
    table = duel(hero=POTION, at=(15, 5), friend=(5, 9))
    table.play("gm set finn hp 0", "foe end", "auto", "auto")
    assert table["finn"].state == "up"


def test_the_app_opens_a_door_to_reach_its_foe():
    walls = {"walls": [[8, 0, 8, 5], [8, 6, 8, 20]], "doors": [{"at": [8, 5, 8, 6]}]}
    table = duel(at=(8, 5), friend=(0, 0), map=walls)
    assert spotlight(table) == [("Open door",), ("Club", "mira")]


def test_a_burst_for_foes_names_no_friend_in_the_log():
    burst = {"aim": {"at": "all", "range": "close"}, "steps": [{"do": "damage", "dice": "1"}]}
    table = duel(hero=having(burst), friend=(5, 6))
    table.play("foe end", "mira use trick")
    assert spotlight(table) == [("Trick", "foe")]


@pytest.mark.parametrize("sample", ["the-barrow-oak", "the-night-shift", "the-toll-bridge"])
def test_remembered_odds_are_those_of_the_moment(sample, monkeypatch):
    remembered, pairs = appraisal.Appraisal.worth, []

    def both(self, power):
        use = aims.Use(self.fight, self.me, power, [self.target], action=True)
        use.crowd = forecast.crowd(use, self.target)
        home, self.me.at = self.me.at, self.at
        fresh = forecast.outlook(use, self.target)
        self.me.at = home
        pairs.append((remembered(self, power), forecast.worth(use, self.target, fresh)))
        return pairs[-1][0]

    monkeypatch.setattr(appraisal.Appraisal, "worth", both)
    Simulation(fracas.load(sample), seed=1).run(range(2))
    assert pairs and all(kept == fresh for kept, fresh in pairs)


def test_a_hero_who_is_left_behind_catches_up_before_another_acts_twice():
    table = duel()
    table.play("foe end", "mira use sword foe", d12=[12, 11], d8=[1])
    table.play("auto", d12=[12, 11])
    assert distance(table["finn"], table["foe"]) == 1


def test_a_blast_at_all_within_far_shows_its_odds():
    steps = [
        {"do": "reaction-roll", "traits": ["agility"]},
        {"do": "damage", "dice": "4", "on": "hit"},
    ]
    table = duel(having({"aim": {"at": "all", "range": "far"}, "steps": steps}), at=(15, 5))
    table.play()
    assert 0 < table.preview("foe", "trick", "mira").chance < 1
    assert spotlight(table) == [("Trick", "mira")]
