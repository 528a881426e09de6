"""Rolls against a Difficulty that the game master names, group action rolls and Tag Team rolls."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from fracas.events import Modifier
from fracas.offers import Offer, Order, Preview, Setting, Targets
from fracas.questions import Option, Question
from fracas_daggerheart import (
    aims,
    attacks,
    bonuses,
    declaring,
    duality,
    forecast,
    harm,
    positions,
    resources,
    spotlight,
)
from fracas_daggerheart.kit import Power
from fracas_daggerheart.state import Blow, Character, Fight, Outcome
from fracas_daggerheart.vocabulary import TRAITS, Attack, Cost, Damage, RollTrait

_GROUP = "Rolls"
TAG_TEAM = "tag-team"
_THREE_HOPE = Cost(hope=3)
_TRAITS: dict[str, RollTrait] = {trait: trait for trait in TRAITS} | {"spellcast": "spellcast"}
_TRAIT = Setting("trait", "Trait", tuple(Option(each, each.title()) for each in _TRAITS))
_THEIR_TRAIT = Setting("their-trait", "Their trait", (Option("same", "The same"), *_TRAIT.options))
_DIFFICULTY = Setting(
    "difficulty",
    "Difficulty",
    tuple(Option(str(n), str(n)) for n in dict.fromkeys((aims.USUAL_DIFFICULTY, *range(1, 41)))),
)
_STRIKE, _HURT = Attack(do="attack", standard=True), Damage(do="damage")


def declared(
    fight: Fight,
    me: Character,
    offer: Offer[Character],
    owed: Cost | None = None,
    *,
    helped: bool = True,
) -> Offer[Character]:
    """The offer, with what may be declared before its roll."""

    def tailor(chosen: dict[str, str]) -> Offer[Character]:
        team = chosen.get("tag-team", "no") != "no"
        made = replace(offer, tailor=None)
        if team:
            made.cost, made.why_not = "3 Hope", _why_no_tag_team(fight, me)
        return declaring.with_experiences(
            fight, me, made, _THREE_HOPE if team else owed or Cost(), chosen
        )

    offer.settings += declaring.settings(fight, me, helped=helped, damage=offer.id == TAG_TEAM)
    offer.tailor = tailor
    return offer


def _heroes_beside(fight: Fight, me: Character) -> list[Character]:
    return [each for each in fight.allies(me) if each.stats.is_hero]


def _why_no_tag_team(fight: Fight, me: Character) -> str:
    if TAG_TEAM in me.used:
        return "spent until the next session"
    return resources.why_not_pay(fight, me, _THREE_HOPE)


def offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    hero, friends = me.stats.is_hero, _heroes_beside(fight, me)
    named = tuple(Option(each.id, each.name) for each in friends)
    if hero and friends:
        team = Offer(
            TAG_TEAM,
            "Tag Team",
            partial(_tag_team_attack, fight),
            cost="3 Hope",
            aim=Targets(partial(_why_not_together, fight, me, ""), aims.reach(me, _weapon(me))),
            why_not=_why_no_tag_team(fight, me),
            icon="three-friends",
            text="Both attack, both use the better roll, and the damage is added up.",
            preview=partial(_preview_tag_team, fight),
            settings=(Setting("with", "With", (Option("any", "Whoever hits hardest"), *named)),),
            group=_GROUP,
        )
        yield _with_partner(fight, me, declared(fight, me, team, _THREE_HOPE))
    if hero:
        partner = Setting("tag-team", "Tag Team with", (Option("no", "Nobody"), *named))
        roll = Offer(
            "roll",
            "Action roll",
            partial(_action_roll, fight),
            cost="Action roll",
            icon="rolling-dices",
            text="Roll a trait or Spellcast against a Difficulty that the game master names.",
            settings=(_TRAIT, _DIFFICULTY, *[partner] * bool(friends)),
            group=_GROUP,
        )
        yield declared(fight, me, roll)
    if hero and friends:
        group = Offer(
            "group-roll",
            "Group action",
            partial(_group_roll, fight),
            cost="Action roll",
            aim=Targets(lambda c: "" if c in friends else "no ally who can act", 60, len(friends)),
            icon="team-idea",
            text="Each ally picked makes a reaction roll, for +1 or −1 on the leader’s roll.",
            settings=(_TRAIT, _DIFFICULTY, _THEIR_TRAIT),
            group=_GROUP,
        )
        yield declared(fight, me, group)
    react = Offer(
        "reaction-roll",
        "Reaction roll",
        partial(_reaction_roll, fight),
        cost="Free",
        icon="dodging",
        text="Avoid or withstand something. It brings no Hope or Fear.",
        settings=(*[_TRAIT] * hero, _DIFFICULTY),
        any_time=True,
        group=_GROUP,
    )
    yield declared(fight, me, react, helped=False)


def _with_partner(fight: Fight, me: Character, offer: Offer[Character]) -> Offer[Character]:
    priced = offer.tailor
    assert priced is not None and isinstance(offer.aim, Targets)
    reach = offer.aim.reach

    def tailor(chosen: dict[str, str]) -> Offer[Character]:
        aim = Targets(partial(_why_not_together, fight, me, chosen.get("with", "")), reach)
        return replace(priced(chosen), aim=aim)

    offer.tailor = tailor
    return offer


def _asked(order: Order[Character]) -> tuple[RollTrait, int]:
    return _TRAITS[order.setting("trait") or "agility"], int(order.setting("difficulty"))


def _reaction_roll(fight: Fight, order: Order[Character]) -> None:
    me = order.actor
    duality.reaction_roll(fight, me, *_asked(order), declaring.extras(fight, me, order.settings))


def _action_roll(fight: Fight, order: Order[Character]) -> None:
    me, (trait, difficulty) = order.actor, _asked(order)
    spotlight.take(fight, me)
    running, extras = spotlight.begin_action(fight, me), declaring.extras(fight, me, order.settings)
    if order.setting("tag-team") in ("", "no"):
        rolled = duality.action_roll(fight, me, trait, difficulty, extras)
    else:
        pair, results = _begin_tag_team(fight, me, fight.by_id[order.setting("tag-team")]), []
        for hero, own in zip(pair, (extras, duality.Extras()), strict=True):
            held = duality.hand(fight, hero, trait, ["action"], Blow(hero, None), own)
            duality.pay_for(fight, hero, own)
            purpose, against = f"{trait.title()} roll", ("Difficulty", difficulty)
            results.append(duality.throw(fight, hero, purpose, held, against))
        rolled = _choose(fight, pair, results)
        duality.pay_tolls(fight, pair[1])
    spotlight.release(fight, me, rolled, running)


def _group_roll(fight: Fight, order: Order[Character]) -> None:
    me, (trait, difficulty) = order.actor, _asked(order)
    spotlight.take(fight, me)
    running, theirs = spotlight.begin_action(fight, me), _TRAITS.get(order.setting("their-trait"))
    extras, more = declaring.extras(fight, me, order.settings), []
    for ally in order.targets:
        result = duality.reaction_roll(fight, ally, theirs or trait, difficulty, duality.Extras())
        more.append(Modifier(ally.name, 1 if result.success else -1))
    rolled = duality.action_roll(fight, me, trait, difficulty, extras, more)
    spotlight.release(fight, me, rolled, running)


def _weapon(me: Character) -> Power:
    return me.kit.actions[0]


def _partners(fight: Fight, me: Character, wanted: str, target: Character) -> list[Character]:
    """Each may move within Close range as part of their action."""
    return [
        each
        for each in _heroes_beside(fight, me)
        if wanted in ("", "any", each.id)
        and positions.can_close_in(
            fight, each, target, aims.reach(each, _weapon(each)), spotlight.speed(fight, each)
        )
    ]


def _why_not_together(fight: Fight, me: Character, wanted: str, target: Character) -> str:
    if why_not := aims.why_not(fight, me, _weapon(me), target):
        return why_not
    if target.side == me.side:
        return "an ally"
    return "" if _partners(fight, me, wanted, target) else "out of the partner’s reach"


def _likely(fight: Fight, hero: Character, target: Character) -> Preview:
    return forecast.likely(aims.Use(fight, hero, _weapon(hero), [target], action=True), target)


def _partner(fight: Fight, order: Order[Character], target: Character) -> Character | None:
    able = _partners(fight, order.actor, order.setting("with"), target)
    return max(able, key=lambda each: _likely(fight, each, target).worth, default=None)


def _preview_tag_team(fight: Fight, order: Order[Character], target: Character) -> Preview:
    mine = forecast.preview(fight, _weapon(order.actor), order, target)
    if not (partner := _partner(fight, order, target)):
        return mine
    theirs = _likely(fight, partner, target)
    chance = 1 - (1 - (mine.chance or 0)) * (1 - (theirs.chance or 0))
    worth = chance * min(target.pools["hp"], 3, 1.2 * (mine.worth + theirs.worth))
    return Preview(chance, worth, f"With {partner.name}: the better of two rolls")


def _begin_tag_team(fight: Fight, me: Character, partner: Character) -> tuple[Character, Character]:
    resources.pay(fight, me, _THREE_HOPE)
    me.used[TAG_TEAM] = 1
    partner.last_spotlight = fight.state.step
    spotlight.begin_action(fight, partner)
    return me, partner


def _choose(fight: Fight, pair: tuple[Character, Character], results: list[Outcome]) -> Outcome:
    """One roll serves both: each gains its Hope, or the GM a Fear for each."""

    def told(result: Outcome) -> str:
        if result.critical:
            return "Critical success"
        side = "Hope" if result.with_hope else "Fear"
        return f"{result.total}: {'success' if result.success else 'failure'} with {side}"

    rolls = {hero.id: result for hero, result in zip(pair, results, strict=True)}
    options = tuple(Option(h.id, f"{h.name}’s roll", told(rolls[h.id])) for h in pair)
    best = max(rolls, key=lambda key: (rolls[key].critical, *rolls[key][:2]))
    question = Question("tag-team", "Tag Team", "Which roll do both use?", options, best)
    chosen = rolls[fight.ask(pair[0], question)]
    for hero in pair:
        duality.reap(fight, hero, chosen)
    return chosen


def _tag_team_attack(fight: Fight, order: Order[Character]) -> None:
    me, target = order.actor, order.target
    partner = _partner(fight, order, target) or _heroes_beside(fight, me)[0]
    spotlight.take(fight, me)
    running, extras = spotlight.begin_action(fight, me), declaring.extras(fight, me, order.settings)
    pair, uses, results = _begin_tag_team(fight, me, partner), [], []
    reach, speed = aims.reach(partner, _weapon(partner)), spotlight.speed(fight, partner)
    positions.close_in(fight, partner, target, reach, speed)
    for hero, own in zip(pair, (extras, duality.Extras()), strict=True):
        uses.append(use := aims.Use(fight, hero, _weapon(hero), [target], own, action=True))
        use.blows[target.id] = blow = attacks.blow_at(use, target, _STRIKE)
        held = attacks.hand(use, hero, _STRIKE, [blow])
        duality.pay_for(fight, hero, own)
        against, blow.edge = ("Difficulty", bonuses.defence(fight, target, blow)), held.edge
        results.append(duality.throw(fight, hero, "Attack", held, against, target))
        fight.attacks += 1
    rolled = _choose(fight, pair, results)
    for use in uses:
        use.blows[target.id].outcome = rolled
    if rolled.success:
        first, second = (attacks.roll_damage(use, _HURT, [target])[0] for use in uses)
        first.amount += second.amount
        if first.type != second.type and _type_matters(fight, target, first, second):
            options = tuple(Option(each.type, each.type.title()) for each in (first, second))
            wise = min(first, second, key=partial(_guarded, fight, target)).type
            question = Question("damage-type", "Tag Team", "Which type is it?", options, wise)
            first.type = second.type if fight.ask(me, question) == second.type else first.type
        harm.deal(fight, first)
        second.marked, second.severity = first.marked, first.severity
    for use in uses:
        attacks.conclude(use)
    duality.pay_tolls(fight, partner)
    spotlight.use_token(fight, partner)
    spotlight.release(fight, me, rolled, running, attack=True)


def _guarded(fight: Fight, target: Character, blow: Blow) -> tuple[bool, bool, int]:
    immune, resists = (harm.guard(fight, target, blow, kind) for kind in ("immune", "resist"))
    return immune, resists, len(bonuses.found(fight, target, "reduction", blow.by, blow))


def _type_matters(fight: Fight, target: Character, first: Blow, second: Blow) -> bool:
    return _guarded(fight, target, first) != _guarded(fight, target, second)
