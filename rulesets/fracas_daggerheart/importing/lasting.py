"""Clauses that put a condition on a creature, and say how it ends."""

from fracas_daggerheart.importing.draft import Draft, Patterns, Unclear, Written, count, words

LASTING = Patterns()


@LASTING(
    r"(?:(?:be knocked over|knock the target over), )?(?:mak(?:e|ing) THEM "
    r"|becom(?:es?|ing) |is |are |they become |they're )?"
    r"(?:temporarily )?CONDS"
)
def _condition(d: Draft, named: str) -> None:
    if named.lower() == "hidden":
        d.step("apply", who="me", conditions=["hidden"], until=["attacks"], open=True)
    else:
        d.on_targets("apply", conditions=words(named))


LASTING.add(
    r"(?:temporarily )?Restrain THEM", lambda d: d.on_targets("apply", conditions=["restrained"])
)


@LASTING(r"(?:is|becomes?) NAME(?= until)")
def _named(d: Draft, name: str) -> None:
    d.on_targets("apply", name=name)


@LASTING(r"while (?:they are |the target is )?(?:NAME|Restrained and Vulnerable in this way)(?=,)")
def _while_so(d: Draft, name: str | None) -> None:
    if d.last("apply").get("name") != name:
        raise Unclear
    d.inside, d.opening = True, False


@LASTING(
    r"(?:the|a) target (?:must mark (?:a|an additional) Stress|takes DICE (magic"
    r"|physical) damage) (?:when|every time) they make an action roll"
)
def _toll(d: Draft, dice: str | None, kind: str) -> None:
    toll = {"burn": count(dice), "burn_type": kind.lower()} if dice else {"toll": {"stress": 1}}
    d.last("apply").update(toll)


@LASTING(
    r"(?:the target's next action has|(?:they )?gain) disadvantage(?: on their next"
    r" action roll)?(?=\.|$| and you)"
)
def _next_roll(d: Draft) -> None:
    d.on_targets("apply", until=["rolls"], bonuses=[{"to": "action", "edge": -1}])


@LASTING(r"attacks made while Hidden from this feature have advantage")
def _from_hiding(d: Draft) -> None:
    d.last("apply")["bonuses"] = [{"to": "attack", "edge": 1}]


def _until(d: Draft, ending: str) -> Written:
    step = d.last("apply")
    if step.pop("open", False):
        step["until"] = []
    step.setdefault("until", []).append(ending)
    return step


_ENDINGS = {
    "acts": r"they next act",
    "attacks": r"(?:after )?@'s next attack",
    "clears-hp": r"they clear (?:at least 1|a) HP",
    "clears-stress": r"they clear a Stress",
    "marks-hp": r"they mark HP",
    "rest": r"their next rest",
    "scene": r"the scene ends|the end of the scene",
    "rolls-hope": r"their next roll with Hope|they roll with Hope",
    "succeeds-with-hope": r"they roll a success with Hope",
    "fear-is-rolled": r"the next roll with Fear",
    "source-severe": r"@ takes Severe damage",
    "source-major": r"(?:is freed automatically if )?@ takes Major or greater damage",
    "source-defeated": r"@ (?:is defeated|marks their last HP)",
}
for _ending, _pattern in _ENDINGS.items():
    LASTING.add(rf"(?:until|or) (?:{_pattern})", lambda d, ending=_ending: _until(d, ending))


@LASTING(
    r"(?:(?:until|or|Restrained lasts until) (?:they break free|they're freed|freed"
    r"|they're extinguished)"
    r"|(?:the|a) target can break free)(?:, (?:ending|clearing) both conditions,)?"
    r" with a successful TRAITS Roll(?: \((\d{1,2})\))?"
)
def _escape(d: Draft, traits: str, difficulty: str | None) -> None:
    _until(d, "cleared").update(escape=words(traits), difficulty=int(difficulty or 0))
