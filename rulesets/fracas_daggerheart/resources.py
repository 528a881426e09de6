"""Hope, Fear and Stress."""

from fracas_daggerheart.state import MAX_FEAR, MAX_HOPE, Character, Fight


def hope_slots(me: Character) -> int:
    return MAX_HOPE - me.pools["scars"]


def gain_hope(fight: Fight, me: Character, amount: int = 1) -> None:
    fight.change(me, "hope", amount, "gains {} Hope", maximum=hope_slots(me))


def gain_fear(fight: Fight, amount: int = 1) -> None:
    fight.change(None, "fear", amount, "The GM gains {} Fear", maximum=MAX_FEAR)


def spend_fear(fight: Fight) -> None:
    fight.change(None, "fear", -1, "The GM spends {} Fear")


def mark_stress(fight: Fight, me: Character, amount: int) -> None:
    fight.change(me, "stress", -amount, "marks {} Stress")
    vulnerable_while_spent(fight, me)


def clear_stress(fight: Fight, me: Character, amount: int) -> None:
    fight.change(me, "stress", amount, "clears {} Stress", maximum=me.stats.stress)
    vulnerable_while_spent(fight, me)


def vulnerable_while_spent(fight: Fight, me: Character) -> None:
    """Whoever has marked their last Stress is Vulnerable until they clear one."""
    held = [e for e in fight.effects_on(me, "vulnerable") if "stress" in e.params]
    if not me.pools["stress"] and not held:
        fight.apply(me, "vulnerable", stress=1)
    elif me.pools["stress"] and held:
        fight.end(held[0])
