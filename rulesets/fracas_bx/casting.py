"""Offers of spells, powers and potions, and their resolution."""

from collections.abc import Iterator
from functools import partial

from fracas.geometry.grid import Footprint
from fracas.offers import Area, Offer, Order, Preview, Setting, Targets
from fracas.questions import Option
from fracas_bx import (
    attacks,
    cards,
    feats,
    gear,
    means,
    movement,
    powers,
    senses,
    steps,
    translocation,
    wounds,
)
from fracas_bx.means import Means
from fracas_bx.orders import Orders
from fracas_bx.state import Combatant, Deed, Fight, StepKind
from fracas_bx.steps import Use
from fracas_bx.vocabulary import Perform, Power

_RISEN = Setting("as", "As", (Option("zombie", "Zombies"), Option("skeleton", "Skeletons")))
_SETTINGS = {
    "lift": (translocation.WAY,),
    "far-teleport": (translocation.KNOWN,),
    "animate": (_RISEN,),
}
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def _feat(power: Power) -> str:
    return next((step.feat for step in power.steps if isinstance(step, Perform)), "")


def corpses(fight: Fight, me: Combatant, power: Power) -> list[Combatant]:
    dead = (c for c in fight.creatures if not feats.why_no_corpse(fight, _feat(power), c))
    place = movement.declared_place(fight, me)
    near = (c for c in dead if fight.flow.victor or not fight.out_of_reach(place, c, power.squares))
    return sorted(near, key=lambda c: c.home != me.side)


def darts(me: Combatant, power: Power) -> int:
    return 1 + 2 * ((max(1, me.level) - 1) // 5) if power.darts else 1


def why_not_at(fight: Fight, me: Combatant, each: Means, target: Combatant) -> str:
    power = each.action
    assert isinstance(power, Power)
    if target is me:
        return "the one using it" if power.hostile else ""
    if fight.flow.victor:
        return ""
    if power.hostile and "charmed" in me.conditions and target.side == me.side:
        return "its friend while the charm lasts"
    place = movement.declared_place(fight, me)
    there = movement.declared_place(fight, target) if target.side == me.side else target
    why = senses.why_unseen(fight, me, target) or fight.out_of_reach(place, there, power.squares)
    return why or (gear.out_of_melee(fight, me, target) if power.touch else "")


def preview(fight: Fight, me: Combatant, each: Means, _: object, target: Combatant) -> Preview:
    power = each.action
    assert isinstance(power, Power)
    use = Use(me, power, each.spell is not None)
    if power.aim in ("area", "around") and not powers.fits(power, me, target):
        return Preview(None, 0, "Spared")
    if power.steps and not steps.eligible(fight, use, target):
        return Preview(None, 0, "Unaffected")
    fails, worth = steps.weigh(fight, use, target)
    summary = cards.steps_text(power.steps)
    if power.touch:
        touch = attacks.preview(fight, me, me, attacks.TOUCH, target)
        return touch._replace(
            worth=worth * (touch.chance or 0), summary=f"{touch.summary}: {summary}"
        )
    alone = not (power.hit_dice or power.number or power.hit_dice_by_level)
    return Preview(fails, worth, summary, verb="to fail the save", alone=alone)


def _settings(fight: Fight, me: Combatant, power: Power) -> tuple[Setting, ...]:
    if power.aim == "corpse" and (dead := corpses(fight, me, power)):
        return (Setting("who", "Whom", tuple(Option(c.id, c.name) for c in dead)),)
    if _feat(power) in ("polymorph", "shapeshift"):
        forms = dict.fromkeys((feats.USUAL_FORM, *sorted(fight.library.ids("creatures"))))
        options = (Option(form, form.replace("-", " ").title()) for form in forms)
        return (Setting("form", "Into", tuple(options)),)
    return _SETTINGS.get(_feat(power), ())


def offer_of(fight: Fight, me: Combatant, each: Means, why_not: str) -> Offer[Combatant]:
    """With nothing yet to perform it."""
    power, left = each.action, means.left(me, each)
    assert isinstance(power, Power)
    aim: Targets[Combatant] | Area | None = None
    if power.aim == "area":
        aim = Area(powers.shape(fight, power), power.squares)
    elif power.aim in ("foe", "friend", "group"):
        count = darts(me, power)
        aim = Targets(partial(why_not_at, fight, me, each), power.squares, count, count > 1)
    settings = _settings(fight, me, power)
    if power.aim == "corpse" and not settings:
        why_not = why_not or "there is nobody in reach to bring back"
    if power is means.TURN_UNDEAD and not why_not:
        with movement.as_declared(fight, me.side):  # it turns them once it has moved
            if not feats.turnable(fight, me, power.squares):
                why_not = "there are no undead in sight that it could turn"
    group = (
        f"{_ORDINALS[each.spell.level - 1]} level spells"
        if each.spell
        else "Items"
        if each.item
        else "Powers"
    )
    cost = "Spell" if each.spell else "Action"
    return Offer(
        each.id,
        power.name,
        lambda _: None,
        "other"
        if not power.steps or powers.of_the_place(power)
        else "attack"
        if power.hostile
        else "aid",
        cost if left is None else f"{cost} · {left} left",
        aim,
        why_not,
        each.icon,
        cards.power_text(power) if power.steps or not each.spell else cards.spell_note(each.spell),
        partial(preview, fight, me, each) if aim and not powers.of_the_place(power) else None,
        settings,
        quiet=True,
        group=group,
    )


def why_not_now(orders: Orders, each: Means) -> str:
    me, why_not = orders.me, orders.why_not(each)
    if not each.spell:
        return orders.too_soon or why_not
    if me.turn.moved or me.turn.used:
        return why_not or "a caster does nothing else in the round"
    if me.turn.passed or (orders.classic and not orders.early):
        return why_not or "spells are declared before anyone acts"
    return why_not


def declaring(orders: Orders, each: Means) -> Offer[Combatant]:
    offer = offer_of(orders.fight, orders.me, each, why_not_now(orders, each))
    offer.perform = partial(_declare, orders, each)
    return offer


def offers(orders: Orders) -> Iterator[Offer[Combatant]]:
    known = orders.known.values()
    return (declaring(orders, each) for each in known if isinstance(each.action, Power))


def deed_of(each: Means, order: Order[Combatant], step: StepKind) -> Deed:
    choice = next((order.setting(setting.key) for setting in order.offer.settings), "")
    targets = [target.id for target in order.targets]
    return Deed(
        order.actor.id, each.id, each.action.name, step, targets, order.cell, None, choice,
        each.spell is not None, order.waived,
    )  # fmt: skip


def _declare(orders: Orders, each: Means, order: Order[Combatant]) -> None:
    fight, me, power = orders.fight, orders.me, each.action
    assert isinstance(power, Power)
    ranged = power.hostile and power.aim != "around" and (power.range > 5 or power.aim == "area")
    deed = deed_of(
        each, order, "missiles" if ranged and not (each.spell and orders.classic) else "spells"
    )
    names = ", ".join(dict.fromkeys(target.name for target in order.targets if target is not me))
    verb = "cast" if each.spell else "use"
    orders.begin(f"{verb} {power.name}{names and f' on {names}'}")
    orders.enlist(each)
    if order.cell and power.hostile and not fight.theater and not powers.of_the_place(power):
        marks = (t for t in order.targets if order.cell in (t.at, powers.aim_at(fight, power, t)))
        deed.follows = next((t.id for t in marks if t.side != me.side), None)
    if deed.follows and fight.by_id[deed.follows].at == order.cell and power.shape == "cube":
        deed.follows = None
    orders.declare(deed)


def _targets(
    fight: Fight, me: Combatant, each: Means, deed: Deed, use: Use
) -> list[Combatant] | None:
    """Whom it reaches now. None if it has nothing left to be used on."""
    power = each.action
    assert isinstance(power, Power)
    named = [fight.by_id[target] for target in deed.targets]
    if power.aim == "self":
        return [me]
    if power.aim == "around":
        return powers.around(fight, me, power)
    if power.aim == "corpse":
        return [c for c in corpses(fight, me, power) if c.id == deed.choice] or None
    if power.aim == "area":
        return _in_area(fight, me, power, deed, use, named)
    legal = [t for t in named if t.present and (deed.waived or not why_not_at(fight, me, each, t))]
    if not legal and power.hostile:
        others = [f for f in fight.enemies(me) if f.fighting and not why_not_at(fight, me, each, f)]
        others = [foe for foe in others if steps.eligible(fight, use, foe)]
        legal = (
            [attacks.new_target(fight, me, others, f"{power.name} has lost its target")]
            if others
            else []
        )
    if not legal:
        return None
    if power.aim == "group":
        return powers.group(fight, use, power, legal[0])
    return (legal * darts(me, power))[: darts(me, power)]


def _in_area(
    fight: Fight, me: Combatant, power: Power, deed: Deed, use: Use, named: list[Combatant]
) -> list[Combatant] | None:
    if fight.theater or deed.cell is None or not fight.board.grid.inside(deed.cell):
        for target in named:
            use.area |= fight.board.grid.covered(target)
        return [t for t in named if t.present and powers.fits(power, me, t)]
    use.cell = deed.cell
    if deed.follows and (mark := fight.by_id[deed.follows]).present:
        cell = powers.aim_at(fight, power, mark)
        if powers.shape(fight, power).from_caster or not fight.out_of_reach(
            me, Footprint(cell), power.squares
        ):
            use.cell = cell
    use.area = powers.cover(fight, me, power, use.cell)
    caught = powers.caught(fight, me, power, use.area)
    if not power.hostile or powers.of_the_place(power):
        return caught
    missed = any(c.side != me.side for c in named) and all(c.side == me.side for c in caught)
    if missed or (named and not caught):
        return None
    friends = [
        c.name
        for c in caught
        if c.side == me.side and c not in named and steps.eligible(fight, use, c)
    ]
    text = (
        f"{power.name} would now also catch {', '.join(friends)}. If it is held back, it is kept."
    )
    if friends and not fight.confirm(
        me, "anyway", f"Go ahead with {power.name}", text, advice=False
    ):
        return None
    return caught


def resolve(fight: Fight, me: Combatant, each: Means, deed: Deed) -> None:
    power = each.action
    assert isinstance(power, Power)
    use = Use(me, power, each.spell is not None, deed.choice)
    targets = _targets(fight, me, each, deed, use)
    if targets is None:
        fight.note(f"{me.name} has no clear target for {power.name}, and keeps it", me)
        return
    shown = [] if powers.of_the_place(power) or targets == [me] else list(dict.fromkeys(targets))
    if power.aim == "group":
        shown = shown[:1]
    fight.acted(me, power.name, shown, use.area)
    means.spend(fight, me, each)
    wounds.lift(fight, me, "concentrating")
    if each.spell or power.hostile:
        attacks.reveal(fight, me)
    if not power.steps:
        fight.note(
            cards.spell_note(each.spell) if each.spell else "Nothing happens", me, ruling=True
        )
    elif not power.touch or attacks.roll_to_hit(fight, use, attacks.TOUCH, targets[0]):
        if not use.area and power.size and targets:
            use.area = fight.board.grid.around(targets[0], power.size // 5)
        powers.unleash(fight, use, targets)


def disrupt(fight: Fight, who: list[str]) -> bool:
    """Those who lost initiative, and were hit or failed a save, lose their spells."""
    lost = [
        d for d in fight.flow.deeds if d.spell and d.by in who and fight.by_id[d.by].turn.jolted
    ]
    for deed in lost:
        me = fight.by_id[deed.by]
        fight.flow.deeds.remove(deed)
        if me.present and (each := means.repertoire(fight, me).get(deed.action)):
            fight.note(f"{me.name}’s {deed.label} is disrupted, and lost", me)
            means.spend(fight, me, each)
    return bool(lost)
