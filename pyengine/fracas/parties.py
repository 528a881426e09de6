"""A party kept between fights, with its wounds, and what it can do there."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from pydantic import Field

from fracas import packs
from fracas.arena import Arena, fresh_seed
from fracas.content import written_id
from fracas.encounter import (
    Encounter,
    Member,
    Number,
    Placement,
    Sources,
    Versioned,
    WrittenHomebrew,
)
from fracas.errors import BadInput, Refused, look_up, one_of
from fracas.events import Event
from fracas.fight import AnyFight
from fracas.geometry.maps import Map
from fracas.models import Id, Name, reading, slug
from fracas.questions import Pause
from fracas.tape import Mark, Seats, Tape, mark_for

MAX_MEMBERS = 100
_ROOM = 10  # cells for each member when a party is laid out with no map


class Party(Versioned):
    ruleset: Id
    name: Name
    profile: Name | None = None
    members: tuple[Member, ...] = Field(min_length=1, max_length=MAX_MEMBERS)
    pools: dict[Id, Number] = Field(default_factory=dict)
    homebrew: WrittenHomebrew = Field(default_factory=dict)
    sources: Sources = Field(default_factory=dict)

    @staticmethod
    def of(fight: AnyFight, encounter: Encounter, side: str, name: str) -> "Party":
        """The survivors of those who began on one side, as they stand."""
        rules, members, changed = fight.rules, [], list[dict[str, Any]]()
        began = [fight.by_id[placed.id] for placed in encounter.creatures if placed.side == side]
        for me in (me for me in began if me.state != "dead"):
            block = rules.carry_over(fight, me)
            block_id = block.id
            if block_id not in fight.library.ids("creatures") or (
                block != fight.library.creature(block_id)
            ):
                block_id = _own_id(fight, me, [written_id(each) for each in changed])
                changed.append(block.model_dump(mode="json") | {"id": block_id})
            kept = rules.starting_pools(block)
            lasting = (meter.id for meter in rules.meters(fight, me) if not meter.turn)
            pools = {pool: me.pools[pool] for pool in lasting if pool in me.pools and pool in kept}
            members.append({"id": me.id, "from": block_id, "name": me.name, "pools": pools})
        if not members:
            raise Refused(f"nobody of {side} is left alive")
        homebrew = packs.merged(encounter.homebrew, {"creatures": changed})
        reports = {report.file: report for report in rules.reports(fight)}
        shared = rules.shared_pools(began)
        with reading():
            return Party.model_validate(
                {
                    "ruleset": rules.id,
                    "name": name,
                    "profile": rules.profile,
                    "members": members,
                    "pools": {k: left for k, left in fight.state.pools.items() if k in shared},
                    "homebrew": packs.used(homebrew, [each["from"] for each in members]),
                    "sources": {
                        file: reports[file].write() if file in reports else text
                        for file, text in fight.sources.items()
                    },
                }
            )

    def after(self, survivors: "Party", encounter: Encounter) -> "Party":
        """This party once some of it has fought. Those who sat the fight out are as they were."""
        fought = {placed.id for placed in encounter.creatures}
        members = (*survivors.members, *(m for m in self.members if m.id not in fought))
        homebrew = packs.merged(self.homebrew, survivors.homebrew)
        homebrew = packs.used(homebrew, [member.block for member in members])
        changed = {"name": self.name, "members": members, "homebrew": homebrew}
        return survivors.model_copy(update=changed)

    def camp(self) -> Arena:
        """The party alone on an empty map, for rules to work on."""
        placed = tuple(
            Placement.model_validate(
                member.model_dump() | {"side": "party", "at": (n % 10 * _ROOM, n // 10 * _ROOM)}
            )
            for n, member in enumerate(self.members)
        )
        with reading():
            encounter = Encounter(
                ruleset=self.ruleset,
                profile=self.profile,
                map=Map(width=10 * _ROOM, height=10 * _ROOM),
                creatures=placed,
                pools=self.pools,
                homebrew=self.homebrew,
                sources=self.sources,
            )
        return Arena(encounter)

    def do(
        self,
        activity_id: str,
        values: Mapping[str, Any] | None = None,
        *,
        member: str = "",
        answers: Sequence[str] = (),
        ask: bool = False,
        seed: int | None = None,
    ) -> tuple["Party", list[Event]]:
        """The party after one of its game's out-of-fight commands, and what happened.

        Questions take the `answers` in turn, and then the app's advice. With `ask`, the first
        that is left open raises `Pause` instead: call again, on the same seed, with one more.
        """
        arena = self.camp()
        activity = look_up("activity", activity_id, {a.id: a for a in arena.rules.activities})
        with reading():
            given = activity.values.model_validate(values or {}, context=arena.library)
        seed = fresh_seed() if seed is None else seed
        marks, waiting = list[Mark](), list(answers)
        while True:
            fight, log = arena.fight(seed), list[Event]()
            tape = Tape(marks, Seats([] if ask or waiting else ["party"]))
            fight.log, fight.tape = log, tape
            who = [look_up("member", member, fight.by_id)] if activity.for_one else []
            if activity.for_one and (why_not := activity.for_one(fight, *who)):
                raise Refused(f"{activity.label}: {why_not}")
            try:
                activity.run(fight, given, *who)
            except Pause as pause:
                if not waiting:
                    raise
                options = (option.id for option in pause.question.options)
                marks = [*tape.marks, mark_for(pause, one_of("answer", waiting.pop(0), options))]
            else:
                if waiting:
                    raise BadInput(f"nothing asks for the answer {waiting[0]!r}")
                return Party.of(fight, arena.encounter, "party", self.name), log

    def rewritten(self, member: str, written: Mapping[str, Any]) -> "Party":
        """The party with one member's sheet replaced. What was spent or lost stays so."""
        arena = self.camp()
        fight, rules = arena.fight(0), arena.rules
        me = look_up("member", member, fight.by_id)
        fresh, left, name = rules.starting_pools(me.stats), me.pools, me.stats.name
        me.stats = arena.library.read("creatures", {**written, "id": me.stats.id})
        fight.forget()
        me.name = me.name if me.stats.name == name else me.stats.name
        me.pools = {
            pool: left[pool] + start - fresh[pool] if pool in fresh else start
            for pool, start in rules.starting_pools(me.stats).items()
        }
        rules.prepare(me, me.pools)
        for meter in rules.meters(fight, me):
            if meter.id in me.pools:
                me.pools[meter.id] = max(meter.minimum, min(meter.maximum, me.pools[meter.id]))
        return Party.of(fight, arena.encounter, "party", self.name)


def _own_id(fight: AnyFight, me: Any, given: list[str]) -> str:
    """The id for a changed sheet: its present one, if that is homebrew and nobody else's."""
    block_id: str = me.stats.id
    shared = any(other is not me and other.stats.id == block_id for other in fight.creatures)
    if not shared and any(block.id == block_id for block in fight.library.own("creatures")):
        return block_id
    taken = {*fight.library.ids("creatures"), *given}
    return next(name for n in count(1) if (name := f"{slug(me.id)[:70]}-{n}") not in taken)
