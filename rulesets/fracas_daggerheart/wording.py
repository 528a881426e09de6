"""A feature's card, generated from its mechanics."""

from fracas_daggerheart import vocabulary as v

NEXT: dict[v.Period, str] = {
    "scene": "the next scene",
    "rest": "the next rest",
    "long-rest": "the next long rest",
    "session": "the next session",
}
POOLS = {"hp": "HP", "stress": "Stress", "armor": "Armor", "hope": "Hope", "fear": "Fear"}
_TRIGGERS: dict[v.Trigger, str] = {
    "scene-start": "As the fight begins",
    "spotlighted": "When spotlighted",
    "rest": "During a rest",
    "attacking": "Before an attack roll",
    "rolling": "After an action roll",
    "rolled": "Once an action roll is resolved",
    "is-attacked": "After being attacked",
    "damaging": "Before rolling an attack’s damage",
    "hits": "After hitting",
    "misses": "After missing",
    "deals-damage": "After dealing damage",
    "targeted": "When an attack would hit",
    "is-hit": "After being hit",
    "is-missed": "After being missed",
    "taking-damage": "When about to take damage",
    "damaged": "After taking damage",
    "defeated": "When defeated",
    "foe-rolling": "As a foe rolls",
    "foe-rolled": "After a foe’s action roll",
    "foe-leaves": "When a foe leaves Melee range",
    "foe-taking-damage": "When a foe is about to take another’s damage",
    "ally-taking-damage": "When an ally is about to take damage",
    "ally-damaged": "After an ally takes damage",
    "ally-defeated": "When an ally is defeated",
}
_TESTS: dict[v.Test, str] = {
    "hero": "for heroes",
    "adversary": "for adversaries",
    "hidden": "while Hidden",
    "flying": "while flying or mounted",
    "wounded": "with HP marked",
    "half-marked": "with half of its HP marked",
    "above": "from above",
    "target-vulnerable": "against the Vulnerable",
    "target-restrained": "against the Restrained",
    "target-held": "against one that it has Restrained",
    "target-marked": "against one that it has marked",
    "target-hopeless": "against one with no Hope",
    "target-caster": "against a spellcaster",
    "target-alone": "against one with nobody else Close",
    "target-in-company": "against one with two friends Very Close",
    "not-source": "against anyone but its source",
    "pack": "with another of its kind beside the target",
    "flanked": "with an ally beside the target",
    "supported": "with an ally Very Close to the target",
    "crowded": "with two of its side Very Close to the target",
    "attack": "in an attack",
    "standard": "in a standard or weapon attack",
    "primary": "with the primary weapon",
    "advantage": "with advantage",
    "physical": "if it is physical",
    "magic": "if it is magic",
    "minor": "if it is Minor",
    "major": "if it is Major or worse",
    "severe": "if it is Severe",
    "marks-hp": "if HP are marked",
    "marks-two": "if 2 or more HP are marked",
    "marks-two-or-fewer": "if at most 2 HP are marked",
    "marks-one-or-fewer": "if at most 1 HP is marked",
    "armor-used": "if an Armor Slot is marked",
    "no-armor-used": "if no Armor Slot is marked",
    "success": "if it succeeds",
    "failure": "if it fails",
    "with-hope": "with Hope",
    "with-fear": "with Fear",
    "critical": "if it is critical",
    "vulnerable": "while Vulnerable",
    "two-hp-left": "with at most 2 HP left",
    "one-hp-left": "with 1 HP left",
    "two-hope": "with 2 or more Hope",
    "no-stress": "with no Stress marked",
    "full-stress": "with all Stress marked",
    "beyond-melee": "beyond Melee range",
    "target-two-hp-left": "for one with at most 2 HP left",
    "sneaking": "while Hidden or with an ally beside the target",
    "melee-weapon": "with a Melee weapon",
    "indirect": "unless it is direct",
    "wearing-armor": "in armor",
}
_STATS: dict[v.Stat, str] = {
    "attack": "{signed} on attack rolls",
    "action": "{signed} on action rolls",
    "reaction": "{signed} on reaction rolls",
    "attacked": "{signed} on attacks against it",
    "reroll": "the dice are rolled again",
    "to-fear": "the roll is with Fear",
    "to-hope": "the roll is with Hope",
    "hope-die": "a d{plain} as the Hope Die",
    "fear-die": "a d{plain} as the Fear Die",
    "no-hope": "no Hope from rolls",
    "defence": "{signed} to Evasion or Difficulty",
    "half-defence": "half Evasion",
    "halves-defence": "the target’s Evasion is halved",
    "thresholds": "{signed} to both thresholds",
    "severe-threshold": "{signed} to the Severe threshold",
    "armor-score": "{signed} Armor Score",
    "hp-slots": "{signed} HP slot",
    "stress-slots": "{signed} Stress slot",
    "proficiency": "{signed} Proficiency",
    "damage": "{signed} damage",
    "damage-instead": "{plain} damage instead",
    "severe-damage": "Severe damage instead",
    "direct": "direct damage",
    "both-types": "damage that is both physical and magic",
    "extra-die": "one more damage die, dropping the lowest",
    "exploding": "one more damage die for each that shows its highest face",
    "ones-count-as": "a 1 on a damage die counts as {plain}",
    "reroll-up-to": "a damage die of {plain} or less is rolled again",
    "damage-die": "a d{plain} as the damage die",
    "all-magic": "damage that is magic",
    "resist-physical": "resistance to physical damage",
    "resist-magic": "resistance to magic damage",
    "immune-physical": "immunity to physical damage",
    "immune-magic": "immunity to magic damage",
    "reduction": "{plain} less damage taken",
    "halved": "half damage taken",
    "lower-severity": "one HP fewer marked",
    "intercept": "take the damage instead",
    "armor-steps": "{signed} threshold from each Armor Slot",
    "no-armor": "no use of Armor Slots",
    "never-restrained": "no being Restrained",
    "never-hidden": "no being Hidden",
    "speed": "a move of {plain} squares",
    "targets": "up to {plain} targets for the standard attack",
    "ignore-burden": "no limit on burden",
    "spotlights": "up to {plain} spotlights in one GM turn",
    "slow": "every other spotlight is spent getting ready",
    "minion": "any damage defeats it, and each {plain} defeats one more Minion in range",
    "costly": "even the GM’s first spotlight costs a Fear",
    "stress-spotlight": "a Stress pays for its spotlight in place of a Fear",
}
_ENDINGS: dict[v.Ending, str] = {
    "cleared": "it is cleared",
    "acts": "they next act",
    "rolls": "their next action roll",
    "attacks": "they attack",
    "hits": "they hit",
    "is-hit": "they are hit",
    "deals-damage": "they roll damage",
    "rolls-hope": "they roll with Hope",
    "succeeds-with-hope": "they succeed with Hope",
    "fear-is-rolled": "anyone rolls with Fear",
    "clears-hp": "they clear HP",
    "clears-stress": "they clear Stress",
    "marks-hp": "they mark HP",
    "source-major": "its source takes Major damage",
    "source-severe": "its source takes Severe damage",
    "source-defeated": "its source is defeated",
    "scene": "the scene ends",
    "rest": "their next rest",
    "session": "the session ends",
}
_TICKS: dict[v.Ticks, str] = {
    "standard": "each action roll",
    "progress": "success",
    "consequence": "failure and Fear",
    "attack": "each hero’s attack",
    "fear": "each roll with Fear",
    "wounds": "each HP that it marks",
    "manual": "the GM’s word",
}


def title(word: str) -> str:
    return word.replace("-", " ").title()


def price(cost: v.Cost) -> str:
    return " + ".join(f"{amount} {POOLS[pool]}" for pool, amount in cost.parts)


def tests(listed: tuple[v.Test, ...]) -> str:
    return ", ".join(map(_test, listed))


def _test(test: v.Test) -> str:
    kind, _, rest = test.partition("-")
    if kind == "four":
        return f"with four {title(rest)} cards in the loadout"
    return _TESTS.get(test) or f"within {title(rest)} range"


def _and_when(text: str, when: tuple[v.Test, ...]) -> str:
    return f"{text} {tests(when)}" if when else text


def bonus(given: v.Bonus) -> str:
    parts = [str(given.amount)] * bool(given.amount.terms or given.amount.bonus)
    if given.plus:
        parts.append(f"{given.share} ".removeprefix("whole ") + title(given.plus))
    plain = " + ".join(parts) or "0"
    plain += f" for each {title(given.times)}" if given.times else ""
    marked = plain.replace("-", "−") if plain[0] == "-" else f"+{plain}"
    if given.edge:
        marked = "advantage" if given.edge > 0 else "disadvantage"
    usual = f"{{signed}} on {title(given.to)} rolls" if given.to in (*v.TRAITS, "spellcast") else ""
    form = _STATS.get(given.to) or usual or given.to.replace("-", " ")
    return _and_when(form.format(signed=marked, plain=plain), given.when)


def lasting(step: v.Apply) -> str:
    """To follow a name."""
    names = [*map(title, step.conditions), *filter(None, [step.name])]
    has = [*map(bonus, step.bonuses)]
    has += [f"{price(step.toll)} lost with each action roll"] * bool(step.toll.parts)
    has += [f"{step.burn} {step.burn_type} damage with each action roll"] * bool(step.burn)
    said = [f"is {' and '.join(names)}"] * bool(names) + [f"has {', '.join(has)}"] * bool(has)
    endings = (_ENDINGS.get(each) or f"their next {title(each[6:])} roll" for each in step.until)
    ends = " or ".join(endings) or "the scene ends"
    how = [" or ".join(map(title, step.escape)), str(step.difficulty or "")]
    escape = f" ({' '.join(filter(None, how))})" if any(how) else ""
    return f"{' and '.join(said)} until {ends}{escape}{', one at a time' * step.only_one}"


def _who(step: v.Step, plain: str) -> str:
    within = f"within {title(step.within)} range"
    return {
        "targets": plain,
        "me": "its user",
        "foes": f"each foe {within}",
        "allies": f"each ally {within}",
        "party": f"its user, and each ally {within},",
        "near-target": f"each foe {within} of the target",
        "blast": f"the target, and each creature {within} of it,",
    }[step.who]


def _damage(step: v.Damage, who: str) -> str:
    dice = "standard" if step.dice is None else str(step.dice)
    dice += f" (× {title(step.times)})" if step.times else " (× Proficiency)" * step.proficiency
    if step.share == "half-taken" and dice == "0":
        dice = "half of that"
    elif step.share:
        dice += {"half-taken": " + half of that", "major-threshold": " + Major threshold"}[
            step.share
        ]
    words = (dice, "direct" * step.direct, step.type or "", "damage")
    return f"{who} takes {' '.join(filter(None, words))}{', or else half' * step.half_on_miss}"


def _step(step: v.Step, plain: str) -> str:
    who = _who(step, plain)
    match step:
        case v.Attack():
            return f"attack with {title(step.trait)}" if step.trait else "attack"
        case v.Roll():
            return f"roll {title(step.trait)}{f' ({step.difficulty})' * bool(step.difficulty)}"
        case v.Save():
            how = (" or ".join(map(title, step.traits)), str(step.difficulty or ""))
            return f"{who} makes a reaction roll" + f" ({' '.join(how).strip()})" * any(how)
        case v.Damage():
            return _damage(step, who)
        case v.Lose():
            verb = "loses" if step.pool in ("hope", "fear") else "marks"
            text = f"{'the GM' if step.pool == 'fear' else who} {verb} {step.amount}"
            text += f" {POOLS[step.pool]}{' for each HP marked' * step.per_hp}"
            return text + f" (with none, {price(step.otherwise)})" * bool(step.otherwise.parts)
        case v.Gain():
            verb = "gains" if step.pool in ("hope", "fear") else "clears"
            pool = POOLS.get(step.pool, "HP or Stress") + " for each" * step.each
            return f"{'the GM' if step.pool == 'fear' else who} {verb} {step.amount} {pool}"
        case v.Apply():
            return f"{who} {lasting(step)}"
        case v.Push():
            verb = "pulled into" if step.to == "melee" else "knocked back to"
            return f"{who} is {verb} {title(step.to)} range" + " of where they stood" * step.further
        case v.Move():
            return {"target": "close in", "place": "go there", "through": "rush through"}[step.to]
        case v.Summon():
            verb = "become" if step.replace else "summon"
            text = f"{verb} {step.count} {title(step.creature)}{' for each hero' * step.per_hero}"
            text += f" at {title(step.range)} range" if step.range else ""
            return text + ", in the spotlight at once" * step.spotlight
        case v.Spotlight():
            among = f"up to {step.count} allies within {title(step.within)} range"
            half = ", for half damage" * step.half_damage
            return f"spotlight {'its user again' if step.who == 'me' else among}{half}"
        case v.Chance():
            return f"roll a d{step.die}, and go on with {step.least} or more"
        case v.Pay():
            return f"pay {price(step.cost)} to go on"
        case v.Gather():
            return "those of its kind within Close range close in, and add their damage together"
        case v.Spread():
            return f"the same attack is used against {who}{', for half damage' * step.half}"
        case v.Rally():
            return f"{who} takes a Rally Die: a d6, or a d8 from level 5"
    return f"{who} is rid of temporary conditions"


def _aim(aim: v.Aim) -> str:
    within = f"within {title(aim.range) if aim.range else 'weapon'} range"
    one, many = {"foes": ("foe", "foes"), "allies": ("ally", "allies")}.get(
        aim.whom, ("creature", "creatures")
    )
    text = {
        "none": "",
        "one": f"{f'Up to {aim.count} {many}' if aim.count > 1 else f'One {one}'} {within}",
        "all": f"All {many} {within}",
        "group": f"All {many} within {title(aim.radius)} range of a point {within}",
        "front": f"All {many} in a cone {within}",
        "line": f"All {many} in a line {within}",
        "place": f"A place in sight {within}",
    }[aim.at]
    return f"{text}, only {tests(aim.needs)}" if aim.needs else text


def generated(given: v.Feature) -> str:
    said = [_and_when(_TRIGGERS.get(given.trigger, "Only" * bool(given.when)), given.when)]
    said += [f"With {given.marked} or more HP marked"] * bool(given.marked)
    often = "Once" if given.uses == 1 else f"{given.uses} times"
    period = given.per.replace("-", " ") + ", if it succeeds" * given.kept_on_failure
    said += [f"{often} a {period}"] * bool(given.uses)
    said += [f"Pay {price(given.cost)}"] * bool(given.cost.parts)
    if clock := given.countdown:
        loop = f", {clock.loop}" * (clock.loop != "once")
        said.append(
            f"After a countdown ({clock.start}{loop}) that ticks with {_TICKS[clock.ticks]}"
        )
    said += [_aim(given.aim), ", ".join(map(bonus, given.bonuses))]
    own = given.aim.at in ("none", "place") and given.trigger in (*v.USED_AT_WILL, "rest")
    plain = "its user" if own else "the other" if given.aim.at == "none" else "the target"
    gates = {"hit": "On a hit", "miss": "On a miss"}
    begun = ""
    for step in given.steps:
        text, who = _step(step, plain), f"{_who(step, plain)} "
        gate = _and_when(gates.get(step.on, ""), step.when).strip()
        gate += ", " * bool(gate)
        if text.startswith(who) and begun == gate + who:
            said[-1] += f", and {text.removeprefix(who)}"
        else:
            said.append(gate + text)
        ends = isinstance(step, v.Save) or getattr(step, "half_on_miss", False)
        begun = gate + who if text.startswith(who) and not ends else ""
        if isinstance(step, v.Save):
            gates = {"hit": "If they fail", "miss": "If they succeed"}
        elif isinstance(step, v.Roll):
            gates = {"hit": "On a success", "miss": "On a failure"}
    return " ".join(f"{each[0].upper()}{each[1:]}." for each in said if each)


def feature(given: v.Feature) -> str:
    """The user's own text if there is any, and whatever is left to the game master."""
    text = given.text or generated(given)
    if given.manual:
        whole = given.automation == "manual" and given.text
        text += " (Left to the GM.)" if whole else f" Left to the GM: {given.manual}"
    return text.strip()
