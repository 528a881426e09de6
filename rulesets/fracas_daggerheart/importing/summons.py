"""Clauses that spotlight allies, bring in new ones, and run countdowns."""

import re

from fracas.models import slug
from fracas_daggerheart.importing.draft import Draft, Patterns, Unclear, count

SUMMONS = Patterns()


@SUMMONS(
    r"spotlight (@ and )?(?:up to )?(?:COUNT allies|(all) other adversaries)(?:"
    r" within RANGE)?(?=\.|$)"
)
def _call(d: Draft, too: str | None, many: str, everyone: str, band: str | None) -> None:
    if too:
        d.step("spotlight", who="me")
    number = "99" if everyone else count(many)
    d.step("spotlight", who="allies", count=number, within=slug(band or "very-far"))


@SUMMONS(r"attacks they make while spotlighted in this way deal half damage(?=\.|$)")
def _weakly(d: Draft) -> None:
    d.last("spotlight")["half_damage"] = True


@SUMMONS(r"@ can (?:then take the spotlight|immediately be spotlighted) again")
def _again(d: Draft) -> None:
    d.step("spotlight", who="me")


def _creature(d: Draft, name: str) -> str:
    plain = re.sub(r"-(minions?|horde)$", "", slug(name))
    found = [each for key, each in d.known.items() if key == plain]
    found = found or sorted({e for key, e in d.known.items() if key.endswith(f"-{plain}")})
    if len(found) != 1:
        raise Unclear
    return found[0]


_CREATURE = r"(?-i:([A-Z][\w-]*(?: [A-Z][\w-]*){0,4}))"


@SUMMONS(
    rf"(?:summon|grow) COUNT {_CREATURE},? (?:who|which) appears? at RANGE"
    r"( and (?:is immediately spotlighted|immediately takes? the spotlight))?"
)
def _summon(d: Draft, many: str, name: str, band: str, now: str | None) -> None:
    fields = {"count": count(many), "range": slug(band), "spotlight": bool(now)}
    d.step("summon", who="me", creature=_creature(d, name), **fields)


@SUMMONS(
    rf"summon a number of {_CREATURE} equal to (twice )?the number of PCs\. The [\w"
    rf" ]{{1,40}} appear at RANGE"
)
def _summon_for_each(d: Draft, name: str, twice: str | None, band: str) -> None:
    fields = {"count": "2" if twice else "1", "range": slug(band), "per_hero": True}
    d.step("summon", who="me", creature=_creature(d, name), **fields)


@SUMMONS(
    rf"replace them with the {_CREATURE} and immediately spotlight them"
    rf"|split them into COUNT {_CREATURE} \(with no marked HP or Stress\)\."
    r" Immediately spotlight both of them"
)
def _become(d: Draft, one: str | None, many: str | None, several: str) -> None:
    creature = _creature(d, one or several)
    d.step("summon", who="me", creature=creature, count=count(many), replace=True, spotlight=True)


@SUMMONS(r"activate(?: the countdown)?|when it triggers")
def _clock(d: Draft) -> None:
    if "countdown" not in d.feature:
        raise Unclear


def _ticks(d: Draft, ticks: str) -> None:
    _clock(d)
    d.feature["countdown"]["ticks"] = ticks


SUMMONS.add(r"it ticks down when a PC makes an attack roll", lambda d: _ticks(d, "attack"))
SUMMONS.add(r"it ticks down when a PC rolls with Fear", lambda d: _ticks(d, "fear"))
SUMMONS.add(
    r"when they mark HP, tick down this countdown by the number of HP marked",
    lambda d: _ticks(d, "wounds"),
)
