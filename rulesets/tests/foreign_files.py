"""Small files in other tools' formats, of our own creatures. The 5e monsters are one and the same.

The Mire Stalker is Large, CR 5 (so +3), with scores 18, 14, 16, 6, 12 and 8.
"""

SCORES = {"str": 18, "dex": 14, "con": 16, "int": 6, "wis": 12, "cha": 8}
BITE = (
    "Melee Weapon Attack: +7 to hit, reach 10 ft., one target. Hit: 13 (2d8 + 4) piercing damage."
)
BREATH = (
    "The stalker exhales bile in a 30-foot cone. Each creature in that area must make a DC 14"
    " Constitution saving throw, taking 21 (6d6) acid damage on a failed save, or half as much"
    " damage on a successful one."
)
TWICE = "The stalker makes two bite attacks."
SNAP = "The stalker makes one bite attack."
REEK = "Dogs will not follow its trail."

INITIATIVE = {
    "Name": "Mire Stalker",
    "Type": "Large monstrosity, unaligned",
    "HP": {"Value": 85, "Notes": "(10d10+30)"},
    "AC": {"Value": 15, "Notes": "(natural armor)"},
    "InitiativeModifier": 0,
    "Speed": ["30 ft.", "swim 40 ft."],
    "Abilities": {key.title(): score for key, score in SCORES.items()},
    "DamageResistances": [
        "cold",
        "bludgeoning",
        "piercing",
        "and slashing from nonmagical attacks",
    ],
    "DamageImmunities": ["acid"],
    "ConditionImmunities": ["prone"],
    "Saves": [{"Name": "Con", "Modifier": 6}],
    "Skills": [{"Name": "Stealth", "Modifier": 8}],
    "Senses": ["darkvision 60 ft."],
    "Challenge": "5",
    "Traits": [{"Name": "Reek", "Content": REEK, "Usage": ""}],
    "Actions": [
        {"Name": "Multiattack", "Content": TWICE},
        {"Name": "Bite", "Content": BITE},
        {"Name": "Bile", "Content": BREATH, "Usage": "Recharge 5-6"},
    ],
    "LegendaryActions": [{"Name": "Snap (Costs 2 Actions)", "Content": SNAP}],
    "Player": "",
}

TETRA = {
    "name": "Mire Stalker",
    "size": "large",
    "type": "monstrosity",
    "hitDice": 10,
    "hpText": "4 (1d8)",
    "customHP": False,
    "armorName": "natural armor",
    "natArmorBonus": 3,
    "otherArmorDesc": "10 (armor)",
    "speed": 30,
    "swimSpeed": 40,
    "speedDesc": "5 ft.",
    "customSpeed": False,
    **{f"{key}Points": score for key, score in SCORES.items()},
    "darkvision": 60,
    "cr": "5",
    "customProf": 9,
    "shortName": "stalker",
    "sthrows": [{"name": "con"}],
    "skills": [{"name": "stealth", "stat": "dex", "note": " (ex)"}],
    "damagetypes": [{"name": "acid", "type": "i"}, {"name": "cold", "type": "r"}],
    "specialdamage": [
        {"name": "bludgeoning, piercing, and slashing from nonmagical attacks", "type": "r"}
    ],
    "conditions": [{"name": "prone"}],
    "abilities": [{"name": "Reek", "desc": REEK}],
    "actions": [
        {"name": "Multiattack", "desc": "The [MON] makes two bite attacks."},
        {
            "name": "Bite",
            "desc": "_Melee Weapon Attack:_ [STR ATK] to hit, reach 10 ft., one target."
            " _Hit:_ [STR 2D8] piercing damage.",
        },
        {
            "name": "Bile (Recharge 5-6)",
            "desc": BREATH.replace("14", "[CON SAVE]").replace("21 (6d6)", "[6D6]"),
        },
    ],
    "isLegendary": True,
    "legendaries": [{"name": "Snap (Costs 2 Actions)", "desc": SNAP}],
    "isLair": False,
    "lairDescription": "Boilerplate.",
    "lairs": [],
}

NOTE = f"""# The swamp

```statblock
layout: Basic 5e Layout
name: Mire Stalker
size: Large
type: monstrosity
ac: 15
hp: 85
hit_dice: 10d10
speed: 30 ft., swim 40 ft.
stats: [18, 14, 16, 6, 12, 8]
saves:
  - constitution: 6
skillsaves:
  - stealth: 8
senses: darkvision 60 ft.
damage_resistances: cold; bludgeoning, piercing, and slashing from nonmagical attacks
damage_immunities: acid
condition_immunities: "[[Conditions#Prone|prone]]"
cr: 5
traits:
  - [Reek, {REEK}]
actions:
  - name: Multiattack
    desc: {TWICE}
  - name: Bite
    desc: "{BITE}"
  - name: Bile (Recharge 5-6)
    desc: {BREATH}
legendary_actions:
  - name: Snap (Costs 2 Actions)
    desc: {SNAP}
```
"""

BFRPG = """```statblock
name: Bog Wight
layout: BFRPG
ac: 4 [15]
hit_dice: 3+1*
hp: 14
thaco: 17 [+3]
stats: ["3+1*", "14", "4 [15]", "17 [+3]"]
attack: "2 claws/1 bite"
damage: "1d4/1d4/2d4"
speed: "30' Swim 50'"
jds: [11, 12, 14, 15, 16]
moral: "9"
xp: 175
loot: "P each; D in lair"
traits:
  - name: Darkvision
    desc: "90' range."
  - name: Wail
    desc: "It is heard a mile off."
```
"""

PASTED_OX = """\
# MIRE OX

***Tier 2 Bruiser***
*A bog that walks.*
**Motives & Tactics:** Wallow, trample

> **Difficulty:** 14 | **Thresholds:** 9/18 | **HP:** 7 | **Stress:** 3
> **ATK:** -1 | **Horns:** Very Close | 2d8+3 phy
> **Experience:** Wading +2, Bad Temper +3

## FEATURES

***Gore - Action:*** Mark a Stress to make an attack against a target within Melee range.
On a success, deal 2d6+4 physical damage and the target must mark a Stress.

***Brood - Action:*** Spend a Fear to turn the weather against whoever it likes least.
"""


def item(name, kind, text="", effects=(), **system):
    system["description"] = {"value": f"<p>{text}</p>"}
    return {"_id": name.replace(" ", ""), "name": name, "type": kind, "system": system} | (
        {"effects": list(effects)} if effects else {}
    )


def effect(name, key, value, mode=2, **more):
    change = {"key": f"system.{key}", "mode": mode, "value": value}
    return {"name": name, "transfer": True, "changes": [change], **more}


def _stalker(senses, *items):
    abilities = {key: {"value": n, "proficient": int(key == "con")} for key, n in SCORES.items()}
    system = {
        "abilities": abilities,
        "attributes": {
            "ac": {"calc": "natural", "flat": 15},
            "hp": {"value": 85, "max": 85, "formula": "10d10 + 30"},
            "movement": {"walk": 30, "swim": 40},
            "senses": senses,
        },
        "details": {"cr": 5, "type": {"value": "monstrosity"}},
        "skills": {"ste": {"value": 2, "ability": "dex"}},
        "traits": {
            "size": "lg",
            "di": {"value": ["acid"]},
            "dr": {"value": ["cold", "bludgeoning", "piercing", "slashing"], "bypasses": ["mgc"]},
            "ci": {"value": ["prone"]},
        },
        "resources": {"legact": {"max": 3}},
    }
    held = [item("Reek", "feat", REEK), *items]
    return {"name": "Mire Stalker", "type": "npc", "system": system, "items": held}


def _does(kind, cost="action", **fields):
    return {"a1": {"_id": "a1", "type": kind, "activation": {"type": cost, "value": 2}, **fields}}


ACTION = {"type": "action", "cost": 1}
FOUNDRY_3 = _stalker(
    {"darkvision": 60},
    item("Multiattack", "feat", TWICE, activation=ACTION),
    item(
        "Bite",
        "weapon",
        f'<section class="secret">{BITE}</section> It bites.',
        activation=ACTION,
        actionType="mwak",
        range={"value": 10},
        damage={"parts": [["2d8 + @mod", "piercing"]]},
    ),
    item(
        "Bile",
        "feat",
        BREATH,
        activation=ACTION,
        actionType="save",
        recharge={"value": 5},
        target={"value": 30, "type": "cone"},
        save={"ability": "con", "dc": 14, "scaling": "flat"},
        damage={"parts": [["6d6", "acid"]]},
    ),
    item("Snap", "feat", SNAP, activation={"type": "legendary", "cost": 2}),
)
_IT = "The [[lookup @name lowercase]]{monster}"
FOUNDRY_5 = _stalker(
    {"ranges": {"darkvision": 60}},
    item("Multiattack", "feat", f"{_IT} makes two [[/item .Bite]] attacks.", activities=_does("")),
    item(
        "Bite",
        "weapon",
        "[[/attack extended]]. [[/damage average extended]].",
        type={"value": "natural"},
        range={"reach": 10},
        damage={"base": {"number": 2, "denomination": 8, "types": ["piercing"]}},
        activities=_does("attack"),
    ),
    item(
        "Bile",
        "feat",
        "<em>Constitution Saving Throw:</em> DC [[lookup @save.dc.value activity=a1]], each"
        " creature in a [[lookup @target.template.size activity=a1]]-foot Cone.</p><p>Failure:"
        " [[/damage average]] damage. Success: Half damage.",
        uses={"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]},
        activities=_does(
            "save",
            target={"template": {"type": "cone", "size": "30"}},
            save={"ability": ["con"], "dc": {"calculation": "con", "formula": "11"}},
            damage={"parts": [{"number": 6, "denomination": 6, "types": ["acid"]}]},
        ),
    ),
    item(
        "Snap",
        "feat",
        f"{_IT} makes one [[/item Bite]] attack.",
        activities=_does("utility", "legendary"),
    ),
)

_RULES = {"source": {"rules": "2024"}}
FOUNDRY_HERO = {
    "name": "Ysolde",
    "type": "character",
    "system": {
        "abilities": {key: {"value": n, "proficient": 0} for key, n in SCORES.items()},
        "attributes": {"ac": {"calc": "default"}, "hp": {"value": 20, "max": None}},
        "traits": {
            "size": "med",
            "weaponProf": {"value": ["mar"], "mastery": {"value": ["rapier"]}},
        },
    },
    "items": [
        item(
            "Fighter",
            "class",
            levels=5,
            hd={"denomination": "d10"},
            advancement=[
                {"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 2, "4": 9, "5": "avg"}}
            ],
        ),
        item("Mirefolk", "race", movement={"walk": 35}, senses={"darkvision": 30}),
        item(
            "Breastplate", "equipment", equipped=True, type={"value": "medium"}, armor={"value": 14}
        ),
        item("Plate", "equipment", equipped=False, type={"value": "heavy"}, armor={"value": 18}),
        item("Defense", "feat", effects=[effect("Defense", "attributes.ac.bonus", "1")], **_RULES),
        item("Second Wind", "feat", **_RULES),
        item("Extra Attack", "feat", **_RULES),
        item("Bog Lore", "feat", "She knows every ford."),
        item(
            "Rapier",
            "weapon",
            type={"value": "martialM", "baseItem": "rapier"},
            properties=["fin"],
            magicalBonus=1,
            mastery="vex",
            damage={"base": {"number": 1, "denomination": 8, "types": ["piercing"]}},
            activities=_does("attack"),
        ),
    ],
}
