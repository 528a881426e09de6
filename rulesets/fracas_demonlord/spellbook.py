"""Spells, as packs and homebrew write them. Each describes itself."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from fracas.content import Entry, by_id
from fracas.dice import Dice
from fracas.narration import count
from fracas_demonlord.gear import Affliction, Attribute, Rider, Yards
from fracas_demonlord.terms import Words

CASTINGS = (
    (1,),
    (2, 1),
    (3, 2, 1),
    (4, 2, 1, 1),
    (5, 2, 2, 1, 1),
    (6, 3, 2, 2, 1, 1),
    (7, 3, 2, 2, 2, 1, 1),
    (8, 3, 2, 2, 2, 1, 1, 1),
    (9, 3, 3, 2, 2, 2, 1, 1, 1),
    (10, 3, 3, 3, 2, 2, 1, 1, 1, 1),
    (11, 3, 3, 3, 3, 2, 1, 1, 1, 1, 1),
)
"""Of each known spell between rests, by Power and then by rank."""


WARDS = {
    "prayer": "makes its next d20 roll this round with 1 {boon}",
    "blessed": "makes its d20 rolls with 1 {boon}",
    "warded": "is attacked with 1 {bane}",
    "whetted": "deals 1d6 extra damage with weapons",
    "heavily-obscured": "is heavily obscured: it is attacked with 2 {bane}s, and can hide",
}


class _Spell(Entry):
    rank: int = Field(default=1, ge=0, le=10)
    action: Literal["complex", "simple"] = Field(
        default="complex", description="In the published rules, either is the turn's action"
    )

    def figures(self) -> dict[str, JsonValue]:
        return {"rank": self.rank}


class _Lasting(_Spell):
    concentration: bool = Field(default=False, description="The caster can keep its effect going")

    @property
    def _upkeep(self) -> str:
        return " Concentrating extends it." * self.concentration


class Darts(_Spell):
    kind: Literal["darts"]
    darts: int = Field(ge=1, le=10)
    targets: int = Field(default=10, ge=1, le=10, title="Most targets")
    damage: Dice = Field(description="Of each dart")
    range: Yards

    def text(self, words: Words) -> str:
        within = f"within {count(self.range, 'yard')}"
        if self.darts == 1:
            return f"A dart that never misses deals {self.damage} to a creature {within}."
        return (
            f"Share {self.darts} darts among up to {count(min(self.darts, self.targets), 'target')}"
            f" {within}; each deals {self.damage} and never misses."
        )


class Bolt(_Lasting):
    kind: Literal["attack"]
    range: Yards
    attribute: Attribute = Field(default="will", description="What the caster rolls")
    against: Attribute = "agility"
    damage: Dice | None = None
    on_20: Dice | None = Field(default=None, title="Extra damage on 20+")
    inflicts: Rider | None = None
    heard: bool = Field(default=False, description="It does nothing to the deafened")

    def text(self, words: Words) -> str:
        return (
            f"{self.attribute.title()} against the {self.against.title()} of a creature within"
            f" {count(self.range, 'yard')}{' that can hear' * self.heard}"
            + (f", for {self.damage}." if self.damage else ".")
            + (f" On 20+, {self.on_20} more." if self.on_20 else "")
            + (f" {self.inflicts.text(words)}" if self.inflicts else "")
            + self._upkeep
        )


class Blast(_Lasting):
    kind: Literal["blast"]
    shape: Literal["cone", "line", "sphere"] = "cone"
    size: int = Field(ge=1, le=30, description="Its length or radius in yards")
    range: Yards = Field(default=20, description="In yards, to the centre of a sphere")
    damage: Dice | None = None
    resisted_by: Attribute = Field(default="agility", description="A success halves the damage")
    inflicts: Affliction | None = Field(default=None, description="For 1 round, on a failure")

    def text(self, words: Words) -> str:
        roll = f"{self.resisted_by.title()} {words.resistance}"
        text = f"A {self.size}-yard {self.shape}"
        if self.shape == "sphere":
            text = f"A sphere of radius {self.size} within {count(self.range, 'yard')}"
        text += f" deals {self.damage}; a successful {roll} halves it." if self.damage else "."
        if self.inflicts:
            text += " " + Rider(affliction=self.inflicts, resisted_by=self.resisted_by).text(words)
        return text + self._upkeep


class Healing(_Spell):
    kind: Literal["healing"]
    range: Yards = 1
    halves: int = Field(default=2, ge=0, le=12, title="Halves of the healing rate")
    cures: tuple[Affliction, ...] = Field(default=(), max_length=18)

    def text(self, words: Words) -> str:
        amount = {1: "half ", 2: ""}.get(self.halves, f"{self.halves / 2:g} times ")
        parts = [f"heals {amount}its healing rate"] * bool(self.halves)
        parts += [f"loses one affliction of: {', '.join(self.cures)}"] * bool(self.cures)
        return f"A creature within {count(self.range, 'yard')} {' and '.join(parts)}."


class Ward(_Lasting):
    kind: Literal["ward"]
    range: Yards
    grants: Literal["prayer", "blessed", "warded", "whetted", "heavily-obscured"]
    rounds: int = Field(default=1, ge=1, le=60, description="1 lasts through the next round")

    def text(self, words: Words) -> str:
        span = "" if self.grants == "prayer" else f", for {count(self.rounds, 'round')}"
        effect = words.say(WARDS[self.grants])
        return f"One creature within {count(self.range, 'yard')} {effect}{span}.{self._upkeep}"


Spell = Annotated[Darts | Bolt | Blast | Healing | Ward, Field(discriminator="kind")]

KnownSpell = Annotated[Spell, by_id("spells")]
"""In a stat block: a spell's id, or a spell written out."""
