"""What rules work on: the state, the board, and the only two inputs, `roll` and `ask`."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic

from fracas import events
from fracas.dice import Dice, draw
from fracas.effects import Effect, Until
from fracas.events import Event, Modifier, Part, Roll, Standing
from fracas.geometry.board import Battlefield
from fracas.geometry.grid import Body, Cell, Cells, distance
from fracas.geometry.sight import Cover
from fracas.questions import NO, Option, Question
from fracas.state import C, F, State

if TYPE_CHECKING:
    from fracas.ruleset import Ruleset
    from fracas.tape import Tape

_PHRASES = {"up": "is back up", "down": "is down", "dead": "dies", "fled": "flees"}


class Fight(Generic[C, F]):
    """With no `tape` it is headless: nothing is logged, and each question takes its advice."""

    def __init__(self, rules: "Ruleset[C, F]", field: Battlefield, state: State[C, F]) -> None:
        self.rules = rules
        self.field = field
        self.state = state
        self.flow = state.flow
        self.board = field.board(state.open_doors)
        self.creatures = state.creatures
        self.by_id = {creature.id: creature for creature in state.creatures}
        self.sides = list(dict.fromkeys(creature.side for creature in state.creatures))
        self.tape: Tape | None = None
        self.log: list[Event] | None = None
        self.listeners: dict[Any, Any] = {}
        """The hooks' index of bystanders. Emptied whenever a condition changes."""
        self.turns = 0
        self.attacks = 0
        """Rules add one for each attack roll."""
        self._drawn = 0
        for target in dict.fromkeys(effect.target for effect in state.effects):
            self._derive(self.by_id[target])

    def begin_step(self) -> None:
        self.state.step += 1
        self._drawn = 0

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
        state = self.state
        rolled = []
        for term in dice.terms:
            faces, sides = [], term.sides
            for _ in range(term.number):
                self._drawn += 1
                if state.dice and (queued := state.dice.get(sides)):
                    faces.append(queued.faces[0] if queued.always else queued.faces.pop(0))
                    if not queued.faces:
                        del state.dice[sides]
                else:
                    faces.append(draw(state.seed, state.step, self._drawn, sides))
            rolled.append(faces)
        if self.tape and rolled:
            rolled = self.tape.faces(self, dice, rolled, purpose, by, by.side if by else side)
        listed = [*modifiers, Modifier("", dice.bonus)] if dice.bonus else list(modifiers)
        total, parts = 0, []
        for term, faces in zip(dice.terms, rolled, strict=True):
            total += (value := term.value(faces))
            parts.append(Part(term.label, term.sides, faces, value))
        for modifier in listed:
            total += modifier.value
        roll = Roll(
            by.id if by else None, purpose, parts, listed, total, target.id if target else None
        )
        if self.log is not None:
            self.log.append(roll)
        return roll

    def ask(self, who: C, question: Question) -> str:
        """The id of the option that whoever plays `who` picks."""
        return self.tape.answer(self, who, question) if self.tape else question.advice

    def confirm(self, who: C, key: str, title: str, text: str, *, advice: bool = True) -> bool:
        """Offer one optional thing, such as a reaction. The options are `key` and `no`."""
        if not self.tape:
            return advice
        options = (Option(key, title), Option(NO, "No"))
        return self.ask(who, Question(key, title, text, options, key if advice else NO)) == key

    # Who is where

    def enemies(self, me: C) -> list[C]:
        """Those of other sides who are still up."""
        return [c for c in self.creatures if c.side != me.side and c.state == "up"]

    def allies(self, me: C) -> list[C]:
        """The others of its side who are still up."""
        return [c for c in self.creatures if c.side == me.side and c.state == "up" and c is not me]

    def occupied(self, but: C | None = None) -> Cells:
        cells, covered = 0, self.board.grid.covered
        for creature in self.creatures:
            if creature is not but and creature.present:
                cells |= covered(creature)
        return cells

    def within(self, cells: Cells) -> list[C]:
        covered = self.board.grid.covered
        return [c for c in self.creatures if c.present and covered(c) & cells]

    def sees(self, viewer: Body, target: Body) -> bool:
        return self.board.sight.sees(viewer, target)

    def cover(self, viewer: Body, target: Body, *, creatures: bool = False) -> Cover:
        """Cover from the map, and from `creatures` that are up if the game counts them."""
        bodies = [c for c in self.creatures if c.state == "up"] if creatures else ()
        return self.board.sight.cover(viewer, target, bodies)

    def out_of_reach(self, me: Body, target: Body, reach: int) -> str:
        """Why the target cannot be touched or shot at within `reach` cells; empty if it can."""
        if (apart := distance(me, target)) > reach:
            length = self.rules.length
            return f"out of range ({length(apart)} away, reaches {length(reach)})"
        return "" if self.board.sight.sees(me, target) else "behind total cover"

    # Changes, each of them logged

    def emit(self, event: Event) -> None:
        if self.log is not None:
            self.log.append(event)

    def note(self, text: str, by: C | None = None, *, ruling: bool = False) -> None:
        if self.log is not None:
            self.log.append(events.Note(by.id if by else None, text, ruling))

    def phase(self, text: str) -> None:
        if self.log is not None:
            self.log.append(events.Phase(None, text))

    def begin_turn(self, me: C, text: str = "") -> None:
        """Head the log with its turn, count the turn, and announce `turn-start`."""
        self.turns += me.state == "up"
        if self.log is not None:
            self.log.append(events.Phase(me.id, text or f"{me.name}’s turn"))
        self.announce("turn-start", me)

    def acted(self, me: C, action: str, targets: Sequence[C] = (), area: Cells = 0) -> None:
        """Head a card in the log. A command does this itself, unless its offer is `quiet`."""
        if self.log is not None:
            cells = list(self.board.grid.unpack(area))
            self.log.append(events.Acted(me.id, action, [t.id for t in targets], cells))

    def hurt(
        self,
        target: C,
        amount: int,
        by: C | None,
        kind: str = "",
        *,
        note: str = "",
        lost: int | None = None,
        floor: int = 0,
    ) -> None:
        """Take damage off `hp`; or take `lost`, where damage is not hit points one for one."""
        target.pools["hp"] = max(floor, target.pools["hp"] - (amount if lost is None else lost))
        if self.log is not None:
            self.log.append(events.Damaged(by.id if by else None, target.id, amount, kind, note))

    def restore(self, target: C, amount: int, maximum: int, by: C | None) -> None:
        """Add to `hp`, up to the maximum."""
        gained = max(0, min(amount, maximum - target.pools["hp"]))
        target.pools["hp"] += gained
        self.emit(events.Healed(by.id if by else None, target.id, gained))

    def change(
        self, who: C | None, pool: str, amount: int, phrase: str, *, maximum: int | None = None
    ) -> int:
        """Add to a pool of a creature or of the fight, within its bounds; return the real change.

        `phrase` follows the creature's name in the log, with `{}` for the size of the change.
        """
        pools = who.pools if who else self.state.pools
        left = max(0, pools[pool] + amount)
        if maximum is not None and amount > 0:
            left = max(pools[pool], min(left, maximum))
        change, pools[pool] = left - pools[pool], left
        if change and self.log is not None:
            owner, said = who.id if who else None, phrase.replace("{}", str(abs(change)))
            self.log.append(events.PoolChanged(owner, owner, pool, change, left, said))
        return change

    def set_state(self, target: C, state: Standing, by: C | None = None, phrase: str = "") -> None:
        """The dead and the fled lose their effects; those who come back are given room."""
        if target.state == state:
            return
        returns = not target.present
        target.state = state
        self.emit(
            events.StateChanged(by.id if by else None, target.id, state, phrase or _PHRASES[state])
        )
        if not target.present and target.conditions:
            self.state.effects[:] = [e for e in self.state.effects if e.target != target.id]
            self._derive(target)
        elif returns and target.present:
            self._make_room(target)

    def _make_room(self, creature: C) -> None:
        grid = self.board.grid
        free = self.board.gait(creature.size).places
        free &= ~grid.touching(self.occupied(but=creature), creature.size)
        for reach in range(max(grid.width, grid.height)):
            x, y = creature.at
            if near := free & grid.box(x - reach, y - reach, x + reach, y + reach):
                if reach:
                    self.place(creature, next(grid.unpack(near)))
                return

    def place(self, target: C, at: Cell, by: C | None = None) -> None:
        """Put it there without walking."""
        self.emit(events.Moved(by.id if by else None, target.id, [target.at, at], ""))
        target.at = at

    def set_door(self, index: int, is_open: bool) -> None:
        others = [door for door in self.state.open_doors if door != index]
        self.state.open_doors = sorted([*others, index]) if is_open else others
        self.board = self.field.board(self.state.open_doors)

    # Effects

    def apply(
        self,
        target: C,
        kind: str,
        source: C | None = None,
        until: Until | None = None,
        **params: int | str,
    ) -> None:
        if not target.present:
            return
        if kind not in target.conditions:
            name = self.rules.conditions[kind].name
            self.emit(
                events.ConditionChanged(source.id if source else None, target.id, kind, name, True)
            )
        self.state.effects.append(
            Effect(kind, target.id, source.id if source else None, until, params)
        )
        self._derive(target)

    def effects_on(self, target: C, kind: str) -> list[Effect]:
        return [e for e in self.state.effects if e.kind == kind and e.target == target.id]

    def end(self, effect: Effect) -> None:
        self.state.effects.remove(effect)
        target = self.by_id[effect.target]
        self._derive(target)
        if effect.kind not in target.conditions:
            name = self.rules.conditions[effect.kind].name
            self.emit(events.ConditionChanged(None, target.id, effect.kind, name, False))

    def clear(self, target: C, kind: str) -> None:
        """End every effect of that kind on the target."""
        if kind in target.conditions:
            for effect in self.effects_on(target, kind):
                self.end(effect)

    def announce(self, moment: str, who: C | None = None) -> None:
        """Count down, and end, the effects that last until this moment."""
        if self.state.effects:
            whose = who.id if who else None
            for effect in list(self.state.effects):
                if (until := effect.until) and until.moment == moment and until.who == whose:
                    until.count -= 1
                    if until.count <= 0:
                        self.end(effect)

    def _derive(self, target: C) -> None:
        kinds = list(dict.fromkeys(e.kind for e in self.state.effects if e.target == target.id))
        for kind in kinds:
            kinds += [each for each in self.rules.conditions[kind].implies if each not in kinds]
        target.conditions = tuple(kinds)
        self.listeners.clear()


AnyFight = Fight[Any, Any]
