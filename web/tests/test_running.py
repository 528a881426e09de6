"""The library, saved parties, the game master's panel and the players' view, with no browser."""

import re

import pytest

import fracas
from fracas.events import Roll
from fracas_web.shelf import ENCOUNTER, FIGHT, PARTY

SAMPLE = "smugglers-wharf"


@pytest.fixture
def tab(new_tab):
    """In the sample, with no question open and people playing both sides."""
    return new_tab().seat_people(SAMPLE)


def heroes_and_foes(table):
    return [[me for me in table.fight.creatures if me.side == side] for side in table.fight.sides]


def preparing(tab, party, name):
    tab.do("party", party)
    tab.do("muster", "")
    tab.do("side", "foes")
    tab.do("count", "", "3")
    tab.do("add", "dock-tough")
    tab.do("name", "", name)


def test_several_are_hurt_or_marked_at_once(tab):
    _, foes = heroes_and_foes(tab.table)
    before = [me.pools["hp"] for me in foes]
    tab.do("several", "")
    tab.do("toggle-side", "1")
    tab.do("toggle", foes[0].id)
    tab.do("strike-all", "", {"verb": "damage", "amount": "1", "kind": ""})
    lost = [hp - tab.table[me.id].pools["hp"] for hp, me in zip(before, foes, strict=True)]
    assert lost == [0] + [1] * (len(foes) - 1)
    tab.do("conditions", foes[0].id)
    tab.do("lasts", "", "2")
    assert "Ends in round 3" in tab.do("name-effect", "", {"name": "Hex, #1 <b>"}) + tab.do(
        "inspect", foes[0].id
    )
    assert "<b>Hex, #1 &lt;b&gt;</b>" in tab.do("close", "")


def test_editing_the_order_does_not_move_the_turn(tab):
    a, b, c, d, *_ = tab.table.fight.flow.order
    tab.do("send", f"{a} end")
    tab.do("rule", f"gm dismiss {a}")
    tab.do("reinforce", "")
    tab.do("bring", "dock-tough")
    tab.do("pick-line", "", f"gm order {d} 1")
    assert [me.id for me in tab.table.acting] == [b]
    tab.do("send", f"{b} end")
    assert [me.id for me in tab.table.acting] == [c]


def test_a_roll_is_edited_from_its_card(tab):
    tab.do("master", "")
    page = tab.do("roll", "", {"dice": "1d20+1"})
    tab.do("edit-roll", re.findall(r'data-do="edit-roll" data-arg="(\d+)"', page)[-1])
    tab.do("face", "20")
    assert tab.table.log[-1].total == 21


def test_the_ruler_measures_and_changes_nothing(tab):
    before = fracas.status(tab.table)
    tab.do("measure", "")
    tab.do("cell", (1, 6))
    assert "<strong>4 Spaces" in tab.do("cell", (5, 7))
    assert fracas.status(tab.table) == before


def test_the_players_view_follows_and_holds_no_secret(tab, new_tab):
    heroes, foes = heroes_and_foes(tab.table)
    tab.do("send", "gm fog off")
    tab.do("send", f"gm hide {foes[0].id}")
    players = new_tab()
    players.visit(tab.fragment.replace("play", "watch"))
    for line in (f"gm damage {foes[0].id},{foes[1].id},{heroes[0].id} 1", "gm roll 1d1+98764"):
        tab.do("send", line)
        page = players.do("stored", tab.app.shelf.key(FIGHT, tab.app.screen.autosave.id))
    assert f"{foes[1].name} takes 1" in page and f'aria-label="{heroes[0].name}, HP 10/11' in page
    assert foes[0].name not in page and foes[0].id not in page and "9876" not in page
    assert not re.search(rf'aria-label="{foes[1].name}[^"]*\d/\d', page)


def test_a_prepared_encounter_starts_with_the_party_as_it_is_by_then(tab):
    first, second, *_ = heroes_and_foes(tab.table)[0]
    tab.do("keep-party", "0")
    (party,) = tab.app.shelf.labels(PARTY)
    preparing(tab, party.id, "Later")
    tab.do("shelve", "")
    tab.do("start", "")
    tab.do("send", f"gm set {first.id} hp 2")
    tab.do("send", f"gm damage {second.id} 99")
    tab.do("keep-party", "0")
    assert [label.status for label in tab.app.shelf.labels(PARTY)] == ["3 members"]
    assert "data:image/svg+xml" in tab.do("home", "")
    tab.do("muster", tab.app.shelf.labels(ENCOUNTER)[0].id)
    heroes, foes = heroes_and_foes(tab.table)
    assert (len(heroes), len(foes), tab.table[first.id].pools["hp"]) == (3, 3, 2)


def test_the_library_renames_copies_edits_and_restarts(tab):
    tab.do("send", "gm set corvin hp 1")
    fight = tab.app.screen.autosave.id
    tab.do("keep-party", "0")
    preparing(tab, tab.app.shelf.labels(PARTY)[0].id, "Ford")
    for _ in range(2):
        tab.do("shelve", "")
    (saved,) = tab.app.shelf.labels(ENCOUNTER)
    tab.do("home", "")
    for verb, *given in (("duplicate", ""), ("rename", "", {"name": " Old  ford "}), ("edit", "")):
        tab.do("handle", f"encounter/{saved.id}")
        tab.do(verb, *given)
    assert {e.name for e in tab.app.shelf.labels(ENCOUNTER)} == {"Ford (copy)", "Old ford"}
    assert tab.app.screen.draft.encounter().name == "Old ford"
    tab.do("home", "")
    tab.do("handle", f"fight/{fight}")
    tab.do("again", "")
    assert (tab.table["corvin"].pools["hp"], len(tab.app.shelf.labels(FIGHT))) == (8, 2)


def test_a_pack_holds_all_your_content_and_a_fight_only_what_it_uses(tab, new_tab):
    tab.do("keep-party", "0")
    preparing(tab, tab.app.shelf.labels(PARTY)[0].id, "Ford")
    for copied, name in (("dock-tough", "Bosun"), ("spear weapons", "Gaff")):
        tab.do("create", copied)
        assert re.search(rf'aria-label="Card".*{name}', tab.do("form", '["name"]', name))
        tab.do("keep", copied.partition(" ")[2], {})
    tab.do("export", "")
    assert list(tab.app.screen.draft.encounter().homebrew) == ["creatures"]
    tab.store.clear()
    other = new_tab()
    other.do("paste", "", {"text": tab.downloads[0]})
    assert [entry.name for entry in other.app.screen.draft.library.own("weapons")] == ["Gaff"]


def test_a_party_can_take_up_your_own_content_and_keeps_only_that(new_tab):
    tab, encounter = new_tab(), fracas.load("the-barrow-oak")
    table = fracas.Table(encounter)
    model = table.arena.library.all("weapons")[0].model_dump(mode="json")
    own = [model | {"id": name.lower(), "name": name} for name in ("Thorn", "Briar")]
    tab.give(
        "pack.json",
        fracas.dump(fracas.Pack(ruleset=encounter.ruleset, homebrew={"weapons": own})).encode(),
    )
    party = fracas.Party.of(table.fight, encounter, table.fight.sides[0], "Wardens")
    tab.give("party.json", fracas.dump(party).encode())
    assert "Thorn" in tab.do("activity", f"equip {party.members[0].id}")
    tab.do("pick", '["weapon"]', "thorn")
    tab.do("perform", "", {})
    tab.do("suggest", "")
    saved = tab.app.shelf.get(PARTY, tab.app.screen.id)[1]
    assert "Thorn" in saved and "Briar" not in saved


def test_a_draw_waits_for_an_open_question_and_is_taken_back_from_the_dock(tab):
    tab.do("rule", "gm draw")
    assert 'data-arg="gm resume"' in tab.app.regions()["actions"]
    tab.do("send", "gm resume")
    while not tab.table.asking:
        tab.do("send", "auto")
    title = tab.table.asking.question.title
    tab.do("rule", "gm draw")
    assert f"Answer the question first: {title}" in str(tab.app.regions()["toast"])
    assert not tab.table.fight.state.called_off


@pytest.mark.parametrize("asking", [False, True])
def test_dice_that_cannot_be_rolled_say_why_whatever_the_log_holds(tab, stranger, asking):
    while asking and not (tab.table.asking and isinstance(tab.table.log[-1], Roll)):
        tab.do("send", "auto")
    stranger.visit(fracas.link(tab.table).partition("#")[2])  # a link brings no log
    assert "is not dice" in stranger.do("roll", "", {"dice": "two dice"})
    assert "1d1+6: 1 + 6 = 7" in stranger.do("roll", "", {"dice": "1d1+6"})


def test_the_menu_opens_when_a_side_has_lost_everyone_to_another(tab):
    _, foes = heroes_and_foes(tab.table)
    tab.do("send", f"gm side {','.join(me.id for me in foes)} {tab.table.fight.sides[0]}")
    assert tab.do("menu", "").count('class="seat"') == 2


def test_the_players_view_keeps_its_last_sight_of_a_save_that_it_cannot_read(tab, new_tab):
    players, key = new_tab(), tab.app.shelf.key(FIGHT, tab.app.screen.autosave.id)
    before = players.visit(tab.fragment.replace("play", "watch"))
    tab.store[key] = tab.store[key].replace('"format":1', '"format":2')
    after = players.do("stored", key)
    assert after.startswith(before) and "made by a newer Fracas" in after
