"""Casting a spell or using a power: whom it catches, and in what order."""

from fracas import odds
from fracas.geometry.areas import Shape, area
from fracas.geometry.grid import Body, Cell, Cells, Footprint, distance
from fracas_bx import feats, saving, senses, steps, wounds, zones
from fracas_bx.light import square
from fracas_bx.statblocks import Monster
from fracas_bx.state import Combatant, Fight
from fracas_bx.steps import Use
from fracas_bx.vocabulary import Attack, Conjure, Damage, Perform, Power, Summon


def shape(fight: Fight, power: Power) -> Shape:
    """A wall, or a bolt with a range, is aimed at one cell and laid out from there."""
    feet = square(fight)
    if power.shape == "bolt" and power.squares == 1:
        return Shape("line", max(1, power.size // feet))
    if power.shape == "bolt" or power.shape == "wall":
        return Shape("cube", 1)
    size, width = max(1, power.size // feet), max(1, power.width // feet)
    return Shape(power.shape, size, width, width * (power.shape == "cone"))


def _ray(start: Cell, dx: float, dy: float, length: int) -> list[Cell]:
    longest = max(abs(dx), abs(dy)) or 1
    return [
        (start[0] + round(dx * n / longest), start[1] + round(dy * n / longest))
        for n in range(length)
    ]


def _clear_run(fight: Fight, cells: list[Cell]) -> list[Cell]:
    """As many of the cells as come before a barrier."""
    grid, floor = fight.board.grid, fight.board.floor
    for index, cell in enumerate(cells):
        if not grid.has(floor, cell) or not fight.sees(Footprint(cells[0]), Footprint(cell)):
            return cells[:index]
    return cells


def cover(fight: Fight, me: Combatant, power: Power, cell: Cell) -> Cells:
    grid, length = fight.board.grid, max(1, power.size // square(fight))
    dx, dy = (cell[i] - me.at[i] - (me.size - 1) / 2 for i in (0, 1))
    if power.shape == "wall":
        halves = (_clear_run(fight, _ray(cell, -dy * s, dx * s, length // 2 + 1)) for s in (1, -1))
        cells = [each for half in halves for each in half]
        # A slanting wall is thickened, or it could be crossed between its corners.
        if dx and dy:
            cells += [(x + 1, y) for x, y in cells]
        return grid.pack(cells) & fight.board.floor
    if power.shape == "bolt":
        full = _ray(cell, dx, dy, length)
        if power.squares == 1:  # it leaves the thrower's hand, toward the cell
            back = _ray(cell, -dx, -dy, distance(me, Footprint(cell)))[::-1]
            full = [*back, *full[1:]][:length]
        run = _clear_run(fight, full)
        if run and len(run) < length and grid.inside(full[len(run)]):
            run += _clear_run(fight, _ray(run[-1], -dx, -dy, length - len(run)))
        return grid.pack(run)
    return area(fight.board, shape(fight, power), me, cell)


def aim_at(fight: Fight, power: Power, target: Body) -> Cell:
    """The cell that centres the area on the target."""
    back = (shape(fight, power).size - 1) // 2 if power.shape == "cube" else 0
    return max(0, target.at[0] - back), max(0, target.at[1] - back)


def fits(power: Power, me: Combatant, other: Combatant) -> bool:
    return power.affects in ("all", "everyone") or (power.affects == "friends") == (
        other.side == me.side
    )


def caught(fight: Fight, me: Combatant, power: Power, cells: Cells) -> list[Combatant]:
    inside = (c for c in fight.within(cells) if "swallowed" not in c.conditions)
    return [other for other in inside if fits(power, me, other)]


def around(fight: Fight, me: Combatant, power: Power) -> list[Combatant]:
    return [
        other
        for other in fight.creatures
        if other.present
        and fits(power, me, other)
        and (other is not me or power.affects in ("friends", "everyone"))
        if other is me or senses.near(fight, me, other, power.squares)
    ]


def group(fight: Fight, use: Use, power: Power, first: Combatant) -> list[Combatant]:
    if first.rank > power.group_hd:
        return [first]
    me = use.me
    others = (
        c
        for c in fight.creatures
        if c.side == first.side and c.fighting and c is not first and c is not me
        if c.rank <= power.group_hd
        if not fight.out_of_reach(me, c, power.squares) and not senses.why_unseen(fight, me, c)
    )
    return [first, *sorted(others, key=lambda c: distance(first, c))]


def limited(
    fight: Fight, use: Use, power: Power, targets: list[Combatant], *, rolling: bool
) -> list[Combatant]:
    """Those to whom the spell's Hit Dice or number stretch, by roll or on average."""
    dice = power.hit_dice or power.number
    if dice is None and not power.hit_dice_by_level:
        return targets
    if len(targets) == 1 and power.aim == "group" and targets[0].rank > power.group_hd:
        return targets
    if not (able := [each for each in targets if steps.eligible(fight, use, each)]):
        return targets[:1]
    if dice is None:
        budget = use.me.level
    elif rolling and dice.terms:
        budget = fight.roll(
            dice, "Creatures" if power.number else "Hit Dice affected", use.me
        ).total
    else:
        budget = round(odds.mean(dice))
    if power.number:
        return able[:budget]
    taken = []
    for each in sorted(able, key=lambda c: c.level):
        if (budget := budget - each.level) < 0:
            break
        taken.append(each)
    return taken


def of_the_place(power: Power) -> bool:
    """Whether it is done once, rather than to each creature."""
    first = power.steps[0] if power.steps else None
    if isinstance(first, Perform):
        return first.feat in feats.OF_THE_PLACE
    return isinstance(first, Summon | Conjure)


def unleash(fight: Fight, use: Use, targets: list[Combatant]) -> None:
    me, power = use.me, use.action
    assert isinstance(power, Power)
    if power.concentration:
        wounds.afflict(fight, me, "concentrating", me)
    if of_the_place(power):
        steps.take(fight, use, targets[0] if power.aim in ("foe", "friend") else me)
        return
    chosen = limited(fight, use, power, targets, rolling=True)
    if not chosen:
        fight.note("It affects nobody", me)
    for target in chosen:
        if power.darts:
            use.rolled.clear()
        if power.once:
            if power.id in target.faced:
                continue
            target.faced.append(power.id)
        steps.take(fight, use, target)
    if power.concentration and not _sustains(fight, me):
        wounds.lift(fight, me, "concentrating")
    if any(isinstance(step, Damage) and step.kind == "fire" for step in power.steps):
        zones.ignite(fight, use.area)


def _sustains(fight: Fight, me: Combatant) -> bool:
    """Whether anything has taken hold, or is about to, that needs its concentration."""
    return any(e.source == me.id and e.params.get("held") for e in fight.state.effects) or any(
        result.by == me.id and result.params.get("held") for result in fight.flow.held
    )


def answer(fight: Fight, me: Combatant, when: str, use_on: Combatant, weapon: Attack) -> None:
    """Set off whatever it does when it is struck, cut or hurt."""
    for power in getattr(me.nature, "powers", ()):
        if power.when == when and (power.aim == "around" or senses.beside(fight, me, use_on)):
            if power.odds and not saving.chance_in(fight, me, power.name, power.odds, 12):
                continue
            targets = around(fight, me, power) if power.aim == "around" else [use_on]
            fight.acted(me, power.name, targets)
            unleash(fight, Use(me, power, weapon=weapon), targets)


def presence(fight: Fight, me: Combatant) -> None:
    """A gaze, an aura or a song, which work each round with no action."""
    for power in getattr(me.nature, "powers", ()):
        if power.when != "each-round":
            continue
        use, targets = Use(me, power), around(fight, me, power)
        if power.nature == "sight":
            targets = _meeting_gaze(fight, me, power, targets)
        if power.id == "song":
            targets = [c for c in targets if not senses.in_zone(fight, c, "silence")]
            targets *= not senses.in_zone(fight, me, "silence")
        targets = [c for c in targets if f"{power.id} {c.id}" not in me.turn.hits]
        me.turn.hits += [f"{power.id} {c.id}" for c in targets]
        fresh = (c for c in targets if not (power.once and power.id in c.faced))
        if targets := [
            c for c in fresh if steps.eligible(fight, use, c) and "petrified" not in c.conditions
        ]:
            fight.acted(me, power.name, targets)
            unleash(fight, use, targets)


def _meeting_gaze(
    fight: Fight, me: Combatant, power: Power, targets: list[Combatant]
) -> list[Combatant]:
    surprised = (foe for foe in fight.enemies(me) if "surprised" in foe.conditions)
    targets = list(dict.fromkeys([*targets, *(foe for foe in surprised if fight.sees(me, foe))]))
    met = [
        each
        for each in targets
        if not (
            {"averting", "mirror"} & {*each.conditions}
            or each.helpless
            or senses.blind(fight, each)
        )
    ]
    mirrored = any("mirror" in each.conditions for each in targets)
    if mirrored and "reflection" not in me.turn.hits and not senses.blind(fight, me):
        me.turn.hits.append("reflection")
        if "own-gaze" not in me.tags or saving.chance_in(fight, me, "Sees its reflection", 2, 6):
            met.append(me)
    return met


def gazes(me: Combatant) -> bool:
    return isinstance(nature := me.nature, Monster) and nature.gazes
