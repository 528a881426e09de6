"""The clauses that say what befalls a target."""

from fracas_dnd5e.reader.aims import facts
from fracas_dnd5e.reader.clauses import Draft, clause
from fracas_dnd5e.reader.wording import DURATIONS, Json, Unread, count, damage, listed

_TICKS = {"its": "turn", "@'s": "source-turn"}


@clause("(?:ITtakes? (?:an extra )?|plus )?DAMAGE(?: if ([^,.]{1,100}))?")
def _damage(draft: Draft, words: str, only_if: str) -> None:
    for step in damage(words):
        draft.on_target(step, *(facts(only_if) if only_if else ()))


@clause("DAMAGE in melee,? or DAMAGE at range")
def _near_or_far(draft: Draft, near: str, far: str) -> None:
    draft.on_target({"do": "branch", "then": damage(far), "otherwise": damage(near)}, "ranged")


@clause("knocked prone")
def _knocked_down(draft: Draft) -> None:
    _conditions(draft, "prone", "")


@clause("or DAMAGE if ([^,.—]{1,100})")
def _other_damage(draft: Draft, words: str, only_if: str) -> None:
    steps = draft.into or []
    if not steps or any(step["do"] != "damage" or "when" in step for step in steps):
        raise Unread
    if only_if.startswith("used with two hands"):
        draft.action["options"] = [{"name": "One hand"}, {"name": "Two hands"}]
        when = ["option:two-hands", "melee"]
    else:
        when = facts(only_if)
    # The new damage stands in for as many of the parts before it as it has.
    then = damage(words)
    if len(then) != len(steps):
        raise Unread
    steps[:] = [{"do": "branch", "when": when, "then": then, "otherwise": steps[:]}]


@clause(
    "its hp maximum (?:decreases|is reduced) by an amount equal to the (?:TYPE )?damage taken"
    "(, and @ regains hp equal to that amount)?"
)
def _drain(draft: Draft, kind: str, feeds: str) -> None:
    dealt = [f"dealt:{kind}" if kind else "dealt"]
    steps = draft.into or []
    if draft.save and steps is draft.action["steps"] and draft.save.get("half"):
        steps = draft.save["on_fail"]
    if harms := [s for s in steps if s["do"] == "damage" and kind in ("", s["type"])]:
        for step in harms if not draft.when else ():
            step["drains"] = True
    if not harms or draft.when:
        draft.on_target({"do": "max-hp", "plus": dealt})
    if feeds:
        draft.add({"do": "heal", "to": "self", "plus": dealt})


@clause(
    "IT(?:is|be|becomes?|falls?) (?:also )?(?:knocked )?CONDITIONS"
    "( until the grapple ends| while poisoned in this way)?"
)
def _conditions(draft: Draft, words: str, linked: str) -> None:
    if " or " in words:
        raise Unread
    if linked or draft.within:
        effect = draft.within or _named(draft, "grappled" if "grapple" in linked else "poisoned")
        if draft.throughout or (draft.when and effect not in draft.fresh):
            # Only a bad failure brings these, so they are an effect of their own, as long.
            draft.within, draft.until = None, effect.get("until")
            lift = {"do": "remove", "conditions": listed(words), "mine": True}
            lifts = {"on": "ends", "when": [f"self.has:{listed(words)[0]}"], "steps": [lift]}
            effect.setdefault("triggers", []).append(lifts)
        else:
            effect.setdefault("also", []).extend(listed(words))
            return
    for condition in listed(words):
        draft.apply(condition=condition)
        if condition == "prone":
            draft.fresh.pop().pop("until", None)


def _named(draft: Draft, condition: str) -> Json:
    if draft.effect().get("condition") != condition:
        raise Unread
    return draft.effect()


@clause(
    r"\(escape dc N\)(?: from (?:one of COUNT WORDS|(both|all) WORDS)(?=[,.]))?",
)
def _escape(draft: Draft, dc: str, limbs: str, every: str) -> None:
    grapple = _named(draft, "grappled")
    grapple["escape"] = {"dc": int(dc)}
    if limbs or every:
        grapple["limit"] = count(limbs or every)


@clause("@ can't (?:use its|bite|constrict) (?:WORDS on )?another target")
def _one_at_a_time(draft: Draft) -> None:
    _named(draft, "grappled")["limit"] = 1
    draft.action.setdefault("affects", []).append("held-by-me or not self.holding")


@clause(
    "(?:while (?:it is )?CONDITIONS(?: in this way)?|until (?:the (grapple)|this poison) ends)(?=,)"
)
def _while(draft: Draft, condition: str, grapple: str) -> None:
    draft.within = _named(draft, condition or ("grappled" if grapple else "poisoned"))


@clause("UNTIL")
def _until(draft: Draft, words: str) -> None:
    if draft.within:
        raise Unread
    for effect in draft.fresh:
        effect.setdefault("until", DURATIONS[words])
    if not draft.fresh:
        draft.until = DURATIONS[words]


@clause(r"this effect lasts UNTIL(?=\.)")
def _lasts(draft: Draft, words: str) -> None:
    draft.effect()["until"] = DURATIONS[words]


@clause(
    "(?:at the end of each of its turns, it repeats the save|IT(?:repeats|can repeat) the save at"
    " the end of (?:each of its turns|its next turn if it is still restrained))"
    ", ending the effect on itself on a success"
)
@clause("until the end of its next turn, (?:at which point|when) it repeats the save")
def _repeats(draft: Draft) -> None:
    effect = draft.effect()
    others = [each for each in draft.into or () if each["do"] == "apply" and each is not effect]
    if draft.save is None or any(each.get("condition") != "prone" for each in others):
        raise Unread
    effect["repeat_save"] = "turn-end"


@clause("after 1 minute, it succeeds automatically")
def _a_minute(draft: Draft) -> None:
    draft.effect()["until"] = "1-minute"


@clause(
    "(?:this effect ends for it|which ends early|it wakes up) if it takes (?:any )?damage"
    "( or (?:if )?(?:a creature within 5 ft of it|another creature) takes an action to"
    " (?:wake it|shake it awake))?"
)
def _wakes(draft: Draft, shaken: str) -> None:
    _named(draft, "unconscious")["ends_on"] = ["damaged", *["shaken"] * bool(shaken)]


@clause("ITtakes DAMAGE at the (start|end) of each of (its|@'s) turns")
def _ongoing(draft: Draft, words: str, moment: str, whose: str) -> None:
    if draft.within is None:
        raise Unread
    trigger = {"on": f"{_TICKS[whose]}-{moment}", "steps": damage(words)}
    draft.within.setdefault("triggers", []).append(trigger)


@clause(
    "(?:IT(?:is|be) pushed|@ pushes it) (?:up to )?N ft (?:straight )?away(?: from (?:@|itself))?"
)
def _push(draft: Draft, feet: str) -> None:
    draft.on_target({"do": "push", "feet": int(feet)})


@clause("(?:IT(?:is|be) pulled|@ pulls it) (?:up to )?N ft (?:straight )?toward (?:@|itself)")
def _pull(draft: Draft, feet: str) -> None:
    draft.on_target({"do": "pull", "feet": int(feet)})


@clause("IT(?:starts burning|catches fire)")
def _burns(draft: Draft) -> None:
    draft.apply(condition="burning")


@clause("IT(?:gains|suffers) (?:1|one) (?:exhaustion level|level of exhaustion)")
def _tires(draft: Draft) -> None:
    draft.on_target({"do": "apply", "condition": "exhaustion"})


@clause("ITbecomes stable(?: but)?")
def _stable(draft: Draft) -> None:
    draft.on_target({"do": "stabilize"})


@clause(
    "(?:it dies|a creature dies and turns to dust) if (?:it is )?reduced to 0 hp by this attack"
)
def _slain(draft: Draft) -> None:
    draft.on_target({"do": "slay"}, "dropped")


@clause(
    r"if it has N hp or fewer, it (dies|drops to 0 hp)\. (?:otherwise,"
    r" it|it otherwise) takes DAMAGE"
)
def _slain_if_weak(draft: Draft, most: str, fate: str, words: str) -> None:
    slay = {"do": "slay", "outright": fate == "dies"}
    draft.on_target({"do": "branch", "then": [slay], "otherwise": damage(words)}, f"hp:{most}")


@clause("IThas disadvantage on the next attack roll it makes before the end of its next turn")
def _shaken_aim(draft: Draft) -> None:
    modifier = {"on": "attack", "grant": "disadvantage", "once": True}
    draft.apply(name="Off Balance", until="end-of-its-next-turn", modifiers=[modifier])


@clause("its speed (?:decreases|is reduced) by N ft")
def _slower(draft: Draft, feet: str) -> None:
    draft.modify({"on": "speed", "dice": f"-{feet}"})


@clause("ITtakes a -N penalty to ac")
def _exposed(draft: Draft, penalty: str) -> None:
    draft.modify({"on": "ac", "dice": f"-{penalty}"})


@clause(
    "it rolls DICE whenever it makes an ability check or attack roll"
    " and subtracts the number rolled from the d20 test"
)
def _distracted(draft: Draft, dice: str) -> None:
    draft.modify(*({"on": on, "dice": f"-{dice}"} for on in ("attack", "check")))


@clause("IThas disadvantage on ABILITY-based d20 tests and subtracts DICE from its damage rolls")
def _weakened(draft: Draft, ability: str, dice: str) -> None:
    draft.modify(
        {"on": "d20", "of": [ability], "grant": "disadvantage"},
        {"on": "has", "of": ["damage-roll"], "dice": f"-{dice}"},
    )


def _cannot(*what: str) -> list[Json]:
    return [{"on": "cannot", "of": list(what)}]


_HINDRANCES: dict[str, list[Json]] = {
    "its speed is halved": [{"on": "speed", "times": 0.5}],
    "its speed is 0": [{"on": "speed", "times": 0}],
    "ITcan't regain hp": _cannot("heal"),
    "ITcan't take reactions": _cannot("reaction"),
    "ITcan't take a bonus action or reaction": _cannot("bonus-action", "reaction"),
    "ITcan't teleport": _cannot("teleport"),
    "ITcan't cast spells with a verbal component": _cannot("verbal"),
    "ITcan move or take one action on its turn, not both": _cannot("move-and-action"),
    "ITcan take either an action or a bonus action on its turn, not both": _cannot(
        "action-and-bonus-action"
    ),
    "IThas disadvantage on saves to maintain concentration": [
        {"on": "save", "grant": "disadvantage", "when": ["purpose:concentration"]}
    ],
    "IThas disadvantage on (?:ability checks and attack rolls|attack rolls and ability checks)": [
        {"on": on, "grant": "disadvantage"} for on in ("attack", "check")
    ],
}
for _written, _modifiers in _HINDRANCES.items():
    clause(_written)(lambda draft, found=_modifiers: draft.modify(*found))


@clause(
    "(?:@ swallows it, which is no longer grappled|it is swallowed(?: by @)?(?:, and the grappled"
    r" condition ends| and no longer grappled))\. (?:while swallowed, a|a swallowed) creature is"
    " CONDITIONS( and can't teleport)?, (?:it )?has total cover against attacks and other effects"
    r" outside @, and (?:it )?takes DAMAGE at the start of each of (its|@'s) turns\. if @ takes N"
    " damage or more on a single turn from (?:the swallowed creature|a creature inside it), @ must"
    " succeed on a dc N constitution save at the end of that turn or regurgitate (?:it, which|all"
    r" swallowed creatures, each of which) falls in a space within \d+ ft of @ (?:and )?is prone\."
    " if @ dies, (?:a|any) swallowed creature (?:is no longer|no longer is) restrained and can"
    r" escape from the corpse (?:by )?using N ft of movement, exiting prone"
)
def _swallowed(
    draft: Draft, also: str, anchored: str, words: str, whose: str, most: str, dc: str, out: str
) -> None:
    step = {"do": "swallow", "also": listed(also), "threshold": int(most), "dc": int(dc)}
    step["exit"] = int(out)
    step["triggers"] = [{"on": f"{_TICKS[whose]}-start", "steps": damage(words)}]
    step |= {"limit": draft.room or None, "modifiers": _cannot("teleport") * bool(anchored)}
    draft.on_target(step)


@clause(
    r"until the web is destroyed \(ac N; hp N; vulnerability to TYPES damage; immunity to TYPES"
    r" damage\)"
)
def _webbed(draft: Draft, ac: str, hp: str, weak: str, immune: str) -> None:
    web = {"behaviour": "bond", "name": "Web", "ac": int(ac), "hp": int(hp)}
    web |= {"vulnerabilities": listed(weak), "immunities": listed(immune)}
    _named(draft, "restrained")["traits"] = [web]


@clause("the next attack roll made against it before the start of @'s next turn has advantage")
def _marked(draft: Draft) -> None:
    modifier = {"on": "attacked", "grant": "advantage", "once": True}
    draft.apply(name="Exposed", until="start-of-your-next-turn", modifiers=[modifier])


@clause("ability checks made to escape the grapple have disadvantage")
def _sticky(draft: Draft) -> None:
    draft.within = _named(draft, "grappled")
    draft.modify({"on": "check", "grant": "disadvantage", "when": ["purpose:escape"]})


@clause("instead of the restrained condition")
@clause("this reduction lasts until it finishes a long rest")
@clause("it dies if this effect reduces its hp maximum to 0")
@clause("being underwater doesn't grant resistance to this fire damage")
@clause(
    "the \\w+ magically returns to @'s hand(?: or hovers WORDS 5 ft of @)? immediately WORDS attack"
)
@clause(
    "if it is a flammable object that isn't being worn or carried, it"
    " (?:starts burning|catches fire)"
)
def _goes_without_saying(draft: Draft) -> None:
    """The rules do this anyway, or it concerns what a fight does not track."""
