"""The odds shown are those of the real rules: worked by hand, and against many resolutions."""

from dataclasses import astuple

import bx_scenes
import pytest
from stakes_sampling import compare
from stakes_scenes import attacks, creatures, facing, on_its_turn, tables

from fracas import commands, offers, registry
from fracas.stakes import Stakes, stakes
from fracas.stakes.rehearsal import resolutions
from fracas.testing import Scene

PROFILES = [(g, p) for g in sorted(registry.index()) for p in registry.ruleset(g).profiles]
TRIALS = 60


def checked(table, line):
    offers.check(table.fight, order := commands.order(table.fight, line.split()))
    return order


def agrees(found):
    """Five standard errors, and a few trials' worth for what is rare."""
    if not found.largest and found.figure in ("damage", "lost"):
        return found.shown < 1.5  # no blow landed, so their size is unknown
    slack = 5 * found.error + 5 * max(1, found.largest) / TRIALS
    return abs(found.shown - found.found) <= slack


def states(table, order, *, afresh):
    """Rewinding a fight must come to the same as loading it again."""
    arena = table.arena
    played = resolutions(arena, arena.snapshot(table.fight), order, 3, afresh=afresh)
    return [arena.snapshot(fight) for fight in played]


@pytest.mark.parametrize("theater", [False, True])
@pytest.mark.parametrize(("game", "profile"), PROFILES)
def test_the_figures_agree_with_real_resolutions(game, profile, theater):
    tried = shown = 0
    for table in tables(game, profile, 3 if theater else 9, seed=1, theater=theater):
        before = table.arena.snapshot(table.fight)
        for order in attacks(table):
            found = stakes(table, order)
            tried, shown = tried + 1, shown + bool(found)
            compared = compare(table.arena, before, order, found, TRIALS)
            assert [c for c in compared if not agrees(c)] == [], (order.actor.name, order.line())
            assert states(table, order, afresh=False) == states(table, order, afresh=True)
        assert table.arena.snapshot(table.fight) == before
    assert shown == tried > 0


def duel(*foes, me="goblin-warrior", **pools):
    scene = Scene("dnd5e")
    scene.add("me", me, "party", (2, 2), initiative=30)
    for number, foe in enumerate(foes):
        scene.add(f"foe{number}", foe, "foes", (3 + number, 2), initiative=1, pools=pools)
    scene.play()
    return scene


def test_a_scimitar_against_a_guard():
    # +4 against AC 16 needs a 12. 1d6+2 reaches 7 on a 5 or 6; 2d6+2 fails to on 6 ways in 36.
    scene = duel("guard", hp=7)
    damage = 0.40 * 5.5 + 0.05 * 9
    expected = Stakes(damage, damage, 0.40 * 2 / 6 + 0.05 * 30 / 36, 0.05, 0.45)
    for queued in ("dice d20 always 20", "dice d20 always 1"):
        scene.table.do(queued)
        found = stakes(scene.table, checked(scene.table, "me use scimitar foe0"))["foe0"]
        assert astuple(found) == pytest.approx(astuple(expected))


def test_temporary_hit_points_lower_what_is_lost():
    scene = duel("guard", hp=7)
    scene["foe0"].temp_hp = 3
    found = stakes(scene.table, checked(scene.table, "me use scimitar foe0"))["foe0"]
    assert (found.damage, found.lost) == pytest.approx((2.65, 2.65 - 0.45 * 3))
    assert found.drop == pytest.approx(0.05 * 15 / 36)  # only 2d6 of 8 or more


def test_a_zombie_that_clings_on_has_not_dropped():
    # It has 1 HP, AC 8, and +3 against DC 5 plus the damage. A critical hit allows no save.
    scene = duel("zombie", hp=1)
    fails = sum((5 + damage - 3 - 1) / 20 for damage in range(3, 9)) / 6
    found = stakes(scene.table, checked(scene.table, "me use scimitar foe0"))["foe0"]
    assert found.drop == pytest.approx(0.80 * fails + 0.05)


def caster(hero, *foes):
    known = creatures("dnd5e", "standard")
    table = on_its_turn(facing("dnd5e", "standard", known[hero], [known[foe] for foe in foes]))
    table.do("gm place me 30,12")
    return table


def test_meteor_swarm_on_each_of_its_targets():
    # DC 19. 20d6 is 70, and its half rounds down by a quarter on average. An evoker adds 5.
    table = caster("isaude-17", "ogre", "fire-elemental")
    found = stakes(table, checked(table, "me use meteor-swarm 10,12"))
    assert found["foe0"].damage == pytest.approx(0.95 * 145 + 0.05 * (34.75 + 37.25))
    # Immune to the fire and resistant to the rest. A half of a half rounds down by three eighths.
    assert found["foe1"].damage == pytest.approx(0.75 * 34.75 + 0.25 * (17.5 - 0.375), abs=1e-3)


def test_rays_stop_once_their_target_is_dead():
    table = caster("isaude-17", "ogre")
    table["foe0"].pools["hp"] = 1
    found = stakes(table, checked(table, "me use scorching-ray foe0 foe0 foe0"))["foe0"]
    assert (found.chance, found.drop) == pytest.approx((0.95, 1 - 0.05**3))


def test_a_bx_order_has_odds_though_it_is_only_declared():
    known = creatures("bx", "referee")
    table = on_its_turn(facing("bx", "referee", known["ogre"], [known["ogre"]]))
    table["foe0"].pools["hp"] = 8
    order = next(attacks(table))
    found = stakes(table, order)["foe0"]
    # THAC0 15 against AC 5 needs a 10, and the club deals 1d10.
    assert (found.chance, found.damage, found.drop) == pytest.approx((0.55, 0.55 * 5.5, 0.55 * 0.3))


def test_a_bx_blow_at_one_who_has_yet_to_come_is_reckoned_as_if_it_does():
    table = bx_scenes.scene(bx_scenes.LOST, at=(11, 2)).table
    table.start()
    order = checked(table, "hilda use sword foe")
    assert "if it comes" in (shown := order.offer.preview(order, order.target)).summary
    found = stakes(table, order)["foe"]
    assert found.damage == pytest.approx(shown.chance * 4.5) and found.drop > 0
    assert table["foe"].at == (11, 2)


def test_one_who_dies_of_a_blast_still_gave_cover_from_it():
    # The guard's +1, with 2 for cover, makes DC 13 on a 10. It takes half of 7d6, all 1s.
    scene = duel("commoner", "guard", me="red-dragon-wyrmling")
    scene.table.do("dice d6 always 1")
    scene.play("me use fire-breath 4,2", d20=[1, 10])
    assert (scene["foe0"].state, scene["foe1"].pools["hp"]) == ("dead", 11 - 3)


def test_minions_who_fall_with_another_are_not_reckoned_alone():
    known = creatures("daggerheart", "standard")
    table = facing("daggerheart", "standard", known["maelis-5"], [known["cinder-imp"]] * 3)
    order = next(each for each in attacks(on_its_turn(table)) if each.offer.id == "high-noon")
    found = stakes(table, order)
    assert len(found) > 1
    assert all(
        map(agrees, compare(table.arena, table.arena.snapshot(table.fight), order, found, TRIALS))
    )


def test_one_roll_against_a_group_is_critical_on_any_double():
    known = creatures("daggerheart", "standard")
    table = facing("daggerheart", "standard", known["orrin-5"], [known["tollmaster"]] * 2)
    order = next(each for each in attacks(on_its_turn(table)) if each.offer.id == "cloudburst")
    found = stakes(table, order)
    compared = compare(table.arena, table.arena.snapshot(table.fight), order, found, 200)
    critical = next(each for each in compared if each.figure == "critical")
    assert critical.shown == pytest.approx(12 / 144)
    assert critical.found > 0


@pytest.mark.parametrize(
    ("game", "profile", "actor", "damage"),
    [
        ("dnd5e", "standard", "shadow", 0.65 * 5.5 + 0.05 * 9),  # +4 against AC 11, for 1d6+2
        ("bx", "referee", "blink-dog", 0.5 * 3.5),  # THAC0 16 against AC 5, for 1d6
    ],
)
def test_a_roll_that_is_no_damage_leaves_the_figures_exact(game, profile, actor, damage):
    known = creatures(game, profile)
    table = on_its_turn(facing(game, profile, known[actor], [known["ogre"]]))
    found = stakes(table, next(attacks(table)))["foe0"]
    assert (found.damage, found.trials) == (pytest.approx(damage), 0)


def test_what_goes_too_many_ways_is_estimated_on_dice_that_are_not_the_fights(monkeypatch):
    monkeypatch.setattr("fracas.stakes.MOST_RUNS", 1)
    monkeypatch.setattr("fracas.stakes.TRIALS", 300)
    scene, found = duel("guard", hp=7), []
    for scene.table.fight.state.seed in (1, 2):
        found.append(stakes(scene.table, checked(scene.table, "me use scimitar foe0"))["foe0"])
    assert found[0] == found[1]
    assert (found[0].trials, found[0].chance) == (300, pytest.approx(0.45))
    assert found[0].damage == pytest.approx(2.65, abs=0.6)  # three standard errors
    assert found[0].drop == pytest.approx(0.175, abs=0.07)
