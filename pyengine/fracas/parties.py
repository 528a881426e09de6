"""A party kept between fights, with its wounds, and what it can do there."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from fracas.arena import Arena
from fracas.encounter import (
    Encounter,
    Member,
    Number,
    Placement,
    Versioned,
    WrittenHomebrew,
)
from fracas.errors import Refused, look_up
from fracas.events import Event
from fracas.fight import AnyFight
from fracas.geometry.maps import Map
from fracas.models import Id, Name, reading

MAX_MEMBERS = 100
_ROOM = 10  # cells for each member when a party is laid out with no map


class Party(Versioned):
    ruleset: Id
    name: Name
    profile: Name | None = None
    members: tuple[Member, ...] = Field(min_length=1, max_length=MAX_MEMBERS)
    pools: dict[Id, Number] = Field(default_factory=dict)
    homebrew: WrittenHomebrew = Field(default_factory=dict)

    @staticmethod
    def of(fight: AnyFight, encounter: Encounter, side: str, name: str) -> "Party":
        """The survivors of one side, as they stand."""
        rules, members = fight.rules, []
        for me in fight.creatures:
            if me.side == side and me.state != "dead":
                lasting = (meter.id for meter in rules.meters(fight, me) if not meter.turn)
                pools = {pool: me.pools[pool] for pool in lasting if pool in me.pools}
                members.append({"id": me.id, "from": me.stats.id, "name": me.name, "pools": pools})
        if not members:
            raise Refused(f"nobody of {side} is left alive")
        with reading():
            return Party.model_validate(
                {
                    "ruleset": rules.id,
                    "name": name,
                    "profile": rules.profile,
                    "members": members,
                    "pools": fight.state.pools,
                    "homebrew": encounter.homebrew,
                }
            )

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
            )
        return Arena(encounter)

    def do(
        self, activity_id: str, values: Mapping[str, Any] | None = None, *, seed: int | None = None
    ) -> tuple["Party", list[Event]]:
        """The party after one of its game's out-of-fight commands, and what happened."""
        arena = self.camp()
        activity = look_up("activity", activity_id, {a.id: a for a in arena.rules.activities})
        with reading():
            given = activity.values.model_validate(values or {})
        fight = arena.fight(seed)
        log: list[Event] = []
        fight.log = log
        activity.run(fight, given)
        return Party.of(fight, arena.encounter, "party", self.name), log
