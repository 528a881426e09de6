"""Find Familiar. `targeting.courier` has it deliver touch spells."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from fracas.effects import Effect
from fracas.models import Id, Name, at_most
from fracas.questions import Option
from fracas_dnd5e import book, lasting, numbers, space, summons
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Action, Step, Steps, describe
from fracas_dnd5e.schema.blocks import Senses
from fracas_dnd5e.schema.lasting import Apply
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, titled
from fracas_dnd5e.use import Use

_SEES = "It sees what its familiar sees, and has its senses"
_BOND = "familiar-bond"
_BOND_TEXT = "Its familiar can deliver its touch spells, and lend it its senses"
_TELEPATHY_FEET = 100


class CallFamiliar(Step):
    """Its steps give it an effect named Familiar. The user gets the actions that go with one."""

    do: Literal["call-familiar"]
    forms: Annotated[tuple[Id, ...], at_most(40)] = Field(min_length=1)
    steps: Steps = Field(min_length=1, description="On it, whenever it appears")
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return (
            f"a familiar in one of {len(self.forms)} forms, with its own Initiative, replaces any"
            f" other: {describe(self.steps)}. It can deliver your touch spells, lend you its"
            " senses, and wait in a pocket dimension"
        )


class CommandFamiliar(Step):
    do: Literal["command-familiar"]
    what: Literal["look", "pocket", "recall", "release"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return {
            "look": "until your next turn you see what it sees, with its senses",
            "pocket": "it waits in a pocket dimension",
            "recall": "it comes back",
            "release": "it goes for ever",
        }[self.what]


def _command(name: str, what: str, requires: list[str], **more: object) -> Action:
    steps = [{"do": "command-familiar", "what": what}]
    return Action.model_validate({"name": name, "requires": requires, "steps": steps, **more})


def _bond_step() -> Apply:
    here, spot = "familiar-present", {"range": 30, "area": {"shape": "space"}}
    actions = (
        _command("See Through Familiar", "look", [here, "familiar-near"], cost="bonus-action"),
        _command("Pocket Familiar", "pocket", [here], magical=True),
        _command("Recall Familiar", "recall", [f"not {here}"], magical=True, **spot),
        _command("Release Familiar", "release", [], magical=True),
    )
    return Apply(do="apply", name="Familiar Bond", summary=_BOND_TEXT, actions=actions)


def bond_of(fight: Fight, me: Combatant) -> Effect | None:
    return next(iter(fight.effects_on(me, _BOND)), None)


def pet_of(fight: Fight, me: Combatant) -> Combatant | None:
    bond = bond_of(fight, me)
    return fight.by_id.get(str(bond.params.get("pet"))) if bond else None


def _release(fight: Fight, me: Combatant, phrase: str) -> None:
    if (pet := pet_of(fight, me)) and pet.present:
        lasting.dismiss(fight, pet, phrase)
    lasting.cure(fight, me, _BOND)


def pocket(fight: Fight, pet: Combatant) -> None:
    lasting.dismiss(fight, pet, "goes to its pocket dimension")


@tailors(CallFamiliar)
def _ask_form(step: CallFamiliar, draft: Draft) -> None:
    draft.ask("form", "Form", (Option(each, titled(each)) for each in step.forms))


@performs(CallFamiliar)
def _call(step: CallFamiliar, use: Use) -> None:
    fight, me = use.fight, use.me
    _release(fight, me, "takes a new form")
    form = use.settings.get("form", step.forms[0])
    pet = summons.summon(fight, me, form, use.cell, follows=False)
    if pet and (bond := lasting.apply(use, _bond_step())):
        bond.params |= {"pet": pet.id, "steps": book.write_steps(step.steps)}
        Use.resumed(fight, me, use.action.name, use.params).run_on(pet, step.steps)


def _look(use: Use, pet: Combatant) -> None:
    has = ((name, numbers.sense(use.fight, pet, name)) for name in Senses.model_fields)
    lent = [{"on": "sense", "of": [name], "set": feet} for name, feet in has if feet]
    lent.append({"on": "has", "of": ["borrowed-eyes"]})
    written = {"do": "apply", "name": "Familiar’s Eyes", "until": "start-of-your-next-turn"}
    if effect := lasting.apply(
        use, Apply.model_validate(written | {"modifiers": lent, "summary": _SEES})
    ):
        effect.params["eyes"] = pet.id


@performs(CommandFamiliar)
def _obey(step: CommandFamiliar, use: Use) -> None:
    fight, me = use.fight, use.me
    if not (bond := bond_of(fight, me)) or not (pet := pet_of(fight, me)):
        return
    if step.what == "look":
        _look(use, pet)
    elif step.what == "pocket":
        pocket(fight, pet)
    elif step.what == "release":
        _release(fight, me, "is dismissed for ever")
    else:
        pet.at = use.cell or me.at
        fight.set_state(pet, "up", me, "reappears")
        pet.height, pet.pools["hp"] = space.ground(fight, pet.at), max(1, pet.pools["hp"])
        steps = book.read_steps(str(bond.params["steps"]))
        Use.resumed(fight, me, use.action.name, bond.params).run_on(pet, steps)


class Spirit(Behaviour):
    """In a familiar's effect."""

    behaviour: Literal["familiar-spirit"]
    name: Name = "Spirit"

    def describe(self) -> str:
        return "it vanishes at 0 HP"

    @on("dropping")
    @on("dies")
    def vanish(self, c: Context) -> None:
        if not c.me.pools["hp"]:
            _release(c.fight, c.source, "vanishes")


@predicate("familiar-present", "the familiar [is/is not] here")
def _present(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    return bool((pet := pet_of(c.fight, c.me)) and pet.present)


@predicate("familiar-near", f"it [is/is not] within {_TELEPATHY_FEET} ft")
def _near(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    pet = pet_of(c.fight, c.me)
    return bool(pet and (c.fight.theater or space.apart(c.me, pet) * CELL <= _TELEPATHY_FEET))
