"""Time Stop: several turns in a row, until the caster affects someone else."""

from typing import Literal

from fracas.models import Name
from fracas_dnd5e import lasting
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import afflict
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.actions import Amount, Step
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.use import Use

_STOPPED, _FROZEN, _TURNS = "time-stopped", "frozen-in-time", "time-stop turns"


class StopTime(Step, Amount):
    do: Literal["stop-time"]

    def describe(self) -> str:
        return f"takes {self.amount_text} turns in a row after this, until it affects another"


@performs(StopTime)
def _stop_time(step: StopTime, use: Use) -> None:
    fight, me = use.fight, use.me
    me.memory[_TURNS] = use.roll(step, "Turns")
    ends = ["incapacitated"]
    traits = [{"behaviour": "stopped-time"}]
    afflict(fight, me, me, "Time Stopped", icon="sands-of-time", traits=traits, ends_on=ends)
    still = {"modifiers": [{"on": "cannot", "of": ["reaction"]}], "ends_on": ["source-dies"]}
    for other in [each for each in fight.creatures if each is not me and each.present]:
        watch = [{"behaviour": "frozen-in-time"}]
        afflict(fight, me, other, "Frozen in Time", icon="hourglass", traits=watch, **still)


class StoppedTime(Behaviour):
    behaviour: Literal["stopped-time"]
    name: Name = "Stopped time"

    def describe(self) -> str:
        return "it takes the next turn too"

    @on("turn-end")
    def go_again(self, c: Context) -> None:
        c.me.memory[_TURNS] = left = int(c.me.memory.get(_TURNS, 0)) - 1
        if left < 0:
            lasting.cure(c.fight, c.me, _STOPPED)
        else:
            c.fight.flow.up_next = c.me.id

    @on("acted")
    def touch(self, c: Context) -> None:
        use = c.moment.use
        linked = (
            e for e in c.fight.state.effects if e.params.get("link", 0) == use.params.get("link")
        )
        if any(e.target != c.me.id for e in linked):
            lasting.cure(c.fight, c.me, _STOPPED)

    @on("ends")
    def resume(self, c: Context) -> None:
        c.me.memory.pop(_TURNS, None)
        for effect in lasting.holding(c.fight, c.me, _FROZEN):
            lasting.end(c.fight, effect)


class Frozen(Behaviour):
    behaviour: Literal["frozen-in-time"]
    name: Name = "Frozen in time"

    def describe(self) -> str:
        return "time goes on once anything affects it"

    @on("targeted")
    @on("rolled")
    @on("damaged")
    def stir(self, c: Context) -> None:
        lasting.cure(c.fight, c.source, _STOPPED)
