"""Which action the app takes: the one worth most, in Hit Points, less what it uses up.

`ploys` gives a first guess at each, and only the most promising are offered, aimed and previewed.
All of it comes from previews and from the actions' data, so homebrew is weighed like the rest.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from math import fsum, inf

from fracas.errors import Refused
from fracas.fight import ARMS_LENGTH
from fracas.geometry.grid import Cells, distance
from fracas.offers import Area, Offer, Order, Targets, as_played, check
from fracas.zones import Zone
from fracas_dnd5e import actions, aiming, book, casting, economy, escapes, numbers, ploys, zones
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.footwork import Footwork
from fracas_dnd5e.moments import Context
from fracas_dnd5e.ploys import A_USE, Need, Ploy
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL

Scored = tuple[float, Order[Combatant]]

_REVIVAL = 40.0
"""Getting a friend up, which a Bonus Action does better by leaving the action free."""
_FRIENDLY_FIRE, _FELLING_A_FRIEND = 3.0, 200.0
_WORTH_MOVING_FOR = 1.2
_AT_A_DISADVANTAGE = 0.6
_OVERKILL = 1.5
"""A slot buys no more than this many times the Hit Points that its target has left."""
_A_HUNCH = 12.0
"""The guess at a cure, or at a dispelling, once there is a call for one."""
_NEAR, _TARGETS_TRIED, _PLOYS_TRIED, _AIMS_CHECKED, _MOST_CAUGHT = 6, 3, 2, 6, 12
_AILMENTS = {"paralyzed", "petrified", "stunned", "blinded", "charmed", "frightened", "poisoned"}


class Weigher(Footwork):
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
        return sorted(found, key=lambda each: each.pools["hp"] / each.stats.hp)[:_MOST_CAUGHT]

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
            return self.known.against(who.stats).worths[ploy.index]
        worth = self.known.to_friend[ploy.index]
        return min(worth, who.stats.hp - who.pools["hp"]) if ploy.need == "hurt" else worth

    def _value(self, ploy: Ploy, who: Combatant, worth: float) -> float:
        """What a preview's worth comes to, for that target."""
        me, deed, left = self.me, ploy.deed, who.pools["hp"]
        if worth <= 0:
            return 0
        if who.side != me.side:
            worth *= 1 + (worth / left if worth < left else 1)  # finishing counts for more
            if ploy.slot:
                worth = min(worth, _OVERKILL * left)
            whole = ploy.times if me.pools["action"] and not self.interlude else 1
            return worth * ploy.weight * whole
        if ploy.hostile:
            fells = who.stats.hero and worth >= left * 0.6
            return -_FRIENDLY_FIRE * worth - _FELLING_A_FRIEND * fells
        if ploy.need != "hurt":
            return worth * (who.state == "up" or ploy.need == "down")
        if who.state == "down":
            return worth / 4 + _REVIVAL * (1.5 if deed.payer.cost == "bonus-action" else 1)
        is_free = deed.payer.is_plain and not deed.known and not me.stats.hero
        return worth * (is_free or 2 * left <= who.stats.hp)

    @cached_property
    def _gaps(self) -> list[list[int]]:
        near = self.enemies[:_MOST_CAUGHT]
        return [[distance(one, other) for other in near] for one in near[:_TARGETS_TRIED]]

    def _crowd(self, ploy: Ploy) -> float:
        """About how many enemies its area could catch."""
        assert ploy.shape
        size, kind = ploy.shape.size, ploy.shape.kind
        if kind == "emanation":
            return max(1, sum(distance(self.me, e) <= size for e in self.enemies[:_MOST_CAUGHT]))
        across = {"line": 1, "cone": size // 2, "cube": size - 1}.get(kind, size + size // 2)
        return max([len([gap for gap in row if gap <= across]) for row in self._gaps])

    def _guess(self, ploy: Ploy) -> float:
        if ploy.index < 0:
            return inf
        if ploy.hostile:
            best = 0.0
            for enemy, worths, apart in self._near:
                if worths[ploy.index] and apart <= ploy.reach + self._pace:
                    best = max(best, self._value(ploy, enemy, worths[ploy.index]))
            if not best:  # it may work only on one who is held, or from beyond its usual range
                return inf if not (ploy.deed.known or ploy.price) else 0
            if ploy.shape:
                return best * self._crowd(ploy)
            return best * (ploy.count if ploy.deed.action.repeat else min(ploy.count, len(self._near)))  # fmt: skip
        if ploy.need not in ("", "hurt"):
            return _A_HUNCH + ploy.price if self._is_needed(ploy.need) else 0
        if ploy.need and self._friends[0].pools["hp"] >= self._friends[0].stats.hp:
            return 0
        most = _MOST_CAUGHT if ploy.shape else ploy.count
        friends = self._friends[:most] if ploy.reach else [self.me]
        return fsum(self._value(ploy, c, self._tabled(ploy, c) or bool(ploy.need)) for c in friends)

    @cached_property
    def _near(self) -> list[tuple[Combatant, list[float], int]]:
        me, against, theater = self.me, self.known.against, self.fight.theater
        near = self.enemies[:_NEAR]
        return [(e, against(e.stats).worths, 0 if theater else distance(me, e)) for e in near]

    @cached_property
    def _pace(self) -> int:
        """In cells, roughly."""
        return max(self.me.stats.speed, self.me.stats.speeds.fly or 0) // CELL * 2

    # Looking closer

    def _worth(self, ploy: Ploy, order: Order[Combatant], who: Combatant) -> float:
        """From the table where that is as good as a preview."""
        me, action, offer = self.me, ploy.deed.action, order.offer
        if ploy.need == "hurt" and numbers.cannot(self.fight, who, "heal"):
            return 0
        is_plain = ploy.is_blow and who.side != me.side and who.height == me.height
        if is_plain and (who.conditions or self.fight.state.zones):
            is_plain = not book.entries(self.fight, who, "has:unaffected")
            is_plain = is_plain and not (action.is_attack and _sways(self.fight, who))
        if not (is_plain and "slot" not in order.settings and (worth := self._tabled(ploy, who))):
            worth = offer.preview(order, who).worth if offer.preview else 0
        elif action.is_attack and not action.melee_at((apart := distance(me, who)) * CELL):
            pressed = self.engaged and me.at == self._home
            worth *= _AT_A_DISADVANTAGE if pressed or apart > ploy.reach else 1
        return self._value(ploy, who, worth)

    def _settings(self, ploy: Ploy) -> dict[str, str]:
        if not (ploy.deed.action.options and ploy.hostile and ploy.index >= 0):
            return {}
        option = self.known.against(self.enemies[0].stats).options.get(ploy.index)
        return {"option": option} if option else {}

    def _weigh(self, ploy: Ploy, settings: dict[str, str], *, moves: bool) -> Scored | None:
        """The best use of it, or the move that allows a better one."""
        me, offer = self.me, self.offer(ploy.deed)
        if offer.why_not or (offer := offer.under(settings)).why_not:
            return None
        order, aim, action = Order(me, offer, settings=settings), offer.aim, ploy.deed.action
        moves = moves and (ploy.deed.payer.cost != "bonus-action" or not ploy.deed.known)
        if isinstance(aim, Targets):
            return self._aimed(ploy, order, aim, moves=moves)
        if not isinstance(aim, Area):
            return self._worth(ploy, order, me), order
        if action.area and action.area.shape == "space":
            order.cell = None if action.teleports else self.fight.room_near(me.at, 1)
            return (self._worth(ploy, order, me), order) if self.is_legal(order) else None
        found = self._laid(ploy, order, aim)
        if moves and ploy.hostile and (aim.shape.from_caster or not found):
            reach = max(1, aim.shape.size - 1) if aim.shape.from_caster else aim.reach
            if not found or distance(me, self.enemies[0]) > reach:
                return self._moved(ploy, order, self.enemies[0], reach, found) or found
        return found

    def _ranked(self, ploy: Ploy, many: int) -> list[tuple[float, Combatant]]:
        pool = self.enemies[: max(_NEAR, many)] if ploy.hostile else self._friends
        if ploy.index < 0 or ploy.need not in ("", "hurt"):
            return [(inf, each) for each in pool]
        hunch = 0.01 * (bool(ploy.need) or not ploy.deed.known)
        guesses = [(self._value(ploy, c, self._tabled(ploy, c) or hunch), c) for c in pool]
        return sorted((each for each in guesses if each[0] > 0), key=lambda each: -each[0])

    def _aimed(
        self, ploy: Ploy, order: Order[Combatant], aim: Targets[Combatant], *, moves: bool
    ) -> Scored | None:
        me, action, theater = self.me, ploy.deed.action, self.fight.theater
        many = 1 if aim.repeat else aim.count
        keeps_one = action.reach and action.carried and me.pools.get(ploy.deed.key) == 1
        far = max(aim.reach, action.furthest // CELL) + 1
        found: list[tuple[float, Combatant]] = []
        beyond: list[tuple[float, Combatant]] = []
        tried = 0
        for guess, who in self._ranked(ploy, many):
            if len(found) >= many and (
                tried >= _TARGETS_TRIED or guess <= min(found, key=_first)[0]
            ):
                break
            apart = 0 if theater else distance(me, who)
            if keeps_one and not action.melee_at(apart * CELL):
                continue
            if (barred := (apart > far and ploy.hostile) or aim.why_not(who)) or apart > aim.reach:
                beyond.append((guess, who))
            if not barred:
                tried += 1
                if (score := self._worth(ploy, replace(order, targets=[who]), who)) > 0:
                    found.append((score, who))
        found = sorted(found, key=_first, reverse=True)[:many]
        while found and aim.why_not_all and aim.why_not_all([who for _, who in found]):
            found.remove(max(found, key=lambda each: distance(found[0][1], each[1])))
        rays = aim.count if aim.repeat else 1
        order.targets = [who for _, who in found] * rays
        best = (fsum(score for score, _ in found) * rays, order) if found else None
        for guess, who in beyond:
            if best and guess * rays <= best[0] * _WORTH_MOVING_FOR:
                break
            wanted = moves if ploy.hostile else who.state == "down"
            if wanted and (later := self._moved(ploy, order, who, aim.reach, best)):
                return later
        return best

    def _moved(
        self, ploy: Ploy, order: Order[Combatant], who: Combatant, reach: int, now: Scored | None
    ) -> Scored | None:
        """The move that brings that creature into reach, if it beats staying."""
        if not (place := self.vantage(who, reach)):
            return None
        me, aim, score = self.me, order.offer.aim, 0.0
        there = Order(me, order.offer, [who], settings=order.settings)
        me.at = place[0]
        try:
            if isinstance(aim, Targets) and not aim.why_not(who):
                score = self._worth(ploy, there, who) * (aim.count if aim.repeat else 1)
            elif isinstance(aim, Area) and self.is_legal(there):
                score = fsum(self._worth(ploy, there, each) for each in there.targets)
        finally:
            me.at = self._home
        score *= place[1] / _WORTH_MOVING_FOR
        return (score, self.go(place[0])) if score > (now[0] if now else 0) else None

    def _laid(self, ploy: Ploy, order: Order[Combatant], aim: Area) -> Scored | None:
        """An area, where the worths of those whom it catches add up to most."""
        fight, me, grid, shape = self.fight, self.me, self.fight.board.grid, aim.shape
        far = shape.size + (0 if shape.from_caster else aim.reach + 1)
        wanted = [(c, min(guess, _A_HUNCH) if guess == inf else guess) for guess, c in self._ranked(ploy, _MOST_CAUGHT) if distance(me, c) <= far]  # fmt: skip
        if not wanted:
            return None
        aims = [
            (inf, c.at) for c, _ in wanted[: 1 if shape.kind == "emanation" else _TARGETS_TRIED]
        ]
        if shape.kind in aiming.PLACED:
            harms = ploy.hostile and (ploy.index < 0 or self.known.to_friend[ploy.index])
            spared = [(c, -_FRIENDLY_FIRE * wanted[0][1]) for c in self._friends if harms]
            within = grid.around(me, aim.reach)
            best = aiming.promising(grid, shape, within, wanted + spared)
            aims = [*islice(best, _AIMS_CHECKED), (wanted[0][1], wanted[0][0].at)]
        worths: dict[Combatant, float] = {}
        found: Scored | None = None
        for hope, at in aims:
            if found and found[0] >= 0.6 * hope:
                break
            if not self.is_legal(laid := Order(me, order.offer, [], at, order.settings)):
                continue
            for who in laid.targets:
                if who not in worths:
                    alone = Order(me, order.offer, [who], who.at, order.settings)
                    helps_a_foe = not ploy.hostile and who.side != me.side
                    worths[who] = 0 if helps_a_foe else self._worth(ploy, alone, who)
            if (score := fsum(worths[who] for who in laid.targets)) > (found[0] if found else 0):
                found = score, laid
        return found

    def is_legal(self, order: Order[Combatant]) -> bool:
        settings, order.settings = order.settings, {}  # its offer is already as they make it
        try:
            check(self.fight, order)
        except Refused:
            return False
        finally:
            order.settings = settings
        return True

    # Choosing

    def _price(self, ploy: Ploy, settings: dict[str, str]) -> float:
        if not ploy.slot:
            return ploy.price
        slot = Order(self.me, self.offer(ploy.deed), settings=settings).setting("slot")
        return ploys.slot_price(int(slot)) if slot.isdecimal() else ploy.price

    def _pick(self, among: Sequence[Ploy], *, moves: bool) -> tuple[Scored, Ploy] | None:
        """They are looked at in the order of their guesses, until none could do better."""
        ranked = [
            (guess - each.price, each)
            for each in among
            if (not each.slot or each.slot <= self._highest_slot)
            and (self.enemies or not each.hostile)
            and self.is_sensible(each.deed)
            and (guess := self._guess(each)) > each.price
        ]
        ranked.sort(key=_first, reverse=True)
        best, top, tried = None, 0.0, 0
        for guess, ploy in ranked:
            if guess <= top:
                break
            if tried >= _PLOYS_TRIED and (ploy.price or tried > _PLOYS_TRIED):
                continue  # but the best of what costs nothing is always tried
            if found := self._weigh(ploy, settings := self._settings(ploy), moves=moves):
                score = found[0] - self._price(ploy, settings)
                tried += score > 0 and guess < inf
                if score > top:
                    best, top = ((score, found[1]), ploy), score
        return best

    def best_action(self) -> Scored | None:
        return self._best_action

    @cached_property
    def _best_action(self) -> Scored | None:
        """An action, or the move that it needs. One who is trading blows stays, as does a caster."""
        fight, me, found = self.fight, self.me, list[Scored]()
        self._home = me.at
        if self.payable:
            stays = self.engaged or (me.temperament or me.stats.temperament) in ("caster", "coward")
            best = self._pick(self.payable, moves=not stays)
            if not best and stays and (hostile := [*filter(_is_main, self.payable)]):
                best = self._pick(hostile, moves=True)
            if best:
                found.append(self._refined(*best))
        if self.interlude:
            keys = {each.deed.key for each in self.known.ploys}
            loose = [offer for offer in self.offers if offer.id not in keys]
        elif fight.state.zones or (me.attacks_made and me.stats.light_weapons):
            keys = {deed.key for deed in book.of(fight, me).deeds}
            passing = (o for o in actions.own_offers(fight, me) if o.id not in keys)
            loose = as_played(fight, me, passing)
            found += self._steered() if fight.state.zones else ()
        else:
            loose = []
        for offer in loose:
            if offer.role in ("attack", "aid") and not offer.why_not:
                found += self._options(offer)
        return max((each for each in found if each[0] > 0), key=_first, default=None)

    def _refined(self, best: Scored, ploy: Ploy) -> Scored:
        me, order = self.me, best[1]
        if not me.stats.spellcasting or order.offer.role == "move":
            return best
        if ploy.slot:
            return max((best, *self._varied(ploy, best)), key=_first)
        if ploy.hostile and not me.attacks_made and not self._might_smite():
            # A Bonus Action spell goes before an attack, which it may well help.
            quick = [p for p in self.payable if p.deed.known and p.deed.payer.cost != "action"]
            if first := self._pick(quick, moves=False):
                return best[0], first[0][1]
        return best

    def _might_smite(self) -> bool:
        waiting = (each for each, _ in book.entries(self.fight, self.me, "hit"))
        smites = (d for d in waiting if isinstance(d, Deed) and d.payer.cost == "bonus-action")
        return self.engaged and any(not economy.why_not(self.fight, self.me, d) for d in smites)

    def _varied(self, ploy: Ploy, best: Scored) -> Iterator[Scored]:
        """With a higher slot, or with Metamagic. The gain on one target stands for all."""
        me, order = self.me, best[1]
        listed, tried = {s.key: s.options for s in order.offer.settings}, []
        if casting.grows(ploy.deed.action) and len(slots := listed.get("slot", ())) > 1:
            tried += [{"slot": slots[min(2, len(slots) - 1)].id}]
        tried += [{"metamagic": each.id} for each in listed.get("metamagic", ())[1:3]]
        aimed = (c for c in order.targets if (c.side != me.side) == ploy.hostile)
        if not tried or not (who := next(aimed, None)):
            return
        gross = best[0] + self._price(ploy, order.settings)

        def sample(offer: Offer[Combatant], settings: dict[str, str]) -> float:
            alone = Order(me, offer, [who], order.cell, settings)
            return self._value(ploy, who, offer.preview(alone, who).worth) if offer.preview else 0

        for more in tried if (plain := sample(order.offer, order.settings)) > 0 else ():
            settings = order.settings | more
            price = self._price(ploy, settings) + A_USE * ("metamagic" in more)
            if (offer := order.offer.under(settings)).why_not:
                continue
            if isinstance(offer.aim, Targets) and offer.aim.count != ploy.count:
                if again := self._aimed(ploy, Order(me, offer, [], None, settings), offer.aim, moves=False):  # fmt: skip
                    yield again[0] - price, again[1]
            elif self.is_legal(made := replace(order, offer=offer, settings=settings)):
                yield gross * sample(offer, settings) / plain - price, made

    def _steered(self) -> Iterator[Scored]:
        """Moving a zone of its own onto those whom it would hurt."""
        fight, me = self.fight, self.me
        for zone in fight.state.zones:
            ground = book.ground_of(zone)
            if zone.source != me.id or not (ground.moves and ground.triggers):
                continue
            listed = as_played(fight, me, escapes.zone_offers(fight, me))
            if not (steer := self.take(listed, f"move-{zone.kind}")):
                continue
            harms: dict[Combatant, float] = {}
            now = self._gain(zone, fight.zone_cells(zone), harms)
            for enemy in self.enemies[:_TARGETS_TRIED]:
                for x, y in ((0, 0), (1, 0), (0, 1), (1, 1), (-1, 0), (0, -1)):
                    at = enemy.at[0] + x, enemy.at[1] + y
                    if self.is_legal(order := Order(me, steer.offer, cell=at)):
                        gain = self._gain(zone, zones.cells_at(fight, zone, at), harms)
                        yield gain - now, order
                        if gain > 0:
                            break

    def _gain(self, zone: Zone, cells: Cells, harms: dict[Combatant, float]) -> float:
        caught = self.fight.within(cells)
        for each in caught:
            if each not in harms:
                sign = 1 if each.side != self.me.side else -_FRIENDLY_FIRE
                harms[each] = self.harm(zone, each) * sign
        return fsum(harms[each] for each in caught)

    def best(self) -> Order[Combatant] | None:
        """The most useful thing left to do."""
        me, now = self.me, self.best_action()
        order = now and now[1]
        if not self.enemies or self.engaged:
            return order
        if order:  # a brute walks up before it throws
            aim = order.offer.aim
            throws = isinstance(aim, Targets) and aim.reach > ARMS_LENGTH and not me.moved
            throws = throws and order.offer.role == "attack" and self.temperament == "brute"
            return (throws and self.close_in()) or order
        if any(map(_is_main, self.payable)):
            return self.press_on()
        return self.close_in() if self.temperament == "brute" else self.keep_away()


def _is_main(ploy: Ploy) -> bool:
    return ploy.hostile and ploy.deed.payer.cost == "action"


def _first(pair: tuple[float, object]) -> float:
    return pair[0]


def _sways(fight: Fight, who: Combatant) -> bool:
    """Whether something makes it easier or harder to hit."""
    return bool(who.conditions and book.entries(fight, who, "attacked-by"))
