"""What the screens are told, the game master's hand, and how the app spends Hope."""

import pytest
from daggerheart_scenes import scene

from fracas import registry
from fracas.spectators import spectacle
from fracas.tactics import smart

RULES = registry.ruleset("daggerheart")()


def test_the_players_see_fear_but_not_its_budget_or_the_hidden():
    table = scene()
    table.play("gm add brute hidden")
    view = spectacle(table.table).view
    assert [meter.id for meter in view.meters] == ["fear"]
    assert list(view.tokens) == ["mira", "finn", "other"]


def test_the_sheet_follows_a_swap():
    cards = {"vault": [{"name": "Spare", "domain": "bone"}]}
    table = scene(cards)
    table.play("mira use recall card=spare")
    sheet = RULES.sheet(RULES.as_it_stands(table.table.fight, table["mira"]))
    sections = {each.title: [name for name, _ in each.items] for each in sheet.sections}
    assert (sections["Loadout"], "Vault" in sections) == (["Spare"], False)


@pytest.mark.parametrize("kind", [kind for kind in RULES.kinds if kind != "creatures"])
def test_every_entry_has_a_card_with_all_its_features(kind):
    for entry in RULES.library().all(kind):
        named = [name for section in RULES.card(entry).sections for name, _ in section.items]
        assert {feature.name for feature in entry.every_feature} <= set(named)


def test_a_barricade_is_cover():
    bow = {"name": "Bow", "trait": "agility", "range": "far", "damage": "d6"}
    rows = ["." * 20] * 8 + ["ccc" + "." * 17] + ["." * 20] * 11
    table = scene({"weapons": [bow]}, map={"rows": rows})
    table.play()
    assert [m.edge for m in table.preview("mira", "bow", "other").modifiers if m.edge] == [-1]


def test_a_hero_taken_out_in_mid_move_frees_the_spotlight():
    table = scene()
    table.play("mira move 2,3")
    table.table.rules.dismiss(table.table.fight, table["mira"])
    assert (table.acting, table.table.fight.flow.mover) == (["finn"], None)


@pytest.mark.parametrize(
    ("hope", "friends", "settings"),
    [(4, 4, {}), (5, 4, {"exp-duelist": "yes"}), (2, 6, {"help": "finn"})],
)
def test_the_app_spends_hope_that_is_about_to_overflow(hope, friends, settings):
    table = scene({"experiences": [{"name": "Duelist"}]}, pools={"hope": hope})
    table.play(f"gm set finn hope {friends}", "gm set brute hp 2", "gm set other hp 2")
    order = table.table.rules.decide(table.table.fight, [table["mira"]], smart)
    assert (order.offer.id, order.settings) == ("sword", settings)


def test_a_card_says_once_what_its_steps_share():
    steps = [
        {"do": "attack"},
        {"do": "damage", "on": "hit", "dice": "2d6"},
        {"do": "lose", "on": "hit", "pool": "stress"},
        {"do": "gain", "on": "miss", "who": "me", "pool": "hope"},
    ]
    table = scene({"features": [{"name": "Trick", "aim": {"at": "one"}, "steps": steps}]})
    table.play()
    assert table.offer("mira", "trick").text.endswith(
        "On a hit, the target takes 2d6 damage, and marks 1 Stress. On a miss, its user gains 1"
        " Hope."
    )
