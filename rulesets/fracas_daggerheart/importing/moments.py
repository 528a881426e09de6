"""What sets a hero's feature off, and the states in which it holds."""

from fracas_daggerheart.importing.draft import Draft, Patterns, Unclear, within

MOMENTS = Patterns()
_SUCCEED = r"@ (?:succeed on an|make a successful) attack"


def _when(pattern: str, trigger: str, *tests: str, mine: bool = True) -> None:
    """Any group in the pattern is a range."""

    def handler(d: Draft, *bands: str | None) -> None:
        d.trigger(trigger, *tests, *map(within, bands), mine=mine)

    MOMENTS.add(rf"(?:when|whenever|after|before|on) (?:{pattern})(?=,)", handler)


def _while(pattern: str, test: str) -> None:
    def handler(d: Draft) -> None:
        if d.steps or d.bonuses:
            raise Unclear
        d.when.append(test)
        d.subject = {"who": "me"}

    MOMENTS.add(rf"(?:while|when) (?:{pattern})(?=,)", handler)


_when(rf"{_SUCCEED} against (?:a target|an adversary)(?: within RANGE)?", "hits")
_when(
    rf"{_SUCCEED} while Cloaked or while an ally is within Melee range of @'s target",
    *("hits", "sneaking"),
)
_when(r"a successful attack using a weapon with a Melee range", "hits", "melee-weapon")
_when(r"@ succeed with Fear on an attack roll", "hits", "with-fear")
_when(r"@ critically succeed on an attack", "hits", "critical")
_when(r"@ deal Severe damage to an adversary", "deals-damage", "severe", mine=False)
_when(r"@ (?:make a damage roll|roll @'s damage dice)", "damaging")
_when(r"@ fail an action roll", "rolled", "failure")
_when(r"@ fail a roll with Fear", "rolled", "failure", "with-fear")
_when(r"an attack made against @(?: from within RANGE)? fails", "is-missed")
_when(r"an attack roll against @ succeeds", "targeted")
_when(r"you're targeted by an attack made from beyond Melee range", "targeted", "beyond-melee")
_when(r"an adversary within RANGE succeeds on an attack against @", "is-hit")
_when(r"an adversary attacks @ within RANGE", "is-attacked", mine=False)
_when(r"an ally within RANGE (?:would take|takes) damage", "ally-taking-damage")
_when(
    r"an ally within RANGE has 2 or fewer HP and would take damage",
    *("ally-taking-damage", "target-two-hp-left"),
)
_when(r"@ mark 1 or more HP without marking an Armor Slot", "damaged", "marks-hp", "no-armor-used")
MOMENTS.add(r"before @ make an attack(?: roll)?(?=,)", lambda d: d.trigger("attacking"))

_while(r"(?:@ are|you're) wearing armor", "wearing-armor")
_while(r"(?:@ are|you're) Vulnerable", "vulnerable")
_while(r"@ have 2 or fewer HP unmarked", "two-hp-left")
_while(r"@ have 1 HP remaining", "one-hp-left")
_while(r"@ have at least 2 Hope", "two-hope")
_while(r"all of @'s Stress slots are marked", "full-stress")
_while(r"there are no other creatures within Close range of the target", "target-alone")


@MOMENTS(r"once per (long )?rest on a success(?=,)")
def _on_a_success(d: Draft, long: str | None) -> None:
    d.last("roll")
    if "uses" in d.feature:
        raise Unclear
    d.feature |= {"uses": 1, "per": "long-rest" if long else "rest", "kept_on_failure": True}
    d.on, d.subject, d.opening = "hit", {}, True
