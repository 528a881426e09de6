"""What rules work on: the state, the board, and the only two inputs, `roll` and `ask`."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any, Generic

from fracas import events
from fracas.content import StatBlock
from fracas.dice import Dice, draw
from fracas.effects import Condition, Effect, Until
from fracas.encounter import MAX_CREATURES, RESERVED
from fracas.errors import Refused
from fracas.events import Event, Modifier, Part, Roll, Standing
from fracas.geometry.areas import Shape, area
from fracas.geometry.grid import Body, Cell, Cells, Footprint, distance
from fracas.geometry.paths import Flood
from fracas.geometry.sight import Cover
from fracas.questions import NO, Option, Question
from fracas.state import C, Creature, F, State
from fracas.zones import Zone

if TYPE_CHECKING:
    from fracas.arena import Arena
    from fracas.ruleset import Ruleset
    from fracas.tape import Tape

_PHRASES = {"up": "is back up", "down": "is down", "dead": "dies", "fled": "flees"}
_SEATS = range(5, 240, 10)  # in theater of the mind
ARMS_LENGTH = 3
"""The longest reach, in cells, that counts as melee."""
GM = "gm"
MOST_EFFECTS, MORE_A_CREATURE = 2000, 50
"""Of those that content sets off in one step."""
MOST_DRAWN = 100_000


@lru_cache(maxsize=256)
def _flat(bonus: int) -> Modifier:
    return Modifier("", bonus)


class _Anything:
    def __contains__(self, key: object) -> bool:
        return True


_ANYTHING = _Anything()


class Fight(Generic[C, F]):
    """With no `tape` it is headless: nothing is logged, and each question takes its advice."""

    declining = False
    """Whether all that is optional will be turned down, so that a rule need not weigh it."""

    def __init__(self, arena: "Arena", state: State[C, F]) -> None:
        self._arena = arena
        self.rules: Ruleset[C, F] = arena.rules
        self.library = arena.library
        self.scene: Any = arena.scene
        """An instance of the ruleset's `scene_type`."""
        self.sources = arena.encounter.sources
        self.portraits = arena.encounter.portraits
        self.state = state
        self.flow = state.flow
        self._lay_map()
        self.creatures = state.creatures
        self.by_id = {creature.id: creature for creature in state.creatures}
        self.sides = arena.sides
        self.tape: Tape | None = None
        self.log: list[Event] | None = None
        self.listeners: dict[Any, Any] = {}
        """The hooks' index of bystanders."""
        self.memo: Any = None
        """An index of the ruleset's own."""
        self.at_work: Container[str] = _ANYTHING
        """The keys of the rules that anyone here may have, once the ruleset has narrowed them.

        A hot path tests it to skip the rest. `forget` resets all three.
        """
        self.kept: dict[Any, Any] = {}
        """What a ruleset has worked out that no change in the fight can put out of date."""
        self.rivals: tuple[C, C] | None = None
        """Two who were last seen up and on different sides, to save looking for others."""
        self.turns = 0
        self.attacks = 0
        """Rules add one for each attack roll."""
        self.dealt, self.taken = defaultdict[str, int](int), defaultdict[str, int](int)
        self.fallen: set[str] = set()
        """These three count from when this object was made, for a forecast."""
        self._drawn = self._effects = 0
        self._zone_cells: dict[Zone, tuple[object, Cells]] = {}
        for target in dict.fromkeys(effect.target for effect in state.effects):
            self._derive(self.by_id[target])

    def _lay_map(self) -> None:
        self.theater = self.state.parked is not None
        self.field = self._arena.void if self.theater else self._arena.field
        self.board = self.field.board(() if self.theater else self.state.open_doors)

    @cached_property
    def gm(self) -> Creature[StatBlock]:
        """Stands in as the actor of the game master's own offers. It is in no list."""
        block = StatBlock.model_construct(id=GM, name="Game master")
        return Creature(id=GM, name=block.name, side="", stats=block, at=(0, 0), size=1)

    def forget(self) -> None:
        """For when a creature, a condition or a zone has come, gone or changed."""
        self.listeners.clear()
        self.memo, self.at_work = None, _ANYTHING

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
            if creature is not but and creature.present and creature.id not in self.state.inside:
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
        """Why the target cannot be touched or shot at within `reach` cells; empty if it can.

        With no map, all are within any range that is longer than an arm's.
        """
        if self.theater and reach > ARMS_LENGTH:
            return ""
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
            cells = [] if self.theater else list(self.board.grid.unpack(area))
            self.log.append(events.Acted(me.id, action, [t.id for t in targets], cells))

    def narrow_heading(self, me: C, listed: Sequence[C], affected: Sequence[C]) -> None:
        """If its latest card lists just those creatures, let it name only the affected ones."""
        cards = (event for event in reversed(self.log or ()) if isinstance(event, events.Acted))
        card = next((each for each in cards if each.by == me.id), None)
        if card and card.targets == [each.id for each in listed]:
            card.targets = [each.id for each in listed if each in affected]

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
        left = target.pools["hp"] - (amount if lost is None else lost)
        target.pools["hp"] = left if left > floor else floor
        self.taken[target.id] += amount
        if by:
            self.dealt[by.id] += amount
            by.hidden = by.hidden and target.side == by.side
        if left <= 0:
            self.fallen.add(target.id)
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

    def room_near(self, at: Cell, size: int, but: C | None = None) -> Cell | None:
        """The nearest free place for a footprint, on this side of any wall if there is one."""
        grid, (x, y) = self.board.grid, at
        free = self.board.gait(size).places & ~grid.touching(self.occupied(but), size)
        if near := Flood(self.board, grid.one(at), until=free, rough_cost=1).rings[-1] & free:
            return next(grid.unpack(near))
        return min(grid.unpack(free), key=lambda c: abs(c[0] - x) + abs(c[1] - y), default=None)

    def make_room(self, creature: C) -> None:
        """Move it aside if it has come back, or grown, where it does not fit."""
        at = self.room_near(creature.at, creature.size, but=creature)
        if at and at != creature.at:
            self.place(creature, at)

    def place(self, target: C, at: Cell, by: C | None = None) -> None:
        """Put it there without walking."""
        if not self.theater:
            self.emit(events.Moved(by.id if by else None, target.id, [target.at, at], ""))
        self.shift(target, at)

    def shift(self, target: C, at: Cell) -> None:
        """Change its place, and that of whoever is inside it, with nothing logged."""
        target.at = at
        for held, host in self.state.inside.items():
            if host == target.id:
                self.shift(self.by_id[held], at)

    def engulf(self, target: C, host: C) -> None:
        """From now on it shares the host's space, takes up no room, and moves with the host."""
        outer: str | None = host.id
        while outer:
            if outer == target.id:
                return
            outer = self.state.inside.get(outer)
        self.state.inside[target.id] = host.id
        self.place(target, host.at, host)

    def release(self, target: C) -> None:
        """Put it in the nearest free place. This follows by itself when the host is gone."""
        if self.state.inside.pop(target.id, None):
            self.make_room(target)

    def spawn(self, block: StatBlock, side: str, near: Cell, *, name: str = "") -> C:
        """Bring a creature of the library into the fight. Raises `Refused` if there is no room."""
        at = self.room_near(near, block.footprint)
        if at is None or len(self.creatures) >= MAX_CREATURES:
            raise Refused(f"there is no room for {name or block.name}")
        taken = {*RESERVED, *(each.casefold() for each in self.by_id)}
        names, name = {creature.name for creature in self.creatures}, name or block.name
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

    def set_theater(self, wanted: bool) -> None:
        """Put the map away, or bring it back with everyone where they stood."""
        state, parked = self.state, self.state.parked
        if wanted == self.theater:
            return
        state.parked = {me.id: me.at for me in self.creatures} if wanted else None
        self._lay_map()
        seats = ((x, y) for y in _SEATS for x in _SEATS)
        for me in self.creatures:
            me.at = parked.get(me.id) or next(iter(parked.values())) if parked else next(seats)
        for me in self.creatures[::-1]:
            if me.present and me.id not in state.inside:
                at = self.room_near(me.at, me.size, but=me) if parked else None
                self.shift(me, at or me.at)

    def seat(self, me: C) -> None:
        """In theater of the mind, put it where it is near nobody."""
        grid, taken = self.board.grid, self.occupied(but=me)
        seats = (Footprint((x, y)) for y in _SEATS for x in _SEATS)
        self.shift(me, next((s.at for s in seats if not taken & grid.around(s, 8)), me.at))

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

    # Zones

    def add_zone(self, zone: Zone) -> Zone:
        self.state.zones.append(zone)
        self.forget()
        self.note(f"{zone.name} appears", self.by_id.get(zone.source or ""))
        return zone

    def end_zone(self, zone: Zone) -> None:
        self.state.zones.remove(zone)
        self.forget()
        self._zone_cells.pop(zone, None)
        self.note(f"{zone.name} ends")

    def zone_cells(self, zone: Zone) -> Cells:
        board, owner = self.board, self.by_id.get(zone.around or "")
        key = (board, owner.at, owner.size, zone.reach) if owner else (board, zone.cells)
        known = self._zone_cells.get(zone)
        if known is None or known[0] != key:
            if owner:
                cells = area(board, Shape("emanation", zone.reach), owner, owner.at)
                cells |= board.grid.covered(owner)
            else:
                cells = board.grid.pack(zone.cells)
            known = self._zone_cells[zone] = key, cells
        return known[1] & ~board.grid.pack(zone.gaps) if zone.gaps else known[1]

    def zones_at(self, body: Body) -> list[Zone]:
        here = self.board.grid.covered(body)
        return [zone for zone in self.state.zones if self.zone_cells(zone) & here]


AnyFight = Fight[Any, Any]
