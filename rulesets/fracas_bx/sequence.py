"""The round: a list of steps, laid out by the profile once initiative is known."""

from collections.abc import Iterator

from fracas.dice import Dice
from fracas_bx import (
    attacks,
    casting,
    illusions,
    manoeuvres,
    means,
    morale,
    movement,
    ongoing,
    powers,
    senses,
    wounds,
)
from fracas_bx.orders import is_party
from fracas_bx.state import Combatant, Deed, Fight, Step, StepKind, Turn
from fracas_bx.vocabulary import Attack

HEADINGS: dict[StepKind, str] = {
    "intent": "Declare",
    "initiative": "Initiative",
    "declare": "Declare",
    "movement": "Movement",
    "missiles": "Missiles",
    "melee": "Melee",
    "spells": "Spells",
    "results": "Results",
    "morale": "Morale",
    "slow": "Slow weapons",
    "effects": "Effects",
}
_D6 = Dice.of(1, 6)
_ALWAYS = 100


def _may_cast(fight: Fight, me: Combatant) -> bool:
    if not me.casts:
        return False
    known = means.repertoire(fight, me).values()
    return any(each.spell and not means.why_not(fight, me, each) for each in known)


def acting(fight: Fight) -> list[Combatant]:
    step = fight.flow.step
    if step is None or step.kind not in ("declare", "intent"):
        return []
    free = [me for who in step.who if not (me := fight.by_id[who]).turn.closed and me.able]
    if step.kind == "declare":
        return free
    classic = fight.rules.profile == "classic"
    return [
        me
        for me in free
        if not me.turn.passed
        if _may_cast(fight, me) or (classic and senses.in_melee_with(fight, me))
    ]


def advance(fight: Fight) -> None:
    """Do the next one thing, passing over steps with nothing left in them."""
    flow = fight.flow
    if flow.step is None:
        _new_round(fight)
        return
    while step := flow.step:
        if _take(fight, step):
            return
        flow.cursor += 1


def _sides(fight: Fight) -> tuple[list[str], list[str]]:
    """The ids of those in a party, and of the rest."""
    parties = [side for side in fight.sides if is_party(fight, side)]
    present = [me for me in fight.creatures if me.present]
    return [me.id for me in present if me.side in parties], [
        me.id for me in present if me.side not in parties
    ]


def _new_round(fight: Fight) -> None:
    flow, chosen = fight.flow, fight.rules.chosen
    fight.state.round += 1
    fight.phase(f"Round {fight.state.round}")
    flow.initiative, flow.steps, flow.cursor = {}, [], 0
    flow.moves, flow.deeds = {}, []
    for me in fight.creatures:
        me.rounds_attacking += bool(me.turn.used)
        me.turn = Turn()
    if "effects-at-start" in chosen and fight.state.round > 1:
        ongoing.tick(fight, fight.state.round - 1)
    ongoing.start_round(fight)
    ongoing.confuse(fight)
    party, monsters = _sides(fight)
    if fight.rules.profile == "classic":
        flow.steps = [Step("intent", party), Step("intent", monsters)]
    elif "declare-first" in chosen:
        flow.steps = [Step("declare", party), Step("intent", monsters)]
    flow.steps.append(Step("initiative"))


def _roll_initiative(fight: Fight) -> None:
    rolled = fight.flow.initiative
    sides = [
        side
        for side in fight.sides
        if any(me.side == side and me.present for me in fight.creatures)
    ]
    for attempt in range(20):
        for side in sides:
            given = [
                m.initiative for m in fight.creatures if m.side == side and m.initiative is not None
            ]
            if given and fight.state.round == 1 and not attempt:
                rolled[side] = given[0]
                fight.note(f"Initiative for {side}: {given[0]}")
            else:
                rolled[side] = fight.roll(_D6, f"Initiative for {side}", None, side=side).total
        if "reroll-ties" not in fight.rules.chosen or len(set(rolled.values())) == len(rolled):
            return


def _score(fight: Fight, me: Combatant, party: list[str]) -> int:
    rolled, tags = fight.flow.initiative, me.tags
    score = rolled.get(me.side, 0)
    if "fixed-order" in fight.rules.chosen and len(set(rolled.values())) > 1:
        score = 10 * (me.id in party)
    if "surprised" in me.conditions:
        return -2 * _ALWAYS
    if "always-first" in tags or ("quick" in tags and not me.rounds_attacking):
        return _ALWAYS
    if "always-last" in tags:
        return -_ALWAYS
    return score + ("quick" in tags and me.rounds_attacking == 1) - ("stiff" in tags)


def _block_name(fight: Fight, block: list[str]) -> str:
    """A creature that is always first, or last, goes by its kind."""
    members = [fight.by_id[who] for who in block]
    odd = {"always-first", "always-last", "stiff", "quick"}
    if all(me.tags & odd for me in members):
        return " and ".join(dict.fromkeys(me.stats.name for me in members))
    sides = dict.fromkeys(me.side for me in members)
    return " and ".join(sides) + " at the same time" * (len(sides) > 1)


def _lay_out(fight: Fight) -> Iterator[Step]:
    """Those of equal initiative make a block, and each block takes its steps in turn."""
    chosen, classic = fight.rules.chosen, fight.rules.profile == "classic"
    party, monsters = _sides(fight)
    scores = {who: _score(fight, fight.by_id[who], party) for who in (*party, *monsters)}
    blocks = [
        [w for w in scores if scores[w] == score]
        for score in sorted({*scores.values()}, reverse=True)
    ]
    sides = [list(dict.fromkeys(fight.by_id[who].side for who in block)) for block in blocks]
    if fight.log is not None:
        told = (_block_name(fight, block) for block in blocks)
        fight.note(f"Order: {', then '.join(told)}")
    if not classic and "declare-first" not in chosen:
        yield Step("declare", party)
        yield Step("intent", [who for who in monsters if who not in blocks[0]])
    deeds: tuple[StepKind, ...] = ("missiles", "melee", "spells")
    if classic or "spells-before-melee" in chosen:
        deeds = ("missiles", "spells", "melee")
    early = classic or "morale-first" in chosen
    for index, block in enumerate(blocks):
        tied, beasts = len(sides[index]) > 1, [who for who in block if who not in party]
        if index and "no-disruption" not in chosen:
            yield Step("disruption", block)
        if beasts and early:
            yield Step("morale", beasts)
        if classic:
            yield Step("declare", [who for who in block if who in party])
        yield Step("declare", beasts)
        yield Step("movement", block)
        yield Step("presence", [], tied)
        yield from (Step(kind, block, tied) for kind in deeds)
        if tied:
            yield Step("results", block)
        if beasts and not early:
            yield Step("morale", beasts)
    for block, each in zip(blocks, sides, strict=True):
        yield Step("slow", block, len(each) > 1)
        if len(each) > 1:
            yield Step("results", block)
    if "effects-at-start" not in chosen:
        yield Step("effects")


def _head(fight: Fight, step: Step) -> None:
    if not step.headed and fight.log is not None:
        sides = dict.fromkeys(fight.by_id[who].side for who in step.who)
        whose = f" ({next(iter(sides))})" if len(sides) == 1 and step.kind != "declare" else ""
        fight.phase(HEADINGS[step.kind] + whose)
    step.headed = True


def _take(fight: Fight, step: Step) -> bool:
    """Whether the step had anything in it to do, or anyone to wait for."""
    flow = fight.flow
    if step.kind in ("declare", "intent"):
        waiting = acting(fight)
        if waiting and is_party(fight, waiting[0].side):
            _head(fight, step)
        return bool(waiting)
    if step.kind in ("movement", "missiles", "melee", "spells", "slow"):
        return (step.kind == "movement" and _next_move(fight, step)) or _next_deed(fight, step)
    if step.headed:
        return False
    match step.kind:
        case "initiative":
            _roll_initiative(fight)
            flow.steps += _lay_out(fight)
        case "disruption":
            casting.disrupt(fight, step.who)
        case "presence":
            illusions.unveil_strays(fight)
            for me in list(fight.creatures):
                if (
                    getattr(me.nature, "powers", ())
                    and me.fighting
                    and "surprised" not in me.conditions
                ):
                    powers.presence(fight, me)
        case "results":
            if flow.held:
                _head(fight, step)
            while flow.held:
                wounds.land(fight, flow.held.pop(0))
        case "morale":
            for side in dict.fromkeys(fight.by_id[who].side for who in step.who):
                morale.check(fight, side)
        case "effects":
            if any("damage" in e.params or "save" in e.params for e in fight.state.effects):
                _head(fight, step)
            ongoing.tick(fight, fight.state.round)
    step.headed = True
    return True


def _next_move(fight: Fight, step: Step) -> bool:
    moves = fight.flow.moves
    for who in step.who:
        me = fight.by_id[who]
        move = moves.pop(who, None)
        if (
            "fleeing" in me.conditions
            and not me.helpless
            and me.last_used.get("flee") != fight.state.round
        ):
            _head(fight, step)
            movement.flee(fight, me)
            return True
        if move and me.able and not fight.theater and movement.wanted(fight, me, move):
            _head(fight, step)
            movement.resolve(fight, me, move)
            return True
    return False


def _next_deed(fight: Fight, step: Step) -> bool:
    deeds = fight.flow.deeds
    for deed in list(deeds):
        if deed.step == step.kind and deed.by in step.who:
            deeds.remove(deed)
            if (me := fight.by_id[deed.by]).able:
                _head(fight, step)
                _do(fight, me, deed)
                return True
    return False


def _do(fight: Fight, me: Combatant, deed: Deed) -> None:
    if (each := means.repertoire(fight, me).get(deed.action)) is None:
        manoeuvres.resolve(fight, me, deed)
        return
    why_not = "" if deed.waived else means.why_not(fight, me, each)
    if why_not:
        fight.note(f"{me.name} cannot use {deed.label}: {why_not}", me)
    elif not isinstance(attack := each.action, Attack):
        casting.resolve(fight, me, each, deed)
    elif target := attacks.target_now(fight, me, attack, deed):
        means.spend(fight, me, each)
        wounds.lift(fight, me, "concentrating")
        attacks.make(fight, me, attack, target, deed.choice)
