"""Traits, and the app's use of what makes each creature different."""

import pytest
from dc20_scenes import BETA, OGRE, beta, block, edge, ends, hp, log

from fracas.testing import Scene
from fracas_dc20 import DC20

PARTIES = {
    "elorea": ("safiya", "hadrek", "nim", "tavi"),
    BETA: ("brenna", "corvin", "ilsabet", "osric"),
}
SIGNS = {
    "elorea": {
        "dune-jackal": ["Bite →"],
        "canyon-slinger": ["Sling →"],
        "dust-cantor": ["against MD"],
        "glass-scorpion": ["Pincer", "Off-hand Sting"],
        "cinder-beetle": ["Bursts"],
        "ridge-wolf": ["Pack Hunter"],
        "salt-stalker": ["Hide", "reacts with Side Step"],
        "toll-arbalist": ["Reload"],
        "chain-warden": ["Grapple"],
        "ferry-duelist": ["Off-hand Stiletto", "reacts with Parry", "Swift Strike"],
        "well-witch": ["Frost Bolt", "Heal →", "Bless →"],
        "ash-caller": ["Fireball"],
        "barrow-shade": ["Wail"],
        "mire-troll": ["heals 2"],
        "red-khan": ["Whirlwind", "Healing Potion 3"],
        "sand-wyrm": ["Scouring Breath", "Tail"],
    },
    BETA: {
        "cellar-rat": ["Pack Hunter"],
        "ember-mote": ["Bursts"],
        "rattlebones": ["Shortbow →", "draws the Rusty Knife"],
        "dock-tough": ["Shove"],
        "gutter-jester": ["Taunt"],
        "marksman": ["Reload", "draws the Short Sword"],
        "harbor-cutthroat": ["Feint", "Second Short Sword"],
        "tide-priest": ["Heal →", "Bless →", "Spell Duel"],
        "bell-spider": ["Web"],
        "bog-strangler": ["Grapple"],
        "storm-adept": ["Lightning Bolt", "Fireball"],
        "drowned-siren": ["Undertow Song"],
        "iron-sexton": ["Heroic Bash"],
        "belfry-wraith": ["Death Knell", "Grave Touch"],
        "quarry-basilisk": ["Stone Stare"],
        "reaver-queen": ["Intimidate", "Whirlwind", "reacts with Parry"],
        "furnace-drake": ["Furnace Breath", "Roar"],
    },
}


@pytest.mark.parametrize("profile", PARTIES)
def test_each_profile_has_fifteen_foes(profile):
    assert sum(not each.is_hero for each in DC20(profile).library().all("creatures")) >= 15


@pytest.mark.parametrize(
    ("profile", "foe"), [(p, foe) for p, foes in SIGNS.items() for foe in foes]
)
def test_the_app_uses_what_makes_a_creature_different(profile, foe):
    unseen = set(SIGNS[profile][foe])
    for seed in range(60):
        table = Scene("dc20", profile=profile, seed=seed)
        for n, hero in enumerate(PARTIES[profile]):
            table.add(hero, hero + "-5" * (seed % 2), "heroes", (2 + n % 2, 4 + n // 2))
        table.add("one", foe, "foes", (8, 2), name="Foe")
        table.add("two", foe, "foes", (8, 6), name="Foe")
        table.add("ally", {"kind": "npc" if profile == "elorea" else "monster"}, "foes", (6, 5))
        table.play()
        while not table.table.outcome and table.table.fight.state.round < 5:
            table.play("auto")
        told = [line for line in log(table).splitlines() if "Foe" in line.split("→")[0]]
        if not (unseen := {sign for sign in unseen if not any(sign in line for line in told)}):
            return
    pytest.fail(f"never seen: {unseen}")


def test_a_pack_hunter_has_adv_with_an_ally_beside_its_target():
    table = beta(ogre={"traits": ["pack-hunter"]})
    table.add("imp", OGRE, "foes", (2, 3))
    table.play()
    assert [edge(table.preview("ogre", "club", each)) for each in ("mira", "finn")] == [1, 0]


@pytest.mark.parametrize(("wounds", "damage"), [(14, 2), (15, 3)])
def test_a_berserker_hits_harder_while_bloodied(wounds, damage):
    table = beta(ogre={"traits": ["berserk"]})
    table.play(f"gm damage ogre {wounds}", "mira end", "ogre use club mira", d20=[8])
    assert hp(table, "mira") == 11 - damage


def test_regeneration_is_stopped_by_burning_and_life_drain_feeds_on_wounds():
    table = beta(ogre={"traits": ["regeneration", "life-drain"]})
    table.play("gm damage ogre 10", "mira end", "ogre use club mira", d20=[8])
    assert hp(table, "ogre") == 23
    table.play("gm add ogre burning", *ends("ogre", "finn", "mira"))
    assert hp(table, "ogre") == 22


def test_a_skirmisher_provokes_nothing_and_the_volatile_burst():
    table = beta(ogre={"traits": ["skirmisher", "volatile"]})
    table.play("mira end", "ogre move 5,2", "ogre move 3,2", "gm damage ogre 30")
    assert (hp(table, "mira"), hp(table, "finn")) == (10, 11)


def test_what_a_homebrew_spell_leaves_to_the_game_master_is_shown_when_it_is_cast():
    spell = {"name": "Hex", "amount": 1, "manual": ["Its shadow walks off."]}
    table = beta({"spells": [spell]})
    table.play("mira use hex ogre", d20=[2])
    assert "Its shadow walks off." in log(table)


def test_the_name_of_a_listed_entry_is_enough_to_take_it():
    made = block(spells=["fireball"], weapons=["Light Crossbow", {"name": "Pan"}])
    assert (made.spells[0].area, [weapon.range for weapon in made.weapons]) == ("sphere", [15, 1])
