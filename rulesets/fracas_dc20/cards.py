"""The text of a weapon, maneuver, spell or item, generated from its mechanics."""

from functools import lru_cache

from fracas.dice import Dice
from fracas_dc20.gear import Enhancement, Rider
from fracas_dc20.state import spaces
from fracas_dc20.techniques import Technique

_AREAS = {
    "arc": "an arc reaching {}",
    "aura": "all within {}",
    "sphere": "a sphere {} across",
    "cone": "a cone of {}",
    "line": "a line of {}",
}


def points(count: int, point: Dice) -> Dice:
    """That many points of published damage."""
    return Dice(point.times(count).terms, point.bonus * count) if count else Dice()


def added(damage: Dice, more: Dice) -> Dice:
    """1d6 and 1d6 make 2d6."""
    if len(damage.terms) == len(more.terms) == 1 and damage.terms[0][1:] == more.terms[0][1:]:
        number = damage.terms[0].number + more.terms[0].number
        return Dice((damage.terms[0]._replace(number=number),), damage.bonus + more.bonus)
    return damage + more


def outcome(effect: Rider) -> str:
    results = [" or ".join(kind.title() for kind in effect.inflicts)] * bool(effect.inflicts)
    if effect.push:
        results.append(f"pushed {spaces(effect.push)}{', +1 per 5 failed by' * effect.further}")
    return " and ".join(results)


def rider(effect: Rider) -> str:
    if not effect.save:
        return f"a hit leaves it {outcome(effect)}"
    return f"{'repeated ' * effect.repeated}{effect.save.title()} Save or {outcome(effect)}"


def enhancement(each: Enhancement, point: Dice) -> str:
    parts = (
        each.damage and f"+{points(each.damage, point)} damage",
        each.reach and f"+{spaces(each.reach)} of reach",
        each.width and f"{spaces(each.width)} wider",
        each.accuracy and f"+d{each.accuracy} to hit",
        each.effect and rider(each.effect),
    )
    return ", ".join(part for part in parts if isinstance(part, str))


def _where(made: Technique) -> str:
    if made.long_range:
        reach = f"range {made.range}/{made.long_range}"
    elif not made.range:
        reach = "self"
    else:
        reach = f"range {made.range}" if made.ranged else f"reach {made.range}"
    if made.area == "one":
        return reach
    shape = _AREAS[made.area].format(spaces(made.across))
    return f"{reach}, {shape}" if made.area == "sphere" else shape


@lru_cache(maxsize=1024)
def text(made: Technique, typed: bool, any_weapon: bool = False) -> str:
    """`typed` says whether damage types matter; `any_weapon`, that it awaits a weapon's figures."""
    harm = f"{made.damage} {f'{made.damage_type} ' * typed}damage"
    if any_weapon:
        harm = "the weapon’s damage" + (f" and {made.damage} more" if made.damage else "")
    does = {
        "attack": f"against {made.against}, {harm}{', +1 on a Heavy Hit' * made.impact}",
        "afflict": "",
        "heal": f"DC 15 Spell Check: {made.amount} HP, or {made.amount + 1} on a success,"
        " +1 per 5 over and +2 on a natural 20",
        "restore": f"restores {made.amount} HP",
        "bless": "DC 15 Spell Check: adds a d6 to attacks, checks or saves, or a d8 on a success,"
        " or a d10 by 5",
        "rush": "move up to your Speed more this turn, with one melee attack on the way",
        "guard": f"reaction after an attack is rolled: +{made.amount} {made.against} against it",
        "sidestep": "reaction: an attack on you has DisADV, then you step 1 Space within its range",
    }[made.does]
    where = "" if made.does in ("rush", "sidestep") else _where(made)
    where = "the weapon’s range" if any_weapon and made.area == "one" else where
    parts = (where, does, *map(rider, made.effects), "sustained" * made.sustained)
    told = "; ".join(filter(None, parts))
    return f"{told[0].upper()}{told[1:]}."
