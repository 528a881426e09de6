"""Lasting effects: how they begin, what keeps them going, and every way in which they end."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

import fracas_dnd5e.use as uses
from fracas.effects import Condition, Effect, Until
from fracas.zones import Zone
from fracas_dnd5e import book, d20, dropping, dying, forced, forms, numbers, space, triggers, zones
from fracas_dnd5e.moments import Context, Test
from fracas_dnd5e.schema.actions import Event
from fracas_dnd5e.schema.lasting import Apply, Swallow, condition_pack, condition_rules
from fracas_dnd5e.state import Combatant, Fight, Params
from fracas_dnd5e.terms import CELL, ROUNDS, Duration, titled

if TYPE_CHECKING:
    from fracas_dnd5e.use import Use

DEADLY_EXHAUSTION = 6
ICON = "magic-swirl"
_LAPSES = frozenset(
    ("incapacitated", "leaves", "unconscious", "source-incapacitated", "source-dies")
)
"""The endings that are states, as against events."""


def until(use: Use, duration: Duration | None) -> Until | None:
    if not duration and (longer := use.longer) and not longer.concentration:
        duration = longer.lasts
    if not duration:
        return None
    if duration in ROUNDS:
        times = 1 + ("extended" in use.params and duration != "1-round")
        return Until("start", use.me.id, min(ROUNDS["24-hours"], times * ROUNDS[duration]))
    if duration in ("end-of-this-turn", "end-of-round"):
        return Until("any-end" if duration == "end-of-this-turn" else "round")
    whose = use.me if "your" in duration else use.target
    if duration.startswith("start"):
        return Until("start", whose.id)
    return Until("end", whose.id, 1 + use.fight.flow.is_turn_of(whose))


def expire(fight: Fight, moment: str, who: Combatant | None = None) -> None:
    """Count down to a moment: `start` or `end` of a turn, `any-end`, or `round`."""
    state, whose = fight.state, who.id if who else None
    for effect in [*state.effects]:
        if (until := effect.until) and until.who == whose and until.passes(moment, whose):
            end(fight, effect)
    for zone in [*state.zones]:
        if zone.until and zone.until.passes(moment, whose) and zone in state.zones:
            fight.end_zone(zone)


def kinds_of(effect: Effect) -> tuple[str, ...]:
    """Its own kind, and the conditions that come with it."""
    return (effect.kind, *effect.look.implies) if effect.look else (effect.kind,)


def imposing(fight: Fight, target: Combatant, kind: str) -> list[Effect]:
    return [e for e in fight.state.effects if e.target == target.id and kind in kinds_of(e)]


# Beginning


def impose(
    fight: Fight,
    target: Combatant,
    kind: str,
    by: Combatant | None = None,
    until: Until | None = None,
    params: Params | None = None,
    look: Condition | None = None,
) -> Effect | None:
    """Give it a condition, unless it is immune. Imposing the same thing again renews it."""
    if not target.present:
        return None
    if numbers.immune(fight, target, kind, by):
        fight.note(f"{target.name} is immune to {titled(kind)}", by)
        return None
    effect = Effect(kind, target.id, by.id if by else None, until, params or {}, look)
    if fells := "unconscious" in kinds_of(
        effect
    ):  # Prone outlasts it, so that is an effect of its own
        impose(fight, target, "prone", by)
    rule = book.rule_of(effect)
    anew = kind not in target.conditions or kind == "exhaustion" or (rule and rule.stacks)
    older = [
        e
        for e in (() if anew else fight.effects_on(target, kind))
        if e.params.get("rule") == effect.params.get("rule") and "cause" not in e.params
    ]
    if kind == "prone" and older and not (until or params):
        return None
    fight.add_effect(effect)
    if fells:
        dropping.let_fall(fight, target)
    for each in older:
        if each.source == effect.source and (each.until or not until):
            effect.params |= {key: value for key, value in each.params.items() if key == "side"}
            each.params["renewed"] = 1
            end(fight, each)
    if rule:
        forms.begin(fight, target, effect, rule)
        own = [
            entry for entry in book.entries(fight, target, "begins") if entry[1].effect is effect
        ]
        triggers.run(fight, "begins", own, target, by)
    if kind == "exhaustion" and numbers.exhaustion(fight, target) >= DEADLY_EXHAUSTION:
        dying.kill(fight, target, by, "dies of Exhaustion")
    settle(fight)
    return effect


def _look(use: Use, step: Apply, also: list[str]) -> Condition:
    if step.condition:
        listed = use.fight.rules.conditions[step.condition]
        text = f"{listed.text} Also: {step.details}." if step.details else listed.text
        return listed._replace(text=text, implies=(*listed.implies, *also))
    icon = step.icon or getattr(use.action, "icon", ICON)
    text = f"{step.details[:1].upper()}{step.details[1:]}." if step.details else ""
    if "option" in use.params and ("chosen" in step.written or step.masks):
        text += f" Chosen: {titled(str(use.params['option']))}."
    return Condition(step.name or "", text, icon, tuple(also))


def holding(fight: Fight, me: Combatant, kind: str = "grappled") -> list[Effect]:
    return [e for e in fight.state.effects if e.source == me.id and kind in kinds_of(e)]


def free_hands(fight: Fight, me: Combatant) -> int:
    return max(0, me.stats.hands + numbers.count(fight, me, "hands") - len(holding(fight, me)))


def has_room(use: Use, step: Apply) -> bool:
    """Whether the user can hold one more in this way."""
    held = [e for e in holding(use.fight, use.me, step.kind) if e.target != use.target.id]
    return not step.limit or sum(e.params.get("rule") == step.written for e in held) < step.limit


def apply(use: Use, step: Apply) -> Effect | None:
    fight, me, target = use.fight, use.me, use.target
    if use.is_magical and numbers.has(fight, target, f"defies-{step.kind}"):
        fight.note(f"No magic can make {target.name} {titled(step.kind)}", me)
        return None
    params: Params = {"link": use.params["link"]} if "link" in use.params else {}
    if step.is_bare and step.condition == "prone" and not step.until:  # it outlasts any spell
        return impose(fight, target, "prone", me)
    if step.is_bare and step.condition != "grappled":
        params |= (
            {"spell": use.params["spell"], "slot": use.params["slot"]}
            if "spell" in use.params
            else {}
        )
        return impose(fight, target, step.kind, me, until(use, step.until), params)
    if not has_room(use, step):
        fight.note(f"{me.name} cannot hold another", me)
        return None
    if step.reshapes and (ban := numbers.cannot(fight, target, "shape-shift")):
        fight.note(f"{target.name} cannot change its shape: {ban}", target)
        return None
    params = uses.inherited(use.params) | {"rule": step.written, "dc": use.dc(None)}
    params |= {"magical": 1} if use.is_magical else {}
    if step.save:
        params |= {"save": step.save.ability, "save-dc": use.dc(step.save.dc)}
    elif use.save and use.save.ability:
        params |= {"save": use.save.ability, "save-dc": use.save.number}
    if "grappled" in (step.kind, *step.also):
        params["reach"] = max(1, (use.action.reach or 0) // CELL, space.apart(me, target))
    also = [kind for kind in step.also if not numbers.immune(fight, target, kind, me)]
    also = [k for k in also if not (use.is_magical and numbers.has(fight, target, f"defies-{k}"))]
    for kind in step.also:
        if kind not in also:
            fight.note(f"{target.name} is immune to {titled(kind)}", me)
    if isinstance(step, Swallow):
        cure(fight, target, "grappled", me)
    return impose(
        fight, target, step.kind, me, until(use, step.until), params, _look(use, step, also)
    )


# Ending


def end(fight: Fight, effect: Effect, *, quietly: bool = False) -> None:
    """`quietly` is for one who is dying: nothing is logged, and nothing more befalls it."""
    if effect not in fight.state.effects:
        return
    target, rule = fight.by_id[effect.target], book.rule_of(effect)
    is_over = not quietly and "renewed" not in effect.params
    waiting = book.entries(fight, target, "ends") if is_over else ()
    last = [entry for entry in waiting if entry[1].effect is effect]
    log, fight.log = fight.log, None if quietly else fight.log
    fight.end(effect)
    fight.log = log
    if "holds" in effect.params:
        if effect.until and effect.until.count <= 0:
            for each in fight.state.effects:
                if each.params.get("link") == effect.params["holds"]:
                    each.params["ran-out"] = 1
        end_linked(fight, effect.params["holds"])
    if rule:
        forms.end(fight, target, effect, rule)
    if effect.kind == "summoned" and is_over and not _lingers(fight, target, effect):
        dismiss(fight, target)
    if last:
        triggers.run(fight, "ends", last, target, fight.by_id.get(effect.source or ""))
    if is_over and target.present:
        target.pools["hp"] = min(target.pools["hp"], numbers.max_hp(fight, target))
        if target.height:
            forced.keep_up(fight, target, jumped=int(effect.params.get("jumped", 0)))
    if "link" in effect.params and effect.source:
        drop_if_idle(fight, fight.by_id[effect.source], effect.params["link"])


def _lingers(fight: Fight, me: Combatant, summons: Effect) -> bool:
    """One that fades away, as a Phantom Steed does, stays a minute after its spell."""
    if "over" in summons.params or not numbers.has(fight, me, "lingers"):
        return False
    source = fight.by_id[summons.source or me.id]
    impose(
        fight, me, "summoned", source, Until("start", source.id, ROUNDS["1-minute"]), {"over": 1}
    )
    return True


def dismiss(fight: Fight, me: Combatant, phrase: str = "vanishes") -> None:
    """It leaves the fight alive."""
    for effect in [e for e in fight.state.effects if e.target == me.id]:
        end(fight, effect, quietly=True)
    fight.set_state(me, "fled", None, phrase)
    settle(fight)


def cure(fight: Fight, target: Combatant, kind: str, by: Combatant | None = None) -> None:
    """End whatever gives it that condition; with `by`, only what that creature imposed."""
    found = [e for e in imposing(fight, target, kind) if not by or e.source == by.id]
    if kind == "blinded" and target.id in fight.state.inside:  # no cure gets one out of a stomach
        found = [e for e in found if not isinstance(book.rule_of(e), Swallow)]
    for effect in found[-1:] if kind == "exhaustion" else found:
        end(fight, effect)


def at_ending(context: Context, ending: str, event: Event) -> None:
    fight, me, effect = context.fight, context.me, context.held.effect
    assert effect
    if event in ("damaged", "dealt") and not any(context.moment.taken.values()):
        return
    if ending == book.END:
        end(fight, effect)
        return
    rule, params = book.rule_of(effect), effect.params
    if not rule or "save" not in params:
        return
    use = uses.Use.resumed(fight, context.source, context.held.label, params)
    fight.acted(me, f"Save against {context.held.label}")
    if d20.save(fight, me, params["save"], int(params["save-dc"]), use, against=kinds_of(effect)):  # type: ignore[arg-type]
        end(fight, effect)
    elif rule.on_repeat_fail:
        use.params |= {"dc": params["save-dc"]}
        use.save = Test("save", me, use.me, params["save"], number=int(params["save-dc"]))  # type: ignore[arg-type]
        use.run_on(me, rule.on_repeat_fail)
        end(fight, effect)


def endings_of(effect: Effect) -> tuple[str, ...]:
    listed = condition_rules(effect.kind).ends_on if effect.kind in condition_pack() else ()
    return (*listed, *rule.ends_on) if (rule := book.rule_of(effect)) else listed


@cache
def _bare_can_lapse(kind: str) -> bool:
    endings = condition_rules(kind).ends_on if kind in condition_pack() else ()
    return kind == "grappled" or any("incapacitated" in e or "source" in e for e in endings)


def _can_lapse(effect: Effect) -> bool:
    """Whether it may depend on anything but its duration and events."""
    if not effect.params:
        return _bare_can_lapse(effect.kind)
    if effect.kind == "suppressed" or "grappled" in kinds_of(effect) or "bound" in effect.params:
        return True
    return isinstance(book.rule_of(effect), Swallow) or not _LAPSES.isdisjoint(endings_of(effect))


def _lapses(fight: Fight, effect: Effect) -> bool:
    target, source = fight.by_id[effect.target], fight.by_id.get(effect.source or "")
    endings = endings_of(effect)
    if "incapacitated" in endings and numbers.incapacitated(target):
        return True
    if "leaves" in endings:
        link = effect.params.get("link")
        return all(zone.params.get("link") != link for zone in fight.zones_at(target))
    if "unconscious" in endings and "unconscious" in target.conditions:
        return True
    if effect.kind == "dodging":
        return not numbers.speed(fight, target)
    if effect.kind == "suppressed":
        return not numbers.has(fight, target, "antimagic")
    if not source:
        return False
    if "grappled" in kinds_of(effect):
        too_far = space.apart(source, target) > int(effect.params.get("reach", 1))
        too_far = too_far and not fight.theater and "dragged" not in effect.params
        return (
            numbers.incapacitated(source) or too_far or bool(space.cut_off(fight, source, target))
        )
    if isinstance(book.rule_of(effect), Swallow):
        return fight.state.inside.get(target.id) != source.id
    if "source-incapacitated" in endings:
        return numbers.incapacitated(source)
    return not source.present and ("source-dies" in endings or "bound" in effect.params)


def settle(fight: Fight) -> None:
    """End whatever can no longer go on, after anything has moved or changed."""
    state = fight.state
    if not (state.effects or state.zones):
        return
    if (frail := fight.listeners.get(settle)) is None:
        frail = fight.listeners[settle] = [each for each in state.effects if _can_lapse(each)]
    for effect in frail:
        if effect in state.effects and _lapses(fight, effect):
            end(fight, effect)
    for effect in [*state.effects]:
        if (me := fight.by_id[effect.target]).height or effect.kind == forced.PERCHED:
            forced.keep_up(fight, me)
    if state.zones:
        zones.notice(fight)


def hurt_from_inside(fight: Fight, inner: Combatant, amount: int) -> None:
    host, gnawed = fight.state.inside[inner.id], fight.flow.gnawed
    gnawed[host] = gnawed.get(host, 0) + amount


def regurgitate(fight: Fight) -> None:
    """At the end of a turn, a host that was hurt enough from inside must save."""
    for host in [me for me in fight.creatures if me.id in fight.flow.gnawed]:
        taken = fight.flow.gnawed.pop(host.id)
        held = [
            (e, r)
            for e in fight.state.effects
            if e.source == host.id and isinstance(r := book.rule_of(e), Swallow)
        ]
        if held and (rule := held[0][1]).threshold and taken >= rule.threshold:
            fight.acted(host, "Keep it down")
            for effect, _ in [] if d20.save(fight, host, "con", rule.dc) else held:
                end(fight, effect)
                impose(fight, fight.by_id[effect.target], "prone", host)


# Concentration


def concentrate(use: Use, duration: Duration) -> None:
    fight, me = use.fight, use.me
    drop_concentration(fight, me)
    fight.flow.links += 1
    use.params["link"] = fight.flow.links
    listed = fight.rules.conditions["concentrating"]
    look = listed._replace(text=f"On {use.action.name}. {listed.text}")
    params: Params = {"holds": fight.flow.links, "name": use.action.name}
    fight.add_effect(Effect("concentrating", me.id, me.id, until(use, duration), params, look))


def end_linked(fight: Fight, link: int | str) -> None:
    for effect in [e for e in fight.state.effects if e.params.get("link") == link]:
        end(fight, effect)
    for zone in [z for z in fight.state.zones if z.params.get("link") == link]:
        if zone not in fight.state.zones:  # settling after an earlier one has ended it
            continue
        fight.end_zone(zone)
        if "barrier" in zone.params:
            settle(fight)


def end_spell(fight: Fight, me: Combatant, spell: int | str) -> None:
    """All that its castings of that spell have left."""
    for effect in [e for e in fight.state.effects if e.source == me.id]:
        if effect.params.get("spell") == spell:
            end(fight, effect)
    for zone in [z for z in fight.state.zones if z.source == me.id]:
        if zone.params.get("spell") == spell:
            end_zone(fight, zone)


def end_zone(fight: Fight, zone: Zone) -> None:
    """With it goes all else that the same Concentration holds up."""
    if zone in fight.state.zones:
        if link := zone.params.get("link"):
            end_linked(fight, link)  # effects first, as one may set the zone off
            drop_if_idle(fight, fight.by_id[zone.source or ""], link)
        else:
            fight.end_zone(zone)


def drop_concentration(fight: Fight, me: Combatant) -> None:
    if "concentrating" in me.conditions:
        cure(fight, me, "concentrating")


def drop_if_idle(fight: Fight, me: Combatant, link: int | str) -> None:
    """Concentration that holds nothing up is let go."""
    state = fight.state
    made = [each.params for each in state.effects] + [each.params for each in state.zones]
    if all(
        params.get("link") != link for params in made + [i.params for i in fight.flow.interludes]
    ):
        for effect in fight.effects_on(me, "concentrating"):
            if effect.params.get("holds") == link:
                end(fight, effect)


def check_concentration(fight: Fight, me: Combatant, damage: int) -> None:
    dc = min(30, max(10, damage // 2))
    if "concentrating" in me.conditions and not d20.save(
        fight, me, "con", dc, purpose="concentration"
    ):
        drop_concentration(fight, me)
