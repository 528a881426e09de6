"""Every monster of the SRD, played against its printed numbers.

`dnd5e_printed.json` holds numbers picked out of the SRD by a few plain searches. The stat-block
reader, which drafted the pack, had no part in it.
"""

import json
import re
from collections import Counter
from pathlib import Path

import pytest
from dnd5e_lab import ABILITIES, DUMMY, Lab, weapon

import fracas
from fracas import events
from fracas.dice import Dice
from fracas.offers import Area, Targets
from fracas_dnd5e import Dnd5e

PRINTED = json.loads((Path(__file__).parent / "dnd5e_printed.json").read_text(encoding="utf-8"))
LIBRARY = Dnd5e().library()
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
CONDITIONS = {
    "blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
}  # fmt: skip
IMPLIED = {
    "paralyzed": {"incapacitated"},
    "stunned": {"incapacitated"},
    "unconscious": {"incapacitated", "prone"},
}
COSTS = {"action": "Action", "bonus-action": "Bonus Action", "legendary": "Legendary Action"}

# What has to be so before an action can be used, by monster and action.
HOLD = {
    "aboleth": "tentacle", "behir": "constrict", "chuul": "pincer", "giant-frog": "bite",
    "giant-toad": "bite", "glabrezu": "pincer", "kraken": "tentacle", "otyugh": "tentacle",
    "purple-worm": "bite", "remorhaz": "bite", "roc": "talons", "roper": "tentacle",
    "tarrasque": "bite", "ettercap": "web-strand",
}  # fmt: skip
NEEDS_A_HOLD = {
    "consume-memories", "psychic-drain", "swallow", "paralyzing-tentacles", "pummel", "fling",
    "tentacle-slam", "swoop", "reel",
}  # fmt: skip
FIRST = {
    **{each: ["gm place it 10,8"] for each in ("whirlwind", "vortex", "whelm", "cacophony")},
    "trample": ["gm add foe prone"],
    "death-glare": ["gm add foe frightened"],
    "vampire bite": ["gm add foe restrained"],
    "vampire-spawn bite": ["gm add foe restrained"],
    "second-roar": ["gm set it roars 2"],
    "third-roar": ["gm set it roars 1"],
    "wereboar gore": ["it use shape-shift option=boar-form"],
    "wereboar tusk": ["it use shape-shift option=boar-form"],
    "wererat bite": ["it use shape-shift option=rat-form"],
    **{
        each: ["it use shape-shift option=hybrid-form"]
        for each in (
            "werebear bite",
            "werebear rend",
            "weretiger bite",
            "weretiger prowl",
            "werewolf bite",
        )
    },
}
SCENES = {
    "toxic-ink": {"scene": {"underwater": True}},
    "bubble-dash": {"scene": {"underwater": True}},
    "aquatic-charge": {"scene": {"underwater": True}},
    "shadow-stealth": {"map": {"width": 30, "height": 20, "light": "dark"}},
}
# Where a plain search misreads the sentence, what the sentence says.
CORRECTED = {
    "giant-ape boulder-toss": {"range": 90},
    "cloaker phantasms": {"uses": 1},
    "homunculus bite": {"conditions": ["poisoned", "unconscious"], "until": None},
    "priest divine-aid": {"casts": ["bless", "dispel-magic", "healing-word", "lesser-restoration"]},
    "priest-acolyte divine-aid": {"casts": ["bless", "healing-word", "sanctuary"]},
    "otyugh bite": {"save": None},
    "succubus charm": {"casts": ["dominate-person"], "level": 8, "dc": 15},
    "swarm-of-insects": {"other": {"climb": 20, "blindsight": 30}},
    "incubus nightmare": {"conditions": []},
    "pseudodragon sting": {"conditions": ["poisoned", "unconscious"]},
}
NO_BEARING = {
    "rust-monster destroy-metal",
    "shrieker-fungus shriek",
    "night-hag nightmare-haunting",
}
# These need a scene of their own, and have one in `test_dnd5e_monsters_*.py`.
ELSEWHERE = {
    "centaur-trooper trampling-charge", "djinni create-whirlwind", "gelatinous-cube engulf",
    "ghost possession", "rust-monster antennae", "solar radiant-teleport", "kraken fling",
    "succubus draining-kiss", "will-o-wisp consume-life", "darkmantle crush",
    "animated-rug-of-smothering smother", "half-dragon claw", "ghost etherealness",
    "sea-hag illusory-appearance", "sphinx-of-valor roar", "clay-golem hasten",
    "shadow shadow-stealth", "will-o-wisp vanish", "half-dragon dragons-breath",
}  # fmt: skip


def cases(*kinds):
    return [
        pytest.param(
            monster, key, said | CORRECTED.get(f"{monster} {key}", {}), id=f"{monster} {key}"
        )
        for monster, printed in PRINTED.items()
        for key, said in printed["actions"].items()
        if f"{monster} {key}" not in ELSEWHERE | NO_BEARING and said["cost"] != "reaction"
        if ("hit" if "hit" in said else "save" if "save" in said else "other") in kinds
    ]


def ready(monster, key, said, *, size=None, foe=None):
    """A scene in which the monster can use the action on the foe now."""
    size = size or min(said.get("size", "medium"), "medium", key=SIZES.index)
    foe = DUMMY | {"size": "small" if key == "swallow" else size} | (foe or {})
    # With a third creature, a Legendary Action is not followed by the monster's own turn.
    others = {"far": (DUMMY, (29, 0))} if said["cost"] == "legendary" else {}
    lab = Lab(monster, foe, others=others, **SCENES.get(key, {}))
    lab.play(
        *["answer fire"] * bool(lab.question),
        *FIRST.get(key, ()),
        *FIRST.get(f"{monster} {key}", ()),
    )
    if key in NEEDS_A_HOLD:
        lab.play(f"it use {HOLD[monster]} foe")
    if key in NEEDS_A_HOLD or not lab["it"].pools["bonus-action"]:
        lab.until("it")
    if said["cost"] == "legendary":
        lab.until("foe")
        lab.play("foe end")
    return lab


def use(lab, key):
    """Returns where the log stood. An area that could miss is aimed where it catches the foe."""
    aim, start = lab.offer("it", key).aim, len(lab.table.log)
    aimed = isinstance(aim, Targets) or (isinstance(aim, Area) and aim.shape.kind != "emanation")
    lab.play(f"it use {key} {'foe' * aimed}")
    while lab.question:
        lab.play(f"answer {lab.table.asking.question.advice}")
    return start


def rolled(lab, since, purpose):
    found = (roll for roll in lab.events(events.Roll, since) if purpose in roll.purpose.lower())
    return next(found)


def total(dice):
    return sum(2 * term.number for term in dice.terms) + dice.bonus


def check_damage(lab, since, said, *, halved=False):
    wanted = Counter()
    for dice, kind in said.get("damage", ()):
        wanted[kind] += total(Dice.parse(dice)) // (1 + halved)
    blows = [each for each in lab.events(events.Damaged, since) if each.target == "foe"]
    assert len(blows) == bool(wanted)
    for blow in blows:
        parts = {kind: int(n) for n, kind in re.findall(r"(\d+) (\w+)", blow.note)}
        assert (parts or {blow.kind: blow.amount}) == wanted
    thrown = (
        part
        for roll in lab.events(events.Roll, since)
        if "damage" in roll.purpose
        for part in roll.parts
    )
    printed = (term for dice, _ in said.get("damage", ()) for term in Dice.parse(dice).terms)
    assert not blows or sorted((len(p.faces), p.sides) for p in thrown) == sorted(
        t[:2] for t in printed
    )


def check_effects(lab, key, said):
    wanted = set(said.get("conditions", ()))
    wanted |= {more for each in wanted for more in IMPLIED.get(each, ())}
    given = {
        each
        for line in (*FIRST.get(key, ()), *FIRST.get(f"{lab['it'].stats.id} {key}", ()))
        for each in line.split()
    }
    held = {"grappled", "poisoned", "charmed"} - wanted if key in NEEDS_A_HOLD else set()
    assert (lab.badges("foe") & CONDITIONS) - given - held == wanted
    if "push" in said:
        assert lab["foe"].at[0] == min(29, 10 + said["push"] // 5) or lab["foe"].at[1] != 8
    if said.get("until") and key not in ("sleep-breath", "paralyzing-breath"):
        moment, whose = said["until"]
        timed = [e.until for e in lab.table.fight.state.effects if e.target == "foe" and e.until]
        assert {(u.moment, u.who) for u in timed} == {
            (moment, "foe" if whose == "target" else "it")
        }
    if "escape" in said:
        lab.until("foe")
        lab.play(
            f"foe use {next(o.id for o in lab.table.offers('foe') if o.id.startswith('escape'))}"
        )
        assert lab.rolls[-1].number == said["escape"]


def check_price(lab, key, said):
    pools = lab["it"].pools
    if said["cost"] == "legendary":
        assert pools["legendary"] == PRINTED[lab["it"].stats.id]["legendary"] - 1
    else:
        spent = {cost for cost in ("action", "bonus-action") if not pools[cost]}
        assert spent == {said["cost"], *["action"] * (key == "rampage")}
    if "uses" in said or "recharge" in said:
        assert pools[key] == said.get("uses", 1) - 1
    else:
        assert key not in pools or ("reach" in said and "range" in said)  # thrown, and counted


def check_reach(lab, key, feet):
    """It is offered against a foe at that distance, and not against one a cell further."""
    aim, foe = lab.offer("it", key).aim, lab["foe"]
    was = foe.at
    for cells, allowed in ((feet // 5, True), (feet // 5 + 1, False)):
        foe.at = (9 + cells, 8)
        found = "out of range" not in aim.why_not(foe) if foe.at[0] < 30 or not allowed else True
        assert found == allowed
    foe.at = was


def test_the_pack_is_the_srds_330():
    assert len(PRINTED) == 330
    assert set(PRINTED) <= set(LIBRARY.ids("creatures"))


@pytest.mark.parametrize("monster", PRINTED)
def test_printed_numbers(monster):
    block, printed = LIBRARY.creature(monster), PRINTED[monster]
    others = dict(block.speeds) | dict(block.senses)
    found = {
        "size": block.size, "ac": block.ac, "hp": block.hp, "cr": block.cr, "speed": block.speed,
        "initiative": block.initiative_bonus,
        "scores": list(block.scores.values()),
        "saves": [block.saves.get(each, block.modifier(each)) for each in ABILITIES],
        "perception": 10 + block.skills.get("perception", block.modifier("wis")),
        "other": {key: feet for key, feet in others.items() if feet and key != "hover"},
        "vulnerabilities": sorted(block.vulnerabilities),
        "resistances": sorted(block.resistances),
        "immunities": sorted(block.immunities + block.condition_immunities),
        "legendary": block.legendary and block.legendary.uses,
        "resistance": block.legendary_resistance and block.legendary_resistance.uses,
        "multiattack": sum(part.count for part in block.multiattack if part.routine == 1),
    }  # fmt: skip
    for casting in (each for each in block.spellcasting if not each.requires):  # not a coven's
        known = {each.spell: [each.uses or 0, each.level or 0] for each in casting.spells}
        found["spells"] = {"dc": casting.dc, **known}
    if monster == "archmage":
        found["spells"]["mind-blank"] = [1, 0]  # spent before the fight
    wanted = printed | CORRECTED.get(monster, {})
    assert {key: value for key, value in found.items() if value or key in wanted} == {
        key: value for key, value in wanted.items() if key != "actions"
    }
    recharges = {
        key: said["recharge"] for key, said in printed["actions"].items() if "recharge" in said
    }
    assert {each.key: each.recharge for each in block.actions if each.recharge} == recharges


@pytest.mark.parametrize(("monster", "key", "said"), cases("hit"))
def test_attack(monster, key, said):
    lab = ready(monster, key, said)
    check_reach(lab, key, said.get("long") or said.get("range") or said["reach"])
    (action,) = (each for each in lab["it"].stats.actions if each.key == key)
    spans = (action.reach, action.range, action.long_range)
    assert spans == (said.get("reach"), said.get("range"), said.get("long"))
    since = use(lab, key)
    assert rolled(lab, since, "attack").total == 10 + said["hit"]
    if said.get("save"):
        check_save(lab, since, said)
    check_damage(lab, since, said)
    check_price(lab, key, said)
    check_effects(lab, key, said)


def check_save(lab, since, said):
    roll = rolled(lab, since, "sav")
    assert [roll.purpose[:3].lower(), roll.number] == said["save"]


@pytest.mark.parametrize(("monster", "key", "said"), cases("save"))
def test_failed_save(monster, key, said):
    lab = ready(monster, key, said)
    aim = lab.offer("it", key).aim
    if "shape" in said:
        assert (aim.shape.kind, aim.shape.size * 5) == (said["shape"], said["feet"])
        assert aim.shape.width * 5 == said.get("width", 5)
        assert aim.reach * 5 == said.get("range", 5)
    elif "range" in said:
        check_reach(lab, key, said["range"])
    since = use(lab, key)
    check_save(lab, since, said)
    check_damage(lab, since, said)
    check_price(lab, key, said)
    check_effects(lab, key, said)


@pytest.mark.parametrize(("monster", "key", "said"), cases("save"))
def test_successful_save(monster, key, said):
    saves = DUMMY["saves"] | {said["save"][0]: 30}
    lab = ready(monster, key, said, foe={"saves": saves})
    before, since = lab.badges("foe"), use(lab, key)
    check_damage(lab, since, said if "half" in said else {}, halved=True)
    assert lab.badges("foe") & CONDITIONS == before & CONDITIONS


@pytest.mark.parametrize(
    ("monster", "key", "said"),
    [
        case
        for case in cases("hit", "save")
        if "size" in case.values[2] and case.values[1] not in NEEDS_A_HOLD
    ],
)
def test_size_limit(monster, key, said):
    results = []
    for size in SIZES[SIZES.index(said["size"]) :][:2]:
        lab = ready(monster, key, said, size=size)
        if "pull" in said:
            lab.play("gm place foe 11,8")
        at = lab["foe"].at
        try:
            use(lab, key)
        except fracas.Refused as refusal:
            assert "smaller" in str(refusal)
        results.append(len(lab.badges("foe")) + (lab["foe"].at != at))
    assert results[0] > results[1]


@pytest.mark.parametrize(
    ("monster", "key", "said"), [case for case in cases("hit") if "charge" in case.values[2]]
)
def test_charge(monster, key, said):
    feet, size, extra = said["charge"]
    for run, charged in ((feet // 5, True), (feet // 5 - 1, False)):
        lab = ready(monster, key, said, size=size)
        x, y = lab["it"].at
        lab.play(f"gm place it {x - run},{y}", f"it move {x},{y}")
        use(lab, key)
        usual = sum(total(Dice.parse(dice)) for dice, _ in said["damage"])
        first = lab.events(events.Damaged)[0].amount
        assert first == usual + (total(Dice.parse(extra)) if extra and charged else 0)
        assert ("prone" in lab.badges("foe")) == charged


def others(*fields):
    return [case for case in cases("other") if set(fields) & set(case.values[2])]


def take(lab, key):
    """Use the offer on whatever it accepts."""
    for aim in ("foe", "it", "", "12,12", "9,6", "foe anyway=yes"):
        try:
            lab.play(f"it use {key} {aim}")
        except fracas.Refused:
            continue
        while lab.question:
            lab.play(f"answer {lab.table.asking.question.advice}")
        return
    pytest.fail(f"{key} cannot be used")


def offered(lab):
    return {offer.id: offer for offer in lab.table.offers("it") if not offer.why_not}


@pytest.mark.parametrize(("monster", "key", "said"), others("casts"))
def test_an_action_that_casts(monster, key, said):
    lab = ready(monster, key, said)
    (action,) = (each for each in lab["it"].stats.actions if each.key == key)
    casts = [step for step in action.every_step() if step.do == "cast"]
    assert {spell for step in casts for spell in step.spells} == set(said["casts"])
    assert (casts[0].level, casts[0].dc) == (said.get("level"), said.get("dc"))
    take(lab, next(each for each in offered(lab) if each.startswith(key)))
    if said["casts"][0] in offered(lab) and lab.table.fight.flow.interludes:
        take(lab, said["casts"][0])
    done = [fracas.models.slug(each.action) for each in lab.events(events.Acted)]
    assert any(each.endswith(said["casts"][0]) for each in done)
    check_price(lab, key, said)


@pytest.mark.parametrize(
    ("monster", "key", "said"),
    [c for c in others("moves", "jump", "teleport", "then") if not {"casts"} & set(c.values[2])],
)
def test_an_action_that_moves_or_leads_to_another(monster, key, said):
    lab = ready(monster, key, said, foe={"actions": []})
    lab.play("gm set foe hp 900")
    if key == "rampage":
        lab.play(f"it use {said['then'][0]} foe", "answer rampage")
    elif key in ("charge", "aquatic-charge"):
        share, mode, _ = said["moves"]
        far = int(share * PRINTED[monster]["other"].get(mode, PRINTED[monster]["speed"])) // 5
        start = lab["it"].at[0]
        lab.play("gm place foe 29,8", f"it use {key} foe")
        assert lab["it"].at[0] == start + far
        return
    else:
        take(lab, next(each for each in offered(lab) if each.startswith(key)))
    check_price(lab, key, said)
    now = offered(lab)
    if "moves" in said:
        share, mode, provokes = said["moves"]
        speeds = PRINTED[monster]["other"] | {"walk": PRINTED[monster]["speed"]}
        modes = [mode] if mode != "walk" else ["walk", "fly", "swim"]
        assert (
            now["move"].cost == f"{int(share * max(speeds.get(m, 0) for m in modes)) // 5 * 5} ft"
        )
        assert (now["move"].aim.threat is not None) == provokes
    for way in ("jump", "teleport"):
        if way in said:
            assert now["move" if way == "jump" else way].cost == f"{said[way]} ft"
    if "then" in said and lab.table.fight.flow.interludes:
        assert set(said["then"]) <= {offer.id for offer in lab.table.offers("it")}
    elif said.get("then", ["dash"])[0] in PRINTED[monster]["actions"]:
        printed = PRINTED[monster]["actions"][said["then"][0]]
        assert rolled(lab, 0, "attack" if "hit" in printed else "sav")
        assert lab["foe"].pools["hp"] == 900 - sum(
            total(Dice.parse(d)) for d, _ in printed["damage"]
        )
    elif "then" in said:
        labels = " ".join(o.label.lower() for o in lab.table.offers("it") if o.id.startswith(key))
        assert all(each in labels for each in said["then"])


def test_every_other_action_has_a_test_of_its_own():
    scenes = "".join(
        path.read_text(encoding="utf-8")
        for path in Path(__file__).parent.glob("test_dnd5e_monsters_*.py")
    )
    swept = {"hit", "save", "casts", "moves", "jump", "teleport", "then"}
    untested = []
    for monster, printed in PRINTED.items():
        for key, said in printed["actions"].items():
            name = f"{monster} {key}"
            said = said | CORRECTED.get(name, {})
            if name in ELSEWHERE or said["cost"] == "reaction" or not swept & set(said):
                untested += [name] * (f'"{monster}"' not in scenes or key not in scenes)
    assert set(untested) <= NO_BEARING


@pytest.mark.parametrize("monster", PRINTED)
def test_it_finishes_a_simulated_fight(monster):
    """Against two who can hurt anything, and need about three rounds to fell it."""
    hp, cast = PRINTED[monster]["hp"], []
    for name, kind in (("ada", "force"), ("bo", "acid" if "troll" in monster else "force")):
        blow = weapon("Ray", str(min(hp // 5 + 2, 150)), kind, reach=5, range=150)
        cast.append({"id": name, "name": name, "ac": 14, "hp": hp + 20, "actions": [blow]})
    encounter = {
        "ruleset": "dnd5e",
        "map": {"width": 16, "height": 12},
        "homebrew": {"creatures": cast},
        "creatures": [
            {"id": "it", "from": monster, "side": "monsters", "at": [3, 4]},
            {"id": "ada", "from": "ada", "side": "party", "at": [10, 3]},
            {"id": "bo", "from": "bo", "side": "party", "at": [10, 7]},
        ],
    }
    assert not fracas.simulate(fracas.Encounter.model_validate(encounter), 1, seed=1).stalled


def test_the_page_has_the_icon_of_every_effect_that_a_monster_imposes():
    written = " ".join(
        json.dumps(LIBRARY.creature(each).model_dump(mode="json", exclude={"icon"}))
        for each in PRINTED
    )
    assert set(re.findall(r'"icon": "([\w-]+)"', written)) <= set(Dnd5e.icons)


def test_all_but_a_few_leave_nothing_to_the_game_master():
    left = set()
    for monster in PRINTED:
        block = LIBRARY.creature(monster)
        named = {fracas.models.slug(each.partition(":")[0]) for each in block.manual}
        assert not any(action.is_manual for action in block.all_actions)
        if named - set(block.spell_ids):
            left.add(monster)
    assert len(PRINTED) - len(left) >= 315
    manual = (Path(__file__).parents[2] / "docs/games/dnd5e-monsters.md").read_text(
        encoding="utf-8"
    )
    assert f"{len(PRINTED) - len(left)} of the 330" in manual
    assert all(f"| {LIBRARY.creature(monster).name} |" in manual for monster in left)
