"""What species and feats do that data cannot say."""

from typing import ClassVar, Literal

from fracas.dice import Dice
from fracas.questions import NO, Option, Question
from fracas_dnd5e import economy, lasting, numbers
from fracas_dnd5e.heroes.words import FINISHED
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.use import Use


class HangOn(Step):
    """It is not healing, so nothing stops or increases it."""

    do: Literal["hang-on"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "drops to 1 HP instead"


@performs(HangOn)
def _hang_on(step: HangOn, use: Use) -> None:
    use.me.pools["hp"] = max(1, use.me.pools["hp"])
    use.fight.note(f"{use.me.name} stays up, with 1 HP", use.me)


class FinishAction(Step):
    do: Literal["finish-action"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "any attacks left in its action are forgone"


@performs(FinishAction)
def _finish(step: FinishAction, use: Use) -> None:
    use.me.attacks_made.append(FINISHED)  # no routine has it; a Light weapon's attack may follow


class RightAfter(Behaviour):
    """For what requires `has-acted`, and must follow the action at once."""

    behaviour: Literal["right-after"]

    def describe(self) -> str:
        return "Once its action is over, a move or a Bonus Action lets the moment pass."

    @on("moved")
    def pass_by(self, c: Context) -> None:
        is_over = holds(("self.has-acted", "not self.mid-attack"), c)
        if is_over and not economy.interlude(c.fight, c.me):
            c.me.attacks_made.append(FINISHED)
            c.fight.flow.once.append(f"passed by {c.me.id}")

    @on("acted")
    def after_deed(self, c: Context) -> None:
        use, once, key = c.moment.use, c.fight.flow.once, f"passed by {c.me.id}"
        cost = "" if use.action.trigger else (use.payer or use.action).cost
        if cost == "bonus-action":
            self.pass_by(c)
        elif cost in ("action", "free") and use.action.is_attack and key in once:
            once.remove(key)  # Nick's attack is part of the action, which was not over after all
            c.me.attacks_made = [each for each in c.me.attacks_made if each != FINISHED]


class InitiativeSwap(Behaviour):
    behaviour: Literal["initiative-swap"]

    def describe(self) -> str:
        return "Having rolled Initiative, it may swap it with an ally’s."

    @on("rolled")
    def note_roll(self, c: Context) -> None:
        if c.moment.purpose == "initiative" and not c.fight.flow.order:
            c.me.memory["initiative-swap"] = 1

    @on("initiative")
    def swap(self, c: Context) -> None:
        fight, me, order = c.fight, c.me, c.fight.flow.order
        if not me.memory.pop("initiative-swap", 0) or numbers.incapacitated(me):
            return
        allies = [each for each in fight.allies(me) if not numbers.incapacitated(each)]
        options = [Option(each.id, f"{each.name} ({each.initiative})") for each in allies]
        text = f"{me.name} has Initiative {me.initiative}. Swap it with an ally’s?"
        question = Question("alert", self.name, text, (*options, Option(NO, "No")), NO)
        if allies and (answer := fight.ask(me, question)) != NO:
            ally, mine, theirs = fight.by_id[answer], order.index(me.id), order.index(answer)
            me.initiative, ally.initiative = ally.initiative, me.initiative
            order[mine], order[theirs] = answer, me.id
            fight.note(f"{me.name} swaps Initiative with {ally.name}", me)


class FreeCasting(Behaviour):
    behaviour: Literal["free-casting"]

    def describe(self) -> str:
        return "A slot of level 1 to 4 is kept if a d4 shows its level."

    @on("casting")
    def recall(self, c: Context) -> None:
        use = c.moment.use
        level = int(use.params["slot"]) - int(use.params.get("raised", 0))
        is_low = use.pool and level <= 4
        if is_low and c.fight.roll(Dice.of(1, 4), self.name, c.me).total == level:
            use.pool, use.params["recalled"] = "", 1
            c.fight.flow.once.remove(f"slot {c.me.id}")  # so it may still spend one this turn
            c.fight.note(f"{c.me.name} keeps the spell slot", c.me)


class Fleeting(Behaviour):
    behaviour: Literal["fleeting"]

    def describe(self) -> str:
        return "it ends after an action, a Bonus Action or a Reaction"

    @on("begins")
    def begin(self, c: Context) -> None:
        c.held.params["actions"] = c.me.pools["action"]

    @on("acted")
    def after_deed(self, c: Context) -> None:
        use = c.moment.use
        is_new = "begun" not in c.held.params
        c.held.params["begun"] = 1
        if c.held.effect and not is_new and (use.payer or use.action).cost != "free":
            lasting.end(c.fight, c.held.effect)

    @on("common-action")
    def after_common_action(self, c: Context) -> None:
        if c.held.effect:
            lasting.end(c.fight, c.held.effect)

    @on("moved")
    @on("turn-end")
    def after_any_other(self, c: Context) -> None:
        if c.held.effect and c.me.pools["action"] < int(c.held.params["actions"]):
            lasting.end(c.fight, c.held.effect)

    @on("turn-start")
    def refresh(self, c: Context) -> None:
        c.held.params["actions"] = 1
