"""Clauses that change a number or switch a rule on."""

from fracas.models import slug
from fracas_daggerheart.importing.draft import Draft, Patterns, Unclear, count, whole, within
from fracas_daggerheart.vocabulary import SQUARES, TRAITS

PASSIVES = Patterns()
_STATS = {
    "difficulty": "defence",
    "evasion": "defence",
    "attack rolls": "attack",
    "action rolls": "action",
    "reaction rolls": "reaction",
    "spellcast rolls": "spellcast",
    "damage rolls": "damage",
    "damage roll": "damage",
    "armor score": "armor-score",
    "severe damage threshold": "severe-threshold",
    "severe threshold": "severe-threshold",
    "damage thresholds": "thresholds",
    "proficiency": "proficiency",
}
_STAT = rf"(?:their |@'s |the )?({'|'.join(_STATS)}|TRAIT)(?! Roll)"
_SCALE = r"(?:@'s )?(level|tier|Proficiency|Armor Score|current number of marked HP|TRAIT)"
_GAINS = r"(?:(?:@ |they )?(?:gains?|has|have) )?"


def _flag(pattern: str, *stats: str, when: tuple[str, ...] = ()) -> None:
    PASSIVES.add(pattern, lambda d: [d.bonus(stat, *when) for stat in stats])


def _number(pattern: str, stat: str, *when: str) -> None:
    PASSIVES.add(pattern, lambda d, amount: d.bonus(stat, *when, amount=count(amount)))


def _stat(name: str) -> str:
    return _STATS.get(name.lower(), name.lower())


def _scale(name: str) -> str:
    return "marked-hp" if "marked" in name else slug(name)


_number(
    r"@ can be spotlighted up to COUNT times per GM turn\. Spend Fear as usual to spotlight them",
    "spotlights",
)
_number(
    r"@ (?:is|are) defeated when they take any damage\. For every (\d{1,2}) damage a PC deals to @,"
    r" defeat an additional Minion within range the attack would succeed against",
    "minion",
)
_number(
    r"when @ ha(?:s|ve) marked half or more of their HP, their standard attack deals DICE"
    r" (?:physical|magic) damage instead",
    *("damage-instead", "standard", "half-marked"),
)
_flag(
    r"when you spotlight @ and they don't have a token on their stat block, they can't act yet\."
    r" Place a token on their stat block and describe what they're preparing to do\. When you"
    r" spotlight @ and they have a token on their stat block, clear the token and they can act",
    "slow",
)
_flag(r"you must spend a Fear to spotlight @", "costly")
_flag(r"mark a Stress instead of spending a Fear to spotlight @", "stress-spotlight")
_flag(r"@'s attacks deal direct damage", "direct", when=("attack",))
_flag(r"@'s standard attack deals direct damage", "direct", when=("standard",))
_flag(r"@ deals direct damage while they're Hidden", "direct", when=("hidden",))
_flag(r"the attack deals direct damage", "direct")
_flag(
    r"damage dealt by @'s standard attack is considered both physical and magic",
    "both-types",
    when=("standard",),
)
_flag(r"@ deals double damage to PCs with 0 Hope", "double-damage", when=("target-hopeless",))
_flag(r"@ deals double damage|all damage @ deals to that creature is doubled", "double-damage")
_flag(r"deal Severe damage instead of their standard damage", "severe-damage")
_flag(r"the target's Evasion is halved against the attack", "halves-defence")
_flag(r"(?:@ COLOR and |@ )can't be Restrained", "never-restrained")
_flag(r"roll an additional damage die and discard the lowest result", "extra-die")
_flag(r"when @ roll the maximum value on a damage die, roll an additional damage die", "exploding")
_flag(r"@ ignore burden when equipping weapons", "ignore-burden")
_flag(r"reduce the severity by one threshold", "lower-severity")
_number(r"when @ roll a 1 on a damage die, it deals (\d) damage instead", "ones-count-as")
_number(r"reduce it by DICE", "reduction")
_number(r"add an? (d\d{1,2}) to the damage roll", "damage")
_number(
    r"SIGNED to primary weapon damage (?:to targets )?within Melee range",
    "damage",
    "primary",
    "within-melee",
)


@PASSIVES(r"(?:they |@ )?deals? DICE (?:physical |magic )?damage instead of their standard damage")
def _instead(d: Draft, dice: str) -> None:
    d.bonus("damage-instead", amount=count(dice))


@PASSIVES(r"take half damage")
def _halved(d: Draft) -> None:
    if d.feature.get("trigger") != "damaged":
        raise Unclear
    d.bonus("halved")


@PASSIVES(
    r"(?:@|they|the target) (?:(?:is|are) (resistant|immune) to|(?:has|have)"
    r" (resistance|immunity) to)"
    r" (physical|magic|all) damage"
)
def _guard(d: Draft, one: str | None, other: str | None, kind: str) -> None:
    how = "resist" if (one or other or "").lower().startswith("res") else "immune"
    for each in ("physical", "magic") if kind.lower() == "all" else (kind.lower(),):
        d.bonus(f"{how}-{each}")


@PASSIVES(
    r"(?:while spotlighted, they can make their standard attack against all targets within range)"
)
def _sweep(d: Draft) -> None:
    d.bonus("targets", amount="20")


@PASSIVES(
    r"@ can (?:only move within|move up to) RANGE(?: as their normal movement|"
    r" instead of Close range before taking an action)"
)
def _speed(d: Draft, band: str) -> None:
    d.bonus("speed", amount=str(SQUARES[slug(band)]))  # type: ignore[index]


@PASSIVES(r"@ has advantage on attacks if they are Hidden")
def _ambusher(d: Draft) -> None:
    d.bonus("attack", "hidden", edge=1)


@PASSIVES(r"creatures within RANGE of @ have disadvantage on attack rolls against them")
def _shielded(d: Draft, band: str) -> None:
    d.bonus("attacked", within(band), edge=-1)


@PASSIVES(r"@ can't mark an Armor Slot to reduce (physical|magic) damage")
def _no_armor(d: Draft, kind: str) -> None:
    d.bonus("no-armor", kind.lower())


@PASSIVES(
    r"when @ mark an Armor Slot, @ reduce the severity of an attack by two thresholds"
    r" instead of one"
)
def _fortified(d: Draft) -> None:
    d.bonus("armor-steps", amount="1")


@PASSIVES(r"gain an additional (Stress|Hit Point) slot(?: at character creation)?")
def _slot(d: Draft, which: str) -> None:
    d.bonus("stress-slots" if which.lower() == "stress" else "hp-slots", amount="1")


@PASSIVES(
    r"@ reduce incoming (physical|magic) damage by @'s Armor Score before applying it"
    r" to @'s damage thresholds"
)
def _warded(d: Draft, kind: str) -> None:
    d.bonus("reduction", kind.lower(), plus="armor-score")


@PASSIVES(r"SIGNED to all character traits and Evasion")
def _everything(d: Draft, amount: str) -> None:
    for stat in (*TRAITS, "defence"):
        d.bonus(stat, amount=amount)


@PASSIVES(rf"{_GAINS}a bonus to {_STAT} equal to {_SCALE}")
def _scaled(d: Draft, stat: str, scale: str) -> None:
    d.bonus(_stat(stat), plus=_scale(scale))


@PASSIVES(
    rf"{_GAINS}(?:a (?:permanent )?)?SIGNED (?:bonus |penalty )?to {_STAT}( until @'s next rest)?"
)
def _flat(d: Draft, amount: str, stat: str, lasting: str | None) -> None:
    if lasting:
        if _stat(stat) == "armor-score":
            raise Unclear
        d.step("apply", who="me", until=["rest"], bonuses=[{"to": _stat(stat), "amount": amount}])
    else:
        d.bonus(_stat(stat), amount=amount)


@PASSIVES(
    r"(?:they|the target|@) ha(?:ve|s) (dis)?advantage on (attack rolls|action rolls"
    r"|(?:TRAIT) Rolls)"
)
def _edge(d: Draft, against: str | None, rolls: str) -> None:
    stat = rolls.split()[0].lower()
    if not d.inside and d.steps:
        d.on_targets("apply")
        d.inside = True
    d.bonus(stat, edge=-1 if against else 1)


@PASSIVES(
    r"(?:they |all targets affected )(?:use a d(\d{1,2}) as their (Fear|Hope) Die"
    r"|replace their (Fear|Hope) Die with a d(\d{1,2}))"
)
def _other_die(d: Draft, sides: str, die: str, replaced: str, instead: str) -> None:
    changed = {"to": f"{(die or replaced).lower()}-die", "amount": str(whole(sides or instead))}
    d.on_targets("apply", bonuses=[changed])
