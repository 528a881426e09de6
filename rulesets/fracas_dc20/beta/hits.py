"""Flat damage: Heavy, Brutal and Critical Hits, resistances, and Grit."""

from functools import cache, lru_cache

from fracas import odds
from fracas.questions import NO, Option, Question
from fracas_dc20 import hands, health
from fracas_dc20.beta.statblocks import Published
from fracas_dc20.gear import PHYSICAL
from fracas_dc20.profile import MISS, Hit, Hits
from fracas_dc20.state import Attack, Combatant, Fight, Landed, Wounded, half, hooks


@cache
def _hit(fives: int, critical: bool) -> Hit:
    name = ("hit", "Heavy Hit", "Brutal Hit")[min(fives, 2)]
    if critical:
        return Hit(f"Critical {name.title()}", "critical", True, fives, True)
    return Hit(name, "success", True, fives)


def rate(natural: int, margin: int, martial: bool, helpless: bool) -> Hit:
    critical = natural == 20 or helpless
    if natural == 1 or (margin < 0 and not critical):
        return MISS
    return _hit(max(0, margin) // 5, critical)


def resisted(target: Combatant, amount: int, kind: str, *, reducible: bool = False) -> int:
    """Flat amounts first. Then it is halved once at most, and a half and a double cancel."""
    stats: Published = target.stats  # type: ignore[assignment]
    if kind == "true" or amount <= 0:
        return max(0, amount)
    if not (
        stats.resistances
        or (reducible and stats.reduces_damage)
        or "petrified" in target.conditions
    ):
        return amount
    scales = set()
    for each in stats.resistances:
        if each.damage_type == kind:
            amount -= each.flat
            scales.add(each.then)
    if reducible and kind in PHYSICAL and stats.reduces_damage:
        scales.add("half")
    if "petrified" in target.conditions:
        scales.add("double" if kind == "bludgeoning" else "half")
    if amount <= 0 or "immune" in scales:
        return 0
    if ("half" in scales) == ("double" in scales):
        return amount
    return amount * 2 if "double" in scales else min(half(amount), amount - 1)


def _bonuses(bonus: int, impact: bool, hit: Hit) -> tuple[tuple[int, str], ...]:
    return (
        (bonus, "bonus"),
        (hit.fives, "Heavy" if hit.fives == 1 else "Brutal"),
        (int(impact and hit.fives > 0), "Impact"),
        (2 * hit.critical, "Critical"),
    )


@lru_cache(maxsize=1024)
def _in_all(bonus: int, impact: bool, hit: Hit) -> int:
    return sum(more for more, _ in _bonuses(bonus, impact, hit))


def _dealt(attack: Attack, hit: Hit, amount: int) -> tuple[int, int]:
    """Before resistances, and after. Bonus damage of every kind goes to one target only."""
    made, reducible = attack.technique, not (hit.fives or hit.critical)
    if attack.singled_out:
        amount += _in_all(attack.bonus.bonus, made.impact, hit)
    if amount <= 0:
        return 0, 0
    return amount, resisted(attack.target, amount, made.damage_type, reducible=reducible)


def mean(fight: Fight, attack: Attack, hit: Hit) -> float:
    if not hit.lands:
        return 0
    damage = attack.technique.damage
    base = round(odds.mean(damage)) if damage.terms else damage.bonus
    return _dealt(attack, hit, base)[1]


def land(fight: Fight, attack: Attack, hit: Hit) -> None:
    me, target, made = attack.attacker, attack.target, attack.technique
    if attack.rolled is None:
        dice = made.damage
        attack.rolled = fight.roll(dice, "Damage", me).total if dice.terms else dice.bonus
    raw, amount = _dealt(attack, hit, attack.rolled)
    parts = (
        *_bonuses(attack.bonus.bonus, made.impact, hit) * attack.singled_out,
        (amount - raw, "resisted" if amount < raw else "vulnerable"),
        (-(spent := _grit(fight, target, amount)), "Grit"),
    )
    note = "".join(f", {change:+} {why}" for change, why in parts if change).replace("-", "−")
    health.wound(
        fight, target, amount - spent, made.damage_type, me, note and f"{attack.rolled}{note}"
    )


def _grit(fight: Fight, me: Combatant, amount: int) -> int:
    hp, left = me.pools["hp"], me.pools.get("grit", 0)
    if not (most := min(amount, left)) or not me.present:
        return 0
    # The app keeps its Grit until it is needed to stay off Death's Door.
    advice = min(most, max(0, amount - hp + 1))
    options = [Option(str(n), f"Spend {n} Grit", f"Take {amount - n}") for n in range(1, most + 1)]
    text = f"{me.name} is about to take {amount} damage, with {hp} HP and {left} Grit left."
    question = Question("grit", "Grit", text, (*options, Option(NO, "No")), str(advice or NO))
    answer = fight.ask(me, question)
    return 0 if answer == NO else -fight.change(me, "grit", -int(answer), "spends {} Grit")


def harm(fight: Fight, target: Combatant, amount: int, kind: str, by: Combatant | None) -> None:
    dealt = resisted(target, amount, kind)
    health.wound(fight, target, dealt, kind, by, f"from {amount}" if dealt != amount else "")


def defence(me: Combatant, which: str) -> int:
    if which != "PD":
        return me.stats.numbers.second
    return me.stats.numbers.pd + any("guard" in each.properties for each in hands.holding(me))


def _regain_stamina(fight: Fight, me: Combatant) -> None:
    most = me.stats.numbers.sp
    if me.present and me.stamina_round < fight.state.round and me.pools.get("sp", 0) < most:
        me.stamina_round = fight.state.round
        fight.change(me, "sp", half(most), "regains {} SP", maximum=most)


@hooks.on(Landed, "attacker", "stamina-hit")
def stamina_from_a_hit(fight: Fight, me: Combatant, hit: Landed) -> None:
    if hit.technique.martial:
        _regain_stamina(fight, me)


@hooks.on(Landed, "attacker", "stamina-maneuver")
def stamina_from_a_maneuver(fight: Fight, me: Combatant, hit: Landed) -> None:
    if hit.technique.source == "maneuver":
        _regain_stamina(fight, me)


@hooks.on(Wounded, "target", "stamina-wounded")
def stamina_from_a_wound(fight: Fight, me: Combatant, _: Wounded) -> None:
    _regain_stamina(fight, me)


HITS = Hits(
    rate, mean, land, defence, saves_on_a_miss=True, fumble_exposes=True, crowding=True, versatile=2
)
