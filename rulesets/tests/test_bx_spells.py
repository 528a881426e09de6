"""Each automated spell, with the values on its page. The caster is of level 6."""

import pytest
from bx_scenes import LOST, caster, finish_round, hp, lasts, refused, rolls, scene, told

from fracas_bx import BX

LIBRARY = BX().library()
TURN = 60
MU = "-magic-user"


def cast(spell, line, foe="orc", at=(3, 2), before=(), more=(), fields=None, level=6, **dice):
    """Hilda casts it first in the round; a skeleton far off keeps the fight going."""
    found = LIBRARY.get("spells", spell)
    backwards = any(way.reversed for way in found.ways if way.id == line.split()[0])
    calling = "cleric" if found.magic == "divine" else "magic-user"
    sheet = caster({"spell": spell, "reversed": backwards}, calling=calling, level=level)
    more = [*more, ("crab-giant", (99, 19))]
    table = scene(
        hero=sheet,
        foe=foe,
        at=at,
        hp=40,
        friend=True,
        more=more,
        **{"map": {"width": 100}} | (fields or {}),
    )
    table.play(*before)
    if "finn" in table.acting:
        table.play("finn end")
    table.play(f"hilda use {line}", **dice)
    assert table["hilda"].pools[f"spell-{spell}{'-reversed' * backwards}"] == 0
    return table


BOONS = [
    ("anti-magic-shell", "anti-magic-shell", "anti-magic", 12, {}),
    ("detect-invisible", "detect-invisible", "true-sight", 6, {}),
    ("fly", "fly hilda", "flying", 8, {"d6": [2]}),
    ("haste", "haste 2,2", "hasted", 3, {}),
    ("infravision", "infravision hilda", "infravision", 144, {}),
    ("invisibility", "invisibility hilda", "invisible", None, {}),
    ("invisibility-10-radius", "invisibility-10-radius finn", "invisible", None, {}),
    ("levitate", "levitate", "levitating", 12, {}),
    ("mirror-image", "mirror-image", "mirrored", 6, {"d4": [2]}),
    ("polymorph-self", "polymorph-self form=ogre", "shapeshifted", 12, {}),
    ("protection-from-evil", "protection-from-evil", "protected", 12, {}),
    ("protection-from-evil" + MU, "protection-from-evil", "protected", 6, {}),
    (
        "protection-from-normal-missiles",
        "protection-from-normal-missiles hilda",
        "missile-proof",
        12,
        {},
    ),
    ("resist-cold", "resist-cold", "cold-warded", 6, {}),
    ("resist-fire", "resist-fire hilda", "fire-warded", 2, {}),
    ("shield", "shield", "shielded", 2, {}),
    ("striking", "striking hilda", "striking", 1, {}),
]
# The highest roll on which an orc's save fails comes after the condition.
BANES = [
    ("bless", "blight 3,2", "blighted", 15, 6, {}),
    ("charm-person", "charm-person foe", "charmed", 15, None, {}),
    ("charm-monster", "charm-monster foe", "charmed", 15, None, {}),
    ("continual-light", "continual-light foe", "blinded", 15, None, {}),
    ("continual-light" + MU, "continual-darkness foe", "blinded", 15, None, {}),
    ("cure-disease", "cause-disease foe", "withering", 15, None, {}),
    ("hold-monster", "hold-monster foe", "held", 17, 12, {}),
    ("hold-person", "hold-person foe", "held", 17, 9, {}),
    ("hold-person", "hold-person-on-a-group foe", "held", 15, 9, {}),
    ("hold-person" + MU, "hold-person foe", "held", 17, 6, {}),
    ("light", "light foe", "blinded", 15, 12, {}),
    ("light" + MU, "darkness foe", "blinded", 15, 12, {}),
    ("magic-jar", "magic-jar foe", "possessed", 15, None, {}),
    ("phantasmal-force", "phantasmal-attack 3,0", "unconscious", 15, 2, {"d4": [2]}),
    ("polymorph-others", "polymorph-others foe", "polymorphed", 15, None, {}),
    ("remove-fear", "cause-fear foe", "afraid", 15, 2, {}),
    ("stone-to-flesh", "flesh-to-stone foe", "petrified", 13, None, {}),
]
DEATHS = [
    ("death-spell", "death-spell 3,0", "orc", 11),
    ("disintegrate", "disintegrate foe", "orc", 11),
    ("dispel-evil", "dispel-evil foe", "zombie", 17),
    ("dispel-evil", "dispel-evil-as-a-ward", "zombie", 15),
    ("raise-dead", "finger-of-death foe", "orc", 11),
    ("raise-dead", "raise-dead-on-the-undead foe", "zombie", 15),
]
CURES = [
    ("cure-disease", "cure-disease", "rotting", {}),
    ("cure-light-wounds", "cure-light-wounds", "paralysed", {}),
    ("neutralize-poison", "neutralize-poison", "poisoned", {}),
    ("remove-curse", "remove-curse", "cursed", {}),
    ("remove-curse" + MU, "remove-curse", "jinxed", {}),
    ("remove-fear", "remove-fear", "terrified", {"d20": [10]}),
    ("stone-to-flesh", "stone-to-flesh", "petrified", {}),
]
SUMMONS = [
    ("conjure-elemental", "conjure-fire-elemental 9,9", "fire-elemental-greater", 1, {}),
    ("control-weather", "control-weather-tornado 9,9", "tornado", 1, {}),
    ("invisible-stalker", "invisible-stalker", "invisible-stalker-monster", 1, {}),
    ("phantasmal-force", "phantasmal-force 9,9", "phantasm", 1, {}),
    ("sticks-to-snakes", "sticks-to-snakes", "venomous-stick-snake", 3, {"d8": [1, 2], "d2": [1]}),
]
OUTDOORS = {"variants": ["wilderness"]}


@pytest.mark.parametrize(("spell", "line", "condition", "turns", "dice"), BOONS)
def test_a_boon_lasts_its_time(spell, line, condition, turns, dice):
    assert lasts(cast(spell, line, **dice), "hilda", condition) == (turns and turns * TURN)


@pytest.mark.parametrize(("spell", "line", "condition", "fails", "turns", "dice"), BANES)
def test_a_bane_needs_a_failed_save(spell, line, condition, fails, turns, dice):
    assert lasts(cast(spell, line, d20=[fails], **dice), "foe", condition) == (
        turns and turns * TURN
    )
    assert not cast(spell, line, d20=[fails + 1])["foe"].conditions


@pytest.mark.parametrize(("spell", "line", "foe", "fails"), DEATHS)
def test_a_death_spell_needs_a_failed_save(spell, line, foe, fails):
    assert cast(spell, line, foe, d20=[fails])["foe"].state == "dead"
    assert cast(spell, line, foe, d20=[fails + 1])["foe"].state != "dead"


@pytest.mark.parametrize(("spell", "line", "condition", "dice"), CURES)
def test_a_cure_ends_a_condition(spell, line, condition, dice):
    assert not cast(spell, f"{line} finn", before=[f"gm add finn {condition}"], **dice)[
        "finn"
    ].conditions


@pytest.mark.parametrize(("spell", "line", "block", "count", "dice"), SUMMONS)
def test_a_summons_joins_the_casters_side(spell, line, block, count, dice):
    come = cast(spell, line, fields=OUTDOORS, **dice).table.fight.creatures[4:]
    assert [(me.stats.id, me.side) for me in come] == [(block, "party")] * count


@pytest.mark.parametrize(
    ("spell", "line", "foe"),
    [
        ("sleep", "sleep foe", "zombie"),
        ("sleep", "sleep foe", "gargoyle"),
        ("sleep", "sleep foe", "owl-bear"),
        ("charm-person", "charm-person foe", "normal-wolf"),
        ("hold-person", "hold-person foe", "hill-giant"),
        ("hold-monster", "hold-monster foe", "bone-golem"),
        ("charm-monster", "charm-monster foe", "ghoul"),
        ("death-spell", "death-spell 3,0", "hill-giant"),
        ("feeblemind", "feeblemind foe", "orc"),
        ("snake-charm", "snake-charm foe", "orc"),
        ("dispel-evil", "dispel-evil foe", "orc"),
    ],
)
def test_some_are_beyond_a_spell(spell, line, foe):
    table = cast(spell, line, foe, before=["dice d20 always 1"])
    assert (table["foe"].conditions, table["foe"].state) == ((), "up")


def test_sleep_takes_2d8_hit_dice_weakest_first_or_one_ogre_and_a_blade_kills():
    more = [("kobold", (9, 9)), ("hobgoblin", (9, 8)), ("ogre", (9, 7))]
    table = cast("sleep", "sleep foe", "gnoll", more=more, d8=[1, 2], d4=[1, 1, 1, 2])
    asleep = [me.id for me in table.table.fight.creatures if me.helpless]
    assert (asleep, lasts(table, "foe2", "asleep")) == (["foe2", "foe3"], 5 * TURN)
    table = cast("sleep", "sleep foe", "ogre", more=more[:1])
    assert [me.id for me in table.table.fight.creatures if me.helpless] == ["foe"]
    table.play("dice d6 always 1")
    finish_round(table)
    table.play("hilda use sword foe", "finn end")
    finish_round(table)
    assert table["foe"].state == "dead"


@pytest.mark.parametrize(("level", "darts"), [(5, 1), (6, 3), (10, 3), (11, 5)])
def test_magic_missile(level, darts):
    assert hp(cast("magic-missile", "magic-missile foe", level=level, d6=[2] * darts), "foe") == [
        40 - 3 * darts
    ]


@pytest.mark.parametrize(
    ("spell", "inside", "outside"),
    [("fire-ball", (15, 2), (16, 2)), ("lightning-bolt", (23, 2), (24, 2))],
)
def test_a_blast_deals_a_d6_a_level_or_half(spell, inside, outside):
    more = [("orc", inside), ("orc", outside)]
    table = cast(spell, f"{spell} 12,2", at=(12, 2), more=more, d20=[16, 15], d6=[3] * 6)
    assert hp(table, "foe", "foe2", "foe3") == [31, 0, 5]


def test_a_bolt_bounces_back_from_a_wall():
    fields = {"map": {"width": 100, "walls": [[14, 0, 14, 9]]}}
    table = cast(
        "lightning-bolt", "lightning-bolt 12,2", at=(8, 2), fields=fields, d20=[1], d6=[1] * 6
    )
    assert hp(table, "foe") == [34]


@pytest.mark.parametrize(
    ("spell", "size", "dice", "amount"),
    [("cure-light-wounds", "light", [3], 4), ("cure-serious-wounds", "serious", [3, 1], 6)],
)
def test_wounds_are_cured_or_caused(spell, size, dice, amount):
    assert hp(cast(spell, f"{spell} finn", before=["gm damage finn 7"], d6=dice), "finn") == [
        1 + amount
    ]
    assert hp(cast(spell, f"cause-{size}-wounds foe", d20=[11], d6=dice), "foe") == [40 - amount]
    assert hp(cast(spell, f"cause-{size}-wounds foe", d20=[10]), "foe") == [40]


def total(table, who, attack, target):
    return sum(each.value for each in table.preview(who, attack, target).modifiers)


def test_bless_passes_over_those_in_melee():
    table = cast("bless", "bless 1,1", at=(3, 1))
    assert (lasts(table, "finn", "blessed"), table["hilda"].conditions) == (6 * TURN, ())
    finish_round(table)
    table.play("finn use sword foe", "hilda end", "foe use all-wait", d20=[12], d8=[1])
    assert hp(table, "foe") == [38]


def test_a_curse_needs_a_touch_and_a_failed_save():
    assert total(cast("remove-curse", "curse foe", d20=[19, 15]), "foe", "weapon", "hilda") == -4


def test_feeblemind_is_at_minus_4():
    assert (
        "feebleminded"
        in cast(
            "feeblemind",
            "feeblemind foe",
            "medium",
            before=["dice d12 always 1"],
            fields={"variants": ["no-disruption"], "scene": {"surprise": "monsters"}},
            d20=[18],
        )["foe"].conditions
    )


def test_shield_and_protection():
    assert cast("shield", "shield").preview("foe", "weapon", "hilda").chance == 0.3
    for spell, who in (("", "hilda"), ("-10-radius", "finn"), ("-10-radius" + MU, "finn")):
        name = "protection-from-evil" + spell
        table = cast(name, name.removesuffix(MU), more=[("gargoyle", (1, 2))])
        assert total(table, "foe", "weapon", who) == -1
        refused(table, f"foe2 use bite {who}", "warded")


def test_each_attack_destroys_an_image():
    table = cast("mirror-image", "mirror-image", d4=[1])
    table.play("foe use weapon hilda", "foe2 end")
    assert (rolls(table, "Attack"), table["hilda"].conditions) == ([], ())


@pytest.mark.parametrize(
    ("spell", "line", "why"),
    [("invisibility", "invisibility hilda", "unseen"), ("levitate", "levitate", "floating")],
)
def test_some_cannot_be_attacked(spell, line, why):
    refused(cast(spell, line), "foe use weapon hilda", why)


def test_normal_missiles_are_turned_aside_but_not_boulders():
    name = "protection-from-normal-missiles"
    table = cast(name, f"{name} hilda", "brigand", (9, 2), more=[("stone-giant", (9, 9))])
    assert (
        table.preview("foe", "short-bow", "hilda").worth
        == 0
        < table.preview("foe2", "boulder", "hilda").worth
    )


def test_haste_doubles_moves_and_attacks_and_striking_adds_a_d6():
    table = cast("haste", "haste 2,2", at=(9, 2))
    finish_round(table)
    assert table.offer("finn", "move").cost == "40 ft"
    table.play("hilda end", "finn use full-attack foe", "foe use all-wait", d20=[2, 2])
    table = cast("striking", "striking finn", "gargoyle")
    finish_round(table)
    table.play("hilda end", "finn use sword foe", "foe use all-wait", d20=[19], d8=[1], d6=[4])
    assert hp(table, "foe") == [35]


def test_resist_fire_takes_1_from_each_die():
    table = cast("resist-fire", "resist-fire hilda", "hellhound-3")
    table.play("foe use breath hilda", "foe2 end", d20=[1], d6=[1, 4, 6])
    assert (hp(table, "hilda"), rolls(table, "Saving")[0].total) == ([21], 3)


@pytest.mark.parametrize(("dice", "target"), [([2, 3], "hilda"), ([3, 3], None), ([4, 5], "foe2")])
def test_confusion(dice, target):
    table = cast("confusion", "confusion 3,2", at=(3, 1), more=[("skeleton", (4, 1))], d6=[1, 1, 1])
    assert lasts(table, "foe", "confused") == 12
    table.play("foe use all-wait", d6=dice)
    finish_round(table)
    assert [roll.target for roll in rolls(table, "Attack")] == [target] * bool(target)


def test_snakes_are_charmed_and_animals_grow():
    table = cast(
        "snake-charm", "snake-charm foe", "rock-python", more=[("giant-rattler", (9, 9))], d4=[2]
    )
    assert (lasts(table, "foe2", "entranced"), table["foe"].conditions) == (3 * TURN, ())
    table = cast("growth-of-animal", "growth-of-animal foe", "boar")
    table.play("foe use tusk hilda", "foe2 end", d20=[19], d4=[1, 2])
    assert hp(table, "hilda") == [24]


def test_the_dead_are_raised_revived_and_animated():
    table = cast("raise-dead", "raise-dead who=finn", before=["gm damage finn 9"])
    assert (hp(table, "finn"), table["finn"].conditions) == ([1], ("raised",))
    table = cast("animate-dead", "animate-dead", before=["gm damage finn 9"])
    assert table["zombie-1"].side == "party"
    table = scene(LOST, caster("neutralize-poison", calling="cleric"), "pit-viper", friend=True)
    table.play("hilda use all-wait", "foe use bite finn", d20=[19, 1])
    table.play("hilda use neutralize-poison-on-the-dead", "foe end")
    assert table["finn"].state == "up"


def test_an_elemental_turns_on_a_caster_who_is_hurt():
    table = cast("conjure-elemental", "conjure-elemental 9,9")
    table.play("gm damage hilda 1")
    assert table["earth-elemental-greater-1"].side == "monsters"


def test_spells_that_move_people():
    assert cast("dimension-door", "dimension-door 74,2")["hilda"].at == (74, 2)
    assert cast("teleport", "teleport-nearby 74,2", d100=[95])["hilda"].at == (74, 2)


@pytest.mark.parametrize(
    ("known", "dice", "state", "left"),
    [
        ("exact", {"d100": [95]}, "fled", 8),
        ("exact", {"d100": [100]}, "dead", 0),
        ("moderate", {"d100": [81], "d10": [2], "d6": [3, 4]}, "fled", 1),
        ("scant", {"d100": [50]}, "fled", 8),
        ("scant", {"d100": [76]}, "dead", 0),
    ],
)
def test_a_teleport_may_arrive_too_high_or_too_low(known, dice, state, left):
    table = cast("teleport", f"teleport finn known={known}", **dice)
    assert (table["finn"].state, hp(table, "finn")) == (state, [left])


def test_telekinesis_moves_20_ft_a_round_and_drops_what_it_holds():
    table = cast("telekinesis", "telekinesis foe way=away", d20=[15])
    finish_round(table)
    finish_round(table)
    assert table["foe"].at[0] == 3 + 8
    table = cast("telekinesis", "telekinesis foe", d20=[15])
    finish_round(table)
    refused(table, "finn use sword foe", "floating")
    finish_round(table)
    table.play("gm damage hilda 1", d6=[1, 2, 3, 4])
    assert (hp(table, "foe"), table["foe"].conditions) == ([30], ())
    assert not cast("telekinesis", "telekinesis foe", d20=[16])["hilda"].conditions


def test_a_spirit_in_a_magic_jar_tries_one_body_after_another():
    table = cast("magic-jar", "magic-jar foe", more=[("orc", (9, 9))], d20=[16])
    assert table.preview("foe", "weapon", "hilda").chance == 1
    finish_round(table)
    table.play("dice d6 always 3", "hilda use possess foe")
    finish_round(table)
    assert (len(rolls(table, "Saving")), table["foe"].side) == (1, "monsters")
    table.play("hilda use possess foe2")
    finish_round(table, d20=[15])
    assert table["foe2"].side == "party"
    refused(table, "hilda use possess foe3", "another body")
    refused(table, "hilda use sword foe", "magic jar")
    table.play("hilda use dismiss")
    assert (table["foe2"].side, table["hilda"].conditions) == ("monsters", ())


def test_a_projected_image_ignores_missiles_and_is_ended_by_a_blow():
    table = cast("projected-image", "projected-image 4,2", more=[("brigand", (9, 2))])
    image = "projected-image-1"
    assert lasts(table, image, "projected") == 6 * TURN
    table.play(f"foe2 use short-bow {image}", "foe use all-wait", d20=[20])
    assert table[image].state == "up"
    table = cast("projected-image", "projected-image 4,2")
    table.play(f"foe use weapon {image}", "foe2 end", d20=[10])
    assert table[image].state == "dead"


def test_shared_invisibility_is_lost_by_straying_and_kept_by_travelling_together():
    name = "invisibility-10-radius"
    for lines, kept in ((["hilda end"], ()), (["hilda move 2,5"], ("invisible",))):
        table = cast(name, f"{name} hilda", at=(30, 2))
        finish_round(table)
        table.play("finn move 2,7", *lines)
        finish_round(table)
        assert (table["hilda"].conditions, table["finn"].conditions) == (("invisible",), kept)


def test_conjured_weather():
    def under(weather, foe="brigand"):
        return cast("control-weather", f"control-weather-{weather}", foe, (9, 2), fields=OUTDOORS)

    assert total(under("rain"), "foe", "short-bow", "hilda") == 1 - 2
    assert under("heat").offer("finn", "move").cost == "10 yd"
    refused(under("fog"), "foe use short-bow hilda", "lost in the fog")
    refused(under("snow"), "foe use short-bow hilda", "lost in the snow")
    refused(under("high-winds"), "foe use short-bow hilda", "high winds")
    assert under("high-winds", "pegasus").offer("foe", "move").cost == "40 yd"
    table = cast("control-weather", "control-weather-tornado 9,9", fields=OUTDOORS)
    table.play("gm damage hilda 1")
    assert table["tornado-1"].state == "dead"


def test_a_curse_halves_a_score_and_one_casting_lifts_one_curse():
    abilities = {"strength": 16, "dexterity": 16}
    table = scene(hero={"abilities": abilities})
    table.play("gm add hilda enfeebled", "gm add hilda clumsy")
    assert total(table, "hilda", "sword", "foe") == -1
    assert "for AC 6" in table.preview("foe", "weapon", "hilda").summary
    both = ["gm add finn cursed", "gm add finn clumsy"]
    assert cast("remove-curse", "remove-curse finn", before=both)["finn"].conditions == ("clumsy",)


def test_a_zombie_has_one_more_hit_die_than_in_life():
    table = cast("animate-dead", "animate-dead", "ogre", before=["gm damage foe 40"], d8=[2] * 5)
    zombie = table["zombie-1"]
    assert (zombie.level, zombie.max_hp, zombie.thac0) == (5, 10, 15)
    table = cast("animate-dead", "animate-dead as=skeleton", "ogre", before=["gm damage foe 40"])
    assert table["skeleton-1"].level == 4


@pytest.mark.parametrize(("goal", "side"), [("2,4", "party"), ("2,5", "monsters")])
def test_an_elemental_obeys_a_caster_who_moves_at_half_rate(goal, side):
    table = cast("conjure-elemental", "conjure-elemental 9,9", at=(40, 2))
    finish_round(table)
    table.play(f"hilda move {goal}")
    finish_round(table)
    assert table["earth-elemental-greater-1"].side == side


def test_resist_cold_covers_foes_too_and_remove_fear_stops_a_rout():
    assert "cold-warded" in cast("resist-cold", "resist-cold")["foe"].conditions
    table = cast(
        "remove-fear", "remove-fear finn", before=["gm add finn webbed", "gm add finn fleeing"]
    )
    assert table["finn"].conditions == ("webbed",)


@pytest.mark.parametrize(
    ("level", "dice", "ended"),
    [(6, {}, True), (8, {"d100": [10]}, False), (8, {"d100": [11]}, True)],
)
def test_dispel_magic_may_fail_against_a_higher_level(level, dice, ended):
    table = scene(hero=caster("dispel-magic", level=6), friend=caster("shield", level=level))
    table.play("finn use shield", "hilda end", "foe end")
    table.play("hilda use dispel-magic 2,3", "finn end", "foe end", **dice)
    assert (not table["finn"].conditions) == ended


def test_silence_stops_spells_and_an_anti_magic_shell_keeps_them_out():
    table = scene(hero=caster("silence-15-radius", calling="cleric"), friend=caster("shield"))
    table.play("hilda use silence-15-radius 2,3", "finn end", "foe end")
    refused(table, "finn use shield", "silence")
    table = scene(hero=caster("anti-magic-shell"), friend=caster("magic-missile"))
    table.play("hilda use anti-magic-shell", "finn end", "foe end")
    table.play("finn use magic-missile hilda", "hilda end", "foe end")
    assert hp(table, "hilda") == [30]


def test_darkness_blinds_all_but_infravision_and_continual_light_is_daylight():
    table = cast("light", "darkness-on-an-area 3,2", "bandit", more=[("orc", (1, 2))])
    refused(table, "foe use weapon hilda", "cannot see")
    table.play("foe2 use weapon hilda")
    assert (
        total(cast("continual-light", "continual-light-on-an-area 3,2"), "foe", "weapon", "hilda")
        == -1
    )


def test_a_web_holds_for_2d4_turns_and_burns():
    table = cast("web", "web 3,1", d4=[1, 2])
    assert lasts(table, "foe", "webbed") == 3 * TURN
    refused(table, "foe move 5,2", "webbed")


def test_cloudkill_kills_the_weak_and_drifts():
    table = cast("cloudkill", "cloudkill 8,2", at=(8, 2), more=[("troll", (8, 3))])
    left = table.table.fight.state.zones[0].cells[0][0]
    table.play("foe use all-wait", d20=[11])
    assert (table["foe"].state, hp(table, "foe2")) == ("dead", [4])
    assert table.table.fight.state.zones[0].cells[0][0] == left + 4


def test_an_insect_plague_routs_the_small():
    table = cast(
        "insect-plague", "insect-plague 9,9", at=(9, 9), more=[("bugbear", (8, 9))], fields=OUTDOORS
    )
    table.play("foe use all-wait")
    assert ["fleeing" in table[who].conditions for who in ("foe", "foe2")] == [True, False]


@pytest.mark.parametrize(
    ("spell", "foe", "left"),
    [
        ("wall-of-fire", "ogre", 37),
        ("wall-of-fire", "wraith", 34),
        ("wall-of-ice", "ogre", 37),
        ("wall-of-ice", "orc", None),
        ("wall-of-stone", "ogre", None),
    ],
)
def test_walls_stop_the_weak_and_hurt_the_strong(spell, foe, left):
    table = cast(spell, f"{spell} 6,2", foe, (8, 2))
    if left is None:
        refused(table, "foe move 5,2", "too far")
    else:
        table.play("foe move 5,2", "foe use all-wait", d6=[3])
        assert hp(table, "foe") == [left]


def test_mud_and_thickets_slow_and_stop():
    assert (
        cast("transmute-rock-to-mud", "transmute-rock-to-mud 5,0", at=(9, 2))
        .offer("foe", "move")
        .cost
        == "5 ft"
    )
    refused(
        cast("growth-of-plants", "growth-of-plants 5,1", at=(8, 2), fields=OUTDOORS),
        "foe move 7,2",
        "no way",
    )


@pytest.mark.parametrize("spell", ["hold-portal", "wizard-lock", "knock"])
def test_spells_on_doors(spell):
    drawn = {"width": 100, "walls": [[4, 0, 4, 2], [4, 3, 4, 20]], "doors": [{"at": [4, 2, 4, 3]}]}
    table = cast(spell, f"{spell} 3,2", at=(4, 2), fields={"map": drawn})
    if spell == "knock":
        assert table.table.fight.state.open_doors == [0]
    else:
        refused(table, "foe use door-1", "holds it shut")


def test_a_spell_that_does_nothing_in_a_fight_still_uses_its_slot():
    assert "Deciphers" in cast("read-magic", "read-magic").table.log[-1].text


@pytest.mark.parametrize("theater", [False, True])
def test_every_form_of_every_spell_can_be_cast(theater):
    for spell in LIBRARY.all("spells"):
        for form in (each for each in spell.ways if each.aim != "corpse"):
            place = "foe" if theater else "9,9" if form.shape == "wall" else "3,2"
            aim = {"self": "", "around": "", "friend": "finn", "area": place}.get(form.aim, "foe")
            fields = OUTDOORS | {"theater": theater, "map": {"width": 100}}
            table = cast(spell.id, f"{form.id} {aim}", fields=fields, before=["dice d100 always 1"])
            assert f"Hilda: {form.name}" in told(table)


def test_with_no_map_a_ward_or_the_weather_reaches_everyone():
    theater = {"theater": True}
    table = cast("dispel-evil", "dispel-evil-as-a-ward", "zombie", fields=theater, d20=[15])
    assert table["foe"].state == "dead"
    name = "protection-from-evil-10-radius"
    assert total(cast(name, name, fields=theater), "foe", "weapon", "finn") == -1
    table = cast("control-weather", "control-weather-rain", "brigand", fields=theater | OUTDOORS)
    assert total(table, "foe", "short-bow", "hilda") == -2


@pytest.mark.parametrize(
    ("dark", "line", "left"),
    [
        ("light", "darkness-on-an-area", []),
        ("continual-light", "continual-darkness-on-an-area", ["blackness", "light"]),
    ],
)
def test_light_cancels_darkness_but_not_continual_darkness(dark, line, left):
    table = scene(
        hero=caster(dark, calling="cleric"), friend=caster("light", calling="cleric"), at=(19, 19)
    )
    table.play(f"hilda use {line} 12,12", "finn use light-on-an-area 12,12")
    assert [zone.kind for zone in table.table.fight.state.zones] == left


def test_a_light_on_a_friends_gear_moves_with_it():
    table = cast("continual-light", "continual-light-to-carry finn", at=(12, 3))
    assert total(table, "foe", "weapon", "finn") == 0
    table.play("gm place finn 11,3")
    assert total(table, "foe", "weapon", "finn") == -1


def test_striking_is_on_one_weapon():
    table = cast("striking", "striking finn")
    finish_round(table)
    table.play("hilda end", "finn use sword foe", "foe use all-wait", d20=[2])
    damage = [table.preview("finn", arm, "foe").summary for arm in ("sword", "great-sword")]
    assert [text.rpartition(" ")[2] for text in damage] == ["1d8+1d6", "1d10"]
