"""Clauses that only heroes' cards, features and consumables use."""

from fracas.models import slug
from fracas_daggerheart.importing.draft import Draft, Patterns, Unclear, Written, count, pool, whole
from fracas_daggerheart.vocabulary import TRAITS

CARDS = Patterns()


def _for_now(d: Draft, until: list[str], bonus: Written) -> None:
    if "trigger" in d.feature:
        raise Unclear
    d.step("apply", who="me", until=until, bonuses=[bonus])


CARDS.add(r"mark 1 fewer Hit Points", lambda d: d.bonus("lower-severity"))
CARDS.add(
    r"reduce the severity of the damage by one threshold", lambda d: d.bonus("lower-severity")
)
CARDS.add(r"change it into a roll with Hope instead", lambda d: d.bonus("to-hope"))
CARDS.add(r"at character creation", lambda d: None)
CARDS.add(r"@'s COLOR(?=\. When)", lambda d: None)
CARDS.add(
    r"gain advantage on an attack", lambda d: _for_now(d, ["attacks"], {"to": "attack", "edge": 1})
)
CARDS.add(
    r"throw this [a-z]{1,20} at a group of adversaries within RANGE",
    lambda d, band: d.aim("group", band),
)


@CARDS(r"halve incoming (physical|magic) damage")
def _halve(d: Draft, kind: str) -> None:
    d.trigger("damaged", kind.lower())
    d.bonus("halved")


@CARDS(r"become immune to (physical|magic) damage until @'s next rest")
def _immune(d: Draft, kind: str) -> None:
    _for_now(d, ["rest"], {"to": f"immune-{kind.lower()}"})


@CARDS(r"gain a SIGNED bonus to @'s Proficiency on a primary weapon attack")
def _charged(d: Draft, amount: str) -> None:
    _for_now(d, ["attacks"], {"to": "proficiency", "amount": amount, "when": ["primary"]})


@CARDS(
    r"gain a SIGNED bonus to @'s Evasion until the next time an attack succeeds against @\."
    r" Otherwise, this bonus lasts until @'s next rest"
)
def _dodge(d: Draft, amount: str) -> None:
    _for_now(d, ["is-hit", "rest"], {"to": "defence", "amount": amount})


@CARDS(
    r"@ can apply this [a-z]{1,20} to a weapon that deals (physical|magic) damage to add an?"
    r" DICE to @'s next damage roll with that weapon"
)
def _coating(d: Draft, kind: str, dice: str) -> None:
    added = {"to": "damage", "amount": count(dice), "when": ["standard", kind.lower()]}
    _for_now(d, ["deals-damage"], added)


@CARDS(
    r"@ can (?:drink|eat|activate) (?:this|these(?: [a-z]{1,20})?) [a-z]{1,20}"
    r"(?: to COLOR(?=\.))?(?= to |\.)"
)
def _consume(d: Draft) -> None:
    if d.kind != "item" or d.steps:
        raise Unclear


@CARDS(r"[a-z]{1,12}(?= a target within)")
def _touch(d: Draft) -> None:
    if [step["do"] for step in d.steps] != ["roll"]:
        raise Unclear


@CARDS(r"they become permanently Vulnerable\. They can't clear this condition by any means")
def _for_good(d: Draft) -> None:
    d.on_targets("apply", conditions=["vulnerable"], until=["scene"])


# Numbers

_SCORE = r"(half |twice )?@'s (level|tier|Proficiency|TRAIT)"
_NUMBERS = {"damage roll": "damage", "damage rolls": "damage", "evasion": "defence"}


def _during(d: Draft, *triggers: str) -> None:
    if d.feature.get("trigger") not in triggers or d.steps:
        raise Unclear


def _scaled(d: Draft, stat: str, share: str | None, scale: str) -> None:
    d.bonus(_NUMBERS[stat.lower()], plus=slug(scale), share=(share or "whole").strip().lower())


CARDS.add(rf"(?:@ )?gain a bonus to @'s (damage roll|Evasion) equal to {_SCORE}", _scaled)
CARDS.add(
    rf"(?:@ )?add {_SCORE} to @'s (damage rolls?|Evasion)",
    lambda d, share, scale, stat: _scaled(d, stat, share, scale),
)
CARDS.add(
    r"gain a bonus to @'s damage roll equal to either @'s Finesse or Agility",
    lambda d: d.bonus("damage", plus="finesse-or-agility"),
)
CARDS.add(
    r"add a number of (d\d{1,2})s equal to @'s (tier|Proficiency) to @'s damage roll"
    r"(?:\.(?: - Levels? [\d-]{1,4} → Tier \d){1,4}$)?",
    lambda d, die, scale: d.bonus("damage", amount=die, times=scale.lower()),
)
CARDS.add(
    r"@ gain a SIGNED bonus to @'s Proficiency for damage rolls",
    lambda d, amount: d.bonus("proficiency", amount=amount),
)
CARDS.add(r"@ can reroll any 1s or 2s", lambda d: d.bonus("reroll-up-to", amount="2"))
CARDS.add(
    r"use a d(\d{1,2}) as @'s damage die", lambda d, sides: d.bonus("damage-die", amount=sides)
)
CARDS.add(r"attacks against @ have disadvantage", lambda d: d.bonus("attacked", edge=-1))
CARDS.add(r"@ don't take Minor damage", lambda d: d.bonus("lower-severity", "minor"))
CARDS.add(r"gain advantage on @'s attack roll against them", lambda d: d.bonus("attack", edge=1))


@CARDS(r"@ can roll a d(\d{1,2}) as @'s Hope Die")
def _hope_die(d: Draft, sides: str) -> None:
    if d.feature:
        raise Unclear
    d.bonus("hope-die", amount=sides)


@CARDS(r"(?:@ deal|(?:[a-z]{1,12} the target with COLOR, )?dealing) an extra DICE( magic)? damage")
def _extra(d: Draft, dice: str, magic: str | None) -> None:
    _during(d, "hits", "damaging")
    d.bonus("damage", amount=count(dice))
    if magic:
        d.bonus("both-types", "physical")


@CARDS(r"reroll @'s attack")
def _reroll(d: Draft) -> None:
    _during(d, "misses")
    d.feature["trigger"] = "rolling"
    d.when += ["attack", "failure"]
    d.bonus("reroll")


@CARDS(r"@ gain a SIGNED bonus to @'s next (TRAIT) Roll")
def _next_trait_roll(d: Draft, amount: str, trait: str) -> None:
    _for_now(d, [f"rolls-{trait.lower()}"], {"to": trait.lower(), "amount": amount})


@CARDS(r"@'s next action roll has advantage")
def _next_action_roll(d: Draft) -> None:
    _during(d, "rolled")
    d.step("apply", who="me", until=["rolls"], bonuses=[{"to": "action", "edge": 1}])


@CARDS(r"gain a SIGNED bonus to all of @'s character traits until @'s next rest")
def _every_trait(d: Draft, amount: str) -> None:
    added = [{"to": trait, "amount": amount} for trait in TRAITS]
    d.step("apply", who="me", until=["rest"], bonuses=added)


@CARDS(
    r"when @ next successfully attack with a weapon, double the result of @'s damage roll"
    r"(\. This attack deals magic damage regardless of the weapon's damage type)?"
)
def _doubled(d: Draft, magic: str | None) -> None:
    stats = ["double-damage", *["all-magic"] * bool(magic)]
    d.step(
        "apply", who="me", until=["hits"], bonuses=[{"to": s, "when": ["standard"]} for s in stats]
    )


@CARDS(
    r"(?:temporarily )?NAME a target within RANGE, giving them a SIGNED penalty to their Difficulty"
)
def _hamper(d: Draft, _: str, band: str, amount: str) -> None:
    d.aim("one", band)
    d.step("apply", bonuses=[{"to": "defence", "amount": amount}])


@CARDS(r"(?:temporarily )?make the attack's target @'s NAME")
def _single_out(d: Draft, name: str) -> None:
    d.on_targets("apply", name=name, only_one=True, until=["scene"])


# Defences


@CARDS(
    r"roll a (d\d{1,2}) and (?:gain a bonus to @'s Evasion equal to the result|add its result"
    r"(?: as a bonus)? to @'s Evasion) against (the|an incoming) attack"
)
def _evade(d: Draft, die: str, which: str) -> None:
    if which != "the":
        d.trigger("targeted")
    _during(d, "targeted")
    d.bonus("defence", amount=die)


@CARDS(
    r"(?:@ can )?mark (?:a (Stress) to mark )?an additional Armor Slot(?: to reduce the severity)?"
)
def _second_slot(d: Draft, stress: str | None) -> None:
    _during(d, "damaged")
    d.when += ["indirect", "major"]
    d.feature["cost"] = {"armor": 1, "stress": int(bool(stress))}
    d.bonus("lower-severity")


CARDS.add(
    r"when @ mark an Armor Slot to reduce incoming damage(?=, @ can mark a Stress to mark an)",
    lambda d: d.trigger("damaged"),
)


@CARDS(r"mark COUNT Stress instead of marking a HP")
def _stress_instead(d: Draft, amount: str) -> None:
    _during(d, "damaged")
    if "minor" not in d.when:
        raise Unclear
    d.feature["cost"] = {"stress": whole(amount)}
    d.bonus("lower-severity")


@CARDS(
    r"stand in the way and make yourself the target of the attack instead"
    r"|(sprint) to their side and take the damage instead"
)
def _step_in(d: Draft, sprint: str | None) -> None:
    _during(d, "ally-taking-damage")
    d.bonus("intercept")
    if sprint:
        d.on_targets("move")


@CARDS(r"clear a Stress\. If @ can't clear a Stress, gain a Hope")
def _stress_or_hope(d: Draft) -> None:
    d.step("gain", pool="hope", who="me", when=["no-stress"])
    d.step("gain", pool="stress", who="me")


# Attacks


def _weapon_attack(d: Draft, at: str, **aim: int) -> None:
    d.aim(at, None, **aim)
    d.step("attack", standard=True)


@CARDS(r"target another creature within range")
def _second_target(d: Draft) -> None:
    _during(d, "attacking")
    del d.feature["trigger"]
    _weapon_attack(d, "one", count=2)


CARDS.add(
    r"this weapon's attack targets all adversaries in a line within range",
    lambda d: _weapon_attack(d, "line"),
)


@CARDS(
    r"use the attack against all other targets within RANGE\. All additional adversaries @"
    r" succeed against with this ability take half damage"
)
def _sweep(d: Draft, band: str) -> None:
    _during(d, "hits")
    d.aim("all", band)
    d.step("spread", half=True)


@CARDS(
    r"spend COUNT Hope when @ succeed on an attack with a weapon to use that same roll against"
    r" COUNT additional adversaries within range of the attack"
)
def _further_targets(d: Draft, price: str, many: str) -> None:
    d.trigger("hits", "standard")
    d.feature["cost"] = {"hope": whole(price)}
    d.aim("one", None, count=whole(many))
    d.step("spread")


@CARDS(r"deal weapon damage using half @'s Proficiency")
def _glance(d: Draft) -> None:
    _during(d, "misses")
    d.on_targets("damage", times="half-proficiency")


@CARDS(r"(?:seize the opportunity to )?deal the weapon damage of one of @'s active weapons to THEM")
def _riposte(d: Draft) -> None:
    _during(d, "is-missed", "is-hit")
    d.on_targets("damage")


@CARDS(r"force THEM to mark (?:an additional|COUNT) (HP|Stress)")
def _wound(d: Draft, amount: str | None, what: str) -> None:
    d.on_targets("lose", pool=pool(what), amount=count(amount))


CARDS.add(
    r"mark a Stress after rolling damage(?= to )",
    lambda d: d.feature.update(cost={"stress": 1}),
)


@CARDS(r"@ can pull THEM into Melee range")
def _hook(d: Draft) -> None:
    _during(d, "hits")
    d.feature["optional"] = True
    d.on_targets("push", to="melee")


@CARDS(r"(?:COLOR and )?force all adversaries within RANGE back to RANGE")
def _drive_back(d: Draft, near: str, far: str) -> None:
    d.aim("all", near)
    d.step("push", to=slug(far))


@CARDS(r"the target and all creatures within RANGE of them")
def _blast(d: Draft, band: str) -> None:
    d.subject = {"who": "blast", "within": slug(band)}


@CARDS(r"make an? Reaction Roll \((\d{1,2})\)")
def _blast_save(d: Draft, difficulty: str) -> None:
    if d.subject.get("who") != "blast":
        raise Unclear
    d.step("reaction-roll", difficulty=int(difficulty))


@CARDS(r"if a target @ hit is Vulnerable, they take an extra DICE damage")
def _worse_if_vulnerable(d: Draft, dice: str) -> None:
    d.last("damage")
    d.bonuses.append({"to": "damage", "amount": count(dice), "when": ["target-vulnerable"]})


@CARDS(
    r"lit NAME NAME\. When a creature acts while \1 \2, they must take an extra DICE"
    r" (physical|magic) damage if they are still \1 \2 at the end of their action"
)
def _alight(d: Draft, one: str, other: str, dice: str, kind: str) -> None:
    d.on_targets("apply", name=f"{one} {other}", burn=count(dice), burn_type=kind.lower())


CARDS.add(r"is(?= temporarily lit )", lambda d: None)
CARDS.add(r"Restraining THEM", lambda d: d.on_targets("apply", conditions=["restrained"]))
CARDS.add(r"glows COLOR until this condition is cleared", lambda d: d.last("apply"))
CARDS.add(r"(?:are )?thrown back to RANGE", lambda d, band: d.on_targets("push", to=slug(band)))


# Healing


def _restore(d: Draft, amount: str, what: str, other: str | None) -> None:
    if other and count(other) != count(amount):
        raise Unclear
    d.step("gain", pool="hp-or-stress" if other else pool(what), amount=count(amount))


_CLEARS = r"clears? COUNT (HP|Stress)(?: or COUNT Stress)?"


@CARDS(rf"touch a creature and (?:spend COUNT Hope\. That creature )?{_CLEARS}(?: from them)?")
def _lay_hands(d: Draft, price: str | None, amount: str, what: str, other: str | None) -> None:
    if price:
        d.feature["cost"] = {"hope": whole(price)}
    d.aim("one", "melee", whom="allies")
    _restore(d, amount, what, other)


@CARDS(rf"all allies within RANGE {_CLEARS}")
def _hearten(d: Draft, band: str, amount: str, what: str, other: str | None) -> None:
    d.subject = {"who": "allies", "within": slug(band)}
    _restore(d, amount, what, other)


# Description


@CARDS(r"(?:@(?: can maintain)?|you're|you've) COLOR(?=\. [A-Z@])")
def _flavor(d: Draft) -> None:
    if d.feature or d.steps or d.bonuses or not d.opening:
        raise Unclear


@CARDS(r"@ can give COLOR, COLOR(?=\. All allies)")
def _speech(d: Draft) -> None:
    if d.steps:
        raise Unclear


@CARDS(
    r"(?:the target )?COLOR(?: toward them(?: that explodes on impact)?)?"
    r"(?=, (?:dealing|takes) \d{0,2}d\d|\. The target and all)"
)
def _spectacle(d: Draft) -> None:
    if not d.opening or d.on != "hit":
        raise Unclear


@CARDS(r"COLOR(?= at all targets within)")
def _at_all(d: Draft) -> None:
    if [step["do"] for step in d.steps] != ["roll"]:
        raise Unclear


@CARDS(r"(?:push|charge) @'s COLOR(?=\. )")
def _effort(d: Draft) -> None:
    if "cost" not in d.feature or d.steps:
        raise Unclear
