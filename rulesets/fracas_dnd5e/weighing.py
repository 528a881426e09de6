"""Which action the app takes: the one worth most, in Hit Points, less what it uses up.

`guessing` gives a first guess at each, and only the best few are offered, aimed and previewed.
All of it comes from previews and from the actions' data, so homebrew is weighed like the rest.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from math import fsum, inf

from fracas.errors import Refused
from fracas.geometry.grid import Cells, distance
from fracas.ground import ARMS_LENGTH
from fracas.offers import Area, Offer, Order, Targets, as_played, check
from fracas.zones import Zone
from fracas_dnd5e import actions, aiming, book, casting, economy, escapes, numbers, ploys, zones
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.guessing import A_HUNCH, FRIENDLY_FIRE, MOST_CAUGHT, NEAR, TARGETS_TRIED, Guesser
from fracas_dnd5e.ploys import A_USE, Ploy
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL

Scored = tuple[float, Order[Combatant]]

_WORTH_MOVING_FOR = 1.2
_EASY, _HARD = 1.3, 0.6
_EDGES = {
    **dict.fromkeys(("paralyzed", "stunned", "restrained", "unconscious", "blinded"), _EASY),
    **dict.fromkeys(("dodging", "invisible"), _HARD),
}
_PLOYS_TRIED, _AIMS_CHECKED = 2, 6


class Weigher(Guesser):
    def __init__(self, fight: Fight, me: Combatant) -> None:
        super().__init__(fight, me)
        self._home = me.at

    # Looking closer

    def _worth(self, ploy: Ploy, order: Order[Combatant], who: Combatant) -> float:
        """From the table where that is as good as a preview."""
        me, action, offer = self.me, ploy.deed.action, order.offer
        if ploy.need == "hurt" and numbers.cannot(self.fight, who, "heal"):
            return 0
        is_plain = ploy.is_blow and who.side != me.side and "slot" not in order.settings
        is_plain = is_plain and (who.height == me.height or not ploy.shape)
        if is_plain and (who.conditions or self.fight.state.zones):
            is_plain = not book.entries(self.fight, who, "has:unaffected")
        if not (is_plain and (worth := self._tabled(ploy, who))):
            worth = offer.preview(order, who).worth if offer.preview else 0
        elif action.is_attack:
            worth *= self._edge(ploy, who)
        return self._value(ploy, who, worth)

    def _edge(self, ploy: Ploy, who: Combatant) -> float:
        """A rough allowance for Advantage and Disadvantage, which the table knows nothing of."""
        me, apart, edge = self.me, distance(self.me, who), 1.0
        pressed = self.engaged and me.at == self._home
        if (pressed or apart > ploy.reach) and not ploy.deed.action.melee_at(apart * CELL):
            edge = _HARD
        for kind in who.conditions:
            edge *= (_EASY if apart <= 1 else _HARD) if kind == "prone" else _EDGES.get(kind, 1)
        if who.conditions and "concentrating" in me.conditions:  # such as its Hunter's Mark
            own = (e for e in self.fight.state.effects if e.source == me.id and e.target == who.id)
            edge *= _EASY if any(own) else 1
        return edge

    def _settings(self, ploy: Ploy) -> dict[str, str]:
        if not (ploy.deed.action.options and ploy.hostile and ploy.is_tabled):
            return {}
        option = self.known.against(self.enemies[0].stats).best_option(ploy)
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
        pool = self.enemies[: max(NEAR, many)] if ploy.hostile else self._friends
        if not ploy.is_tabled or ploy.need not in ("", "hurt"):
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
        far = max(aim.reach, action.furthest // CELL) + bool(me.conditions)
        found: list[tuple[float, Combatant]] = []
        beyond: list[tuple[float, Combatant]] = []
        tried, enough = 0, max(many, NEAR) if aim.why_not_all and many > 1 else many
        for guess, who in self._ranked(ploy, many):
            if len(found) >= enough and (
                tried >= TARGETS_TRIED or guess <= min(found, key=_first)[0]
            ):
                break
            apart = 0 if theater else distance(me, who)
            if keeps_one and not action.melee_at(apart * CELL):
                continue
            if (barred := (apart > far and ploy.hostile) or aim.why_not(who)) or apart > aim.reach:
                beyond.append((guess, who))
            if not barred:
                tried += 1
                if (
                    score := self._worth(
                        ploy, Order(me, order.offer, [who], None, order.settings), who
                    )
                ) > 0:
                    found.append((score, who))
        found = _together(sorted(found, key=_first, reverse=True), aim, many)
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
        me, grid, shape = self.me, self.fight.board.grid, aim.shape
        far = shape.size + (0 if shape.from_caster else aim.reach + 1)
        ranked = (each for each in self._ranked(ploy, MOST_CAUGHT) if distance(me, each[1]) <= far)
        wanted = [(who, A_HUNCH if guess == inf else guess) for guess, who in ranked]
        if not wanted:
            return None
        aims = [(inf, c.at) for c, _ in wanted[: 1 if shape.kind == "emanation" else TARGETS_TRIED]]
        if shape.kind in aiming.PLACED:
            harms = ploy.hostile and (not ploy.is_tabled or self.known.to_friend[ploy])
            spared = [(c, -FRIENDLY_FIRE * wanted[0][1]) for c in self._friends if harms]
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
        alone = len(among) == 1 and among[0].is_blow and not among[0].price
        ranked = [
            (guess - each.price, each)
            for each in among
            if (not each.slot or each.slot <= self._highest_slot)
            and (self.enemies or not each.hostile)
            and self.is_sensible(each.deed)
            and (guess := inf if alone else self._guess(each)) > each.price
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
        """An action, or the move that it needs. A caster stays, as does one trading blows."""
        fight, me, found = self.fight, self.me, list[Scored]()
        if self.payable:
            stays = self.engaged or (me.temperament or me.stats.temperament) in ("caster", "coward")
            rest = [*filter(_is_main, self.payable)] if self._is_mid_attack else []
            best = self._pick(rest, moves=not stays) if rest else None
            if not best and (others := [each for each in self.payable if each not in rest]):
                best = self._pick(others, moves=not stays)
            if not best and stays and (hostile := [*filter(_is_main, self.payable)]):
                best = self._pick(hostile, moves=True)
            if best:
                found.append(self._refined(*best))
        if self.interlude:
            keys = {each.deed.key for each in self.known.ploys}
            loose = [offer for offer in self.offers if offer.id not in keys]
        elif fight.state.zones or (me.attacks_made and me.stats.light_weapons):
            loose = as_played(fight, me, actions.passing_offers(fight, me))
            found += self._steered() if fight.state.zones else ()
        else:
            loose = []
        for offer in loose:
            if offer.role in ("attack", "aid") and not offer.why_not:
                found += self._options(offer)
        return max((each for each in found if each[0] > 0), key=_first, default=None)

    @property
    def _is_mid_attack(self) -> bool:
        return bool(self.me.attacks_made) and not (self.interlude or self.me.pools["action"])

    def _refined(self, best: Scored, ploy: Ploy) -> Scored:
        me, order = self.me, best[1]
        if not me.stats.spellcasting or order.offer.role == "move":
            return best
        if ploy.slot:
            return max((best, *self._varied(ploy, best)), key=_first)
        if ploy.hostile and not me.attacks_made and not self._might_smite():
            # A Bonus Action spell goes before an attack, which it may well help.
            spells = (p for p in self.payable if p.deed.known or p.deed in self.given)
            quick = [p for p in spells if p.deed.payer.cost != "action"]
            if first := self._pick(quick, moves=False):
                (_, then), how = first
                is_mark = how.hostile and not how.is_blow and len(then.targets) == 1
                if is_mark and order.targets and not order.cell and not then.cell:
                    marked = replace(then, targets=order.targets[:1])
                    then = marked if self.is_legal(marked) else then
                return best[0], then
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
                wider = Order(me, offer, settings=settings)
                if again := self._aimed(ploy, wider, offer.aim, moves=False):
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
            for enemy in self.enemies[:TARGETS_TRIED]:
                for x, y in ((0, 0), (1, 0), (0, 1), (1, 1), (-1, 0), (0, -1)):
                    at = enemy.at[0] + x, enemy.at[1] + y
                    if self.is_legal(order := Order(me, steer.offer, cell=at)):
                        gain = self._gain(zone, zones.swept(fight, zone, at), harms)
                        yield gain - now, order
                        if gain > 0:
                            break

    def _gain(self, zone: Zone, cells: Cells, harms: dict[Combatant, float]) -> float:
        caught = self.fight.within(cells)
        for each in caught:
            if each not in harms:
                sign = 1 if each.side != self.me.side else -FRIENDLY_FIRE
                harms[each] = self.harm(zone, each) * sign
        return fsum(harms[each] for each in caught)

    @property
    def can_attack(self) -> bool:
        return any(map(_is_main, self.payable))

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
        if self.can_attack:
            return self.press_on()
        return self.close_in() if self.temperament == "brute" else self.keep_away()


def _together(
    ranked: list[tuple[float, Combatant]], aim: Targets[Combatant], many: int
) -> list[tuple[float, Combatant]]:
    """The best that may be picked together, as a chain of lightning links only neighbours."""
    if not (why_not := aim.why_not_all):
        return ranked[:many]
    groups = [[first] for first in ranked[:NEAR] if not why_not([first[1]])]
    for group in groups:
        for each in ranked:
            joined = [who for _, who in (*group, each)]
            if len(group) < many and each not in group and not why_not(joined):
                group.append(each)
        if len(group) == many:
            break
    return max(groups, key=lambda group: fsum(map(_first, group)), default=[])


def _is_main(ploy: Ploy) -> bool:
    return ploy.hostile and ploy.deed.payer.cost == "action"


def _first(pair: tuple[float, object]) -> float:
    return pair[0]
