"""Actions and conditions are copied and changed in forms, as creatures are."""

import pytest

import fracas
from fracas import registry


def builder(new_tab, game):
    tab = new_tab()
    tab.visit("new")
    tab.do("game", "", game)
    return tab


def start(tab):
    draft = tab.app.screen.draft
    block = draft.library.ids("creatures")[0]
    for side in ("party", "foes"):
        draft.add({"id": side[0] * 3, "from": block}, side)
    return draft


def test_an_action_is_copied_from_another_creature(new_tab):
    tab = builder(new_tab, "dnd5e")
    assert "Copy into Actions" in tab.do("create", "guard")
    tab.do("form-borrow", "actions")
    assert "Fire Breath" in tab.do("form-borrow", "actions", "hell-hound")
    tab.do("form-copy", "1")
    tab.do("keep", "creatures", {})
    spear, breath = tab.app.screen.draft.library.creature("guard-copy").actions
    assert (spear.name, breath.name, breath.recharge) == ("Spear", "Fire Breath", 5)


def test_a_copy_shows_what_it_uses_and_the_rest_when_asked(new_tab):
    tab = builder(new_tab, "dnd5e")
    form = tab.do("create", "fireball spells")
    assert 'value="8d6"' in form and "Ritual" not in form
    assert "Ritual" in tab.do("form-fold", "[]")
    tab.do("form", '["ritual"]', "true")
    form = tab.do("form-fold", "[]")
    assert "Ritual" in form and "Material cost" not in form
    assert "Ritual" in tab.do("form", '["ritual"]', "false")  # nothing goes from under the hand
    assert "Recharge" in tab.do("create", " spells")


def test_a_creatures_card_follows_its_hit_points(new_tab):
    tab = builder(new_tab, "dnd5e")
    assert "<dt>HP</dt><dd>68</dd>" in tab.do("create", "ogre")
    assert "<dt>HP</dt><dd>90</dd>" in tab.do("form", '["hp"]', "90")


def test_the_numbers_of_those_in_sight_do_not_give_away_one_in_hiding(new_tab):
    draft = builder(new_tab, "dnd5e").app.screen.draft
    draft.add({"id": "wolf", "from": "wolf"}, "foes", 3)
    draft.edit("wolf", hidden=True)
    assert [me.name for me in draft.fight.creatures if not me.hidden] == ["Wolf 1", "Wolf 2"]


@pytest.mark.parametrize("game", ["dnd5e", "bx", "daggerheart", "dc20", "demonlord"])
def test_a_condition_is_copied_changed_and_given_in_a_fight_that_was_shared(new_tab, game):
    tab, known = builder(new_tab, game), registry.ruleset(game)().conditions
    kind = next(each for each in ("blinded", "blind", "restrained") if each in known)
    assert known[kind].name in tab.do("content", "", "own-conditions")
    tab.do("create", f"{kind} own-conditions")
    tab.do("form", '["name"]', "Sand Blind")
    tab.do("form-add", '["manual"]')
    assert "Counts as" in tab.do("form", '["manual", 0]', "Water ends it.")
    tab.do("keep", "own-conditions", {})
    table = fracas.Table(fracas.load(fracas.link(start(tab).encounter())), seed=1)

    table.run("gm add fff sand-blind")
    (badge,) = [b for b in table.view().tokens["fff"].badges if b.name == "Sand Blind"]
    assert badge.text == f"Counts as {known[kind].name}. Water ends it."
    table = fracas.Table(fracas.parse(fracas.dump(table.save())))
    assert kind in table["fff"].conditions
    table.run("gm remove fff sand-blind")
    assert kind not in table["fff"].conditions


def duel(*starts_with):
    own = [
        {"name": "Dazed", "includes": ["blinded", "deafened"]},
        {"name": "Hooded", "includes": ["blinded"]},
    ]
    creatures = [
        {"id": "ada", "from": "guard", "side": "party", "at": [0, 0], "conditions": starts_with},
        {"id": "bo", "from": "guard", "side": "foes", "at": [5, 0]},
    ]
    return fracas.Table(
        fracas.Encounter(
            ruleset="dnd5e",
            map={"width": 6, "height": 2},
            creatures=creatures,
            homebrew={"own-conditions": own},
        ),
        seed=1,
    )


def test_it_takes_away_only_what_it_alone_brought():
    table = duel("deafened", "dazed")
    table.run("gm add ada hooded\ngm remove ada dazed")
    assert sorted(table["ada"].conditions) == ["blinded", "deafened"]
    table.run("gm remove ada hooded")
    assert list(table["ada"].conditions) == ["deafened"]


def test_its_clock_ends_all_of_it():
    table = duel()
    table.run("gm add ada dazed 1")
    for _ in range(2):
        assert sorted(table["ada"].conditions) == ["blinded", "deafened"]
        table.run(f"{table.acting[0].id} end")
    assert not table.view().tokens["ada"].badges


def test_a_creature_starts_with_one_until_it_is_deleted(new_tab):
    tab = builder(new_tab, "dnd5e")
    tab.do("create", "prone own-conditions")
    tab.do("keep", "own-conditions", {})
    draft = start(tab)
    tab.do("token", "fff")
    assert 'data-arg="prone-copy"' in tab.do("starts-with", "", "prone-copy")
    assert "prone" in draft.fight.by_id["fff"].conditions
    tab.do("forget", "prone-copy own-conditions")
    assert not draft.library.ids("own-conditions") and not draft.fight.by_id["fff"].conditions


def test_the_game_master_finds_it_among_the_conditions(new_tab):
    tab = new_tab()
    tab.give("duel.json", fracas.dump(duel().save()).encode())
    assert "Counts as Blinded, Deafened." in tab.do("conditions", "ada")
    tab.do("afflict", "dazed")
    assert sorted(tab.table["ada"].conditions) == ["blinded", "deafened"]


def test_switching_a_forms_kind_keeps_only_the_fields_that_are_of_one_shape_in_both(new_tab):
    tab = builder(new_tab, "dnd5e")
    tab.do("create", "guard")  # a monster's skills are bonuses by name, and a hero's a list
    tab.do("retag", "[]", "hero")
    page = tab.do("form-add", '["skills"]')
    assert 'value="Guard (copy)"' in page
    assert "Remove Skills 1" in page and "Remove Skills 2" not in page
