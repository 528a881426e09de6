"""What there is to spend: a turn's actions and movement, and each action's own uses."""

from __future__ import annotations

from fracas.dice import Dice
from fracas_dnd5e import book, casting, numbers
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.moments import NOTHING, Context, Held
from fracas_dnd5e.schema.actions import Action
from fracas_dnd5e.schema.phrases import holds, said
from fracas_dnd5e.state import Combatant, Fight, Interlude
from fracas_dnd5e.terms import COSTS, Cost, Mode

FRESH = {"action": 1, "bonus-action": 1, "reaction": 1}
_SPENT = {
    "action": "its action is spent",
    "bonus-action": "its Bonus Action is spent",
    "reaction": "its Reaction is spent",
}
_D6 = Dice.of(1, 6)


def pool_size(fight: Fight, me: Combatant, key: str) -> int:
    stats = me.stats if key in me.stats.pools else numbers.own_block(fight, me)
    legendary = {"legendary": stats.legendary, "legendary-resistance": stats.legendary_resistance}
    if fight.scene.lair and (found := legendary.get(key)):
        return found.in_lair or found.uses
    return stats.pools[key].size if key in stats.pools else 1


def refill(fight: Fight, me: Combatant, per: str) -> None:
    for key in me.stats.pools_per(per):
        me.pools[key] = pool_size(fight, me, key)


def refresh(fight: Fight, me: Combatant) -> None:
    """At the start of its turn."""
    me.pools.update(FRESH)
    me.moved = int(me.memory.pop("movement-owed", 0)) if me.memory else 0
    me.dashes = me.diagonals = 0
    me.attacks_made, me.run_up, me.interacted = [], [], False
    if me.stats.pools:
        refill(fight, me, "round")
    for deed in book.of(fight, me).deeds if me.conditions else ():
        if deed.held.effect and deed.payer.per in ("round", "turn"):
            deed.held.params.pop(f"used {deed.payer.key}", None)


def recharge(fight: Fight, me: Combatant) -> None:
    for action in me.stats.all_actions if me.stats.pools_per("recharge") else ():
        if action.recharge and not me.pools[action.key]:
            roll = fight.roll(_D6, f"Recharge {action.name}", me)
            back = roll.total >= action.recharge
            roll.judge(
                "", action.recharge, *(("recharged", "success") if back else ("not yet", "failure"))
            )
            me.pools[action.key] = int(back)


def interlude(fight: Fight, me: Combatant) -> Interlude | None:
    """The one that it is acting in."""
    stack = fight.flow.interludes
    return stack[-1] if stack and stack[-1].who == me.id else None


def cannot_pay(fight: Fight, me: Combatant, cost: Cost, price: int = 1) -> str:
    if cost == "free":
        return ""
    if me.state != "up" or "incapacitated" in me.conditions:
        return "it is Incapacitated"
    if cost in ("legendary", "lair"):
        now = interlude(fight, me)
        if not now or now.kind != cost:
            return (
                "it is taken after another’s turn"
                if cost == "legendary"
                else "it is taken on Initiative 20"
            )
        return "too few uses are left" if cost == "legendary" and me.pools[cost] < price else ""
    if not me.pools[cost]:
        return _SPENT[cost]
    if not (me.conditions or fight.state.zones):
        return ""
    ban = numbers.cannot(fight, me, cost)
    if cost != "reaction" and not (me.pools["action"] and me.pools["bonus-action"]):
        ban = ban or numbers.cannot(fight, me, "action-and-bonus-action")
    if cost == "action" and me.moved:
        ban = ban or numbers.cannot(fight, me, "move-and-action")
    return ban and f"{ban} forbids it"


def can_react(fight: Fight, me: Combatant) -> bool:
    return not cannot_pay(fight, me, "reaction")


def _kept_attacks(fight: Fight, me: Combatant, keys: tuple[str, ...]) -> int:
    """Its own Extra Attack, with a form's attacks. It does not add to the form's Multiattack."""
    count = numbers.count(fight, me, "keeps-attacks")
    usable = {each.key for each in me.stats.actions if each.is_attack and each.cost == "action"}
    return count if len(keys) <= count and {*keys} <= usable else 0


def attacks_with(fight: Fight, me: Combatant, *keys: str) -> int:
    """How many uses there are in an action that begins with these; 0 if it cannot."""
    routines = me.stats.routines
    if me.true_form and (kept := _kept_attacks(fight, me, keys)) > routines.length(*keys):
        return int(len(keys) == 1) if numbers.cannot(fight, me, "multiattack") else kept
    if not routines.parts:
        return 0
    if me.conditions and numbers.cannot(fight, me, "multiattack"):
        return int(len(keys) == 1 and routines.length(*keys) > 0)
    if "has:extra-attack" not in fight.at_work or not numbers.has(fight, me, "extra-attack"):
        return routines.length(*keys)
    extra = numbers.count(fight, me, "extra-attack")  # repeats of whatever it has used most
    rest = sorted(keys, key=keys.count, reverse=True)[max(0, min(extra, len(keys) - 1)) :]
    own = routines.length(*rest) if all(map(routines.length, keys)) else 0
    return own + extra if own and len(keys) <= own + extra else 0


def continues(fight: Fight, me: Combatant, deed: Deed) -> int:
    """The length of the Multiattack under way, if the deed can be its next part."""
    if not (me.attacks_made and (me.stats.multiattack or me.true_form)):
        return 0
    if fight.flow.interludes or numbers.incapacitated(me):
        return 0
    return attacks_with(fight, me, *me.attacks_made, deed.payer.key)


def used_up(fight: Fight, me: Combatant, action: Action, held: Held = NOTHING) -> str:
    """Why its own limits stand in the way."""
    if action.stock and not _left(me, action, held):
        return "it has to recharge" if action.recharge else "it has none left"
    if action.spends and me.pools.get(action.spends, 0) < action.price:
        return f"it has too few {action.spends.replace('-', ' ')} left"
    if action.requires and not holds(action.requires, Context(fight, me, me, held=held)):
        return said(action.requires, "only while ")
    return ""


def _left(me: Combatant, action: Action, held: Held) -> int:
    """An effect keeps count of the uses of the actions that it gives."""
    if held.effect:
        return action.stock - int(held.params.get(f"used {action.key}", 0))
    return me.pools.get(action.key, 0)


def use_up(fight: Fight, me: Combatant, action: Action, held: Held = NOTHING) -> None:
    if action.stock and not action.carried:
        if held.effect:
            held.params[f"used {action.key}"] = action.stock - _left(me, action, held) + 1
        else:
            me.pools[action.key] = max(0, me.pools.get(action.key, 0) - 1)
    if action.spends in me.pools:
        me.pools[action.spends] = max(0, me.pools[action.spends] - action.price)


def is_granted(fight: Fight, me: Combatant, deed: Deed) -> bool:
    now = interlude(fight, me)
    return bool(now and now.kind == "granted" and not (deed.action.trigger or deed.payer.trigger))


def has_dropped(fight: Fight, me: Combatant, action: Action) -> bool:
    """The effect may name one `weapon`; if not, it is all that it held."""
    for _, context in book.clauses(fight, me, "cannot:wield"):
        if context.held.params.get("weapon", action.key) == action.key:
            return me.stats.wields(action)
    return False


def is_magic_action(deed: Deed) -> bool:
    action = deed.action
    if not (deed.known or action.magical):
        return False
    is_weapon = action.ability or (action.is_attack and "spell" not in deed.held.params)
    return deed.payer.cost == "action" and bool(deed.known or not is_weapon)


def _repeats_magic(fight: Fight, me: Combatant, deed: Deed) -> bool:
    return is_magic_action(deed) and f"magic {me.id}" in fight.flow.once


def why_not(fight: Fight, me: Combatant, deed: Deed) -> str:
    payer, action = deed.payer, deed.action
    if not (fight.flow.interludes and is_granted(fight, me, deed)):
        if found := cannot_pay(fight, me, payer.cost, payer.price):
            if not continues(fight, me, deed):
                return found
        elif "action-surge" in me.conditions and _repeats_magic(fight, me, deed):
            return "Action Surge gives no Magic action"
    if not payer.is_plain:
        if payer.multiattack_only and not attacks_with(fight, me, payer.key):
            return "it is only part of a Multiattack"
        if found := used_up(fight, me, payer, deed.held):
            return found
    if action is not payer and not action.is_plain and (found := used_up(fight, me, action)):
        return found
    is_magic = action.magical and not (action.is_attack and action.ability)
    if is_magic and (bans := book.clauses(fight, me, "cannot:magic", None, deed)):
        return f"{bans[0][1].held.label} forbids it"
    if "has:gaseous" in fight.at_work and payer.spends in me.stats.pools_per("never"):
        for _, context in book.clauses(fight, me, "has:gaseous"):  # a potion, or the like
            return f"{context.held.label} forbids it"
    if deed.known and (found := casting.why_not(fight, me, deed)):
        return found
    if me.conditions and action.is_attack:
        for clause, context in book.clauses(fight, me, "cannot:attack"):
            if not clause.when:
                return f"{context.held.label} forbids it"
        if has_dropped(fight, me, action):
            return "it has dropped that"
    return ""


def spend(fight: Fight, me: Combatant, cost: Cost, price: int = 1) -> None:
    """A waived order may get here with nothing left."""
    if cost in me.pools:
        me.pools[cost] = max(0, me.pools[cost] - (price if cost == "legendary" else 1))
    if cost in ("legendary", "lair") and (now := interlude(fight, me)) and now.kind == cost:
        fight.flow.interludes.pop()


def pay(fight: Fight, me: Combatant, deed: Deed) -> None:
    payer = deed.payer
    if fight.flow.interludes and is_granted(fight, me, deed):
        fight.flow.interludes[-1].count -= 1
    elif (
        me.attacks_made
        and payer.cost != "free"
        and not payer.trigger
        and continues(fight, me, deed)
    ):
        me.attacks_made.append(payer.key)
    else:
        spend(fight, me, payer.cost, payer.price)
        if payer.cost in ("free", "bonus-action"):
            fight.flow.once.append(f"used {me.id} {deed.key}")
            if deed.key == "action-surge" and not me.pools["action"]:
                fight.flow.once.append(f"magic {me.id}")  # only the added action is left
        if payer.cost == "action":
            if me.attacks_made:  # a second action; a Light weapon's extra attack is still due
                fight.flow.once += [f"made {me.id} {each}" for each in me.attacks_made]
            me.attacks_made = [payer.key]
            if me.stats.hero and is_magic_action(deed):
                fight.flow.once.append(f"magic {me.id}")
    if not payer.is_plain:
        use_up(fight, me, payer, deed.held)
    if deed.action is not payer:
        use_up(fight, me, deed.action)


def cost_text(fight: Fight, me: Combatant, deed: Deed) -> str:
    payer = deed.payer
    text = COSTS[payer.cost]
    if fight.flow.interludes and is_granted(fight, me, deed):
        text = "Free"
    elif me.stats.multiattack or me.true_form:
        if length := continues(fight, me, deed):
            text = f"Attack {len(me.attacks_made) + 1} of {length}"
        elif payer.cost == "action" and (length := attacks_with(fight, me, payer.key)) > 1:
            text = f"Action, {length} attacks"
    if payer.recharge:
        return f"{text}, {payer.limit_text}"
    if payer.stock and payer.per != "round":
        return f"{text}, {_left(me, payer, deed.held)} left"
    return f"{text}, {payer.price} uses" if payer.price > 1 else text


def movement(fight: Fight, me: Combatant, mode: Mode = "walk") -> int:
    """This turn's whole allowance in feet, by its Speed as it is now."""
    return numbers.speed(fight, me, mode) * (1 + me.dashes)


def movement_left(fight: Fight, me: Combatant, mode: Mode = "walk") -> int:
    if me.conditions and not me.pools["action"] and numbers.cannot(fight, me, "move-and-action"):
        return 0
    return max(0, movement(fight, me, mode) - me.moved)
