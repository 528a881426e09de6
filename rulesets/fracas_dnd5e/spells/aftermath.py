"""What spells leave for the next fight: companions, and effects that last until a Long Rest.

Each is written on the creature's stat block as a trait, which brings it back at Initiative.
"""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationInfo, model_validator

from fracas.content import Library
from fracas.effects import Effect
from fracas.models import Id, Name, at_most
from fracas_dnd5e import book, casting, damage, deeds, lasting, numbers, triggers
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.heroes.hero import HeroBlock
from fracas_dnd5e.moments import Context
from fracas_dnd5e.schema.actions import Steps, describe
from fracas_dnd5e.schema.blocks import Block
from fracas_dnd5e.schema.lasting import Apply, check_creatures_named
from fracas_dnd5e.schema.revisions import revised
from fracas_dnd5e.schema.rules import Behaviour, Clause, modifies, on
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.schema.steps import Cast, Summon
from fracas_dnd5e.spells import familiars, marks
from fracas_dnd5e.state import Combatant, Fight, Params
from fracas_dnd5e.terms import ROUNDS, Duration, titled
from fracas_dnd5e.use import Use

_FOR_GOOD, _FOR_A_DAY = ("find-familiar", "find-steed"), ("animate-dead", "create-undead")
_ALL_DAY: tuple[Duration, ...] = ("8-hours", "24-hours")
_MOST_KEPT, _MOST_HP = 24, 9999


def _ways_to_cast(fight: Fight, me: Combatant, spell: str) -> list[Deed]:
    """Its own first, and then those of its features and items."""
    found = [d for d in book.of(fight, me).deeds if d.known and d.known.spell == spell]
    return sorted(found, key=lambda deed: deed.payer is not deed.action)


class Companion(Behaviour):
    """It starts each fight beside its master, as the spell made it."""

    behaviour: Literal["companion"]
    name: Name = "Companion"
    spell: Id
    creature: Id
    slot: int = Field(default=1, ge=1, le=9, description="That the spell was cast with")
    option: Id | None = None
    spent: Annotated[dict[Id, Annotated[int, Field(ge=0, le=9999)]], at_most(40)] = Field(
        default_factory=dict, description="Of its Hit Points and uses, until a Long Rest"
    )
    pocketed: bool = Field(default=False, description="A familiar, in its pocket dimension")
    fleeting: bool = Field(default=False, description="It serves only until a Long Rest")

    @model_validator(mode="after")
    def _names_a_real_creature(self, info: ValidationInfo) -> Self:
        if isinstance(info.context, Library):
            check_creatures_named([Summon(do="summon", creatures=(self.creature,))], info.context)
        return self

    def describe(self) -> str:
        where = "waits in a pocket dimension" if self.pocketed else "starts each fight beside it"
        hurt = f" It has lost {self.spent['hp']} HP." if self.spent.get("hp") else ""
        return (
            f"Its {titled(self.creature)}, from {titled(self.spell)}, {where}"
            f"{' until a Long Rest' * self.fleeting}.{hurt}"
        )

    def _casting(self, fight: Fight, me: Combatant) -> Use:
        """At its master's own numbers, and with what its features add."""
        granted = deeds.cast_by(fight.library, me.stats, Cast(do="cast", spells=(self.spell,)))
        use = casting.begin(
            fight, me, next(iter(_ways_to_cast(fight, me, self.spell) or granted)), []
        )
        assert isinstance(use.action, Spell)
        casting.use_slot(use, "", max(self.slot, use.action.level))
        use.params |= {"option": self.option} if self.option else {}
        use.settings["form"] = self.creature
        return use

    @on("initiative")
    def come_along(self, c: Context) -> None:
        fight, me, before = c.fight, c.me, len(c.fight.creatures)
        use = self._casting(fight, me)
        for step in use.steps:
            if isinstance(step, Summon):
                use.run_on(me, [revised(step, creatures=(self.creature,), count=1, upcast=0)])
            elif isinstance(step, familiars.CallFamiliar):
                use.run_on(me, [step])
        for pet in fight.creatures[before : before + 1]:
            pet.memory |= {"companion fleeting": 1} if self.fleeting else {}
            for pool in (each for each in self.spent if each in pet.pools):
                pet.pools[pool] = max(int(pool == "hp"), pet.pools[pool] - self.spent[pool])
            if self.pocketed:
                familiars.pocket(fight, pet)

    @on("long-rest")
    def rest(self, c: Context) -> None:
        if self.fleeting:
            c.fight.note(f"{c.me.name}’s {titled(self.creature)} serves no longer", c.me)
        _replace(c, self, None if self.fleeting else revised(self, spent={}))


class Lingering(Behaviour):
    """An effect that it starts each fight with, and that Long Rests wear off."""

    behaviour: Literal["lingering"]
    steps: Steps = Field(min_length=1, description="They apply the effect")
    rests: int = Field(default=0, ge=0, le=99, description="Long Rests since it began")
    spell: Id | None = Field(default=None, description="That made it, and ends at a Long Rest")
    by: Id | None = Field(default=None, description="Who cast that")
    slot: int = Field(default=1, ge=1, le=9)
    option: Id | None = None
    concentration: Duration | None = Field(default=None, description="If that holds it up")
    used: Annotated[dict[Id, Annotated[int, Field(ge=-9999, le=9999)]], at_most(8)] = Field(
        default_factory=dict, description="Of the uses of the actions that it gives"
    )

    def describe(self) -> str:
        told = "; ".join(each.details for each in self._rules if each.details)
        told = told or describe(self.steps)
        return f"{told[:1].upper()}{told[1:]}.{' It lasts until a Long Rest.' * bool(self.spell)}"

    @property
    def _rules(self) -> list[Apply]:
        return [each for each in self.steps if isinstance(each, Apply)]

    def _apply(self, fight: Fight, me: Combatant) -> list[Effect]:
        params: Params = {"option": self.option} if self.option else {}
        if self.spell and self.spell in fight.library.ids("spells"):
            params |= {"spell": self.spell, "slot": self.slot, "magical": 1}
        use = Use.resumed(fight, fight.by_id.get(self.by or "", me), self.name, params)
        use.target = me
        if self.concentration:
            lasting.concentrate(use, self.concentration)
        made = [effect for each in self._rules if (effect := lasting.apply(use, each))]
        for effect in made:
            effect.params["rests"] = self.rests
            effect.params |= {marks.FELL: 1} if self.concentration else {}
            effect.params |= {f"used {key}": count for key, count in self.used.items()}
        return made

    def _meanwhile(self, c: Context, key: str) -> Clause | None:
        """In camp, and as Initiative is rolled, the effect is not yet there to do this."""
        found = (each for rule in self._rules for each in rule.modifiers if each.on == key)
        return None if c.fight.flow.order else next(found, None)

    @modifies("max-hp")
    def fortify(self, c: Context) -> Clause | None:
        return self._meanwhile(c, "max-hp")

    @modifies("d20")
    def favor(self, c: Context) -> Clause | None:
        return self._meanwhile(c, "d20")

    @on("initiative")
    def resume(self, c: Context) -> None:
        self._apply(c.fight, c.me)

    @on("long-rest")
    def rest(self, c: Context) -> None:
        fight, me, log = c.fight, c.me, c.fight.log
        if self.spell:
            fight.note(f"{me.name}’s {self.name} ends", me)
            _replace(c, self, None)
            me.pools["hp"] = min(me.pools["hp"], numbers.max_hp(fight, me))
            return
        fight.log = None
        made = self._apply(fight, me)
        fight.log = log
        own = [each for each in book.entries(fight, me, "long-rest") if each[1].effect in made]
        triggers.run(fight, "long-rest", own, me, None)
        lasts = any(each in fight.state.effects for each in made)
        _replace(c, self, revised(self, rests=min(99, self.rests + 1)) if lasts else None)


class Vigor(Behaviour):
    """Temporary Hit Points that are left over, which last until a Long Rest."""

    behaviour: Literal["vigor"]
    name: Name = "Temporary Hit Points"
    hp: int = Field(ge=1, le=_MOST_HP, title="HP")

    def describe(self) -> str:
        return f"It has {self.hp} until a Long Rest."

    @on("initiative")
    def resume(self, c: Context) -> None:
        damage.give_temp_hp(c.fight, c.me, self.hp)

    @on("long-rest")
    def rest(self, c: Context) -> None:
        _replace(c, self, None)


_Kept = Companion | Lingering | Vigor


def _kept(block: Block) -> list[Behaviour]:
    return [each for each in block.traits if isinstance(each, _Kept)]


def _keeping(block: Block, kept: list[Behaviour]) -> Block:
    def traits(had: tuple[Behaviour, ...]) -> tuple[Behaviour, ...]:
        return (*(each for each in had if not isinstance(each, _Kept)), *kept)

    if kept == _kept(block):
        return block
    if isinstance(block, HeroBlock):
        choices = revised(block.choices, traits=traits(block.choices.traits))
        return block.revised(traits=traits(block.traits), choices=choices)
    return block.revised(traits=traits(block.traits))


def _replace(c: Context, old: Behaviour, new: Behaviour | None) -> None:
    if old in (kept := _kept(c.me.stats)):
        place = kept.index(old)
        kept[place : place + 1] = [new] if new else []
        c.me.stats = _keeping(c.me.stats, kept)
        c.fight.forget()


def _companion(fight: Fight, me: Combatant, pet: Combatant, bond: Effect) -> Companion:
    spell, block = str(bond.params["spell"]), numbers.own_block(fight, pet)
    spent = {"hp": numbers.max_hp(fight, pet) - pet.pools["hp"]}
    spent |= {key: block.pools[key].size - pet.pools.get(key, 0) for key in block.pools_per("day")}
    wild = [deed.payer.key for deed in _ways_to_cast(fight, me, spell)][:1] == ["wild-companion"]
    raised = spell in _FOR_A_DAY
    return Companion(
        behaviour="companion",
        name=block.name,
        spell=spell,
        creature=block.id,
        slot=max(1, int(bond.params.get("slot", 1))),
        option=str(bond.params.get("option", "")) or None,
        spent={key: count for key, count in spent.items() if count > 0},
        pocketed=not pet.present,
        fleeting=raised or wild or "companion fleeting" in pet.memory,
    )


def _companions(fight: Fight, me: Combatant) -> Iterator[Companion]:
    pet, bond = familiars.pet_of(fight, me), familiars.bond_of(fight, me)
    if pet and bond and bond.params.get("spell") in _FOR_GOOD and pet.state != "dead":
        yield _companion(fight, me, pet, bond)
    for bond in lasting.holding(fight, me, "summoned"):
        pet = fight.by_id[bond.target]
        if bond.params.get("spell") in (*_FOR_GOOD, *_FOR_A_DAY) and pet.state == "up":
            yield _companion(fight, me, pet, bond)


def _lingering(fight: Fight, me: Combatant) -> Iterator[Lingering]:
    waiting = dict.fromkeys(held.effect for _, held in book.entries(fight, me, "long-rest"))
    for effect in filter(None, waiting):
        if (rule := book.rule_of(effect)) and not (effect.until or "link" in effect.params):
            name, rests = rule.name or titled(rule.kind), int(effect.params.get("rests", 0))
            yield Lingering(behaviour="lingering", name=name, steps=(rule,), rests=rests)


def _held_all_day(fight: Fight, me: Combatant, effect: Effect) -> Duration | None:
    """The length of a Hex or a Hunter's Mark of so high a slot, if it is free to be moved."""
    if marks.FELL not in effect.params or effect.source != me.id:
        return None
    left = max((e.until.count for e in fight.effects_on(me, "concentrating") if e.until), default=0)
    return next((each for each in _ALL_DAY if ROUNDS["4-hours"] < left <= ROUNDS[each]), None)


def _is_for_the_moment(rule: Apply) -> bool:
    """Nobody walks into the next fight inside a stone, or as a cloud or a beast."""
    binds = any(each.on == "cannot" for each in rule.modifiers)
    return bool(binds or rule.away or rule.reshapes or rule.kind.endswith("-again"))


def _boons(fight: Fight, me: Combatant) -> Iterator[Lingering]:
    """Ruling: a boon of 8 hours or a day, such as Mage Armor, lasts until the next Long Rest."""
    for effect in [each for each in fight.state.effects if each.target == me.id]:
        rule, params = book.rule_of(effect), effect.params
        if not rule or "spell" not in params or _is_for_the_moment(rule):
            continue
        spell = deeds.spell(fight.library, str(params["spell"]))
        held = _held_all_day(fight, me, effect)
        if held or (spell.lasts_all_day and rule.until in _ALL_DAY and "link" not in params):
            counts = (each.key for each in rule.actions if f"used {each.key}" in params)
            yield Lingering(
                behaviour="lingering",
                name=rule.name or spell.name,
                steps=(rule,),
                spell=str(params["spell"]),
                by=effect.source,
                concentration=held,
                slot=max(1, int(params.get("slot", 1))),
                option=str(params.get("option", "")) or None,
                used={key: int(params[f"used {key}"]) for key in counts},
            )


def written_down(fight: Fight, me: Combatant, block: Block) -> Block:
    """Its block, with what the fight has left it in place of what it brought along."""
    kept: list[Behaviour] = [*_lingering(fight, me), *_companions(fight, me), *_boons(fight, me)]
    if me.temp_hp and not me.true_form:  # a form's go with it
        kept.append(Vigor(behaviour="vigor", hp=min(_MOST_HP, me.temp_hp)))
    return _keeping(block, kept[:_MOST_KEPT])
