"""How a feature's text begins: its limit, what sets it off, and its cost."""

from fracas.models import slug
from fracas_daggerheart.importing.draft import Draft, Patterns, Unclear, count, pool, whole, within

OPENINGS = Patterns()
"""What these say still holds when the rest of the sentence is not understood."""

_FROM = r"( from an attack)?(?: within RANGE)?"
_SEVERITY = {
    "minor": ("minor",),
    "major or greater": ("major",),
    "severe": ("severe",),
    "physical": ("physical",),
    "magic": ("magic",),
}
_MARKS = {"": "marks-hp", "2 or more ": "marks-two", "2 or fewer ": "marks-two-or-fewer"}


@OPENINGS(r"(once|twice|three times) per (scene|session|long rest|rest|short rest|day)")
def _limit(d: Draft, often: str, period: str) -> None:
    per = {"short rest": "rest", "day": "long-rest"}.get(period.lower(), slug(period))
    d.feature |= {"uses": whole(often.split()[0]), "per": per}


@OPENINGS(
    r"(?:spends?|marks?) COUNT (Fear|Hope|Stress|HP|Armor Slots?)"
    r"(?= to | and (?:make|choose|target|clear|seize)| before )"
)
def _cost(d: Draft, amount: str, what: str) -> None:
    cost = {pool(what): whole(amount)}
    if d.inside or (d.steps and d.subject and d.subject.get("who") != "me"):
        raise Unclear
    if d.steps:
        d.step("pay", cost=cost)
    elif "cost" in d.feature or (d.bonuses and "trigger" not in d.feature):
        raise Unclear
    else:
        d.feature["cost"] = cost
    d.subject, d.opening = {"who": "me"}, True


@OPENINGS(r"countdown \((loop |increasing |decreasing )?DICE\)")
def _countdown(d: Draft, loop: str | None, start: str) -> None:
    loops = {"": "once", "loop ": "loop", "increasing ": "growing", "decreasing ": "shrinking"}
    d.feature["countdown"] = {"start": count(start), "loop": loops[(loop or "").lower()]}


def _when(pattern: str) -> str:
    return rf"(?:when|whenever|if|after|each time) (?:{pattern})(?=,)"


def _simple(pattern: str, trigger: str, *tests: str, mine: bool = True) -> None:
    OPENINGS.add(_when(pattern), lambda d: d.trigger(trigger, *tests, mine=mine))


_HIT = r"(?:makes? a successful|succeeds? on an?|successfully makes an?)"
_simple(r"@ (?:marks? (?:their|@'s) last HP|is defeated|is destroyed)", "defeated")
_simple(r"@ is spotlighted|@ is in the spotlight|you spotlight @", "spotlighted")
_simple(rf"@ {_HIT} standard attack from above a target", "hits", "standard", "above")
_simple(rf"@ {_HIT} standard attack that has advantage", "hits", "standard", "advantage")
_simple(
    rf"@ is Hidden when they {_HIT} standard attack against a target", "hits", "standard", "hidden"
)
_simple(
    rf"@ {_HIT} standard attack against a Vulnerable target",
    "hits",
    "standard",
    "target-vulnerable",
)
_simple(
    r"@ makes a (?:successful )?standard attack and another ~ is within Melee range of the target",
    *("hits", "standard", "pack"),
)
_simple(rf"@ {_HIT} (?:standard attack|attack with a weapon)", "hits", "standard")
_simple(rf"@ {_HIT} attack(?: against a PC)?", "hits")
_simple(r"@ fails? an attack", "misses")
_simple(r"@ roll with Fear", "rolling", "with-fear")
_simple(r"@ deal damage to an adversary", "deals-damage")
_simple(r"@ (?:makes? an attack|attacks)", "attacking")
_simple(r"@ deals? Severe damage", "deals-damage", "severe", mine=False)
_simple(r"@ deals? physical damage", "damaging", "physical")
_simple(r"@'s? attack causes a target to mark HP", "hits", "marks-hp", mine=False)
_simple(r"a (?:PC|target) marks HP from an attack by @", "hits", "marks-hp", mine=False)
_simple(r"a (?:PC|target) takes damage from @", "deals-damage", mine=False)
_simple(
    r"a target damaged by @ doesn't mark an Armor Slot to reduce the damage",
    *("deals-damage", "no-armor-used"),
    mine=False,
)
_simple(
    r"a target @ attacks has other adversaries within Very Close range", "damaging", "supported"
)
_simple(r"two or more adversaries are within Very Close range of a creature", "damaging", "crowded")
OPENINGS.add(r"before rolling damage for @'s attack(?=,)", lambda d: d.trigger("damaging"))
OPENINGS.add(r"during downtime(?=,)", lambda d: d.trigger("rest"))


@OPENINGS(_when(r"@ (is in the spotlight|takes? damage) for the first time"))
def _first_time(d: Draft, what: str) -> None:
    d.trigger("spotlighted" if "spotlight" in what else "damaged")
    d.feature |= {} if "countdown" in d.feature else {"uses": 1}


@OPENINGS(r"on a (successful|failed) attack(?: against a target within RANGE)?(?=,)")
def _on_an_attack(d: Draft, result: str, band: str | None) -> None:
    if d.bonuses:
        raise Unclear
    d.trigger("hits" if result.lower() == "successful" else "misses", within(band))


@OPENINGS(
    _when(rf"@ (?:would )?takes? (Minor |Major or greater |Severe |physical |magic )?damage{_FROM}")
)
def _damaged(d: Draft, how: str | None, attack: str | None, band: str | None) -> None:
    tests = _SEVERITY.get((how or "").strip().lower(), ())
    d.trigger("damaged", *tests, "attack" * bool(attack), within(band))


@OPENINGS(
    _when(rf"@ marks? (?:1 or more )?(2 or more |2 or fewer )?HP( from physical damage)?{_FROM}")
)
def _marks(d: Draft, many: str | None, physical: str, attack: str, band: str | None) -> None:
    tests = ("physical" * bool(physical), "attack" * bool(attack), within(band))
    d.trigger("damaged", _MARKS[(many or "").lower()], *tests)


@OPENINGS(_when(r"@ has (?:(\d{1,2}) or more HP marked|marked (\d{1,2}) or more of their HP)"))
def _worn_down(d: Draft, one: str | None, other: str | None) -> None:
    d.trigger("damaged")
    d.feature["marked"] = whole(one or other)


@OPENINGS(
    _when(
        r"a (?:successful attack|creature makes a successful attack) against @"
        r" (?:from )?within RANGE"
    )
)
def _is_hit(d: Draft, band: str) -> None:
    d.trigger("is-hit", within(band), mine=False)


@OPENINGS(_when(r"a creature within RANGE deals damage to @"))
def _dealt(d: Draft, band: str) -> None:
    d.trigger("damaged", within(band), mine=False)


@OPENINGS(
    _when(
        r"a (?:PC|creature) (rolls a failure with Fear|fails with Fear|rolls a failure|fails a roll"
        r"|rolls with Fear)(?: (?:while )?within RANGE of @)?"
    )
)
def _foe_rolled(d: Draft, result: str, band: str | None) -> None:
    tests = ("failure" * ("fail" in result), "with-fear" * ("fear" in result.lower()))
    d.trigger("foe-rolled", *tests, within(band), mine=False)


@OPENINGS(_when(r"an ally dies within RANGE"))
def _ally_dies(d: Draft, band: str) -> None:
    d.trigger("ally-defeated", within(band))


@OPENINGS(
    _when(
        r"another adversary deals damage to a target within RANGE of @"
        r"|a creature within RANGE takes damage from a different adversary"
    )
)
def _another_deals(d: Draft, one: str | None, other: str | None) -> None:
    d.trigger("foe-taking-damage", within(one or other))


@OPENINGS(r"(?:targets|a target) who (marks? HP|takes? damage) from @'s (standard )?attacks?")
def _those_hurt(d: Draft, how: str, standard: str | None) -> None:
    trigger = "hits" if how.lower().startswith("mark") else "deals-damage"
    d.trigger(trigger, "marks-hp" * (trigger == "hits"), "standard" * bool(standard), mine=False)
    d.opening = False


@OPENINGS(
    r"(?:while|if) (?:@ is )?(flying|Hidden|mounted)(?=,)|while @ is on a mount(?=,)"
    r"|if @ has any marked (HP)(?=,)"
)
def _while(d: Draft, state: str | None, wounded: str | None) -> None:
    if d.steps or d.bonuses:
        raise Unclear
    d.when.append(
        "wounded" if wounded else "hidden" if (state or "").lower() == "hidden" else "flying"
    )
    d.subject = {"who": "me"}
