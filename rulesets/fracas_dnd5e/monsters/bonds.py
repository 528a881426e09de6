"""Webs, ropes and tentacles: what holds a creature until it is cut."""

from math import fsum
from typing import Literal

from pydantic import Field

from fracas import odds
from fracas.effects import Effect
from fracas.events import Modifier
from fracas.models import Id, Name
from fracas.questions import Option
from fracas_dnd5e import book, casting, d20, damage, economy, lasting, zones
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.moments import Context, Test
from fracas_dnd5e.monsters.acting import pick, trait_of
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.blocks import DamageTypes
from fracas_dnd5e.schema.lasting import MakeZone
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.steps import Attack, Damage
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.use import Use


class Bond(Behaviour):
    """In an effect: what holds its bearer is an object, and destroying that ends the effect."""

    behaviour: Literal["bond"]
    name: Name = "Web"
    ac: int = Field(ge=0, le=40, title="Armor Class")
    hp: int = Field(ge=1, le=999, title="Hit Points")
    vulnerabilities: DamageTypes = ()
    immunities: DamageTypes = ()
    pool: Id | None = Field(default=None, description="A resource that its maker loses with it")

    def describe(self) -> str:
        weak = f", vulnerable to {', '.join(self.vulnerabilities)}" * bool(self.vulnerabilities)
        immune = f", immune to {', '.join(self.immunities)}" * bool(self.immunities)
        return f"until the {self.name} is destroyed: AC {self.ac}, {self.hp} HP{weak}{immune}"

    @on("begins")
    def show(self, c: Context) -> None:
        cut = {"name": f"Attack the {self.name}", "steps": [{"do": "sever"}]}
        written = {"do": "zone", "follows": True, "area": {"shape": "emanation"}, "actions": [cut]}
        use = Use.resumed(c.fight, c.me, self.name, {})
        zones.make(use, MakeZone.model_validate(written), quietly=True)

    @on("ends")
    def clear(self, c: Context) -> None:
        own = (z for z in c.fight.state.zones if z.around == c.me.id and z.name == self.name)
        left = sum(bond == self for _, bond in _bonds(c.fight, c.me))
        for zone in list(own)[left:]:
            c.fight.end_zone(zone)

    def share(self, kind: str | None) -> int:
        return 0 if kind in self.immunities else 1 + (kind in self.vulnerabilities)


def _bonds(fight: Fight, me: Combatant) -> list[tuple[Effect, Bond]]:
    own = (effect for effect in fight.state.effects if effect.target == me.id)
    return [(effect, bond) for effect in own if (bond := trait_of(effect, Bond))]


class Sever(Step):
    """The user spends its attacks on the bond at the middle of the zone that offers this."""

    do: Literal["sever"]

    def describe(self) -> str:
        return "makes its attacks against it"


def _bound(use: Use) -> list[tuple[Effect, Bond]]:
    held = use.fight.by_id.get(use.held.zone.around or "") if use.held.zone else None
    return _bonds(use.fight, held) if held else []


def _harms(deed: Deed) -> list[Damage]:
    attack = deed.action.steps[0]
    hits = attack.on_hit if isinstance(attack, Attack) else ()
    return [step for step in hits if isinstance(step, Damage) and not step.when]


def _tools(use: Use, bond: Bond) -> list[Deed]:
    """Its attacks that cost only an action and can hurt the bond, the best first."""

    def worth(deed: Deed) -> float:
        return fsum(odds.mean(step.dice) * bond.share(step.type) for step in _harms(deed))

    own = book.of(use.fight, use.me).deeds
    usable = (d for d in own if d.action.is_attack and d.payer.cost == "action" and worth(d))
    return sorted((d for d in usable if not d.takes_slot), key=lambda deed: -worth(deed))


@performs(Sever)
def _sever(step: Sever, use: Use) -> None:
    fight, me = use.fight, use.me
    for effect, bond in _bound(use)[:1]:
        if not (tools := {deed.key: deed for deed in _tools(use, bond)}):
            fight.note(f"{me.name} has nothing that can hurt the {bond.name}", me)
            return
        options = [Option(key, deed.label) for key, deed in tools.items()]
        deed = tools[pick(fight, me, "Cut free", f"Attack the {bond.name} with what?", options)]
        # What its maker uses again, such as a rope, keeps its damage.
        maker, key = fight.by_id[effect.source or me.id], f"bond {bond.pool}"
        record = maker.memory if bond.pool else effect.params
        for _ in range(max(1, economy.attacks_with(fight, me, deed.payer.key))):
            record[key] = harm = int(record.get(key, 0)) + _hack(use, deed, bond)
            fight.note(f"The {bond.name} has {max(0, bond.hp - harm)} HP left", me)
            if harm >= bond.hp:
                if bond.pool in maker.pools:
                    maker.pools[bond.pool] = 0
                lasting.end(fight, effect)
                return


def _hack(use: Use, deed: Deed, bond: Bond) -> int:
    blow, attack = casting.begin(use.fight, use.me, deed, []), deed.action.steps[0]
    assert isinstance(attack, Attack)
    test = Test("attack", use.me, use=blow, number=bond.ac, melee=True)
    own = [Modifier(deed.label, blow.bonus(attack.bonus))]
    if not d20.gather(use.fight, test, own).roll(use.fight, "Attack").success:
        return 0
    return damage.against_objects(blow) * sum(
        bond.share(step.type)
        * damage.roll(blow, blow.dice(step).times(1 + test.critical), "Damage")
        for step in _harms(deed)
    )


@foretells(Sever)
def _worth_severing(step: Sever, use: Use) -> float:
    for effect, bond in _bound(use)[:1]:
        if use.fight.by_id[effect.target].side == use.me.side and _tools(use, bond):
            return 20 / bond.hp
    return 0
