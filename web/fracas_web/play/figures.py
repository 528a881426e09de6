"""A proposed action's odds, as they are shown in the dock and on its targets."""

from collections.abc import Container, Iterator
from math import fsum

import htpy as h
from htpy import Node

from fracas.offers import Preview
from fracas.stakes import Stakes
from fracas_web.play.aiming import Proposal
from fracas_web.widgets import icon

_HAIR = 1e-9
_DROP = "death-skull"


def percent(chance: float) -> str:
    """Only what is certain is shown as 0% or 100%."""
    if _HAIR < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - _HAIR else f"{chance:.0%}"


def _amount(mean: float, whole_from: int = 100) -> str:
    if mean < 0.05:
        return "<0.1" if mean > _HAIR else "0"
    return f"{mean:.0f}" if round(mean, 1) >= whole_from else f"{mean:.1f}"


def _cell(figure: str, label: Node, meaning: str, kind: str = "") -> Node:
    return h.div(class_=f"stake {kind}".strip(), title=meaning)[h.b[figure], h.small[label]]


def _about(*stakes: Stakes) -> str:
    return "≈" * any(each.trials for each in stakes)


def _harm(stakes: Stakes) -> Iterator[Node]:
    about = _about(stakes)
    if stakes.damage:
        yield _cell(
            about + _amount(stakes.damage), "damage", "On average, counting misses and saves"
        )
    if abs(stakes.lost - stakes.damage) > _HAIR:
        yield _cell(about + _amount(stakes.lost), "HP lost", "What that costs it, on average")
    meaning = "The chance that it is brought to 0 HP, put down or killed, before any reaction"
    yield _cell(about + percent(stakes.drop), [icon(_DROP), "to drop"], meaning)


def _in_all(stakes: dict[str, Stakes], friends: Container[str]) -> Iterator[Node]:
    about = _about(*stakes.values())
    if foes := [each for who, each in stakes.items() if who not in friends]:
        damage, drops = fsum(each.damage for each in foes), fsum(each.drop for each in foes)
        yield _cell(about + _amount(damage), "damage", "To all enemies together, on average")
        yield _cell(
            about + _amount(drops), [icon(_DROP), "drop"], "How many enemies drop, on average"
        )
    if damage := fsum(each.damage for who, each in stakes.items() if who in friends):
        yield _cell(
            about + _amount(damage), "to allies", "Damage to its own side, on average", "friends"
        )


def row(proposal: Proposal, friends: Container[str]) -> Node:
    """For one target, its own figures; for several, their sums."""
    odds: Node = None
    cells: list[Node] = []
    if proposal.previews and not proposal.area:
        preview, first = proposal.previews[0][1], proposal.stakes.get(proposal.caught[0])
        if preview.chance is not None:
            odds = h.div(".odds")[h.b[percent(preview.chance)], h.small[preview.verb]]
        if first and first.critical:
            cells.append(_cell(percent(first.critical), "to crit", "On its first roll"))
    if proposal.stakes and len(proposal.previews) == 1:
        cells += _harm(*proposal.stakes.values())
    elif proposal.is_reckoned:
        cells += _in_all(proposal.stakes, friends)
    if not (odds or cells):
        return None
    return h.div(".figures")[odds, h.div(".stakes")[cells] if cells else None]


def tag(preview: Preview, stakes: Stakes) -> Node:
    """The chance, the damage, and the chance to drop if there is any."""
    return [
        None if preview.chance is None else percent(preview.chance),
        h.b[_about(stakes), _amount(stakes.damage, 10)]
        if stakes.damage or not stakes.drop
        else None,
        h.i[icon(_DROP), percent(stakes.drop)] if stakes.drop else None,
    ]
