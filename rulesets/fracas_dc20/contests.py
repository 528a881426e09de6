"""Actions that are one check for 1 AP: the frame for all of them, then Grapple and Hide."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from fracas.narration import signed
from fracas.offers import Offer, Order, Preview, Role, Setting, Targets
from fracas_dc20 import aiming, checks, choices, conditions, economy, objects
from fracas_dc20.checks import Boost, Check
from fracas_dc20.gear import Save
from fracas_dc20.state import Combatant, Fight
from fracas_dc20.techniques import Price

_LOOSE_GRAPPLE_DC = 10


class Feat(NamedTuple):
    id: str
    label: str
    icon: str
    text: str
    check: Callable[[Fight, Combatant, Combatant, Boost], Check]
    against: Callable[[Fight, Combatant, Combatant], Check | int]
    """The other side of a contest, or a DC."""
    won: Callable[[Fight, Order[Combatant], Combatant, int], None]
    """Takes the target, and the margin."""
    why_not: Callable[[Fight, Combatant, Combatant], str] | None = None
    """Of a target. Without it the feat has no aim."""
    reach: int = 1
    settings: tuple[Setting, ...] = ()
    save: Save | None = None
    """The kind of save that `against` gives, if it is one."""
    role: Role = "other"


def offer(
    fight: Fight, me: Combatant, feat: Feat, base: Price, why_not: str, chosen: Mapping[str, str]
) -> Offer[Combatant]:
    price = Price(base.ap + choices.boost(chosen).bought) if chosen else base
    settings = feat.settings + choices.boost_settings(fight, me)
    return Offer(
        feat.id,
        feat.label,
        partial(_perform, fight, feat, price),
        feat.role,
        cost=str(price),
        aim=Targets(partial(feat.why_not, fight, me), feat.reach) if feat.why_not else None,
        why_not=economy.why_not_pay(fight, me, price) or why_not,
        icon=feat.icon,
        text=feat.text,
        preview=partial(_preview, fight, feat),
        settings=settings,
        tailor=partial(offer, fight, me, feat, base, why_not) if settings else None,
    )


def _perform(fight: Fight, feat: Feat, price: Price, order: Order[Combatant]) -> None:
    me = order.actor
    target = order.target if order.targets else me
    economy.pay(fight, me, price, feat.id)
    check = feat.check(fight, me, target, choices.boost(order.settings))
    if isinstance(other := feat.against(fight, me, target), Check):
        won = (margin := checks.contest(fight, feat.label, check, other, feat.save)) > 0
    else:
        roll = check.roll(fight, feat.label)
        won, margin = checks.judge(roll, "DC", other), roll.total - other
    if won and me.present and target.present:
        feat.won(fight, order, target, margin)


def _preview(fight: Fight, feat: Feat, order: Order[Combatant], target: Combatant) -> Preview:
    check = feat.check(fight, order.actor, target, choices.boost(order.settings))
    if isinstance(other := feat.against(fight, order.actor, target), Check):
        chance, versus = checks.contest_chance(check, other), f"d20{signed(other.bonus)}"
    else:
        chance, versus = min(1, check.chance(other)), f"DC {other}"
    summary = f"{signed(check.bonus)} against {versus} · {feat.text}"
    return Preview(chance, 0, summary, check.modifiers, "to succeed")


def using(*skills: str, tag: str = "") -> Callable[[Fight, Combatant, Combatant, Boost], Check]:
    """`tag` is what the target's conditions know the check as."""

    def check(fight: Fight, me: Combatant, target: Combatant, boost: Boost) -> Check:
        made = checks.skill(fight, me, skills, None if target is me else target, boost)
        modifiers, used = conditions.edges(fight, target, (tag,), me, "Target ")
        made.modifiers += modifiers
        made.uses += used
        return made

    return check


def resisting(*skills: str) -> Callable[[Fight, Combatant, Combatant], Check]:
    return lambda fight, me, target: checks.skill(fight, target, skills, me, reaction=True)


def within(reach: int) -> Callable[[Fight, Combatant, Combatant], str]:
    return lambda fight, me, target: aiming.why_not_harm(fight, me, reach, target)


def grappling(hold: str, slip: tuple[str, str]) -> tuple[Feat, Feat]:
    """Grapple and Escape, from the profile's checks for holding on and for getting away."""

    def why_not(fight: Fight, me: Combatant, target: Combatant) -> str:
        held = me in conditions.sources(fight, target, "grappled")
        return "already in its grip" if held else aiming.why_not_harm(fight, me, 1, target)

    def grip(fight: Fight, me: Combatant, _: Combatant) -> Check | int:
        holders = conditions.sources(fight, me, "grappled")
        return resisting(hold)(fight, me, holders[0]) if holders else _LOOSE_GRAPPLE_DC

    def slip_out(fight: Fight, order: Order[Combatant], me: Combatant, _: int) -> None:
        holders = [each.id for each in conditions.sources(fight, me, "grappled")[:1]]
        effects = fight.effects_on(me, "grappled")
        conditions.end(fight, [e for e in effects if not holders or e.source in holders])

    either = " or ".join(skill.title() for skill in slip)
    grapple = Feat(
        "grapple",
        "Grapple",
        "grab",
        f"{hold.title()} against {either}: the target cannot move.",
        using(hold, tag="grabbed"),
        resisting(*slip),
        lambda fight, order, target, _: conditions.inflict(fight, target, "grappled", order.actor),
        why_not,
    )
    text = f"{either} against the grappler’s {hold.title()}."
    return grapple, Feat("escape", "Escape", "breaking-chain", text, using(*slip), grip, slip_out)


def grapple_offers(
    fight: Fight, me: Combatant, price: Price, grapple: Feat, escape: Feat
) -> Iterator[Offer[Combatant]]:
    if "grappled" in me.conditions:
        yield offer(fight, me, escape, price, "", {})
    yield offer(fight, me, grapple, price, "", {})


def release_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    if held := [e for e in fight.state.effects if e.kind == "grappled" and e.source == me.id]:

        def release(_: Order[Combatant]) -> None:
            me.minor += 1
            conditions.end(fight, held)

        cost, why_not = objects.light_cost(fight), objects.why_not_minor(fight, me)
        yield Offer(
            "release", "Release", release, "other", cost, None, why_not, "grab", "End your grapple."
        )


def _passive_awareness(fight: Fight, me: Combatant, _: Combatant) -> int:
    return 10 + max((enemy.stats.skills.awareness for enemy in fight.enemies(me)), default=0)


HIDE = Feat(
    "hide",
    "Hide",
    "hidden",
    "Stealth against the best Passive Awareness: you are Invisible until you give yourself away.",
    using("stealth"),
    _passive_awareness,
    lambda fight, order, me, _: fight.apply(me, "hidden", me),
)


def why_not_help(fight: Fight, me: Combatant, target: Combatant) -> str:
    if target is me:
        return "the one helping"
    if target.side != me.side:
        return "not an ally"
    return "" if fight.sees(me, target) else "out of sight"
