"""Heroes earn XP, and keep it from fight to fight."""

import pytest

import fracas

ADA = {"kind": "hero", "name": "Ada", "class": "fighter", "level": 3}
BO = {"name": "Bo", "hero": True, "level": 1, "ac": 12, "hp": 9, "experience": 200}
CAST = {"ada": "ada", "bo": "bo", "guard": "guard", "ogre": "ogre", "pudding": "black-pudding"}
OGRE, PUDDING, LEVEL_3 = 450, 1100, 900


def fought(script):
    sides = ["party"] * 3 + ["foes"] * 2
    creatures = [
        {"id": key, "from": block, "side": side, "at": [3 * n, 0], "initiative": 20 - n}
        for n, ((key, block), side) in enumerate(zip(CAST.items(), sides, strict=True))
    ]
    encounter = fracas.Encounter(
        ruleset="dnd5e",
        map={"width": 20, "height": 6},
        creatures=creatures,
        homebrew={"creatures": [ADA, BO]},
    )
    table = fracas.Table(encounter, seed=1)
    table.run(script)
    return table


def kept(table):
    party = fracas.Party.of(table.fight, table.arena.encounter, "party", "Us")
    return fracas.parse(fracas.dump(party))


def earned(party):
    fight = party.camp().fight(0)
    meters = ((me, m) for me in fight.creatures for m in fight.rules.meters(fight, me))
    return {me.id: meter.value for me, meter in meters if meter.id == "experience"}


@pytest.mark.parametrize(
    ("script", "each"),
    [
        ("gm roll 1d4", 0),
        ("gm damage ogre 99", OGRE // 2),
        ("gm damage ogre,pudding 99", (OGRE + PUDDING) // 2),
        ("gm damage ogre 99\ngm dismiss pudding", OGRE // 2),
        ("gm spawn ogre foes 0,4\ngm damage ogre,ogre-1 99", OGRE),
    ],
)
def test_the_heroes_share_what_they_defeat(script, each):
    assert earned(kept(fought(script))) == {"ada": LEVEL_3 + each, "bo": 200 + each}


def test_a_name_in_the_account_is_no_link():
    table = fought("gm damage ogre 99")
    table["ogre"].name = "[Grum](//grum)"
    (report,) = table.rules.reports(table.fight)
    assert report.write().startswith(r"[Grum\](//grum): 450 XP")


def test_the_dead_have_no_share():
    assert earned(kept(fought("gm damage bo,ogre 99"))) == {"ada": LEVEL_3 + OGRE}


def test_a_pudding_is_worth_no_more_for_splitting():
    table = fought("gm damage pudding 1 slashing")
    while table.asking:
        table.do(f"answer {table.asking.question.advice}")
    foes = [me.id for me in table.fight.creatures if me.side == "foes" and me.present]
    assert len(foes) == 3
    table.run(f"gm damage {','.join(foes)} 99")
    assert earned(kept(table))["bo"] == 200 + (OGRE + PUDDING) // 2


def test_it_outlasts_a_rest_and_a_level_and_more_can_be_awarded():
    party = kept(fought("gm damage ogre 99")).do("long-rest")[0].do("award-xp", {"xp": 2000})[0]
    assert earned(party.do("level-up", member="ada")[0]) == {"ada": 3125, "bo": 2425}


def test_the_report_has_the_account():
    table = fought("gm damage ogre 99")
    (report,) = table.rules.reports(table.fight)
    assert report.write().splitlines() == [
        "Ogre: 450 XP",
        "450 XP in all, and 225 each",
        "",
        "Ada has 1,125 XP",
        "Bo has 425 XP, enough for a new level",
    ]
