"""A monster, `it`, beside a dummy, `foe`. Every d20 shows 10 and every other die 2, unless told."""

import pytest

import fracas
from fracas import events
from fracas.testing import Scene

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")


def weapon(name, dice, kind, **aim):
    on_hit = [{"do": "damage", "dice": dice, "type": kind}]
    return {"name": name, **aim, "steps": [{"do": "attack", "bonus": 10, "on_hit": on_hit}]}


DUMMY = {
    "ac": 1,
    "hp": 2000,
    "saves": dict.fromkeys(ABILITIES, -9),
    "actions": [
        weapon("Sword", "10", "slashing", reach=5),
        weapon("Bow", "10", "piercing", range=90),
    ],
}
STOUT = DUMMY | {"saves": dict.fromkeys(ABILITIES, 30)}


class Lab(Scene):
    """`it` ends at column 9, and `foe` stands `gap` cells east of that. Others are named by
    keyword, as `(block, at)`; they act last, and `pal` is on its side."""

    def __init__(self, monster, foe=DUMMY, gap=1, *, first="it", others=None, it=None, **fields):
        super().__init__("dnd5e", **{"map": {"width": 30, "height": 20}} | fields)
        self.add("it", monster, "monsters", (0, 0), initiative=20, **it or {})
        self.add("foe", foe, "party", (9 + gap, 8), initiative=30 if first == "foe" else 10)
        for name, (block, at) in (others or {}).items():
            self.add(name, block, "monsters" if name == "pal" else "party", at, initiative=5)
        library = fracas.registry.ruleset("dnd5e")().library()
        made = (
            library.creature(monster)
            if isinstance(monster, str)
            else library.read("creatures", self._homebrew[0])
        )
        self._placed[0]["at"] = (10 - made.footprint, 8)
        self._steady(4, 6, 8, 10, 12, 20)
        self.table.start()

    def _steady(self, *dice):
        for sides in dice:
            self.table.do(f"dice d{sides} always {10 if sides == 20 else 2}")

    def play(self, *lines, **dice):
        super().play(*lines, **dice)
        if not self.table.asking:
            self._steady(*(int(die[1:]) for die in dice))

    def until(self, who):
        """End turns, and decline whatever is asked, until that creature's next turn."""
        table, began = self.table, len(self.table.log)
        for _ in range(40):
            turn = [phase.by for phase in self.events(events.Phase, began)][-1:]
            if table.asking:
                table.do("answer no")
            elif turn == self.acting == [who] and not table.fight.flow.interludes:
                return
            else:
                table.do(f"{self.acting[0]} end")
        raise AssertionError(f"{who} never had a turn")

    def refuses(self, line, cause=None):
        with pytest.raises(fracas.Refused, match=cause):
            self.table.do(line)

    def lost(self, who):
        return self[who].stats.hp - self[who].pools["hp"]

    def badges(self, who):
        return set(self[who].conditions)

    def events(self, kind, since=0):
        return [event for event in self.table.log[since:] if isinstance(event, kind)]

    def last(self, purpose):
        return next(roll for roll in reversed(self.rolls) if purpose in roll.purpose.lower())

    @property
    def save(self):
        return self.last("sav")

    @property
    def notes(self):
        return [event.text for event in self.events(events.Note)]

    def edges(self, who, action, target):
        return {m.label: m.edge for m in self.preview(who, action, target).modifiers if m.edge}
