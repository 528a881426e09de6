"""The Attack Check, for weapons, maneuvers and spells alike, and the opportunity attack."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial

from fracas.dice import Dice
from fracas.effects import Until
from fracas.events import Modifier, Roll
from fracas.geometry.grid import distance
from fracas.geometry.sight import Cover
from fracas.narration import signed
from fracas.offers import Preview
from fracas.questions import Option, Question
from fracas_dc20 import cards, checks, conditions, defences, economy, hands, riders
from fracas_dc20.checks import PLAIN, Boost, Check
from fracas_dc20.profile import MISS, Hit, profile
from fracas_dc20.state import Attack, Combatant, Fight, Landed, hooks
from fracas_dc20.techniques import Technique

_COVER = {
    Cover.HALF: Modifier("Half cover", -2),
    Cover.THREE_QUARTERS: Modifier("Three-quarters cover", -5),
}


def _attack(
    fight: Fight, me: Combatant, made: Technique, target: Combatant, first: bool, reaction: bool
) -> Attack:
    more = ("feinted" in target.conditions) + ("berserk" in me.stats.traits and _bloodied(me))
    bonus = made.bonus + cards.points(more, me.stats.point) if more else made.bonus
    return Attack(me, made, target, bonus, first, reaction)


def _bloodied(me: Combatant) -> bool:
    return me.stats.is_bloodied(me.pools["hp"], me.full_hp)


def _check(
    fight: Fight, attack: Attack, targets: list[Combatant], boost: Boost, opportunity: bool = False
) -> Check:
    """One check serves all targets, and takes the ADV of the one that gives least."""
    me, made, target = attack.attacker, attack.technique, targets[0]
    found = me.stats.to_hit(made.attribute) + _circumstances(fight, attack)
    kind = "" if _other_hand(me, made) else checks.ATTACK
    tags, reaction = checks.ATTACK_TAGS, attack.reaction
    check = checks.prepare(fight, me, kind, found, tags, target, boost, reaction=reaction)
    if made.accuracy.terms:
        check.extra += made.accuracy
    against = ("attacked", "shot" if made.ranged else "struck", *("provoked",) * opportunity)
    if target.conditions or len(targets) > 1:
        offered = [conditions.edges(fight, each, against, me, "Target ") for each in targets]
        modifiers, used = min(offered, key=lambda each: sum(m.edge for m in each[0]))
        check.modifiers += modifiers
        check.uses += used
    check.modifiers += hooks.modifiers(fight, attack)
    return check


def _other_hand(me: Combatant, made: Technique) -> bool:
    """The first attack with the second of two weapons is free of the Multiple Check Penalty."""
    if not (made.weapon and len(me.held) > 1 and made.weapon.id in me.held):
        return False
    return made.weapon.id not in me.swung and any(key in me.held for key in me.swung)


def _circumstances(fight: Fight, attack: Attack) -> list[Modifier]:
    me, made, target, parts = attack.attacker, attack.technique, attack.target, profile(fight)
    found = []
    if made.area == "one" and (cover := _COVER.get(fight.cover(me, target))):
        found.append(cover)
    if made.ranged:
        if made.long_range and distance(me, target) > made.range:
            found.append(Modifier("Long range", edge=-1))
        if parts.hits.crowding and _menaced(fight, me):
            found.append(Modifier("Enemy in reach", edge=-1))
        return found
    two_hands = made.weapon and "versatile" in made.weapon.properties and hands.free(me)
    if two_hands and parts.hits.versatile:
        found.append(Modifier("Versatile", parts.hits.versatile))
    if parts.flanking and made.area == "one" and _flanks(fight, me, target):
        found.append(Modifier("Flanking", 2))
    return found


def in_reach(fight: Fight, enemy: Combatant, me: Combatant) -> bool:
    if distance(enemy, me) > enemy.stats.strikes[0].range:
        return False
    return not fight.out_of_reach(enemy, me, hands.melee(enemy).range)


def _menaced(fight: Fight, me: Combatant) -> bool:
    for enemy in fight.enemies(me):
        near = distance(enemy, me) <= enemy.stats.strikes[0].range and in_reach(fight, enemy, me)
        if near and not conditions.flagged(fight, enemy, conditions.NO_ACTIONS):
            return True
    return False


def _flanks(fight: Fight, me: Combatant, target: Combatant) -> bool:
    for ally in fight.allies(me):
        if distance(ally, target) <= 1 < distance(me, ally) and _presses(fight, ally, target):
            return distance(me, target) <= 1 and _presses(fight, me, target)
    return False


def _presses(fight: Fight, one: Combatant, target: Combatant) -> bool:
    if one is target or "prone" in one.conditions:
        return False
    return fight.sees(one, target) and not conditions.flagged(fight, one, conditions.NO_ACTIONS)


def _helpless(fight: Fight, me: Combatant, target: Combatant) -> bool:
    helpless = target.conditions and conditions.flagged(fight, target, conditions.HELPLESS)
    return bool(helpless) and distance(me, target) <= 1


@lru_cache(maxsize=4096)
def _spread(
    rate: Callable[[int, int, bool, bool], Hit],
    edge: int,
    extra: Dice,
    lead: int,
    martial: bool,
    helpless: bool,
) -> tuple[tuple[Hit, float], ...]:
    """The chance of each result but a miss. `lead` is the attack's bonus less the defence."""
    found: dict[Hit, float] = defaultdict(float)
    for die, more, share in checks.outcomes(edge, extra):
        found[rate(die, die + more + lead, martial, helpless)] += share
    found.pop(MISS, None)
    return tuple(found.items())


def prepare(
    fight: Fight, me: Combatant, made: Technique, targets: list[Combatant], boost: Boost = PLAIN
) -> Check:
    """The check of an attack on its own turn."""
    return _check(fight, _attack(fight, me, made, targets[0], True, False), targets, boost)


def expect(
    fight: Fight, me: Combatant, made: Technique, target: Combatant, first: bool, check: Check
) -> tuple[float, float, float]:
    """The chance to hit, the mean damage, and the chance of a Partial Hit."""
    hits, attack = profile(fight).hits, _attack(fight, me, made, target, first, False)
    bonus, edge = check.net
    lead, helpless = bonus - hits.defence(target, made.against), _helpless(fight, me, target)
    chance = worth = grazes = 0.0
    for hit, share in _spread(hits.rate, edge, check.extra, lead, made.martial, helpless):
        worth += share * hits.mean(fight, attack, hit)
        if hit.lands:
            chance += share
        else:
            grazes += share
    return chance, worth, grazes


def preview(
    fight: Fight,
    me: Combatant,
    made: Technique,
    target: Combatant,
    targets: list[Combatant],
    boost: Boost = PLAIN,
    *,
    reaction: bool = False,
    opportunity: bool = False,
) -> Preview:
    parts, targets = profile(fight), targets if target in targets else [target]
    attack = _attack(fight, me, made, target, target is targets[0], reaction)
    check = _check(fight, attack, targets, boost, opportunity)
    bonus, defence = check.bonus, parts.hits.defence(target, made.against)
    chance, worth, grazes = expect(fight, me, made, target, attack.singled_out, check)
    dice = "".join(f" +d{term.sides}" for term in check.extra.terms)
    summary = f"{signed(bonus)}{dice} against {made.against} {defence} · "
    if target.pools["hp"] > parts.health.lowest(target.stats):
        summary += f"{cards.added(made.damage, attack.added)} damage"
        summary += f" · {grazes:.0%} Partial Hit" if grazes else ""
    else:
        worth, summary = 0, summary + "no damage on Death’s Door"
    summary += "".join(f" · {cards.rider(effect)}" for effect in made.effects)
    return Preview(min(1, chance), worth, summary, check.modifiers, alone=len(targets) == 1)


def resolve(
    fight: Fight,
    me: Combatant,
    made: Technique,
    targets: list[Combatant],
    boost: Boost = PLAIN,
    *,
    reaction: bool = False,
    opportunity: bool = False,
) -> None:
    hits, first = profile(fight).hits, targets[0]
    attacks = [_attack(fight, me, made, each, each is first, reaction) for each in targets]

    def chance() -> float:
        odds = preview(
            fight, me, made, first, [], boost, reaction=reaction, opportunity=opportunity
        )
        return odds.chance or 0

    stepped = made.area == "one" and defences.side_step(fight, attacks[0], chance)
    check = _check(fight, attacks[0], targets, boost, opportunity)
    if stepped:
        check.modifiers.append(Modifier("Side Step", edge=-1))
    fight.attacks += 1
    roll = check.roll(fight, "Attack")
    if made.weapon and not reaction:
        me.swung.append(made.weapon.id)
    if not profile(fight).acting_reveals:
        fight.clear(me, "hidden")
    attacks = [attack for attack in attacks if attack.target.present]
    results = [(each, _rate(fight, each, roll, stepped)) for each in attacks]
    if len(results) > 1:
        _single_out(fight, me, results)
    rolled = None
    for attack, hit in results:
        attack.rolled = rolled
        _strike(fight, attack, hit)
        rolled = attack.rolled
    if any(hit.lands for _, hit in results):
        hooks.fire(fight, Landed(me, made))
    if roll.natural == 1 and hits.fumble_exposes:
        fight.apply(me, "exposed", me, Until("turn-start", me.id), once=1)
    if stepped and attacks:
        defences.step_aside(fight, attacks[0])


def _rate(fight: Fight, attack: Attack, roll: Roll, stepped: bool) -> Hit:
    me, made, target, hits = attack.attacker, attack.technique, attack.target, profile(fight).hits
    helpless = _helpless(fight, me, target)

    def rate(defence: int) -> Hit:
        return hits.rate(roll.natural, roll.total - defence, made.martial, helpless)

    # One reaction to a trigger: whoever has Side Stepped cannot also Parry.
    guards = [target] * (not stepped) + fight.allies(target)
    defence = hits.defence(target, made.against)
    defence = defences.guard(fight, attack, guards, roll.total, defence, rate)
    hit = rate(defence)
    if attack.singled_out:
        roll.judge(made.against, defence, hit.name, hit.tone)
    else:
        fight.note(f"{roll.total} against {target.name}’s {made.against} {defence}: {hit.name}", me)
    return hit


def _single_out(fight: Fight, me: Combatant, results: list[tuple[Attack, Hit]]) -> None:
    """The attacker picks who takes the bonus damage, if it would tell on more than one."""
    mean, gains = profile(fight).hits.mean, {}
    for attack, hit in results:
        attack.singled_out = False
        if gain := mean(fight, replace(attack, singled_out=True), hit) - mean(fight, attack, hit):
            gains[attack.target] = gain
    best = max(gains, key=lambda c: gains[c] * (-1 if c.side == me.side else 1), default=me).id
    if len(gains) > 1:
        options = tuple(
            Option(each.id, each.name, f"+{gain:.2g} damage; it has {each.pools['hp']} HP")
            for each, gain in gains.items()
        )
        text = "Bonus damage goes to one target only."
        best = fight.ask(me, Question("bonus-damage", "Bonus damage", text, options, best))
    for attack, _ in results:
        attack.singled_out = attack.target.id == best


def _strike(fight: Fight, attack: Attack, hit: Hit) -> None:
    me, made, target, hits = attack.attacker, attack.technique, attack.target, profile(fight).hits
    if hit is not MISS and target.present:
        hits.land(fight, attack, hit)
    for effect in made.effects:
        if hit.lands or (effect.save and hits.saves_on_a_miss):
            riders.resolve(fight, me, made, effect, target)


def threat(fight: Fight, me: Combatant, enemy: Combatant) -> int:
    """The reach within which the enemy could make an opportunity attack on it, or 0."""
    parts = profile(fight)
    if "disengaged" in me.conditions or not parts.opportunist(fight, enemy, me):
        return 0
    if economy.why_not_pay(fight, enemy, parts.opportunity_price):
        return 0
    return 0 if me in conditions.sources(fight, enemy, "charmed") else hands.melee(enemy).range


def opportunity_attack(fight: Fight, me: Combatant, target: Combatant, doing: str) -> None:
    made, price, text = hands.melee(me), profile(fight).opportunity_price, ""
    odds = partial(preview, fight, me, made, target, [], reaction=True, opportunity=True)
    if fight.tape:
        now, cost = odds(), f"For {price}, an" if price.ap else "A free"
        text = (
            f"{target.name} is {doing}. {cost} attack with {me.name}’s {made.name} is"
            f" {now.chance:.0%} to hit: {now.summary}."
        )
    wise = not price.ap or odds().worth > 0.5
    taken = fight.confirm(me, "opportunity-attack", "Opportunity attack", text, advice=wise)
    if taken and me.present and target.present:
        fight.acted(me, f"Opportunity attack: {made.name}", [target])
        economy.pay(fight, me, price)
        resolve(fight, me, made, [target], reaction=True, opportunity=True)


def expected_blows(fight: Fight, me: Combatant, enemies: Iterable[Combatant]) -> float:
    """The damage that their opportunity attacks would do to it, on average."""
    return sum(
        preview(fight, enemy, hands.melee(enemy), me, [], reaction=True, opportunity=True).worth
        for enemy in enemies
    )


def watchers(fight: Fight, me: Combatant) -> Iterator[Combatant]:
    """Those whom it provokes by handling something."""
    for enemy in fight.enemies(me) if profile(fight).minor_actions else ():
        if me.present and enemy.present and in_reach(fight, enemy, me) and threat(fight, me, enemy):
            yield enemy


def provoke(fight: Fight, me: Combatant, doing: str) -> bool:
    """Handle something within enemies' reach. Returns whether it can still go through with it."""
    for enemy in watchers(fight, me):
        opportunity_attack(fight, enemy, me, doing)
    return me.present and not conditions.flagged(fight, me, conditions.NO_ACTIONS)
