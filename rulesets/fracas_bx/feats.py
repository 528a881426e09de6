"""Named behaviours: what a step does that no number can say."""

from collections.abc import Callable

from fracas.dice import Dice
from fracas.geometry.grid import Footprint, distance
from fracas_bx import gear, illusions, saving, senses, steps, tables, translocation, wounds, zones
from fracas_bx.statblocks import Character, Monster
from fracas_bx.state import Arrival, Combatant, Fight, Result
from fracas_bx.steps import Use
from fracas_bx.vocabulary import Conjure, Power, Summon

TEXTS = {
    "die": "the attacker dies",
    "rust": "metal crumbles; a magic piece has 10% a plus to be spared, or loses a plus",
    "dissolve-armour": "armour that is not magical is destroyed",
    "dissolve-leather": "leather armour is destroyed",
    "stick": "a mundane metal weapon sticks fast until the fight is over",
    "sap-strength": "loses 1 STR for 8 turns, and at 0 becomes a shadow",
    "blink": "the attacker reappears 1d4 × 10 ft away",
    "dispel": "spells end; a higher level caster’s has 5% a level to stay",
    "revive": "one who died of poison within ten rounds lives again",
    "raise": "a dead person lives again, with 1 hp, too weak to fight",
    "animate": "the dead nearby rise as skeletons, or zombies with 1 HD more; up to 1 HD a level",
    "teleport": "it goes to the chosen spot",
    "shift": "it is carried up to 20 ft away",
    "open": "doors there open, even held ones",
    "polymorph": "it becomes the chosen creature, of up to twice its Hit Dice",
    "shapeshift": "takes the body of the chosen creature, of up to its level in Hit Dice",
    "turn": "2d6 on the turning table; 2d6 HD of undead flee or are destroyed, weakest first",
    "depart": "it is sent far from the fight",
    "reel": "prey up to a dwarf’s size is dragged to its mouth",
    "harden": "mud turns to rock",
    "calm": "one who is running away stops",
    "veil": "it and all within 10 ft are invisible, while they stay that near",
    "project": "a double appears for 6 turns; spells and missiles pass through it",
    "possess": "the caster’s body lies senseless, and a foe that fails a save against spells is"
    " possessed; the caster may try another each round",
    "lift": "it is moved 20 ft a round for 6 rounds, and falls when let go",
    "far-teleport": "it is sent far from the fight; on d% it may arrive too high, or underground",
    "risky-teleport": "it goes to the chosen spot; on d% it may arrive too high, or underground",
}
REGARDLESS = ("die", "blink", "revive", "raise", "animate")
"""Those that need no living target."""
OF_THE_PLACE = (
    "dispel",
    "open",
    "turn",
    "teleport",
    "risky-teleport",
    "animate",
    "harden",
    "project",
)
"""Those that are done once, not to each who is caught."""
USUAL_FORM = "giant-rat"
_2D6 = Dice.of(2, 6)


def _rust(fight: Fight, use: Use, target: Combatant) -> None:
    body, weapon = target.body, use.weapon
    if weapon:
        if isinstance(body, Character) and not {"wooden", "natural"} & {*weapon.qualities}:
            gear.corrode(fight, target, gear.weapon_id(weapon), weapon.name.lower(), weapon.bonus)
    elif not isinstance(body, Character):
        fight.note(f"{target.name} has no listed metal; the referee may worsen its AC", ruling=True)
    elif body.armour in ("chainmail", "plate") and gear.ARMOUR not in target.ruined:
        gear.corrode(fight, target, gear.ARMOUR, "armour", body.armour_bonus)
    elif body.shield and gear.SHIELD not in target.ruined:
        gear.corrode(fight, target, gear.SHIELD, "shield", body.shield_bonus)
    else:
        fight.note(f"{target.name} wears no metal", target)


def _dissolve(*armours: str) -> Callable[[Fight, Use, Combatant], None]:
    def dissolve(fight: Fight, use: Use, target: Combatant) -> None:
        body = target.body
        if (
            isinstance(body, Character)
            and body.armour in armours
            and gear.ARMOUR not in target.ruined
        ) and body.armour_bonus <= 0:
            gear.ruin(fight, target, gear.ARMOUR, "armour dissolves")

    return dissolve


def _stick(fight: Fight, use: Use, target: Combatant) -> None:
    weapon = use.weapon
    if (
        weapon
        and not weapon.bonus
        and not {"wooden", "natural"} & {*weapon.qualities}
        and not saving.saves(fight, target, saving.Peril("spells", use.me))
    ):
        piece = gear.weapon_id(weapon)
        target.spent[piece] = target.spent.get(piece, 0) + 1
        fight.note(f"{target.name}’s {weapon.name.lower()} sticks fast", use.me)


def _sap(fight: Fight, use: Use, target: Combatant) -> None:
    if isinstance(target.stats, Character):
        wounds.afflict(fight, target, "weakened", use.me, 8 * tables.ROUNDS_A_TURN)
        target.spent["strength"] = lost = len(fight.effects_on(target, "weakened"))
        fight.note(f"{target.name}’s STR falls to {target.stats.abilities.strength - lost}", use.me)
        if lost >= target.stats.abilities.strength:
            wounds.deal(fight, Result("slay", use.me.id, target.id, kind="fades into a shadow"))
            wounds.bring(fight, use.me.stats.id, use.me, 1)


def _dispel(fight: Fight, use: Use, _: Combatant) -> None:
    def yields(level: int | str) -> bool:
        gap = int(level) - use.me.level
        return gap <= 0 or not saving.chance_in(fight, use.me, "The spell holds", 5 * gap, 100)

    caught = [me.id for me in fight.within(use.area) if "anti-magic" not in me.conditions]
    effects = [e for e in fight.state.effects if e.target in caught and "level" in e.params]
    found = [zone for zone in fight.state.zones if fight.zone_cells(zone) & use.area]
    if not effects and not found:
        fight.note("There is no spell there to end", use.me)
    for effect in effects:
        if yields(effect.params["level"]):
            wounds.finish(fight, effect)
    for zone in found:
        if zone in fight.state.zones and yields(zone.params.get("level", 0)):
            fight.end_zone(zone)


def why_no_corpse(fight: Fight, feat: str, dead: Combatant) -> str:
    if dead.state != "dead" or dead.death in ("vanishes", "rises again", "splits apart"):
        return "not a corpse"
    if feat == "revive" and (
        dead.death != "dies of poison" or fight.state.round - dead.died_in > 10
    ):
        return "not lately dead of poison"
    return "not a person" if feat == "raise" and "person" not in dead.tags else ""


def _revive(fight: Fight, use: Use, dead: Combatant) -> None:
    dead.pools["hp"] = 1
    fight.set_state(dead, "up", use.me, "lives again")
    dead.turn.closed = True


def _raise(fight: Fight, use: Use, dead: Combatant) -> None:
    _revive(fight, use, dead)
    wounds.afflict(fight, dead, "raised", use.me)


def _animate(fight: Fight, use: Use, _: Combatant) -> None:
    me, budget, kind = use.me, use.me.level, use.choice or "zombie"
    fleshed = kind == "zombie"
    for dead in list(fight.creatures):
        hit_dice = fleshed + (dead.level if isinstance(dead.stats, Monster) else 1)
        if (
            budget >= hit_dice
            and not why_no_corpse(fight, "animate", dead)
            and senses.near(fight, me, dead, 12)
        ):
            budget -= hit_dice
            dead.death = "rises again"
            for risen in wounds.bring(fight, kind, me, 1):
                if more := hit_dice - risen.level:
                    risen.levels = more
                    extra = fight.roll(Dice.of(more, 8), "Hit points", risen).total
                    risen.pools.update(dict.fromkeys(("hp", "max-hp"), risen.max_hp + extra))
                fight.place(risen, fight.room_near(dead.at, 1, but=risen) or risen.at)
                wounds.afflict(fight, risen, "conjured", me, level=me.level)
    if budget == me.level:
        fight.note("There is no corpse in range", me)


def _open(fight: Fight, use: Use, _: Combatant) -> None:
    for zone in [z for z in fight.state.zones if z.kind == "held-door"]:
        if use.cell and any(distance(Footprint(use.cell), Footprint(at)) <= 1 for at in zone.cells):
            fight.end_zone(zone)
    doors = zones.doors_in(fight, use)
    fight.note("The door swings open" if doors else "There is no door there", use.me)
    for door in doors:
        fight.set_door(door, True)


def _reshape(kind: str) -> Callable[[Fight, Use, Combatant], None]:
    def reshape(fight: Fight, use: Use, target: Combatant) -> None:
        form = fight.library.creature(use.choice or USUAL_FORM)
        own = kind == "shapeshifted"
        if not isinstance(form, Monster) or form.hit_dice > target.level * (1 if own else 2):
            fight.note(f"It fails: {form.name} is too mighty, or is one person", use.me)
            return
        rounds = (6 + use.me.level) * tables.ROUNDS_A_TURN * own
        for other in ("shapeshifted", "polymorphed"):
            wounds.lift(fight, target, other)
        wounds.afflict(fight, target, kind, use.me, rounds, level=use.me.level)
        wounds.cancel_orders(fight, target)
        target.form = form
        fight.note(f"{target.name} becomes: {form.name}", use.me)

    return reshape


def turnable(fight: Fight, me: Combatant, squares: int) -> list[tuple[Combatant, int]]:
    """The undead that it might turn, weakest first, each with the roll that it takes."""
    found = []
    for foe in fight.enemies(me):
        body = foe.nature
        if isinstance(body, Monster) and "undead" in foe.tags and foe.fighting:
            needed = tables.turning(me.level, body.hit_dice, body.stars)
            if needed is not None and senses.near(fight, me, foe, squares):
                found.append((foe, needed))
    return sorted(found, key=lambda each: (each[0].rank, each[1], distance(me, each[0])))


def _turn(fight: Fight, use: Use, _: Combatant) -> None:
    me = use.me
    if not (undead := turnable(fight, me, use.action.squares)):
        fight.note(f"There are no undead in sight that {me.name} can turn", me)
        return
    total = 0
    if rolls := [needed for _, needed in undead if needed > 0]:
        roll = fight.roll(_2D6, "Turning", me)
        total, made = roll.total, roll.total >= min(rolls)
        roll.judge(
            "the table’s", min(rolls), *(("made", "success") if made else ("failed", "failure"))
        )
    if not (cowed := [(foe, needed) for foe, needed in undead if total >= needed]):
        return
    budget = max(cowed[0][0].level, fight.roll(_2D6, "Hit Dice affected", me).total)
    for foe, needed in cowed:
        if (budget := budget - foe.level) < 0:
            break
        if needed < 0:
            wounds.deal(fight, Result("slay", me.id, foe.id, kind="is destroyed"))
        else:
            wounds.deal(fight, Result("apply", me.id, foe.id, kind="turned"))


def _reel(fight: Fight, use: Use, target: Combatant) -> None:
    if "dwarfish" in target.tags and distance(use.me, target) > 1 and not fight.theater:
        fight.place(
            target, fight.room_near(use.me.at, target.size, but=target) or target.at, use.me
        )


def _harden(fight: Fight, use: Use, _: Combatant) -> None:
    mud = [z for z in fight.state.zones if z.kind == "mud" and fight.zone_cells(z) & use.area]
    if not mud:
        fight.note("There is no mud there", use.me)
    for zone in mud:
        fight.end_zone(zone)


def _calm(fight: Fight, use: Use, target: Combatant) -> None:
    for effect in [e for e in fight.state.effects if (e.kind, e.target) == ("fleeing", target.id)]:
        wounds.finish(fight, effect)


def _possess(fight: Fight, use: Use, target: Combatant) -> None:
    me, key = use.me, f"possess-{target.id}"
    if "jarred" not in me.conditions:
        wounds.afflict(fight, me, "jarred", me, level=me.level)
    if fight.state.round < me.last_used.get(key, -tables.ROUNDS_A_TURN) + tables.ROUNDS_A_TURN:
        fight.note(f"{target.name} has already resisted in this turn", me)
    elif saving.saves(fight, target, saving.Peril("spells", me, spell=True)):
        me.last_used[key] = fight.state.round
    else:
        wounds.deal(fight, Result("apply", me.id, target.id, 0, "possessed", {"level": me.level}))


_FEATS: dict[str, Callable[[Fight, Use, Combatant], None]] = {
    "die": lambda fight, use, _: wounds.deal(fight, Result("slay", None, use.me.id)),
    "rust": _rust,
    "dissolve-armour": _dissolve("leather", "chainmail", "plate"),
    "dissolve-leather": _dissolve("leather"),
    "stick": _stick,
    "sap-strength": _sap,
    "blink": translocation.blink,
    "dispel": _dispel,
    "revive": _revive,
    "raise": _raise,
    "animate": _animate,
    "teleport": translocation.teleport,
    "risky-teleport": translocation.risky_teleport,
    "far-teleport": translocation.far_teleport,
    "lift": translocation.lift,
    "veil": illusions.veil,
    "project": illusions.project,
    "possess": _possess,
    "calm": _calm,
    "shift": lambda fight, use, target: translocation.put(fight, target, use.me, 4),
    "open": _open,
    "polymorph": _reshape("polymorphed"),
    "shapeshift": _reshape("shapeshifted"),
    "turn": _turn,
    "depart": translocation.depart,
    "reel": _reel,
    "harden": _harden,
}


def perform(fight: Fight, use: Use, feat: str, target: Combatant) -> None:
    _FEATS[feat](fight, use, target)


def make(fight: Fight, use: Use, step: Summon | Conjure, target: Combatant | None) -> None:
    """Put creatures or a zone on the map."""
    me, power = use.me, use.action
    if isinstance(step, Conjure):
        follows = isinstance(power, Power) and power.aim in ("self", "foe", "friend")
        zones.conjure(fight, use, step, target if follows else None)
        return
    count = (
        fight.roll(step.count, "How many come", me).total if step.count.terms else step.count.bonus
    )
    block = step.creature
    if step.other and saving.chance_in(fight, me, "The other kind", 1, 2):
        block = step.other
    if step.delay:
        wait = max(1, fight.roll(step.delay, "Rounds until they come", me).total)
        fight.flow.arrivals.append(Arrival(block, me.id, count, fight.state.round + wait))
        return
    rounds = steps.rounds(fight, use, step)
    held = int(isinstance(power, Power) and power.concentration)
    for servant in wounds.bring(fight, block, me, count):
        if use.cell and (at := fight.room_near(use.cell, servant.size, but=servant)):
            fight.place(servant, at)
        if use.spell:
            wounds.afflict(fight, servant, "conjured", me, rounds, level=me.level, held=held)
        else:
            servant.faced.append("summoned")
