"""Hope, Fear, Stress and Armor Slots: gaining them, paying with them and losing them."""

from fracas_daggerheart import conditions, death, wording
from fracas_daggerheart.statblocks import FEAR_BUDGETS
from fracas_daggerheart.state import MAX_FEAR, MAX_HOPE, Character, Fight, scene
from fracas_daggerheart.vocabulary import Cost, Pool


def hope_slots(me: Character) -> int:
    return MAX_HOPE - me.pools["scars"]


def left(fight: Fight, me: Character | None, pool: Pool) -> int:
    if pool == "fear":
        return fight.state.pools["fear"]
    return me.pools.get(pool, 0) if me else 0


def room(fight: Fight, me: Character, pool: Pool) -> int:
    """How much more of it there could be."""
    if pool == "fear":
        return MAX_FEAR - fight.state.pools["fear"]
    if pool not in me.pools:
        return 0
    most: int = hope_slots(me) if pool == "hope" else getattr(me.kit, pool)
    return most - me.pools[pool]


def gain_fear(fight: Fight, amount: int = 1) -> None:
    fight.change(None, "fear", amount, "The GM gains {} Fear", maximum=MAX_FEAR)


def spend_fear(fight: Fight, amount: int = 1) -> None:
    fight.flow.fear_spent -= fight.change(None, "fear", -amount, "The GM spends {} Fear")


def fear_to_spare(fight: Fight) -> bool:
    """For the app: within the scene's budget, or with so much in hand that more would be lost."""
    most = FEAR_BUDGETS[scene(fight).tension][1]
    return fight.flow.fear_spent < most or fight.state.pools["fear"] > MAX_FEAR * 2 // 3


def gain(fight: Fight, me: Character, pool: Pool, amount: int, by: Character | None = None) -> None:
    """Clear what is marked, or gain Hope or Fear. Whatever is over the cap is lost."""
    if (amount := min(amount, room(fight, me, pool))) <= 0:
        return
    if pool == "fear":
        gain_fear(fight, amount)
    elif pool == "hope":
        fight.change(me, "hope", amount, "gains {} Hope")
    elif pool == "armor":
        fight.change(me, "armor", amount, f"clears {{}} Armor Slot{'s' * (amount > 1)}")
    elif pool == "stress":
        fight.change(me, "stress", amount, "clears {} Stress")
        conditions.lapse(fight, "clears-stress", me)
        vulnerable_while_spent(fight, me)
    else:
        fight.restore(me, amount, me.kit.hp, by)
        conditions.lapse(fight, "clears-hp", me)
        if me.state == "down":
            fight.set_state(me, "up", by, "comes round")


def lose(fight: Fight, me: Character, pool: Pool, amount: int, by: Character | None = None) -> None:
    """Mark or lose it. Stress that cannot be marked, however much, marks one Hit Point."""
    if amount <= 0 or (pool != "fear" and pool not in me.pools):
        return
    if pool == "fear":
        fight.change(None, "fear", -amount, "The GM loses {} Fear")
    elif pool == "hope":
        fight.change(me, "hope", -amount, "loses {} Hope")
    elif pool == "armor":
        fight.change(me, "armor", -amount, f"marks {{}} Armor Slot{'s' * (amount > 1)}")
    elif pool == "hp":
        fight.change(me, "hp", -amount, "marks {} HP")
        conditions.lapse(fight, "marks-hp", me)
        death.fall_if_spent(fight, me, by)
    else:
        overflows = amount > me.pools["stress"]
        fight.change(me, "stress", -amount, "marks {} Stress")
        vulnerable_while_spent(fight, me)
        if overflows:
            fight.note(f"{me.name} has no Stress left to mark", me)
            lose(fight, me, "hp", 1, by)


def why_not_pay(fight: Fight, me: Character | None, cost: Cost, *, fear: int = 0) -> str:
    """`fear` is owed as well, for the spotlight. Nobody pays with their last Hit Point."""
    if (owed := cost.fear + fear) > fight.state.pools["fear"]:
        return f"it takes {owed} Fear"
    for pool, amount in cost.parts:
        if left(fight, me, pool) < amount + (pool == "hp"):
            return f"not enough {wording.POOLS[pool]} left"
    return ""


def pay(fight: Fight, me: Character | None, cost: Cost) -> None:
    for pool, amount in cost.parts:
        if pool == "fear":
            spend_fear(fight, amount)
        elif me and pool == "hope" and pool in me.pools:
            fight.change(me, "hope", -amount, "spends {} Hope")
        elif me:
            lose(fight, me, pool, min(amount, left(fight, me, pool) - (pool == "hp")))


def vulnerable_while_spent(fight: Fight, me: Character) -> None:
    """Whoever has marked their last Stress is Vulnerable until they clear one."""
    held = [e for e in fight.effects_on(me, "vulnerable") if "stress" in e.params]
    if me.kit.stress and not me.pools["stress"] and not held:
        fight.apply(me, "vulnerable", stress=1)
    elif me.pools["stress"] and held:
        fight.end(held[0])
