"""Experience Points: what a fight is worth, and how far each hero has come."""

from pydantic import Field

from fracas.chronicle import inert
from fracas.display import Meter, Report
from fracas.errors import Refused
from fracas.models import Model
from fracas.ruleset import Activity
from fracas_dnd5e import numbers
from fracas_dnd5e.budget import xp
from fracas_dnd5e.schema.blocks import MAX_EXPERIENCE, Block
from fracas_dnd5e.state import Combatant, Fight

_LEVELS = (
    0, 300, 900, 2700, 6500, 14000, 23000, 34000, 48000, 64000, 85000, 100000, 120000, 140000,
    165000, 195000, 225000, 265000, 305000, 355000,
)  # fmt: skip
_UNEARNED = "experience unearned"


def write_off(creature: Combatant) -> Combatant:
    """It is worth no XP: another creature made it, or the game master took it out."""
    creature.memory[_UNEARNED] = 1
    return creature


def total(stats: Block) -> int:
    """A hero who was made at a level, or given one, has at least the XP for it."""
    return max(stats.experience, _LEVELS[(stats.level or 1) - 1])


def _defeated(fight: Fight, side: str) -> list[tuple[str, int]]:
    """Ruling: foes who are down or have fled count only once the side has won."""
    beaten = ("dead", "down", "fled") if fight.rules.outcome(fight) == side else ("dead",)
    foes = (c for c in fight.creatures if c.side != side and c.state in beaten)
    blocks = ((c.name, numbers.own_block(fight, c)) for c in foes if _UNEARNED not in c.memory)
    return [(name, xp(block)) for name, block in blocks if not block.hero]


def _earners(fight: Fight, side: str) -> list[Combatant]:
    living = (c for c in fight.creatures if c.side == side and c.state != "dead")
    return [c for c in living if _UNEARNED not in c.memory and numbers.own_block(fight, c).hero]


def _given(stats: Block, amount: int) -> Block:
    return stats.revised(experience=min(MAX_EXPERIENCE, total(stats) + amount))


def with_share(fight: Fight, me: Combatant, block: Block) -> Block:
    """Its block, with an even share of what its side has earned in this fight."""
    earners, worth = _earners(fight, me.side), sum(n for _, n in _defeated(fight, me.side))
    return _given(block, worth // len(earners)) if worth and me in earners else block


def _is_due_a_level(stats: Block) -> bool:
    return (level := stats.level or 1) < len(_LEVELS) and total(stats) >= _LEVELS[level]


def _standing(name: str, stats: Block) -> str:
    return f"{name} has {total(stats):,} XP" + ", enough for a new level" * _is_due_a_level(stats)


def meter(stats: Block) -> Meter:
    level, label = stats.level or 1, "XP"
    if level < len(_LEVELS):
        due = _is_due_a_level(stats)
        label = "XP, enough for a level" if due else f"XP, of {_LEVELS[level]:,}"
    return Meter("experience", label, total(stats), MAX_EXPERIENCE, "number")


def _account(fight: Fight, side: str) -> str:
    defeated, earners = _defeated(fight, side), _earners(fight, side)
    worth = sum(n for _, n in defeated)
    lines = [f"{name}: {n:,} XP" for name, n in defeated]
    lines += [f"{worth:,} XP in all, and {worth // len(earners):,} each", ""]
    lines += [
        _standing(me.name, with_share(fight, me, numbers.own_block(fight, me))) for me in earners
    ]
    return "\n".join(map(inert, lines))


def reports(fight: Fight) -> list[Report]:
    sides = [side for side in fight.sides if _earners(fight, side) and _defeated(fight, side)]
    told = Report("xp", "XP", lambda: "\n\n".join(_account(fight, side) for side in sides))
    return [told] if sides else []


class Award(Model):
    xp: int = Field(ge=1, le=MAX_EXPERIENCE, title="XP for each hero")


def _award(fight: Fight, values: Award) -> None:
    if not (heroes := [me for me in fight.creatures if me.stats.hero]):
        raise Refused("only heroes earn XP, and this party has none")
    for me in heroes:
        me.stats = _given(me.stats, values.xp)
        fight.note(_standing(me.name, me.stats), me)
    fight.forget()


AWARD = Activity("award-xp", "Award XP", "For what was not won in a fight.", _award, Award)
