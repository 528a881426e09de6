"""Every class, as it comes, in the common suite's random fights."""

import random

import pytest
from random_play import ROOM, assert_sound, random_line, reloaded, started

import fracas
from fracas.simulation import play_out
from fracas.tactics import smart
from fracas_dnd5e import Dnd5e

LIBRARY = Dnd5e().library()
FOES = {
    1: ["goblin-warrior", "wolf", "skeleton", "cultist"],
    5: ["ogre", "priest", "ghoul", "bandit-captain"],
    11: ["mage", "troll", "wraith", "gladiator"],
    20: ["archmage", "stone-golem", "erinyes", "assassin"],
}
RANDOM_COMMANDS = 40


def encounter(of, level, seed):
    """The hero, of a random species, and a guard, against two random foes of about its level."""
    rng = random.Random(f"{of} {level} {seed}")
    own = {"id": "ada", "name": "Ada", "class": of, "level": level}
    own["species"] = rng.choice(LIBRARY.ids("species"))
    cast = [("ada", "party", (2, 4)), ("guard", "party", (2, 6))]
    cast += [(each, "foes", (7, 3 * n + 1)) for n, each in enumerate(rng.sample(FOES[level], 2))]
    placed = [{"id": each, "from": each, "side": side, "at": at} for each, side, at in cast]
    written = {"ruleset": "dnd5e", "seed": seed, "map": ROOM, "creatures": placed}
    return fracas.Encounter.model_validate(written | {"homebrew": {"creatures": [own]}})


def play(of, level, seed):
    table, rng = started(encounter(of, level, seed)), random.Random(seed)
    for _ in range(RANDOM_COMMANDS):
        if not table.outcome:
            table.do(random_line(table, rng))
    assert_sound(table := reloaded(table))
    while table.asking:
        table.do("auto")
    return play_out(table.arena.restore(table.arena.snapshot(table.fight)), smart)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("level", FOES)
@pytest.mark.parametrize("of", LIBRARY.ids("classes"))
def test_a_class_finishes_a_fight_that_began_at_random(of, level, seed):
    assert play(of, level, seed)


@pytest.mark.parametrize("of", LIBRARY.ids("classes"))
def test_a_class_needs_no_choice_at_any_level_and_leaves_nothing_to_the_game_master(of):
    for level in range(1, 21):
        made = LIBRARY.read("creatures", {"name": "Ada", "class": of, "level": level})
        assert made.manual == ()
        assert Dnd5e().sheet(made).sections
