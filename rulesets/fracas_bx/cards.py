"""The text of attacks, powers and stat blocks, made from their mechanics."""

from functools import lru_cache

from fracas.content import Entry, Library
from fracas.display import Section, Sheet
from fracas.narration import count, signed
from fracas_bx import feats, tables, zones
from fracas_bx import vocabulary as v
from fracas_bx.conditions import RULES
from fracas_bx.statblocks import Character, Monster, attacks_with
from fracas_bx.traits import TRAITS

_QUALITIES = {
    "slow": "Slow",
    "two-handed": "Two-handed",
    "silver": "Silver",
    "brace": "Double damage when set against a charge",
    "charge": "Double damage after a run of 60 ft",
    "first-charge": "Double damage after a run of 60 ft, if it has yet to attack",
    "trample": "+4 to hit the human-sized",
    "stampede": "A herd of 20 only; +4 to hit the human-sized",
    "follows": "+2 to hit after a claw has hit",
    "repeats-last": "The second comes last in the round",
    "ignores-armour": "Against AC 9",
    "on-the-held": "Only a grabbed foe, with no roll",
}
_WHEN = {
    "each-round": "Each round",
    "struck": "When hit in melee",
    "cut": "When cut",
    "hurt": "When damaged",
}
_SORTS = {
    "dwarfish": "dwarf-sized",
    "unengaged": "not in melee",
    "wading": "in water",
    "huge": "larger than an ogre",
}


def _words(text: str) -> str:
    return text.replace("-", " ")


def _lasting(step: v.Lasting) -> str:
    if step.rounds:
        return f" for {step.rounds} round{'s' * (str(step.rounds) != '1')}"
    turns = [str(step.turns)] * bool(step.turns) + ["1 a level"] * step.per_level
    return f" for {' + '.join(turns)} turn{'s' * (turns != ['1'])}" if turns else ""


def _only(step: v.Only) -> str:
    def listed(sorts: tuple[str, ...]) -> str:
        return " or ".join(_SORTS.get(sort, sort) for sort in sorts)

    terms: list[object] = [listed(step.any_of), step.none_of and f"not {listed(step.none_of)}"]
    terms.append(step.max_hd and f"of up to {step.max_hd:g} HD".replace(".9", "").replace(".", "+"))
    roll = [f"a natural {step.natural}+"] * bool(step.natural) + [f"a hit by {step.margin}"] * bool(
        step.margin
    )
    terms += [roll and f"on {' or '.join(roll)}", step.one_in > 1 and f"1 time in {step.one_in}"]
    return "if " + ", ".join(str(term) for term in terms if term)


def _step(step: v.Step) -> str:
    match step:
        case v.Afresh():
            return "in any case"
        case v.Only():
            return _only(step)
        case v.Save():
            against = (
                "poison" if (step.nature, step.against) == ("poison", "death") else step.against
            )
            bonus = (
                f" at {signed(step.bonus)}" * bool(step.bonus) + " at +1 a level" * step.per_level
            )
            return f"save against {against}{bonus}"
        case v.Damage():
            amount = (
                "its own hit points in"
                if step.own_hp
                else f"{step.dice}{' a level in' * step.per_level}"
            )
            return " ".join(
                filter(None, (amount, step.kind, "damage", "(half if saved)" * step.half))
            )
        case v.Heal():
            ends = " or ".join(RULES[kind].name for kind in step.or_ends)
            return f"heals {step.dice}" + (ends and f", or ends {ends}")
        case v.Apply():
            more = (
                f", {step.damage} damage a round" * bool(step.damage) + ", then dies" * step.fatal
            )
            return (
                f"{'if saved, ' * step.if_saved}{RULES[step.condition].name}{_lasting(step)}{more}"
            )
        case v.End():
            names = ", ".join(RULES[kind].name for kind in step.conditions)
            return f"{'if saved, ' * step.if_saved}ends {'one of ' * step.single}{names}"
        case v.Slay():
            return "dies"
        case v.Drain():
            return f"loses {count(step.levels, 'level')}"
        case v.Swallow():
            return (
                f"swallowed, for {step.damage} damage a round"
                if step.damage
                else "carried off, in a swoop"
            )
        case v.Summon():
            when = f", in {step.delay} rounds" * bool(step.delay)
            return f"brings {step.count} × {_words(step.creature)}{when}{_lasting(step)}"
        case v.Conjure():
            zone = zones.KINDS[step.zone]
            return f"{zone.name}{_lasting(step)}, which {zone.text}"
        case v.Perform():
            return feats.TEXTS[step.feat]


@lru_cache(maxsize=512)
def steps_text(steps: tuple[v.Step, ...]) -> str:
    text = "; ".join(map(_step, steps)).replace("; in any case;", ". Also,")
    return text[:1].upper() + text[1:]


def _limits(action: v.Action) -> list[str]:
    return [count(action.uses, "use")] * bool(action.uses) + [
        f"It takes {action.together} of them"
    ] * (action.together > 1)


@lru_cache(maxsize=512)
def power_text(power: v.Power) -> str:
    whom = power.affects
    shape = f"{power.size} ft {'radius' if power.shape == 'sphere' else power.shape}"
    where = {
        "self": f"{power.size} ft around the caster" if power.size else "Self",
        "around": f"{whom.capitalize()} within {power.range} ft",
        "area": shape
        + (f" within {power.range} ft" if power.shape not in ("cone", "line") else ""),
        "group": f"A group within {power.range} ft",
    }.get(power.aim, "Touch" if power.range <= 5 else f"One within {power.range} ft")
    parts = [_WHEN.get(power.when, ""), where, "Needs a melee hit" * power.touch]
    parts += [f"{power.hit_dice or 'Its level in'} HD, weakest first"] * bool(
        power.hit_dice or power.hit_dice_by_level
    )
    parts += [f"{power.number} creatures"] * bool(power.number)
    parts += [f"Or just one, of over {power.group_hd} HD"] * (power.group_hd < 99)
    parts += ["It runs straight away from its caster, and bounces off walls"] * (
        power.shape == "bolt"
    )
    parts += [steps_text(power.steps), "Three missiles at level 6, five at 11" * power.darts]
    parts += ["Concentration" * power.concentration, *_limits(power)]
    return ". ".join(filter(None, parts)) + "."


def spell_note(spell: v.Spell) -> str:
    return " ".join((spell.note, *spell.manual)).strip() or "It does nothing in a fight."


def _attack(attack: v.Attack, bonus: int = 0) -> tuple[str, str]:
    reach = (
        f"Missile, {ranges.short}/{ranges.medium}/{ranges.long} ft"
        if (ranges := attack.ranges)
        else f"Missile, {attack.range} ft"
        if attack.range
        else "Melee" + f", {attack.reach} ft" * (attack.reach > 5)
    )
    if attack.damage:
        dice = attack.damage + attack.bonus + bonus * (not attack.missile)
        reach += f", {dice}{f' × {attack.times}' * (attack.times > 1)} {attack.kind or ''} damage"
    parts = [" ".join(reach.split()), steps_text(attack.steps), *_limits(attack)]
    parts += [_QUALITIES.get(quality, "") for quality in attack.qualities]
    name = f"{attack.count} × {attack.name}" if attack.count > 1 else attack.name
    return name, ". ".join(filter(None, parts)) + "."


def card(entry: Entry) -> Sheet | None:
    if isinstance(entry, v.Spell):
        forms = [(way.name + " (reversed)" * way.reversed, power_text(way)) for way in entry.forms]
        items = tuple(forms or [(entry.plain_name, spell_note(entry))])
        facts = (("Level", str(entry.level)),)
        return Sheet(f"{entry.magic.title()} spell", facts, sections=(Section("Cast as", items),))
    if isinstance(entry, v.Weapon):
        attacks = Section("Attacks", tuple(map(_attack, attacks_with(entry))))
        return Sheet("Weapon", (("Damage", str(entry.damage + entry.bonus)),), sections=(attacks,))
    if isinstance(entry, v.Item):
        uses = [_attack(entry.attack)] if entry.attack else []
        uses += [(entry.power.name, power_text(entry.power))] if entry.power else []
        return Sheet("Item", (), sections=(Section("Use", tuple(uses)),) * bool(uses))
    return None


def hit_dice_text(stats: Monster) -> str:
    modifier = f"{stats.hit_modifier:+}" if stats.hit_modifier else ""
    return f"{stats.hit_dice or '½'}{modifier}{'*' * stats.stars}"


def _defences(stats: Monster) -> list[tuple[str, str]]:
    immune = sorted(tag.removeprefix("proof-") for tag in stats.tags if tag.startswith("proof-"))
    spells = ", ".join(f"{n} of level {level}" for level, n in enumerate(stats.spell_levels, 1))
    listed = (
        ("Harmed only by", " or ".join(stats.harmed_only_by)),
        ("Immune to", ", ".join(immune)),
        (
            "Its element",
            stats.breathes
            and f"Unharmed by {' or '.join(stats.breathes)}, and always saves against such spells.",
        ),
        ("Regeneration", stats.regenerates and f"{stats.regenerates} hp a round."),
        ("Resistance", stats.save_bonus and f"+{stats.save_bonus} on saves."),
        ("Resists magic", stats.spell_save_bonus and f"+{stats.spell_save_bonus} against spells."),
        ("Surprise", stats.surprises != 2 and f"On {stats.surprises} in 6."),
        ("Asleep", stats.sleeps and f"{stats.sleeps}% of the time."),
        ("Spells", spells and f"{stats.spell_chance}%: {spells}, at random."),
        ("Treasure", " ".join(filter(None, (stats.treasure, stats.hoard and f"({stats.hoard})")))),
    )
    return [(name, str(text)) for name, text in listed if text]


def sheet(stats: Character | Monster, library: Library) -> Sheet:
    ac, thac0 = stats.armour_class, stats.own_thac0
    facts = [("AC", f"{ac} [{19 - ac}]"), ("THAC0", f"{thac0} [{signed(19 - thac0)}]")]
    traits = [("Saving throws", ", ".join(f"{name.title()} {n}" for name, n in stats.own_saves))]
    traits += [text for key, text in TRAITS.items() if key in stats.tags]
    traits += [("Infravision", f"{stats.infravision} ft.")] * bool(stats.infravision)
    if isinstance(stats, Character):
        return _character(stats, library, facts, traits)
    rates = (("", stats.movement), ("fly ", stats.flying), ("swim ", stats.swimming))
    facts.append(("Move", ", ".join(f"{way}{feet} ft" for way, feet in rates if feet) or "None"))
    routines: dict[object, list[tuple[str, str]]] = {}
    for attack in stats.attacks:
        routines.setdefault(attack.routine or 1, []).append(_attack(attack))
    sections = [
        Section("Or" if n else "Attacks", tuple(each)) for n, each in enumerate(routines.values())
    ]
    sections.append(
        Section("Powers", tuple((power.name, power_text(power)) for power in stats.powers))
    )
    sections.append(Section("Defences and traits", (*traits, *_defences(stats))))
    sort = "undead" if "undead" in stats.sorts else "monster"
    return Sheet(
        f"{stats.alignment.title()} {sort}, HD {hit_dice_text(stats)}",
        (*facts, ("Morale", str(stats.morale)), ("XP", f"{stats.xp:,}")),
        sections=tuple(section for section in sections if section.items),
    )


def _character(
    stats: Character, library: Library, facts: list[tuple[str, str]], traits: list[tuple[str, str]]
) -> Sheet:
    scores = []
    for name, score in stats.abilities:
        modifier = tables.ability_modifier(score)
        scores.append(
            (name[:3].upper(), f"{score} ({signed(modifier)})" if modifier else str(score))
        )
    strength = tables.ability_modifier(stats.abilities.strength)
    spells = []
    for each in dict.fromkeys(stats.spells):
        spell = library.get("spells", each.spell) if each.spell in library.ids("spells") else None
        name, text = _words(each.spell).title(), "Homebrew."
        if isinstance(spell, v.Spell):
            form = next((way for way in spell.ways if way.reversed == each.reversed), spell.ways[0])
            name, text = form.name, power_text(form) if form.steps else spell_note(spell)
        spells.append((f"{name} ×{stats.spells.count(each)}".removesuffix(" ×1"), text))
    worn = [stats.armour] * (stats.armour != "none") + ["shield"] * stats.shield
    carried = [*worn, *(_words(supply.item) for supply in stats.supplies), *stats.gear]
    money = ", ".join(f"{count:,} {coin}" for coin, count in stats.money if count)
    sections = (
        Section("Weapons", tuple(_attack(attack, strength) for attack in stats.attacks)),
        Section("Spells", tuple(spells)),
        Section("Defences and traits", tuple(traits)),
        Section(
            "Gear",
            tuple(
                (k, text) for k, text in (("Carries", ", ".join(carried)), ("Money", money)) if text
            ),
        ),
    )
    return Sheet(
        f"Level {stats.level} {stats.calling.capitalize()}, {stats.alignment}",
        (*facts, ("Move", f"{stats.speed} ft"), ("XP", f"{stats.experience:,}")),
        tuple(scores),
        tuple(section for section in sections if section.items),
    )
