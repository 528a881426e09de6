"""Simulacrum: a copy of a creature, made of snow."""

from typing import Literal

from fracas_dnd5e import lasting, numbers, summons
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.lasting import Apply
from fracas_dnd5e.use import Use

_SNOW = Apply.model_validate(
    {
        "do": "apply",
        "name": "Simulacrum",
        "summary": "A Construct with half the Hit Points. It cannot be healed, and melts at 0 HP",
        "masks": True,
        "modifiers": [{"on": "max-hp", "times": 0.5}, {"on": "cannot", "of": ["heal"]}],
        "triggers": [{"on": "dropping", "steps": [{"do": "crumble"}]}],
    }
)


class Duplicate(Step):
    """The copy has the slots and uses that the target has left."""

    do: Literal["duplicate"]

    def describe(self) -> str:
        return "a Construct with its statistics and half its Hit Points joins your side"


@tailors(Duplicate)
def _not_by_a_copy(step: Duplicate, draft: Draft) -> None:
    if _SNOW.kind in draft.me.conditions:
        draft.offer.why_not = draft.offer.why_not or "a simulacrum cannot cast it"


@performs(Duplicate)
def _duplicate(step: Duplicate, use: Use) -> None:
    fight, model = use.fight, use.target
    if not (made := summons.summon(fight, use.me, numbers.own_block(fight, model).id, model.at)):
        return
    made.name = f"Simulacrum of {model.name}"
    kept = (key for key in made.pools if key not in ("hp", "action", "bonus-action", "reaction"))
    made.pools |= {key: model.pools[key] for key in kept if key in model.pools}
    params = {key: each for key, each in use.params.items() if key in ("spell", "slot")}
    lasting.impose(fight, made, "summoned", use.me, params=params)
    use.params["option"] = "construct"
    use.run_on(made, (_SNOW,))
    made.pools["hp"] = numbers.max_hp(fight, made)
