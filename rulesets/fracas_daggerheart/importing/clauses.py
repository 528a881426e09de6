"""Clauses that aim a feature, roll for it, and say what it does."""

from fracas.models import slug
from fracas_daggerheart.importing.draft import (
    Draft,
    Patterns,
    Unclear,
    Written,
    count,
    pool,
    whole,
    words,
)

CLAUSES = Patterns()
_NEEDS = {"vulnerable": "target-vulnerable", "restrained": "target-restrained"}


def _whom(word: str) -> Written:
    return {"whom": "anyone"} if word.lower() == "creatures" else {}


# Rolls


@CLAUSES(
    r"choose a target and spotlight all ~s? within Close range of them\. Those Minions move into"
    r" Melee range of the target and make one shared attack roll\. On a success, they deal DICE"
    r" (physical|magic) damage each\. Combine this damage"
)
def _group_attack(d: Draft, dice: str, kind: str) -> None:
    d.aim("one", "close")
    d.step("gather")
    d.step("attack")
    d.step("damage", on="hit", dice=count(dice), type=kind.lower())


@CLAUSES(
    r"(?:they |@ )?(?:mak(?:es?|ing) an? (standard |weapon )?attack(?: roll)?( with"
    r" advantage)? against"
    r"|(attack)(?= a target))"
)
def _attack(d: Draft, standard: str | None, edge: str | None, _: str | None) -> None:
    if d.steps and d.steps[-1]["do"] != "move":
        raise Unclear
    d.bonuses += [{"to": "attack", "edge": 1, "when": []}] * bool(edge)
    d.on_targets("attack", standard=bool(standard or d.hero))


@CLAUSES(r"make an? (Spellcast|TRAIT) Roll(?: \((\d{1,2})\))?( against)?")
def _hero_roll(d: Draft, trait: str, difficulty: str | None, _: str | None) -> None:
    if not d.hero or d.steps or "trigger" in d.feature:
        raise Unclear
    d.on_targets("roll", trait=trait.lower(), difficulty=int(difficulty or 0))


@CLAUSES(
    r"(make|succeed on) an? (?:TRAITS )?Reaction Roll(?: \((\d{1,2})\))?( or| to see"
    r" if they can COLOR)?"
)
def _save(
    d: Draft, verb: str, traits: str | None, difficulty: str | None, rest: str | None
) -> None:
    if d.subject or (verb.lower() == "succeed on" and rest != " or"):
        raise Unclear
    d.step("reaction-roll", traits=words(traits), difficulty=int(difficulty or 0))
    d.on = "hit" if rest == " or" else d.on


def _gate(d: Draft, success: bool) -> None:
    forced = d.last("attack", "roll", "reaction-roll")["do"] == "reaction-roll"
    d.on, d.subject = "hit" if success != forced else "miss", {}


@CLAUSES(r"(?:additionally, )?on a (success|failure)(?=,)")
def _on_a(d: Draft, result: str) -> None:
    _gate(d, result.lower() == "success")
    d.opening = True


CLAUSES.add(r"(?:targets|PCs) @ succeeds? against", lambda d: _gate(d, True))
CLAUSES.add(r"targets who (fail|succeed)", lambda d, how: _gate(d, how.lower() == "succeed"))


@CLAUSES(
    r"(?:if the target|a target who|if a target) marks (2 or more HP|HP from this"
    r" attack|an Armor Slot to reduce the damage)"
)
def _if_hurt(d: Draft, how: str) -> None:
    damage = d.last("damage")
    d.only = [{"2": "marks-two", "H": "marks-hp"}.get(how[0], "armor-used")]
    d.subject, d.on, d.opening = {}, "always" if damage.get("half_on_miss") else damage["on"], False


@CLAUSES(r"roll a d(\d{1,2})\. On a result of (\d{1,2})( or higher)?(?=,)")
def _chance(d: Draft, die: str, least: str, higher: str | None) -> None:
    if not higher and die != least:
        raise Unclear
    d.steps.append({"do": "chance", "die": int(die), "least": int(least), "on": d.on})


# Aims


@CLAUSES(r"(?:choose|target|pick|at) a point within (?:RANGE|the COLOR)")
def _point(d: Draft, band: str | None) -> None:
    d.point, d.opening = band or "very-far", False


@CLAUSES(r"all FOES within RANGE of (?:that point|a point you choose(?: in this environment)?)")
def _burst(d: Draft, whom: str, radius: str) -> None:
    d.aim("group", d.point or "very-far", radius=slug(radius), **_whom(whom))


@CLAUSES(r"the ground within RANGE of that point COLOR\. All FOES within this area")
def _ground(d: Draft, radius: str, whom: str) -> None:
    _burst(d, whom, radius)


@CLAUSES(r"target a group within RANGE")
def _group(d: Draft, band: str) -> None:
    d.aim("group", band)


@CLAUSES(
    r"(?:(?:at |on |toward )?all (?:targets|adversaries) )?in front of (?:@|them)"
    r" (?:within|up to) RANGE"
)
def _cone(d: Draft, band: str) -> None:
    d.aim("front", band)


@CLAUSES(r"at any number of targets in a line up to RANGE")
def _line(d: Draft, band: str) -> None:
    d.aim("line", band)


@CLAUSES(r"all targets in @'s path when they move")
def _path(d: Draft) -> None:
    d.aim("line", "close")
    d.step("move", to="through")


@CLAUSES(
    r"move @ in a straight line to a point within RANGE and make an attack against"
    r" all targets in their path"
)
def _charge(d: Draft, band: str) -> None:
    d.aim("line", band)
    d.step("attack")
    d.step("move", to="through")


@CLAUSES(
    r"(?:force |cause |make |at |of |knocking )?all (other )?FOES within RANGE( of"
    r" the target| of @)?"
    r"(?: to| back to RANGE)?"
)
def _all(
    d: Draft, other: str | None, whom: str, band: str, of: str | None, back: str | None
) -> None:
    aimed = "aim" in d.feature or any(step["do"] == "lose" for step in d.steps)
    if other and d.feature.get("trigger") == "foe-rolled":
        raise Unclear
    if of == " of the target":
        d.subject = {"who": "near-target", "within": slug(band)}
    elif (aimed or d.feature.get("trigger") == "hits") and not _whom(whom):
        d.subject = {"who": "foes", "within": slug(band)}
    else:
        d.aim("all", band, **_whom(whom))
    d.opening = False
    if back:
        d.step("push", to=slug(back))


CLAUSES.add(r"all (?:targets|PCs) in the scene", lambda d: d.aim("all", "very-far"))


@CLAUSES(
    r"(?:up to )?(two|three|four|five|twenty) (?:targets|adversaries)(?: within (?:RANGE|range))?"
)
def _several(d: Draft, many: str, band: str | None) -> None:
    d.aim("one", band, count=whole(many))


@CLAUSES(
    r"(?:force |cause |choose |around |to )?an? (Vulnerable |Restrained )?(?:target|PC|adversary)"
    r"( with a Spellcast trait| @ has Restrained)?(?: within (?:RANGE|range)|(?=\.|$| to make))"
)
def _one(d: Draft, state: str | None, more: str | None, band: str | None) -> None:
    needs = [_NEEDS[state.strip().lower()]] if state else []
    needs += [("target-held", "target-caster")["@" not in more]] if more else []
    d.aim("one", band, needs=needs)


@CLAUSES(
    r"(?:all |those |these |each )?targets?(?: knocked back this way| (?:with)?in"
    r" (?:the|this|that) area)"
    r"|(?:all|those|these) targets|targets|(?:force |cause )?(?:the target|the"
    r" attacker|that target)|force them"
)
def _targets(d: Draft) -> None:
    d.subject, d.opening = {}, False


@CLAUSES(r"they")
def _they(d: Draft) -> None:
    d.opening = False


# Effects


@CLAUSES(
    r"(?:deal(?:s|ing)?|tak(?:es?|ing)) DICE (direct )?(physical|magic) damage( using"
    r" @'s (?:Proficiency|Spellcast trait))?"
    r"( to targets @ succeeded against| to THEM)?"
)
def _damage(d: Draft, dice: str, direct: str, kind: str, scaled: str, to: str | None) -> None:
    if to and "succeeded" in to:
        d.on = "hit"
    made = d.on_targets("damage", dice=count(dice), type=kind.lower(), direct=bool(direct))
    made["proficiency"] = bool(scaled)
    if scaled and "spellcast" in scaled.lower():
        made["times"] = "spellcast"


@CLAUSES(r"deal @'s (?:standard attack|attack's normal) damage")
def _standard_damage(d: Draft) -> None:
    d.on_targets("damage")


@CLAUSES(r"add @'s standard attack damage to the damage roll")
def _lend_damage(d: Draft) -> None:
    if not d.standard:
        raise Unclear
    d.bonus("damage", amount=d.standard)


@CLAUSES(r"take (physical|magic) damage equal to DICE \+ the target's Major threshold")
def _over_threshold(d: Draft, kind: str, dice: str) -> None:
    d.on_targets("damage", dice=count(dice), type=kind.lower(), share="major-threshold")


@CLAUSES(r"deal an amount of damage to the attacker equal to half the damage they dealt")
def _reflect(d: Draft) -> None:
    d.on_targets("damage", dice="0", share="half-taken")


@CLAUSES(r"takes? half damage(?: instead)?(?: and aren't knocked back)?")
def _half(d: Draft) -> None:
    if d.on != "miss":
        raise Unclear
    d.last("damage")["half_on_miss"] = True


CLAUSES.add(r"takes no damage but", lambda d: None)


@CLAUSES(
    r"mark an Armor Slot(?: without receiving its benefits \(they can still use armor to reduce the"
    r" damage\))?\. If they can't mark an Armor Slot, they must mark an (?:additional )?HP"
    r"( and you gain a Fear)?"
)
def _shred(d: Draft, fear: str | None) -> None:
    d.on_targets("lose", pool="armor", otherwise={"hp": 1, "fear": int(bool(fear))})


@CLAUSES(
    r"if (?:a target is not able to|the PC can't) lose a Hope, they must (?:instead"
    r" )?mark COUNT (Stress|HP)"
)
def _no_hope_left(d: Draft, amount: str, what: str) -> None:
    d.last("lose")["otherwise"] = {pool(what): whole(amount)}


@CLAUSES(
    r"(?:mark(?:s|ing)?|loses?) (?:an additional|COUNT|(all)) (Stress|HP|Hope)(?! to | instead)"
)
def _lose(d: Draft, amount: str | None, everything: str | None, what: str) -> None:
    d.step("lose", pool=pool(what), amount="12" if everything else count(amount))


@CLAUSES(r"lose a number of Hope equal to the HP they marked from this attack")
def _lose_by_hp(d: Draft) -> None:
    d.step("lose", pool="hope", per_hp=True)


@CLAUSES(
    r"(for each (?:target|PC) (?:who|that) fail(?:ed|s the reaction roll),"
    r" )?(?:additionally, )?you gain COUNT Fear"
    r"( for each(?: target (?:who|that) mark(?:ed|s) HP(?: from this attack)?)?)?"
)
def _fear(d: Draft, failed: str | None, amount: str, each: str | None) -> None:
    made = d.step("gain", pool="fear", amount=count(amount), who="me", each=bool(failed or each))
    if failed:
        made["on"] = "hit"
    if each and "mark" in each:
        made |= {"when": ["marks-hp"], "on": "always"}


@CLAUSES(
    r"(?:automatically )?clear(?:s|ing)? (?:a HP or (?:clear )?a Stress|(?:COUNT|all)"
    r" (Stress|HP|Armor Slots?)(?: and (?:COUNT )?(Stress))?)(?! on )"
)
def _clear(d: Draft, amount: str, what: str | None, more: str, stress: str | None) -> None:
    if not d.subject and d.steps:
        raise Unclear
    d.subject = d.subject or {"who": "me"}
    if what is None:
        d.step("gain", pool="hp-or-stress")
        return
    d.step("gain", pool=pool(what), amount=count(amount or "12"))
    if stress:
        d.step("gain", pool="stress", amount=count(more or amount or "12"))


@CLAUSES(r"clear COUNT (Stress|HP) on an ally within RANGE")
def _mend(d: Draft, amount: str, what: str, band: str) -> None:
    d.aim("one", band, whom="allies")
    d.step("gain", pool=pool(what), amount=count(amount))


@CLAUSES(r"gains? COUNT Hope")
def _hope(d: Draft, amount: str) -> None:
    if not d.hero or (d.steps and not d.subject):
        raise Unclear
    d.step("gain", pool="hope", amount=count(amount), who="me")


@CLAUSES(
    r"(?:(?:are|is|be|they're) (?:knocked|forced)|knock(?:ing)? THEM) back to RANGE("
    r" of where they were)?"
)
def _knock(d: Draft, band: str, further: str | None) -> None:
    d.on_targets("push", to=slug(band), further=bool(further))


CLAUSES.add(r"pull THEM into Melee range", lambda d: d.on_targets("push", to="melee"))


@CLAUSES(r"mov(?:e|ing)(?: @)? into Melee range of (?:the target|them)")
def _close_in(d: Draft) -> None:
    d.on_targets("move")


@CLAUSES(
    r"describe how @ rally the party and give yourself and each of @'s allies a Rally Die\."
    r" At level 1, @'s Rally Die is a d6\. A PC can spend their Rally Die [^.]{1,200}\."
    r" At the end of each session, clear all unspent Rally Dice\."
    r" At level 5, @'s Rally Die increases to a d8"
)
def _rally(d: Draft) -> None:
    d.step("rally", who="party", within="very-far")


@CLAUSES(r"this weapon can also be used with these statistics ?[—-] ?(TRAIT), RANGE, DICE")
def _versatile(d: Draft, trait: str, band: str, dice: str) -> None:
    d.aim("one", band)
    d.step("attack", trait=trait.lower(), standard=True)
    d.step("damage", on="hit", dice=count(dice), proficiency=True)


@CLAUSES(r"@(?=( then| must| can)? (?:clears?|gains?|marks?|becomes?) )")
def _me(d: Draft, link: str | None) -> None:
    if link == " then" and d.steps and not d.only:  # it follows on from the last sentence
        d.only = list(d.steps[-1].get("when", ()))
    d.subject = {"who": "me"}
