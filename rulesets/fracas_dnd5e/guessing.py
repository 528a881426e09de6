"""The app's first guess at what each of its deeds is worth now, made with no offer or preview."""

from functools import cached_property
from math import fsum, inf

from fracas.geometry.grid import distance
from fracas.offers import Offer, as_played
from fracas_dnd5e import actions, book, economy, ploys, sparing
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.footwork import Footwork
from fracas_dnd5e.moments import Context
from fracas_dnd5e.ploys import Need, Ploy, Row
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL

FRIENDLY_FIRE, _FELLING_A_FRIEND = 3.0, 200.0
_REVIVAL = 40.0
"""Getting a friend up, which a Bonus Action does better by leaving the action free."""
_FINISHING = 30.0
"""Fire or acid on a troll that is down."""
_OVERKILL = 1.5
"""A slot buys no more than this many times the Hit Points that its target has left."""
A_HUNCH = 12.0
"""The guess at a cure, or at a dispelling, once there is a call for one."""
NEAR, TARGETS_TRIED, MOST_CAUGHT = 6, 3, 12
_AILMENTS = {"paralyzed", "petrified", "stunned", "blinded", "charmed", "frightened", "poisoned"}


class Guesser(Footwork):
    def __init__(self, fight: Fight, me: Combatant) -> None:
        super().__init__(fight, me)
        self._built = {offer.id: offer for offer in self.offers}
        self.given = book.of(fight, me).deeds[len(self.known.deeds) :] if me.conditions else []
        """The deeds that its effects give it."""
        self.payable = self._payable()

    # What it might do

    def offer(self, deed: Deed) -> Offer[Combatant]:
        if (made := self._built.get(deed.key)) is None:
            made = ploys.offer_of(self.fight, self.me, deed)
            if self.fight.theater:
                made = as_played(self.fight, self.me, [made])[0]
            self._built[deed.key] = made
        return made

    def is_sensible(self, deed: Deed) -> bool:
        """It heeds `advice`, keeps up its Concentration, and does nothing free twice in a turn."""
        me, payer = self.me, deed.payer
        if deed.action.concentration and "concentrating" in me.conditions:
            return False
        if payer.cost == "free" and f"used {me.id} {deed.key}" in self.fight.flow.once:
            return False
        if not payer.is_plain and economy.used_up(self.fight, me, payer, deed.held):
            return False
        if not payer.advice:
            return True
        if "incapacitated" in me.conditions:
            return False
        nearest = self.enemies[0] if self.enemies else None
        return holds(payer.advice, Context(self.fight, me, nearest, held=deed.held))

    def _payable(self) -> list[Ploy]:
        """A quick sifting. Their offers have the last word."""
        fight, me, known = self.fight, self.me, self.known
        if self.interlude:
            return [each for each in known.ploys if each.deed.key in self._built]
        found = known.by_cost.get("free", [])
        if me.pools["action"]:
            found = known.by_cost.get("action", []) + found
        elif me.attacks_made and known.parts:
            found = [p for p in known.parts if economy.continues(fight, me, p.deed)] + found
        if me.pools["bonus-action"]:
            found = found + known.by_cost.get("bonus-action", [])
        for deed in self.given:
            usable = actions.is_listed(deed) and not economy.why_not(fight, me, deed)
            if usable and (offer := self.offer(deed)).role in ("attack", "aid"):
                found = [*found, ploys.ploy_of(fight, me, deed, offer)]
        return found

    @cached_property
    def _highest_slot(self) -> int:
        me = self.me
        if f"slot {me.id}" in self.fight.flow.once:
            return 0
        own = next((level for level in range(9, 0, -1) if me.pools.get(f"slot-{level}")), 0)
        pacts = (c.pact_level for c in me.stats.spellcasting if me.pools.get("pact-slot"))
        return max((own, *pacts))

    @cached_property
    def _friends(self) -> list[Combatant]:
        """Itself too, and the neediest first."""
        found = [c for c in self.fight.creatures if c.side == self.me.side and c.present]
        return sorted(found, key=lambda each: each.pools["hp"] / each.stats.hp)[:MOST_CAUGHT]

    def _is_needed(self, need: Need) -> bool:
        fight, side = self.fight, self.me.side
        match need:
            case "down":
                return self._friends[0].state == "down"
            case "dead":
                return any(c.state == "dead" and c.side == side for c in fight.creatures)
            case "ailing":
                return any(not _AILMENTS.isdisjoint(each.conditions) for each in self._friends)
            case "spell":
                return any("concentrating" in each.conditions for each in self.enemies)
        return self.engaged and self.prefers_melee()

    # Guessing

    def _tabled(self, ploy: Ploy, who: Combatant) -> float:
        if who.side != self.me.side:
            return self.known.against(who.stats)[ploy]
        worth = self.known.to_friend[ploy]
        return min(worth, who.stats.hp - who.pools["hp"]) if ploy.need == "hurt" else worth

    def _value(self, ploy: Ploy, who: Combatant, worth: float) -> float:
        """What a preview's worth comes to, for that target."""
        me, deed, left = self.me, ploy.deed, who.pools["hp"]
        if worth <= 0:
            return 0
        if who.side != me.side:
            if not left:
                return _FINISHING * sparing.would_finish(deed, who)
            if who in self.spared:
                return -worth
            worth *= 1 + (worth / left if worth < left else 1)  # finishing counts for more
            if ploy.slot:
                worth = min(worth, _OVERKILL * left)
            whole = ploy.times if me.pools["action"] and not self.interlude else 1
            return worth * ploy.weight * whole
        if ploy.hostile:
            fells = who.stats.hero and worth >= left * 0.6
            return -FRIENDLY_FIRE * worth - _FELLING_A_FRIEND * fells
        if ploy.need != "hurt":
            return worth * ploy.weight * (who.state == "up" or ploy.need == "down")
        if who.state == "down":
            return worth / 4 + _REVIVAL * (1.5 if deed.payer.cost == "bonus-action" else 1)
        is_free = deed.payer.is_plain and not deed.known and not me.stats.hero
        return worth * (is_free or 2 * left <= who.stats.hp)

    @cached_property
    def _gaps(self) -> list[list[int]]:
        near = self.enemies[:MOST_CAUGHT]
        return [[distance(one, other) for other in near] for one in near[:TARGETS_TRIED]]

    def _crowd(self, ploy: Ploy) -> float:
        """About how many enemies its area could catch."""
        assert ploy.shape
        size, kind = ploy.shape.size, ploy.shape.kind
        if kind == "emanation":
            return max(1, sum(distance(self.me, e) <= size for e in self.enemies[:MOST_CAUGHT]))
        across = {"line": 1, "cone": size // 2, "cube": size - 1}.get(kind, size + size // 2)
        return max([len([gap for gap in row if gap <= across]) for row in self._gaps])

    def _guess(self, ploy: Ploy) -> float:
        if not ploy.is_tabled:
            return inf
        if ploy.hostile:
            return self._guess_harm(ploy)
        if ploy.need not in ("", "hurt"):
            return A_HUNCH + ploy.price if self._is_needed(ploy.need) else 0
        if ploy.need and self._friends[0].pools["hp"] >= self._friends[0].stats.hp:
            return 0
        most = MOST_CAUGHT if ploy.shape else ploy.count
        friends = self._friends[:most] if ploy.reach else [self.me]
        return fsum(self._value(ploy, c, self._tabled(ploy, c) or bool(ploy.need)) for c in friends)

    def _guess_harm(self, ploy: Ploy) -> float:
        best, works = 0.0, False
        for enemy, worths, apart in self._near:
            if worth := worths[ploy]:
                works = True
                if apart <= ploy.far + self._pace:
                    best = max(best, self._value(ploy, enemy, worth))
        if not works:  # it may be for one who is held, or lies prone
            return 0 if ploy.deed.known or ploy.price else inf
        if ploy.shape:
            return best and best * self._crowd(ploy)
        return best * (
            ploy.count if ploy.deed.action.repeat else min(ploy.count, len(self.enemies))
        )

    @cached_property
    def _near(self) -> list[tuple[Combatant, Row, int]]:
        """The two nearest enemies, and the toughest of the next few."""
        me, against, theater = self.me, self.known.against, self.fight.theater
        near = self.enemies[:2]
        if rest := self.enemies[2:NEAR]:
            near.append(max(rest, key=lambda each: each.pools["hp"]))
        return [(e, against(e.stats), 0 if theater else distance(me, e)) for e in near]

    @cached_property
    def _pace(self) -> int:
        """In cells, roughly."""
        me = self.me
        whole = max(me.stats.speed, me.stats.speeds.fly or 0) * (
            1 + me.dashes + bool(me.conditions)
        )
        return whole // CELL
