"""What rules work on: the only two inputs, `roll` and `ask`, and what befalls a creature."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any

from fracas import events
from fracas.content import StatBlock
from fracas.dice import Dice, draw
from fracas.effects import Condition, Effect, Until
from fracas.encounter import MAX_CREATURES, RESERVED
from fracas.errors import Refused
from fracas.events import Modifier, Part, Roll, Standing
from fracas.geometry.grid import Cell
from fracas.ground import Ground
from fracas.questions import NO, Option, Question
from fracas.state import C, Creature, F, State

if TYPE_CHECKING:
    from fracas.arena import Arena
    from fracas.tape import Tape

_PHRASES = {"up": "is back up", "down": "is down", "dead": "dies", "fled": "flees"}
GM = "gm"
MOST_EFFECTS, MORE_A_CREATURE = 2000, 50
"""Of those that content sets off in one step."""
MOST_DRAWN = 100_000


@lru_cache(maxsize=256)
def _flat(bonus: int) -> Modifier:
    return Modifier("", bonus)


class Fight(Ground[C, F]):
    """With no `tape` it is headless: nothing is logged, and each question takes its advice."""

    declining = False
    """Whether all that is optional will be turned down, so that a rule need not weigh it."""

    def __init__(self, arena: "Arena", state: State[C, F]) -> None:
        super().__init__(arena, state)
        self.library = arena.library
        self.scene: Any = arena.scene
        """An instance of the ruleset's `scene_type`."""
        self.sources = arena.encounter.sources
        self.portraits = arena.encounter.portraits
        self.sides = arena.sides
        self.tape: Tape | None = None
        self._drawn = self._effects = 0
        for target in dict.fromkeys(effect.target for effect in state.effects):
            self._derive(self.by_id[target])

    @cached_property
    def gm(self) -> Creature[StatBlock]:
        """Stands in as the actor of the game master's own offers. It is in no list."""
        block = StatBlock.model_construct(id=GM, name="Game master")
        return Creature(id=GM, name=block.name, side="", stats=block, at=(0, 0), size=1)

    def begin_step(self) -> None:
        self.state.step += 1
        self._drawn = self._effects = 0

    def count_effects(self, number: int, name: str) -> None:
        """A game calls this as it runs content, which may repeat, nest or set itself off."""
        self._effects = done = self._effects + number
        if done > MOST_EFFECTS and done > (
            most := MOST_EFFECTS + MORE_A_CREATURE * len(self.creatures)
        ):
            raise Refused(
                f"this sets off more than {most:,} effects at once, the last of them {name}."
                " Look for homebrew that triggers itself"
            )

    # Input

    def roll(
        self,
        dice: Dice,
        purpose: str,
        by: C | None,
        modifiers: Iterable[Modifier] = (),
        *,
        target: C | None = None,
        side: str = "",
    ) -> Roll:
        """Roll and log. `side` says whose dice these are when no one creature rolls them."""
        parts = []
        for term in dice.terms:
            number, sides, _, _, label = term
            if self._drawn + number > MOST_DRAWN:
                raise Refused(f"this rolls more than {MOST_DRAWN:,} dice at once, for {purpose}")
            faces = [self._face(sides)] if number == 1 else [*map(self._face, [sides] * number)]
            parts.append(Part(label, sides, faces, term.value(faces)))
        if self.tape and parts:
            drawn = [part.faces for part in parts]
            shown = self.tape.faces(self, dice, drawn, purpose, by, by.side if by else side)
            parts = [
                Part(term.label, term.sides, faces, term.value(faces))
                for term, faces in zip(dice.terms, shown, strict=True)
            ]
        listed, total = [*modifiers], dice.bonus
        for part in parts:
            total += part.value
        for modifier in listed:
            total += modifier.value
        if dice.bonus:
            listed.append(_flat(dice.bonus))
        roll = Roll(
            by.id if by else None, purpose, parts, listed, total, target.id if target else None
        )
        if self.log is not None:
            self.log.append(roll)
        if by and by.hidden and target:
            by.hidden = target.side == by.side
        return roll

    def _face(self, sides: int) -> int:
        state = self.state
        self._drawn += 1
        if not (state.dice and (queued := state.dice.get(sides))):
            return draw(state.seed, state.step, self._drawn, sides)
        face = queued.faces[0] if queued.always else queued.faces.pop(0)
        if not queued.faces:
            del state.dice[sides]
        return face

    def ask(self, who: C, question: Question) -> str:
        """The id of the option that whoever plays `who` picks."""
        return self.tape.answer(self, who, question) if self.tape else question.advice

    def confirm(self, who: C, key: str, title: str, text: str, *, advice: bool = True) -> bool:
        """Offer one optional thing, such as a reaction. The options are `key` and `no`."""
        if not self.tape:
            return advice
        options = (Option(key, title), Option(NO, "No"))
        return self.ask(who, Question(key, title, text, options, key if advice else NO)) == key

    # Coming and going

    def begin_turn(self, me: C, text: str = "") -> None:
        """Head the log with its turn, count the turn, and announce `turn-start`."""
        self.turns += me.state == "up"
        if self.log is not None:
            self.log.append(events.Phase(me.id, text or f"{me.name}’s turn"))
        self.announce("turn-start", me)

    def set_state(self, target: C, state: Standing, by: C | None = None, phrase: str = "") -> None:
        """The dead and the fled lose their effects; those who come back are given room."""
        if target.state == state:
            return
        returns = not target.present
        target.state = state
        if state == "down" or state == "dead":
            self.fallen.add(target.id)
        if self.log is not None:
            said = phrase or _PHRASES[state]
            self.emit(events.StateChanged(by.id if by else None, target.id, state, said))
        if not target.present:
            self._leave(target)
        elif returns:
            self.make_room(target)

    def _leave(self, gone: C) -> None:
        state = self.state
        if gone.conditions:
            state.effects[:] = [e for e in state.effects if e.target != gone.id]
            self._derive(gone)
        for zone in [zone for zone in state.zones if zone.around == gone.id]:
            self.end_zone(zone)
        if state.inside:
            state.inside.pop(gone.id, None)
            for held in [held for held, host in state.inside.items() if host == gone.id]:
                self.release(self.by_id[held])

    def spawn(self, block: StatBlock, side: str, near: Cell) -> C:
        """Bring a creature of the library into the fight. Raises `Refused` if there is no room."""
        at = self.room_near(near, block.footprint)
        if at is None or len(self.creatures) >= MAX_CREATURES:
            raise Refused(f"there is no room for {block.name}")
        taken = {*RESERVED, *(each.casefold() for each in self.by_id)}
        names, name = {creature.name for creature in self.creatures}, block.name
        number = next(
            n for n in count(1) if f"{block.id}-{n}" not in taken and f"{name} {n}" not in names
        )
        made = self.rules.creature_type(
            id=f"{block.id}-{number}",
            name=f"{name} {number}" if number > 1 or name in names else name,
            side=side,
            stats=block,
            at=at,
            size=block.footprint,
            height=self.field.map.ground_at(at),
            pools=self.rules.starting_pools(block),
        )
        self.rules.prepare(made, {})
        self.creatures.append(made)
        self.by_id[made.id] = made
        self.forget()
        self.emit(events.StateChanged(None, made.id, "up", "joins the fight"))
        self.rules.join(self, made)
        if self.theater:
            self.seat(made)
        return made

    # Effects

    def apply(
        self,
        target: C,
        kind: str,
        source: C | None = None,
        until: Until | None = None,
        **params: int | str,
    ) -> None:
        self.add_effect(Effect(kind, target.id, source.id if source else None, until, params))

    def add_effect(self, effect: Effect) -> None:
        target, kind = self.by_id[effect.target], effect.kind
        if not target.present:
            return
        if self.log is not None and kind not in target.conditions:
            name = (effect.look or self.rules.conditions[kind]).name
            self.emit(events.ConditionChanged(effect.source, target.id, kind, name, True))
        self.state.effects.append(effect)
        self._derive(target)

    def condition(self, target: C, kind: str) -> Condition:
        """How one of its conditions is shown."""
        looks = (effect.look for effect in self.effects_on(target, kind) if effect.look)
        return next(looks, None) or self.rules.conditions[kind]

    def effects_on(self, target: C, kind: str) -> list[Effect]:
        return [e for e in self.state.effects if e.kind == kind and e.target == target.id]

    def end(self, effect: Effect) -> None:
        self.state.effects.remove(effect)
        target = self.by_id[effect.target]
        self._derive(target)
        if self.log is not None and effect.kind not in target.conditions:
            name = (effect.look or self.rules.conditions[effect.kind]).name
            self.emit(events.ConditionChanged(None, target.id, effect.kind, name, False))

    def clear(self, target: C, kind: str) -> None:
        """End every effect of that kind on the target."""
        if kind in target.conditions:
            for effect in self.effects_on(target, kind):
                self.end(effect)

    def announce(self, moment: str, who: C | None = None) -> None:
        """Count down, and end, the effects and zones that last until this moment."""
        state = self.state
        if state.effects or state.zones:
            whose = who.id if who else None
            for effect in [*state.effects]:
                if effect.until and effect.until.passes(moment, whose):
                    self.end(effect)
            for zone in [*state.zones]:
                if zone.until and zone.until.passes(moment, whose):
                    self.end_zone(zone)

    def _derive(self, target: C) -> None:
        kinds, looks, listed = {}, [], self.rules.conditions
        for effect in self.state.effects:
            if effect.target == target.id:
                kinds[effect.kind] = True
                looks.append(effect.look or listed[effect.kind])
        for look in looks:
            for each in look.implies:
                if each not in kinds:
                    kinds[each] = True
                    looks.append(listed[each])
        target.conditions = tuple(kinds)
        self.forget()


AnyFight = Fight[Any, Any]
