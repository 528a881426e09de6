"""Spells that pick their targets in ways of their own."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, Literal

from pydantic import Field

from fracas.geometry.grid import Footprint, distance
from fracas.models import Name
from fracas.offers import Area, Targets
from fracas.questions import Option
from fracas_dnd5e import barriers, numbers, senses, space, targeting
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, Feet, titled
from fracas_dnd5e.use import Use

_SIDES = (5, 10, 20, 30, 40, 60, 80)
_ANIMAL_WITS = 7
_MOST_HURT = Option("the-most-hurt", "The most hurt")


class Aim(Step):
    """In `first`. It changes how the action is aimed."""

    do: Literal["aim"]
    hostile: bool = Field(default=False, description="Mostly for foes, though anyone will do")
    by_hand: bool = Field(default=False, description="The app never takes it")
    blind: bool = Field(default=False, description="It needs no line of effect")
    empty: bool = Field(default=False, description="The area must hold nobody")
    smaller: bool = Field(default=False, description="The area may be made smaller")
    near_first: Feet = Field(default=0, description="The rest are this near the first target")
    company: int = Field(default=0, ge=0, le=9, description="Targets for each slot level above")
    along: bool = Field(default=False, description="The user is a target, picked or not")

    def describe(self) -> str:
        parts = (
            "you are always one of them" * self.along,
            "aimed at friend or foe" * self.hostile,
            "at the game master’s word" * self.by_hand,
            "aimed at a place seen or unseen" * self.blind,
            "aimed at an empty space" * self.empty,
            "its area may be smaller" * self.smaller,
            f"the rest are within {self.near_first} ft of the first" * bool(self.near_first),
            f"yourself, or {self.company} creatures for each level above" * bool(self.company),
        )
        return "; ".join(filter(None, parts))


def _leaps(step: Aim, draft: Draft, targets: list[Combatant]) -> str:
    fight, (first, *rest) = draft.fight, targets
    found = space.out_of_reach(fight, draft.me, first, draft.deed.action.furthest // CELL)
    if found := found or "not in sight" * (not senses.in_view(fight, draft.me, first)):
        return f"{first.name} is {found}"
    far = (c for c in rest if space.out_of_reach(fight, first, c, step.near_first // CELL))
    return next((f"{c.name} is not within {step.near_first} ft of {first.name}" for c in far), "")


def _out_of_chain(
    step: Aim, draft: Draft, usual: Callable[[Combatant], str], target: Combatant
) -> str:
    """One whom the user cannot reach may still be leapt to."""
    fight, me, action, far = draft.fight, draft.me, draft.deed.action, step.near_first // CELL
    if (
        not (found := usual(target))
        or target is me
        or targeting.forbidden(fight, me, action, target)
    ):
        return found
    near = (
        c for c in fight.creatures if c.present and not space.out_of_reach(fight, c, target, far)
    )
    shielded = barriers.in_the_way(fight, me, target, action)
    return found if shielded or all(map(usual, near)) else ""


@tailors(Aim)
def _tailor(step: Aim, draft: Draft) -> None:
    aim, me = draft.offer.aim, draft.me
    if step.hostile or step.by_hand:
        draft.offer.role = "attack" if step.hostile else "other"
    if isinstance(aim, Targets) and step.near_first:
        aim.why_not_all = partial(_leaps, step, draft)
        aim.why_not = partial(_out_of_chain, step, draft, aim.why_not)
        aim.reach += step.near_first // CELL
    if isinstance(aim, Targets) and step.along:
        most = aim.count - 1
        aim.why_not_all = lambda picked: (
            f"it takes at most {most} others" * (sum(each is not me for each in picked) > most)
        )
    if isinstance(aim, Targets) and step.company:
        aim.count = max(1, step.company * draft.upcast)
        if not draft.upcast:
            draft.offer.aim = None
    if isinstance(aim, Area) and step.empty and not draft.fight.theater:
        aim.why_not = partial(targeting.in_the_way, me)
    if isinstance(aim, Area) and step.blind:
        aim.blind, aim.why_not_at = True, None
    if isinstance(aim, Area) and step.smaller:
        sides = (Option(str(feet), f"{feet} ft") for feet in _SIDES if feet < aim.shape.size * CELL)
        side = draft.ask("side", "Size", (Option("whole", "As large as it goes"), *sides))
        aim.shape = aim.shape if side == "whole" else aim.shape._replace(size=int(side) // CELL)


class NeedsSlot(Step):
    """In an option that takes a higher slot."""

    do: Literal["needs-slot"]
    slot: int = Field(ge=1, le=9)
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"takes a slot of level {self.slot} or higher"


def is_chosen(step: Step, draft: Draft) -> bool:
    """Whether the step is outside the options, or in the one that is picked."""
    options = draft.deed.action.options
    holder = next((o for o in options for s in o.steps if any(e is step for e in s.inner())), None)
    return not holder or holder.key == draft.chosen.get("option", options[0].key)


@tailors(NeedsSlot)
def _needs_slot(step: NeedsSlot, draft: Draft) -> None:
    if is_chosen(step, draft) and getattr(draft.deed.action, "level", 0) + draft.upcast < step.slot:
        draft.offer.why_not = draft.offer.why_not or f"that {step.describe()}"


performs(NeedsSlot)(lambda step, use: None)


@performs(Aim)
def _bring_along(step: Aim, use: Use) -> None:
    if step.along and use.me not in use.targets:
        use.targets.append(use.me)


class Neediest(Step):
    """Of too many hurt friends in an area, the user picks. The app takes the worst off."""

    do: Literal["neediest"]
    most: int = Field(ge=1, le=50)

    def describe(self) -> str:
        return f"up to {self.most} are chosen"


@performs(Neediest)
def _neediest(step: Neediest, use: Use) -> None:
    use.targets.sort(key=lambda c: (c.state == "up", c.pools["hp"] - numbers.max_hp(use.fight, c)))
    hurt = [c for c in use.targets if c.pools["hp"] < numbers.max_hp(use.fight, c)]
    if len(hurt) > step.most:
        use.targets[:] = targeting.choose(use, hurt, step.most, _MOST_HURT)
    del use.targets[step.most :]


class ChooseAgain(Step):
    """In `first`: a second pick among the options, known to the predicate `second-choice`."""

    do: Literal["choose-again"]
    label: Name

    def describe(self) -> str:
        return f"pick an option for {self.label} too"


@tailors(ChooseAgain)
def _ask_again(step: ChooseAgain, draft: Draft) -> None:
    listed = (Option(each.key, each.name) for each in draft.deed.action.options)
    draft.ask("kind", step.label, (Option("same", "The same"), *listed))


@performs(ChooseAgain)
def _choose_again(step: ChooseAgain, use: Use) -> None:
    picked = use.settings.get("kind", "same")
    use.params["kind"] = use.params.get("option", "") if picked == "same" else picked


@predicate("second-choice", "{} [is/is not] chosen for it", bool)
def _second_choice(c: Context, who: Combatant | None, words: tuple[str, ...]) -> bool:
    return c.held.params.get("kind") in words


class NameKind(Step):
    """What it leaves behind knows the kind, as the predicate `named-kind`."""

    do: Literal["name-kind"]
    label: Name = "Against"

    def describe(self) -> str:
        return "name a kind of creature"


@tailors(NameKind)
def _kinds(step: NameKind, draft: Draft) -> None:
    blocks = [each.stats for each in draft.fight.creatures]
    kinds = {b.type: titled(b.type) for b in blocks} | {b.id: b.name for b in blocks if not b.hero}
    listed = (Option(*each) for each in kinds.items())
    draft.ask("kind", step.label, (Option("enemy", "Any enemy"), *listed))


@performs(NameKind)
def _name_kind(step: NameKind, use: Use) -> None:
    use.params["kind"] = use.settings.get("kind", "enemy")


@predicate("named-kind", "{who} [is/is not] of the kind named")
def _named_kind(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    return bool(who and is_of_kind(c.fight, who, c.held.params.get("kind", "enemy"), c.source))


def is_of_kind(fight: Fight, who: Combatant, kind: int | str, namer: Combatant) -> bool:
    if kind == "enemy":
        return who.side != namer.side
    return kind in (who.stats.id, *numbers.types(fight, who))


@predicate("understands", "{who} [understands/does not understand] speech")
def _understands(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    """Ruling: it does unless it is deaf, or lists no language and has an animal's wits."""
    if not who or numbers.cannot(c.fight, who, "hear"):
        return False
    own = numbers.own_block(c.fight, who)
    return bool(own.hero or own.languages or own.scores["int"] > _ANIMAL_WITS)


@predicate("near-point", "{who} [is/is not] within {} ft of the point", str.isdecimal)
def _near_point(c: Context, who: Combatant | None, words: tuple[str, ...]) -> bool:
    if not (who and c.use and c.use.cell):
        return False
    (x, y), far = c.use.cell, int(words[0]) // CELL
    return not distance(who, Footprint((x - far, y - far), 2 * far))
