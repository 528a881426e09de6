"""The attack roll: range, cover, sight, Critical Hits, and the reactions that may turn a hit."""

from __future__ import annotations

from math import fsum
from typing import TYPE_CHECKING

from fracas import odds
from fracas.dice import Dice
from fracas.events import Modifier
from fracas.narration import signed
from fracas.offers import Preview
from fracas_dnd5e import book, d20, damage, masteries, numbers, senses, space, triggers
from fracas_dnd5e.moments import Test
from fracas_dnd5e.performers import foretells, performs, previews
from fracas_dnd5e.schema.actions import Event
from fracas_dnd5e.schema.rules import Clause
from fracas_dnd5e.schema.steps import Attack
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL

if TYPE_CHECKING:
    from fracas_dnd5e.use import Use


def _beside(fight: Fight, me: Combatant, others: list[Combatant]) -> list[Combatant]:
    """Those of them who are within 5 ft of it, and can act."""
    near = (other for other in others if space.apart(me, other) <= 1)
    return [c for c in near if not numbers.incapacitated(c) and senses.in_view(fight, c, me)]


def _unseen(fight: Fight, me: Combatant, target: Combatant) -> list[Modifier]:
    """By darkness or fog. The conditions name themselves."""
    found = []
    for viewer, seen, edge in ((me, target, -1), (target, me, 1)):
        named = numbers.cannot(fight, viewer, "see") or "invisible" in seen.conditions
        if not named and not senses.can_see(fight, viewer, seen):
            found.append(Modifier("Unseen target" if edge < 0 else "Unseen attacker", edge=edge))
    return found


def aim(use: Use, step: Attack, target: Combatant) -> d20.Gathered:
    """What both the roll and its preview start from."""
    fight, me, action = use.fight, use.me, use.action
    feet = CELL * (cells := space.apart(me, target))
    own = [Modifier(action.name, use.bonus(step.bonus))]
    if "score" in fight.at_work and action.ability and step.bonus is not None:
        change = numbers.modifier(fight, me, action.ability) - me.stats.modifier(action.ability)
        own += [Modifier("Changed score", change)] * bool(change)
    if not (melee := action.melee_at(feet)):
        if feet > (action.range or 0):
            own.append(Modifier("Long range", edge=-1))
        if _beside(fight, me, fight.enemies(me)):
            own.append(Modifier("Enemy within 5 ft", edge=-1))
    elif "flanking" in fight.rules.chosen and feet <= CELL:
        allies = _beside(fight, target, fight.allies(me))
        if any(space.opposite(me, ally, target) for ally in allies):
            own.append(Modifier("Flanking", edge=1))
    if (
        "heavy" in action.properties
        and numbers.score(fight, me, "str" if action.reach else "dex") < 13
    ):
        own.append(Modifier("Heavy", edge=-1))
    if not senses.all_is_plain(fight):
        own += _unseen(fight, me, target)
    ac = numbers.ac(fight, target)
    floats = "afar" in use.params  # a floating weapon
    shelter = None if floats else space.cover(fight, me, target, cells)
    if shelter:  # it adds to the AC, so the roll only names it
        own.append(Modifier(f"{shelter.label}: +{shelter.value} AC"))
        ac += shelter.value
    ability = action.ability or (None if use.is_magical else "str" if action.reach else "dex")
    test = Test("attack", me, target, ability, "", use, ac, melee)
    if "critical" in fight.at_work:
        edges = book.clauses(fight, me, "critical", target, test, use)
        test.least_critical = min([each.set or 20 for each, _ in edges], default=20)
    return d20.gather(fight, test, own)


def _roll(use: Use, step: Attack) -> Test | None:
    fight, me = use.fight, use.me
    gathered = aim(use, step, use.target)
    if "attacking" in fight.at_work or "attacked" in fight.at_work:
        early = gathered.test
        triggers.fire(fight, "attacking", me, use.target, early)
        triggers.fire(fight, "attacked", use.target, me, early)
        use.target = early.other or use.target
        if early.forced is False or me.state != "up" or not use.target.present:
            fight.note(f"{me.name}’s attack comes to nothing", me)
            return None
        gathered = aim(use, step, use.target)
    test, action = gathered.test, use.action
    if action.carried and not test.melee:
        spent = "piece of ammunition" if "ammunition" in action.properties else action.name
        fight.change(me, action.key, -1, f"uses up a {spent}")
    fight.attacks += 1
    gathered.roll(fight, "Attack")
    if "missed" in fight.at_work and not test.success:
        triggers.fire(fight, "missed", me, use.target, test)
        d20.judge(test)
    if "was-hit" in fight.at_work and test.success:
        triggers.fire(fight, "was-hit", use.target, me, test)
        d20.judge(test)
        if not test.success:  # it was turned aside, but what an attack roll ends still ends
            endings = [each for each in book.entries(fight, me, "missed") if each[0] is book.END]
            triggers.run(fight, "missed", endings, me, use.target, test)
        if use.params.pop("diverted", 0):  # it hit something else, so it is no miss either
            return None
    return test


@performs(Attack)
def _attack(step: Attack, use: Use) -> None:
    if use.action.mastery and use.action.tailoring:
        masteries.offer_another(use, step)
    if not (test := _roll(use, step)):
        return
    fight, me, target = use.fight, use.me, use.target
    kept = use.attack, use.doubled, use.shared, use.parent
    use.attack, use.shared, use.parent, hit = test, None, None, test.success
    primed = book.entries(fight, target, "struck") if hit and "struck" in fight.at_work else ()
    if hit:
        use.doubled, use.hit_pending = test.critical, True
    if hit or step.on_miss or use.blow:
        use.run(step.on_hit if hit else step.on_miss)
        use.land()
    use.doubled = False
    beside = masteries.follow(use, step, hit=hit) if use.action.mastery else None
    event: Event = "struck" if hit else "was-missed"
    if event in fight.at_work:
        triggers.fire(fight, event, target, me, test)
    if primed:
        triggers.strike_back(fight, primed, target, me, test)
    if beside:
        masteries.cleave(use, beside)
    use.attack, use.doubled, use.shared, use.parent = kept


def _added(use: Use) -> list[tuple[str, Dice, Clause]]:
    """Each modifier to the damage of its hits, with its label and dice."""
    found: list[tuple[str, Dice, Clause]] = []
    for clause, context in book.clauses(use.fight, use.me, "damage", use.target, use.attack, use):
        dice = Dice(clause.dice.terms, numbers.flat(clause, context))
        doubled = use.doubled and dice.maximum > 0
        found.append((context.held.label, dice.times(2) if doubled else dice, clause))
    return found


def add_to_hit(use: Use) -> None:
    """The hit stands, and its own damage has been rolled but has not landed."""
    fight, me = use.fight, use.me
    if use.blow:
        own = next(iter(use.blow))
        if use.bare:
            use.add(own, -max(0, use.modifier))
        for label, dice, clause in _added(use) if "damage" in fight.at_work else ():
            least = min(clause.least or 0, max(0, use.blow[own]))
            use.add(clause.type or own, damage.roll(use, dice, f"{label} damage"))
            if clause.least:
                use.blow[own] = max(least, use.blow[own])
    if "hit" in fight.at_work:
        triggers.fire(fight, "hit", me, use.target, use.attack)


def _worth(step: Attack, use: Use, aimed: d20.Gathered) -> float:
    chance, critical, kept = aimed.chance(), aimed.chance_of_critical(), use.attack
    use.attack, worth = aimed.test, []
    adds = book.entries(use.fight, use.me, "damage")
    for use.doubled, share in ((True, critical), (False, chance - critical)):
        extra = fsum(odds.mean(dice) for _, dice, _ in _added(use)) if adds else 0
        worth.append(share * (use.worth(step.on_hit) + extra))
    if step.on_miss:
        worth.append((1 - chance) * use.worth(step.on_miss))
    use.attack = kept
    return fsum(worth)


@foretells(Attack)
def _foretell(step: Attack, use: Use) -> float:
    return _worth(step, use, aim(use, step, use.target))


@previews(Attack)
def _preview(step: Attack, use: Use) -> Preview:
    aimed = aim(use, step, use.target)
    summary = f"{signed(aimed.bonus)} against AC {aimed.test.number} · {step.hit_text}"
    return Preview(aimed.chance(), _worth(step, use, aimed), summary, aimed.modifiers)
