"""Clauses that only heroes' cards, features and consumables use."""

from fracas_daggerheart.importing.draft import Draft, Patterns, Unclear, Written, count

CARDS = Patterns()


def _for_now(d: Draft, until: list[str], bonus: Written) -> None:
    if "trigger" in d.feature:
        raise Unclear
    d.step("apply", who="me", until=until, bonuses=[bonus])


CARDS.add(r"mark 1 fewer Hit Points", lambda d: d.bonus("lower-severity"))
CARDS.add(
    r"reduce the severity of the damage by one threshold", lambda d: d.bonus("lower-severity")
)
CARDS.add(r"change it into a roll with Hope instead", lambda d: d.bonus("to-hope"))
CARDS.add(r"at character creation", lambda d: None)
CARDS.add(r"@'s COLOR(?=\. When)", lambda d: None)
CARDS.add(
    r"gain advantage on an attack", lambda d: _for_now(d, ["attacks"], {"to": "attack", "edge": 1})
)
CARDS.add(
    r"throw this [a-z]{1,20} at a group of adversaries within RANGE",
    lambda d, band: d.aim("group", band),
)


@CARDS(r"halve incoming (physical|magic) damage")
def _halve(d: Draft, kind: str) -> None:
    d.trigger("damaged", kind.lower())
    d.bonus("halved")


@CARDS(r"become immune to (physical|magic) damage until @'s next rest")
def _immune(d: Draft, kind: str) -> None:
    _for_now(d, ["rest"], {"to": f"immune-{kind.lower()}"})


@CARDS(r"gain a SIGNED bonus to @'s Proficiency on a primary weapon attack")
def _charged(d: Draft, amount: str) -> None:
    _for_now(d, ["attacks"], {"to": "proficiency", "amount": amount, "when": ["primary"]})


@CARDS(
    r"gain a SIGNED bonus to @'s Evasion until the next time an attack succeeds against @\."
    r" Otherwise, this bonus lasts until @'s next rest"
)
def _dodge(d: Draft, amount: str) -> None:
    _for_now(d, ["is-hit", "rest"], {"to": "defence", "amount": amount})


@CARDS(
    r"@ can apply this [a-z]{1,20} to a weapon that deals (physical|magic) damage to add an?"
    r" DICE to @'s next damage roll with that weapon"
)
def _coating(d: Draft, kind: str, dice: str) -> None:
    added = {"to": "damage", "amount": count(dice), "when": ["standard", kind.lower()]}
    _for_now(d, ["deals-damage"], added)


@CARDS(r"@ can (?:drink|eat|activate) this [a-z]{1,20}(?: to COLOR(?=\.))?(?= to |\.)")
def _consume(d: Draft) -> None:
    if d.kind != "item" or d.steps:
        raise Unclear


@CARDS(r"[a-z]{1,12}(?= a target within)")
def _touch(d: Draft) -> None:
    if [step["do"] for step in d.steps] != ["roll"]:
        raise Unclear


@CARDS(r"they become permanently Vulnerable\. They can't clear this condition by any means")
def _for_good(d: Draft) -> None:
    d.on_targets("apply", conditions=["vulnerable"], until=["scene"])
