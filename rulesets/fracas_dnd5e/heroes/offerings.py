"""Features that are paid for with a spell slot, or that make one."""

from typing import ClassVar, Literal

from pydantic import Field

from fracas.models import Id
from fracas.questions import Option
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.terms import titled
from fracas_dnd5e.use import Use


class GiveUpSlot(Step):
    do: Literal["give-up-slot"]
    level: int | None = Field(default=None, ge=1, le=9, description="If not any")
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"spends a {f'level {self.level}' if self.level else 'spell'} slot"


@tailors(GiveUpSlot)
def _which_slot(step: GiveUpSlot, draft: Draft) -> None:
    me = draft.me
    slots = [(n, Option(f"slot-{n}", f"Level {n}")) for n in range(1, 10)]
    slots += [(c.pact_level, Option("pact-slot", "Pact slot")) for c in me.stats.spellcasting]
    left = (o for level, o in slots if me.pools.get(o.id) and step.level in (None, level))
    if options := list(dict.fromkeys(left)):
        draft.ask("pay", "Slot", options)
    else:
        draft.offer.why_not = draft.offer.why_not or "it has no such spell slot left"


@performs(GiveUpSlot)
def _give_up(step: GiveUpSlot, use: Use) -> None:
    if (pool := use.settings.get("pay", "")) in use.me.pools:
        kind = "Pact" if pool == "pact-slot" else f"level {pool[-1]}"
        use.fight.change(use.me, pool, -1, f"spends a {kind} slot")


class Distil(Step):
    """Turns uses of a resource into one spell slot, which may be more than it usually has."""

    do: Literal["distil"]
    pool: Id
    levels: int = Field(ge=1, le=2, description="For each use")
    most: int = Field(ge=1, le=4, description="Uses")
    once: ClassVar[bool] = True

    def describe(self) -> str:
        if self.most == 1:
            return f"one of its {titled(self.pool)} becomes a level {self.levels} slot"
        return f"its {titled(self.pool)} become one slot, of {self.levels} levels for each"


@tailors(Distil)
def _how_many(step: Distil, draft: Draft) -> None:
    if step.most > 1 and (left := min(step.most, draft.me.pools.get(step.pool, 0))):
        counts = range(1, left + 1)
        draft.ask("uses", "Uses", (Option(str(n), f"{n}: level {n * step.levels}") for n in counts))


@performs(Distil)
def _distil(step: Distil, use: Use) -> None:
    fight, me, count = use.fight, use.me, int(use.settings.get("uses", 1))
    if step.pool in me.pools and (slot := f"slot-{count * step.levels}") in me.pools:
        fight.change(me, step.pool, -count, f"spends {{}} {titled(step.pool)}")
        fight.change(me, slot, 1, f"gains a level {count * step.levels} slot")
