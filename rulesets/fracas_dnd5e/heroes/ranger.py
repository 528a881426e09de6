"""What a Ranger makes of Hunter's Mark, and the Hunter's ways of fighting."""

from typing import ClassVar, Literal

from fracas.dice import Dice
from fracas.questions import NO, Option, Question
from fracas_dnd5e import damage, economy, lasting, masteries, senses, space, targeting
from fracas_dnd5e.deeds import plain
from fracas_dnd5e.heroes.alterations import rewritten
from fracas_dnd5e.heroes.blessings import recast
from fracas_dnd5e.moments import Context, Harm
from fracas_dnd5e.performers import advises, performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.lasting import Apply
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.schema.rules import Behaviour, Clause, on, recasts
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import CELL, DAMAGE_TYPES, titled
from fracas_dnd5e.use import Use

_MARK = "hunters-mark"
_SPREAD_FEET = 30


def _is_quarry(c: Context) -> bool:
    return holds(("has-mine:quarry",), c)


def _another(c: Context, key: str, text: str, among: list[Combatant]) -> Combatant | None:
    """The app takes the one nearest to falling."""
    if not among:
        return None
    options = (*(Option(each.id, each.name) for each in among), Option(NO, "No"))
    advice = min(among, key=lambda each: each.pools["hp"]).id
    answer = c.fight.ask(c.me, Question(key, c.held.label, text, options, advice))
    return None if answer == NO else c.fight.by_id[answer]


class HuntersLore(Behaviour):
    behaviour: Literal["hunters-lore"]

    def describe(self) -> str:
        return "It learns the Immunities, Resistances and Vulnerabilities of whatever it marks."

    @on("acted")
    def learn(self, c: Context) -> None:
        if c.other and c.moment.use.params.get("spell") == _MARK and _is_quarry(c):
            stats = c.other.stats
            lists = {
                "Immunities": (
                    *stats.immunities,
                    *stats.nonmagical_immunities,
                    *stats.condition_immunities,
                ),
                "Resistances": (*stats.resistances, *stats.nonmagical_resistances),
                "Vulnerabilities": stats.vulnerabilities,
            }
            found = [f"{key}: {', '.join(map(titled, of))}" for key, of in lists.items() if of]
            known = "; ".join(found) or "no Immunity, Resistance or Vulnerability"
            c.fight.note(f"{self.name}: {c.other.name} has {known}", c.me)


class GreaterMark(Behaviour):
    behaviour: Literal["greater-mark"]
    dice: Dice

    def describe(self) -> str:
        return f"Its Hunter’s Mark deals {self.dice}."

    def _change(self, part: object) -> dict[str, Dice]:
        return {"dice": self.dice} if isinstance(part, Clause) and part.on == "damage" else {}

    @recasts
    def sharpen(self, c: Context) -> None:
        if c.moment.deed.action.key == _MARK:
            recast(c, self, lambda spell: rewritten(spell, self._change))


class HordeBreaker(Behaviour):
    behaviour: Literal["horde-breaker"]

    def describe(self) -> str:
        return (
            "Once on its turn, a weapon attack may be made again on someone within 5 ft of the"
            " target whom it has not attacked this turn."
        )

    @on("struck", "others")
    @on("was-missed", "others")
    def sweep(self, c: Context) -> None:
        fight, me, use, first, once = c.fight, c.me, c.use, c.other, c.fight.flow.once
        if c.moment.roller is not me or not (use and first and fight.flow.is_turn_of(me)):
            return
        once.append(f"attacked {me.id} {first.id}")
        spent = bool(use.action.carried and economy.used_up(fight, me, use.action))
        spent |= "loading" in use.action.properties
        if spent or f"horde-breaker {me.id}" in once or not me.stats.wields(use.action):
            return
        others = [
            each
            for each in fight.enemies(me)
            if f"attacked {me.id} {each.id}" not in once
            and not fight.out_of_reach(first, each, 1)
            and not targeting.why_not(fight, me, plain(use.action), each)
        ]
        if second := _another(c, "horde-breaker", "Attack a second creature?", others):
            once.append(f"horde-breaker {me.id}")
            fight.acted(me, f"{self.name}: {use.action.name}", [second])
            masteries.again(use, second, bare=False)


class SpreadingMark(Behaviour):
    behaviour: Literal["spreading-mark"]
    dice: Dice

    def describe(self) -> str:
        return (
            f"Once a turn, on damaging its marked quarry, it deals {self.dice} force damage to"
            f" another that it sees within {_SPREAD_FEET} ft of the quarry."
        )

    @on("dealing")
    def note_mark(self, c: Context) -> None:
        """The mark goes with a quarry that dies of this."""
        if c.use and _is_quarry(c):
            c.use.params["on-quarry"] = 1

    @on("dealt")
    def spread(self, c: Context) -> None:
        fight, me, first, key = c.fight, c.me, c.other, f"spreading-mark {c.me.id}"
        if not (first and c.use and c.use.params.pop("on-quarry", 0)):
            return
        if key in fight.flow.once or not any(c.moment.taken.values()):
            return
        others = [
            each
            for each in fight.enemies(me)
            if each is not first and senses.in_view(fight, me, each)
            if fight.theater or space.apart(first, each) * CELL <= _SPREAD_FEET
        ]
        if second := _another(c, "spread-mark", f"Deal {self.dice} force to another?", others):
            fight.flow.once.append(key)
            fight.acted(me, self.name, [second])
            use = Use.resumed(fight, me, self.name, {"magical": 1})
            damage.deal(fight, second, {"force": damage.roll(use, self.dice, "Force damage")}, me)


class Harden(Step):
    do: Literal["harden"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "Resistance to that type of damage until the end of this turn"


def _unresisted(use: Use) -> list[str]:
    parts = use.moment.parts if isinstance(use.moment, Harm) else {}
    return [k for k, n in parts.items() if n and k in DAMAGE_TYPES and damage.share(use, k) >= 1]


@performs(Harden)
def _harden(step: Harden, use: Use) -> None:
    if kinds := _unresisted(use):
        written = {"do": "apply", "name": "Hardened", "icon": "shield", "until": "end-of-this-turn"}
        resists = {"stacks": True, "modifiers": [{"on": "resistance", "of": kinds}]}
        lasting.apply(use, Apply.model_validate(written | resists))


advises(Harden)(lambda step, use: bool(_unresisted(use)))


class EaseExhaustion(Step):
    do: Literal["ease-exhaustion"]

    def describe(self) -> str:
        return "its Exhaustion falls by 1"


@performs(EaseExhaustion)
def _ease(step: EaseExhaustion, use: Use) -> None:
    me = use.target
    lasting.cure(use.fight, me, "exhaustion")
    if me.stats.exhaustion:
        me.stats = me.stats.revised(exhaustion=me.stats.exhaustion - 1)
        use.fight.note(f"{me.name}’s Exhaustion falls to {me.stats.exhaustion}", me)
