"""Hidden, Restrained, Vulnerable, the conditions that features name, and how each of them ends."""

from functools import lru_cache

from fracas.effects import Condition, Effect
from fracas.models import reading, slug
from fracas_daggerheart import wording
from fracas_daggerheart.state import Character, Fight
from fracas_daggerheart.vocabulary import Apply, Ending

_NAMED = "as-"
TEMPORARY = Apply(do="apply")


class _Conditions(dict[str, Condition]):
    """A feature may bring a condition of its own, whose id is its name after a prefix."""

    def __missing__(self, kind: str) -> Condition:
        if not is_named(kind):
            raise KeyError(kind)
        name = kind.removeprefix(_NAMED).replace("-", " ").title()
        return Condition(name, "Brought by a feature.", "aura")


CONDITIONS = _Conditions(
    hidden=Condition(
        "Hidden", "Rolls against it have disadvantage, until it attacks or is seen.", "hood"
    ),
    restrained=Condition("Restrained", "It cannot move, but can still act.", "fishing-net"),
    vulnerable=Condition("Vulnerable", "Rolls against it have advantage.", "broken-shield"),
    grounded=Condition("Grounded", "It has nothing from features that need flight.", "falling"),
    rally=Condition(
        "Rally Die", "Add it to a roll or to damage, or clear that much Stress.", "rally-the-troops"
    ),
)


def is_named(kind: str) -> bool:
    return kind.startswith(_NAMED)


@lru_cache(maxsize=256)
def _named_among(kinds: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(is_named, kinds)))


def kinds_of(rule: Apply, feature: str) -> list[str]:
    """The badges that it brings. Whatever has rules of its own needs a name for them."""
    own = rule.name or rule.bonuses or rule.burn or rule.toll.parts
    return [*rule.conditions, _kind(rule.name or feature)] if own else [*rule.conditions]


@lru_cache(maxsize=256)
def _kind(name: str) -> str:
    return _NAMED + slug(name)


def label(effect: Effect) -> str:
    return CONDITIONS[effect.kind].name


@lru_cache(maxsize=256)
def read(written: str) -> Apply:
    with reading("state", "effects", "rule"):
        return Apply.model_validate_json(written)


def rule_of(effect: Effect) -> Apply | None:
    """How it ends. What the game master adds is temporary; being out of Stress is not."""
    if "rule" in effect.params:
        return read(str(effect.params["rule"]))
    return TEMPORARY if effect.kind in ("restrained", "vulnerable") and not effect.params else None


def rules_on(fight: Fight, me: Character) -> list[tuple[Effect, Apply]]:
    """The effects on it that have rules of their own. Those of one name do not stack."""
    found = []
    for kind in _named_among(me.conditions):
        for effect in fight.state.effects:
            if effect.kind == kind and effect.target == me.id:
                found.append((effect, rule_of(effect) or TEMPORARY))
                break
    return found


@lru_cache(maxsize=256)
def _named(rule: Apply, name: str) -> Apply:
    return Apply.model_validate(rule.model_dump() | {"name": name})


def impose(
    fight: Fight, target: Character, rule: Apply, name: str, by: Character | None, difficulty: int
) -> None:
    source = by.id if by else None
    if not rule.name and is_named((kinds_of(rule, name) or [""])[-1]):
        rule = _named(rule, name)
    for effect in list(fight.state.effects):
        same = effect.source == source and effect.params.get("rule") == rule.written
        if same and rule.only_one and effect.target != target.id:
            fight.end(effect)
    for kind in kinds_of(rule, name):
        again = [e for e in fight.effects_on(target, kind) if e.source == source]
        if f"never-{kind}" in target.kit.bonuses or any(
            bonus.to == f"never-{kind}" for _, r in rules_on(fight, target) for bonus in r.bonuses
        ):
            fight.note(f"{target.name} cannot be {kind.title()}", target)
        elif not any(effect.params.get("rule") == rule.written for effect in again):
            against = rule.difficulty or difficulty
            told = f"It {wording.lasting(rule)}."
            told += "" if is_named(kind) else f" {CONDITIONS[kind].text}"
            fight.apply(target, kind, by, rule=rule.written, difficulty=against, text=told)


def end_with_its_fellows(fight: Fight, effect: Effect) -> None:
    """End all that one feature put on one creature."""
    key = effect.target, effect.source, effect.params.get("rule")
    for each in list(fight.state.effects):
        same = (each.target, each.source, each.params.get("rule")) == key
        if same and (key[2] or (each.kind, each.params) == (effect.kind, effect.params)):
            fight.end(each)


def lapse(fight: Fight, ending: Ending, who: Character | None = None) -> None:
    """End what lasts until this happens to its bearer, its source, or with no `who`, anyone."""
    of_source = ending.startswith("source")
    for effect in list(fight.state.effects) if of_source or not who or who.conditions else ():
        whose = effect.source if of_source else effect.target
        if (who is None or who.id == whose) and (rule := rule_of(effect)) and ending in rule.until:
            fight.end(effect)


def temporary(fight: Fight, me: Character) -> list[Effect]:
    """What it could shake off, once for each source. Nobody shakes off their own doing."""
    listed: dict[tuple[str | None, str], Effect] = {}
    for effect in fight.state.effects if me.conditions else ():
        rule = rule_of(effect) if effect.target == me.id and effect.kind != "hidden" else None
        if rule and "cleared" in rule.until and (effect.source != me.id or rule.conditions):
            listed.setdefault((effect.source, str(effect.params.get("rule", effect.kind))), effect)
    return list(listed.values())


def reveal(fight: Fight, mover: Character) -> None:
    """Hidden ends when a move, its own or a foe's, leaves it in that foe's sight.

    Ruling: what a feature hides stays hidden in plain sight, until the feature says.
    """
    for foe in fight.enemies(mover):
        for seen, viewer in ((mover, foe), (foe, mover)):
            if "hidden" in seen.conditions and fight.sees(viewer, seen):
                for effect in fight.effects_on(seen, "hidden"):
                    if not effect.params:
                        fight.end(effect)
