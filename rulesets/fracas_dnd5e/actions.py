"""Deeds as offers: a stat block's actions and spells, Unarmed Strikes, and the other weapon."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import NamedTuple

from fracas.offers import Offer, Order, Preview, Role, Setting, Targets
from fracas.questions import Option
from fracas_dnd5e import (
    book,
    casting,
    common,
    deeds,
    economy,
    hiding,
    lasting,
    numbers,
    rites,
    targeting,
)
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.moments import Context, Held
from fracas_dnd5e.performers import TAILORS
from fracas_dnd5e.schema.actions import Action
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.schema.steps import UseAction
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import COSTS, CommonAction
from fracas_dnd5e.use import Use, cantrip_tier


@cache
def unarmed() -> list[Deed]:
    def option(name: str, step: dict[str, object], **more: object) -> Deed:
        save = {"do": "save", "ability": "str", "or_ability": "dex", "on_fail": [step]}
        written = {
            "name": name,
            "reach": 5,
            "ability": "str",
            "affects": ["graspable"],
            "steps": [save],
        }
        return deeds.plain(Action.model_validate(written | more))

    return [
        option("Grapple", {"do": "apply", "condition": "grappled"}, requires=["self.free-hand"]),
        option("Shove", {"do": "push", "feet": 5}),
        option("Shove Prone", {"do": "apply", "condition": "prone"}),
    ]


def _begin(fight: Fight, deed: Deed, order: Order[Combatant]) -> Use:
    use = casting.begin(fight, order.actor, deed, order.targets, order.settings.get("slot", ""))
    use.cell, use.area = order.cell, order.area
    if deed.action.tailoring:
        use.settings = {each.key: order.setting(each.key) for each in order.offer.settings}
    if deed.action.options:
        use.params["option"] = order.setting("option")
    if deed.off_hand:
        use.bare = not numbers.has(fight, order.actor, "two-weapon-fighting")
    return use


def _preview(fight: Fight, deed: Deed, order: Order[Combatant], target: Combatant) -> Preview:
    made = (use := _begin(fight, deed, order)).preview(target)
    if deed.known:
        return made._replace(summary=use.action.as_cast(made.summary, use.tier, use.upcast))
    return made


def _perform(fight: Fight, deed: Deed, order: Order[Combatant]) -> None:
    use = _begin(fight, deed, order)
    if deed.off_hand:
        fight.flow.once.append(f"off-hand {order.actor.id}")
    if deed.known and isinstance(aim := order.offer.aim, Targets) and aim.repeat:
        use.targets = (use.targets * aim.count)[: aim.count]  # no ray is left unfired
    casting.perform(use, deed)
    tidy(fight)


def tidy(fight: Fight) -> None:
    """After any order: close an interlude that has nothing left, and let things settle."""
    if fight.state.effects or fight.state.zones:
        lasting.settle(fight)
    stack = fight.flow.interludes
    while (
        stack
        and stack[-1].kind == "granted"
        and not (stack[-1].count > 0 or stack[-1].movement or stack[-1].teleport)
    ):
        close_interlude(fight)


def close_interlude(fight: Fight) -> None:
    done = fight.flow.interludes.pop()
    me = fight.by_id[done.who]
    if done.after and me.state == "up":
        Use.resumed(fight, me, done.label, done.params).run_on(me, book.read_steps(done.after))
    if "link" in done.params:
        lasting.drop_if_idle(fight, me, done.params["link"])
    hiding.notice(fight, but=me)


def _role(action: Action) -> Role:
    if action.is_manual:
        return "other"
    return (
        "aid"
        if action.helpful
        or not (action.furthest or action.area)
        or (action.area and action.area.shape == "space")
        else "attack"
    )


def _icon(action: Action) -> str:
    if own := getattr(action, "icon", ""):  # a spell's, or a hero's action's
        return own
    if not action.is_attack:
        return "fire-breath" if action.area else lasting.ICON
    return "broadsword" if not action.range else "thrown-spear" if action.reach else "high-shot"


class Draft(NamedTuple):
    """An offer that its action's steps may still change."""

    fight: Fight
    me: Combatant
    deed: Deed
    offer: Offer[Combatant]
    upcast: int
    chosen: Mapping[str, str]

    def ask(self, key: str, label: str, options: Iterable[Option]) -> str:
        """Add a setting, to be found in `use.settings`, and give its value so far."""
        setting = Setting(key, label, tuple(options))
        self.offer.settings += (setting,)
        return self.chosen.get(key, setting.default)


@dataclass(slots=True)
class Recast:
    """A spell about to be offered, which the caster's features may change, as Metamagic does."""

    deed: Deed
    slot: str
    chosen: Mapping[str, str]
    settings: list[Setting] = field(default_factory=list)
    afterwards: list[Callable[[Offer[Combatant]], None]] = field(default_factory=list)
    """Each changes the finished offer."""

    def ask(self, key: str, label: str, options: Iterable[Option]) -> str:
        """Add a setting, and give its value so far."""
        self.settings.append(setting := Setting(key, label, tuple(options)))
        return self.chosen.get(key, setting.default)


def as_changed(fight: Fight, me: Combatant, deed: Deed) -> Deed:
    """For a spell that is cast with no offer: what its caster's features make of it, unasked."""
    recast = Recast(deed, "", {})
    for way, held in book.entries(fight, me, "recast") if deed.known else ():
        way(Context(fight, me, None, recast, None, held))
    return recast.deed


def offer(
    fight: Fight, me: Combatant, deed: Deed, slot: str = "", chosen: Mapping[str, str] | None = None
) -> Offer[Combatant]:
    if not (deed.known and (ways := book.entries(fight, me, "recast"))):
        return _offer(fight, me, deed, slot, chosen)
    recast = Recast(deed, slot, chosen or {})
    for way, held in ways:
        way(Context(fight, me, None, recast, None, held))
    made = _offer(fight, me, recast.deed, slot, chosen)
    made.settings += tuple(recast.settings)
    for change in recast.afterwards:
        change(made)
    if made.settings:
        made.tailor = lambda settings: offer(fight, me, deed, settings.get("slot", ""), settings)
    return made


def _sketch(fight: Fight, me: Combatant, deed: Deed, upcast: int, level: int) -> Offer[Combatant]:
    """What it is and does, with nothing yet of its cost or whether it is allowed."""
    role, icon = deed.face = deed.face or (_role(deed.action), _icon(deed.action))
    aim, perform = targeting.aim(fight, me, deed, upcast, level), partial(_perform, fight, deed)
    preview = partial(_preview, fight, deed)
    return Offer(deed.key, deed.label, perform, role, "", aim, "", icon, "", preview)


def _offer(
    fight: Fight, me: Combatant, deed: Deed, slot: str, chosen: Mapping[str, str] | None
) -> Offer[Combatant]:
    action = deed.action
    upcast, level = 0, me.stats.level or 1
    if deed.known:
        params = casting.begin(fight, me, deed, [], slot).params
        upcast, level = int(params["upcast"]), int(params["level"])
    made = _sketch(fight, me, deed, upcast, level)
    made.cost, made.why_not = economy.cost_text(fight, me, deed), economy.why_not(fight, me, deed)
    made.text, made.any_time = action.text, me.stats.hero and takes_no_action(deed)
    if action.options:
        made.settings = (
            Setting("option", "Option", tuple(Option(o.key, o.name) for o in action.options)),
        )
    if deed.known and isinstance(action, Spell):
        made.text = action.as_cast(made.text, cantrip_tier(level), upcast)
        _as_spell(fight, me, deed, action, made, upcast)
    for step in action.tailoring:
        TAILORS[type(step)](step, Draft(fight, me, deed, made, upcast, chosen or {}))
        made.tailor = lambda settings: offer(fight, me, deed, settings.get("slot", ""), settings)
    return made


_BOOKKEEPING = {"remove", "on-marked", "restore", "give-up-slot", "burn-slot", "distil"}


def takes_no_action(deed: Deed) -> bool:
    """It only trades resources or ends an effect, and so may come on anyone's turn."""
    steps = deed.action.steps
    is_free = deed.payer.cost == "free" and not deed.action.trigger and bool(steps)
    return is_free and all(
        getattr(each, "do", "") in _BOOKKEEPING and not getattr(each, "steps", ()) for each in steps
    )


def group_of(spell: Spell) -> str:
    return f"Level {spell.level} spells" if spell.level else "Cantrips"


def slot_option(slot: casting.Slot) -> Option:
    pool, level, label = slot
    return Option({"pact": "pact", "spell": "free"}.get(pool.partition("-")[0], str(level)), label)


def _as_spell(
    fight: Fight, me: Combatant, deed: Deed, spell: Spell, made: Offer[Combatant], upcast: int
) -> None:
    assert deed.known
    if deed.payer is spell:
        made.group = group_of(spell)
    if deed.known.uses and not deed.known.at_will:
        left = me.pools.get(f"spell-{spell.id}", 0)
        made.cost += f", {left} free" * bool(left) if deed.known.or_slot else f", {left} left"
    if deed.known.self_only and made.role == "attack":
        made.role = "aid"
    if slots := casting.slots_for(fight, me, deed):
        if not me.pools.get(f"spell-{spell.id}"):
            made.cost += f", level {spell.level + upcast}"
        made.settings += (Setting("slot", "Slot", tuple(map(slot_option, slots))),)
        made.tailor = lambda settings: offer(fight, me, deed, settings.get("slot", ""))


def quick_actions(deed: Deed) -> tuple[CommonAction, ...]:
    """The common actions that it is only a choice among, as Nimble Escape is."""
    steps = deed.action.steps
    step = steps[0] if len(steps) == 1 else None
    if isinstance(step, UseAction) and step.count == 1 and {*step.of} <= common.COMMON.keys():
        return step.of  # type: ignore[return-value]
    return ()


def quick_key(deed: Deed, action: CommonAction) -> str:
    return deed.key if action == quick_actions(deed)[0] else f"{deed.key}-{action}"


def quick_offers(
    fight: Fight, me: Combatant, deed: Deed
) -> Iterator[tuple[CommonAction, Offer[Combatant]]]:
    why_not, pay = economy.why_not(fight, me, deed), partial(economy.pay, fight, me, deed)
    for action in quick_actions(deed):
        what, cost = common.COMMON[action], COSTS[deed.payer.cost]
        yield (
            action,
            common.offer(
                fight,
                me,
                quick_key(deed, action),
                f"{deed.label}: {what.label}",
                what,
                cost,
                why_not,
                pay,
            ),
        )


def is_listed(deed: Deed) -> bool:
    """On its own turn."""
    payer = deed.payer
    return payer.cost not in ("legendary", "lair") and not quick_actions(deed)


def own_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    over = bool(me.stats.spellcasting) and fight.rules.outcome(fight) is not None
    for deed in book.of(fight, me).deeds:
        if deed.known and rites.concerns(deed, over=over, early=fight.state.round == 1):
            yield rites.offer(fight, me, deed, {}, over=over)
        elif (deed.payer.cost == "action" and deed.action.is_attack) or is_listed(deed):
            yield offer(fight, me, deed)
    yield from passing_offers(fight, me)


def passing_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    """Those that are not in its book: the other weapon's, and what a zone lets it do."""
    if me.attacks_made and me.stats.light_weapons:
        yield from _off_hand_offers(fight, me)
    for zone in fight.state.zones:
        if book.ground_of(zone).actions and book.is_under(fight, me, zone):
            for action in book.ground_of(zone).actions:
                held = Held(zone.name, zone=zone)
                key = f"{action.key}-{fight.state.zones.index(zone) + 1}"
                yield offer(fight, me, replace(deeds.plain(action, held), key=key))


def keep_offer(fight: Fight, me: Combatant, deed: Deed) -> Offer[Combatant]:
    """An enabled attack, for a policy. Unless it can vary, it is unworded, and in `fight.kept`."""
    if deed.action.options or deed.action.tailoring or deed.action.area:
        return offer(fight, me, deed)
    made = fight.kept[me, deed] = _sketch(fight, me, deed, 0, me.stats.level or 1)
    return made


def _off_hand_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    """After an attack with a Light weapon, one with a different Light weapon."""
    light, once = me.stats.light_weapons, fight.flow.once
    used = [w for w in light if w.key in me.attacks_made or f"made {me.id} {w.key}" in once]
    for weapon in light if used and f"off-hand {me.id}" not in once else ():
        if used != [weapon] or (weapon.reach and (weapon.carried or 0) > 1):
            nicked = any(
                w.mastery == "nick" and f"no nick {me.id} {w.key}" not in once for w in used
            )
            yield _off_hand(fight, me, weapon, nicked, {})


def _off_hand(
    fight: Fight, me: Combatant, weapon: Action, nicked: bool, chosen: Mapping[str, str]
) -> Offer[Combatant]:
    """Either weapon's Nick makes it free, unless Tactical Master has replaced that."""
    nick = nicked or chosen.get("mastery", weapon.mastery) == "nick"
    nick = nick and not numbers.cannot(fight, me, "multiattack")
    payer = Action.model_construct(name="Off-hand", cost="free" if nick else "bonus-action")
    key, label = f"off-hand-{weapon.key}", f"Off-hand {weapon.name}"
    made = offer(fight, me, Deed(key, label, weapon, payer, off_hand=True), "", chosen)
    made.tailor = made.tailor and partial(_off_hand, fight, me, weapon, nicked)
    return made


def unarmed_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    own = {deed.key for deed in book.of(fight, me).deeds}
    for deed in unarmed():
        if deed.key not in own:
            made = offer(fight, me, deed)
            made.role, made.icon = "other", "grab" if deed.key == "grapple" else "push"
            yield made
