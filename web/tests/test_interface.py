"""The interface's logic, with no browser."""

import random

import pytest

import fracas
from fracas import forms, registry
from fracas.questions import Option
from fracas_web.board.camera import Camera
from fracas_web.board.contours import squared
from fracas_web.prepare.editor import Editor
from fracas_web.shelf import FIGHT

SAMPLES = [(game, sample) for game in sorted(registry.index()) for sample in registry.samples(game)]
PROFILES = [(g, p) for g in sorted(registry.index()) for p in registry.ruleset(g).profiles]
OWN_WORDS = Option("a = b, #1 50%", "")


def game_of(sample):
    return fracas.load(sample).ruleset


def playing(new_tab, sample="the-barrow-oak"):
    tab = new_tab()
    encounter = fracas.load(sample).model_copy(update={"seed": 1})
    tab.visit(fracas.link(encounter).partition("#")[2])
    return tab


@pytest.mark.parametrize(("game", "sample"), SAMPLES)
def test_any_run_of_taps_and_keys_leaves_the_screen_whole_and_the_fight_saved(
    new_tab, game, sample
):
    tab, rng = playing(new_tab, sample), random.Random(1)
    session, drawn = tab.app.screen, tab.table.arena.encounter.map
    keys = [*"123456789ncm", "enter", "enter", "escape", "ctrl+z", "arrowleft", "arrowdown"]
    for _ in range(250):
        who, controls = rng.choice(tab.table.fight.creatures).id, session.controls
        cell = (rng.randrange(-1, drawn.width + 1), rng.randrange(-1, drawn.height + 1))
        events = [("token", who), ("inspect", who), ("cell", cell), ("point", cell), ("tick",)]
        events += [("drag", who, cell), ("drop",), ("hold", "no"), ("send", "auto")]
        events += [("door", str(n)) for n in range(len(drawn.doors))]
        if (proposal := controls.proposal) and proposal.anyway:
            events += [("send", proposal.anyway)] * 4
        for each in proposal.offer.settings if proposal and proposal.offer else ():
            events += [
                ("setting", each.key, rng.choice(each.options or [OWN_WORDS]).id),
                ("options", ""),
            ]
        tab.do(*rng.choice(events))
        if rng.random() < 0.4:
            session.key(rng.choice(keys))
    again = new_tab()
    again.visit(tab.fragment)
    assert tab.table.history.logged > 5
    assert fracas.status(again.table) == fracas.status(tab.table)


def test_undo_reaches_the_start_through_reloads_and_branches(new_tab):
    tab = playing(new_tab)
    start = fracas.status(tab.table)
    for fear in range(50):
        tab.do("send", f"gm set fear {fear % 12}")
    for _ in range(35):
        tab.do("send", "undo")
    for _ in range(40):
        tab.do("send", "gm set brannoc hope 1")
    before, fragment = fracas.status(tab.table), tab.fragment
    tab = new_tab()
    tab.visit(fragment)
    assert fracas.status(tab.table) == before
    for _ in range(55):
        tab.do("send", "undo")
    assert (fracas.status(tab.table), tab.table.history.past) == (start, [])


def test_a_tab_that_missed_a_change_saves_a_copy_instead_of_overwriting(new_tab):
    first, second = playing(new_tab), new_tab()
    second.visit(first.fragment)
    first.do("send", "gm set brannoc hp 1")
    assert "goes on as a copy" in second.do("send", "gm set tamsin hp 2")
    for tab, expected in ((first, [1, 6]), (second, [7, 2])):
        again = new_tab()
        again.visit(tab.fragment)
        assert [again.table[who].pools["hp"] for who in ("brannoc", "tamsin")] == expected


def test_the_warning_lasts_until_a_save_succeeds(new_tab):
    tab = playing(new_tab)
    tab.store.full = True
    assert "Not saved" in tab.do("send", "gm set brannoc hp 1")
    assert "Not saved" in tab.do("token", "oak")
    tab.store.full = False
    assert "Not saved" not in tab.do("send", "gm set fear 1")


def test_a_damaged_record_can_be_downloaded_and_leaves_the_others_alone(new_tab):
    tab = playing(new_tab)
    tab.store["fracas:fight:bad"] = "{half a rec"
    home = tab.do("home", "")
    assert "Damaged record" in home and "The Barrow Oak" in home
    assert "not valid JSON" in tab.do("resume", "bad")
    tab.do("download", "fight/bad")
    assert tab.downloads == ["{half a rec"]


def test_deleting_a_fight_can_be_undone(new_tab):
    tab = playing(new_tab)
    record_id = tab.fragment.removeprefix("play/")
    text = tab.app.shelf.get(FIGHT, record_id)[1]
    tab.do("home", "")
    tab.do("delete", f"fight/{record_id}")
    assert tab.app.shelf.labels(FIGHT) == []
    tab.do("undelete", "")
    assert tab.app.shelf.get(FIGHT, record_id)[1] == text


@pytest.mark.parametrize(("game", "profile"), PROFILES)
def test_a_creature_comes_out_of_its_form_as_it_went_in(game, profile):
    rules = registry.ruleset(game)(profile)
    form = forms.describe(rules.kinds["creatures"])
    assert "Name" in str(Editor(form).draw())
    for block in rules.library().all("creatures"):
        editor = Editor(form, block.model_dump(mode="json"), rules.library())
        assert f'value="{block.name}"'.replace("'", "&#39;") in str(editor.draw())
        assert rules.library().read("creatures", editor.written()) == block


def test_a_smaller_map_moves_those_who_no_longer_fit(new_tab):
    tab = new_tab()
    tab.visit("new")
    tab.do("game", "", game_of("ambush-at-the-ford"))
    tab.do("side", "foes")
    tab.do("add", "ogre")
    tab.do("resize", "width", "4")
    assert tab.app.screen.draft.fight.by_id["ogre"].at[0] <= 2
    assert "no room" in tab.do("resize", "width", "1")
    assert tab.app.screen.draft.map.width == 4


def test_the_camera_zooms_about_the_pointer_and_follows_what_is_out_of_view():
    camera = Camera(100, 100, 800, 600)
    assert camera.cell == pytest.approx(44)
    under = camera.cell_at(130, 470)
    camera.zoom(1.7, 130, 470)
    assert camera.cell_at(130, 470) == under
    camera.show([(80, 20)])
    assert camera.cell_at(400, 300) == (80, 20)


def test_an_outline_has_only_its_corners():
    assert squared([(0, 0), (1, 0), (0, 1)]) == "M0 0 2 0 2 1 1 1 1 2 0 2Z"


def test_a_sample_that_was_only_looked_at_gives_way_but_one_that_was_played_stays(new_tab):
    tab = new_tab()
    for played in (False, True, False, False):
        tab.do("sample", f"{game_of('the-barrow-oak')}/the-barrow-oak")
        if played:
            tab.do("send", "gm set fear 1")
            kept = tab.fragment
    assert {f"play/{label.id}" for label in tab.app.shelf.labels(FIGHT)} == {kept, tab.fragment}


def test_a_defeat_is_called_one_and_never_offers_to_keep_the_foes(new_tab):
    tab = playing(new_tab)
    for me in list(tab.table.fight.creatures[:4]):
        shown = tab.do("send", f"gm set {me.id} hp 0")
    assert "Defeated by the adversaries" in shown
    assert 'data-do="keep-party" data-arg="0"' in shown


@pytest.mark.parametrize(
    ("typed", "pressed", "left"),
    [("6", "", 44), ("−6", "", 44), ("+6", "", 56), ("= 6", "", 6), ("+6", "-", 44), ("x", "", 50)],
)
def test_the_hit_point_box(new_tab, typed, pressed, left):
    tab = playing(new_tab, "ambush-at-the-ford")
    ogre = next(me.id for me in tab.table.fight.creatures if me.stats.id == "ogre")
    tab.do("send", f"gm set {ogre} hp 50")
    tab.do("hp", ogre, {"amount": typed, "sign": pressed})
    assert tab.table[ogre].pools["hp"] == left


def test_a_party_added_again_replaces_itself(new_tab):
    tab = playing(new_tab)
    tab.do("keep-party", "0")
    for _ in range(2):
        tab.do("party", tab.app.shelf.labels("party")[0].id)
        tab.do("muster", "")
    assert len(tab.app.screen.draft.fight.creatures) == 4


def test_a_creature_of_your_own_can_grow_among_others_and_be_deleted_and_restored(new_tab):
    tab = new_tab()
    tab.visit("new")
    tab.do("game", "", game_of("ambush-at-the-ford"))
    tab.do("create", "wolf")
    tab.do("form", '["name"]', "Fang")
    tab.do("close", "")
    tab.do("create", "wolf")  # as it was left
    tab.do("keep", "", {})
    for _ in range(6):
        tab.do("add", "knight")
    tab.do("create", "fang")
    tab.do("form", '["size"]', "huge")
    tab.do("keep", "", {})
    assert tab.app.screen.draft.fight.by_id["fang"].size == 3
    assert "Fang" not in tab.do("forget", "fang")
    assert "Fang" in tab.do("restore", "")


def test_a_hero_is_entered_by_attributes_with_gear_picked_from_lists(new_tab):
    tab = new_tab()
    tab.visit("new")
    tab.do("game", "", game_of("smugglers-wharf"))
    assert "Lantern Watch" in tab.do("profile", "", "beta-0.10")
    tab.do("create", "")
    tab.do("retag", "[]", "hero")
    for path, typed in (('["name"]', "Wren"), ('["attributes", "agility"]', "3")):
        tab.do("form", path, typed)
    for _ in range(2):
        tab.do("form-add", '["weapons"]')
    tab.do("pick", '["weapons", 0]', "longbow")
    tab.do("pick", '["weapons", 1]', "spear")
    tab.do("pick", '["weapons", 1]', "")
    tab.do("form", '["weapons", 1, "name"]', "Boar Spear")
    tab.do("keep", "", {})
    wren = tab.app.screen.draft.library.creature("wren")
    assert [weapon.name for weapon in wren.weapons] == ["Longbow", "Boar Spear"]
    assert dict(tab.app.screen.draft.rules.sheet(wren).facts)["PD"] == "12"  # 8 + 1 + 3 + 0


def test_two_tabs_keep_each_others_homebrew(new_tab):
    first, second = new_tab(), new_tab()
    for tab in (first, second):
        tab.visit("new")
        tab.do("game", "", game_of("ambush-at-the-ford"))
    for tab, name in ((first, "Fang"), (second, "Claw"), (first, "Snap")):
        tab.do("create", "wolf")
        tab.do("form", '["name"]', name)
        tab.do("keep", "", {})
    first.do("forget", "fang")
    second.visit("new")
    own = second.app.screen.draft.library.own("creatures")
    assert [block.name for block in own] == ["Claw", "Snap"]
