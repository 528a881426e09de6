"""The referee's own part: setting up, surprise, morale on demand and effects of any kind."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from fracas import commands
from fracas.dice import Dice
from fracas.errors import BadInput
from fracas.geometry.grid import distance
from fracas.models import slug
from fracas.offers import Offer, Order, Setting, Targets
from fracas.questions import Option
from fracas_bx import morale, saving, wounds
from fracas_bx.conditions import CONDITIONS
from fracas_bx.orders import is_party
from fracas_bx.statblocks import Monster, Saves
from fracas_bx.state import Combatant, Fight
from fracas_bx.vocabulary import Spell

_SAVES = tuple(Option(name, name.title()) for name in Saves.model_fields)
_EFFECT = (
    Setting("name", "Name"),
    Setting("rounds", "Rounds (blank for no end)"),
    Setting("damage", "Damage each round, such as 1d4"),
    Setting("save", "A save each round ends it", (Option("none", "No save"), *_SAVES)),
    Setting("source", "Source (a creature’s id, if any)"),
)


def ready(fight: Fight, me: Combatant) -> None:
    """Roll what a monster comes with."""
    wounds.roll_hit_points(fight, me)
    stats = me.stats
    if not isinstance(stats, Monster) or not stats.spell_levels:
        return
    if stats.spell_chance < 100 and not saving.chance_in(
        fight, me, "Knows spells", stats.spell_chance, 100
    ):
        return
    spells = [
        s for s in fight.library.all("spells") if isinstance(s, Spell) and s.magic == "arcane"
    ]
    for level, count in enumerate(stats.spell_levels, 1):
        listed = [spell.id for spell in spells if spell.level == level]
        if count:
            roll = fight.roll(Dice.of(count, len(listed)), f"Spells of level {level}", me)
            me.spells += [listed[face - 1] for face in roll.parts[0].faces]


def _summary(fight: Fight) -> str:
    rolls = []
    for side in fight.sides:
        kinds = Counter(me.stats.name for me in fight.creatures if me.side == side)
        rolls.append(", ".join(f"{name} ×{n}".removesuffix(" ×1") for name, n in kinds.items()))
    gaps = [distance(me, foe) for me in fight.creatures[:20] for foe in fight.enemies(me)]
    apart = f", {fight.rules.length(min(gaps))} apart" if gaps and not fight.theater else ""
    return " against ".join(rolls) + apart


def set_up(fight: Fight) -> None:
    if fight.log is not None:
        fight.note(_summary(fight))
    for me in list(fight.creatures):
        ready(fight, me)
        sleeps = getattr(me.stats, "sleeps", 0) * (fight.scene.surprise == "roll")
        if sleeps and saving.chance_in(fight, me, "Asleep", sleeps, 100):
            wounds.afflict(fight, me, "dozing", None, 1)
    surprised = [side for side in fight.sides if _is_surprised(fight, side)]
    if len(surprised) == len(fight.sides):
        fight.note("Both sides are surprised, so neither has the advantage")
        return
    for side in surprised:
        fight.note(f"Surprised: {side}")
        for me in fight.creatures:
            if me.side == side:
                wounds.afflict(fight, me, "surprised", None, fight.scene.surprise_rounds)


def _is_surprised(fight: Fight, side: str) -> bool:
    wanted = fight.scene.surprise
    if wanted != "roll":
        return wanted in ("both", "party" if is_party(fight, side) else "monsters")
    members = [me for me in fight.creatures if me.side == side]
    # A mixed group is only as stealthy as its clumsiest member.
    chance = (
        min((getattr(foe.stats, "surprises", 2) for foe in fight.enemies(members[0])), default=2)
        if members
        else 0
    )
    if chance == 2 and any("keen" in me.tags for me in members):
        chance = 1
    return saving.chance_in(fight, None, f"Surprise of {side}", chance, 6)


def offers(fight: Fight) -> Iterator[Offer[Any]]:
    anyone = Targets[Combatant](lambda _: "", count=max(1, len(fight.creatures)))
    text = "Damage each round, a duration and a repeated save. A condition’s name brings its rules."
    yield Offer(
        "effect",
        "Ongoing effect",
        partial(_effect, fight),
        aim=anyone,
        icon="hourglass",
        text=text,
        settings=_EFFECT,
    )
    against = (Setting("against", "Against", _SAVES),)
    yield Offer(
        "save", "Saving throw", partial(_save, fight), aim=anyone, icon="shield", settings=against
    )
    monster = Targets[Combatant](lambda me: "no monster" * me.stats.is_hero)
    text = "A check for that monster’s side, beyond the two that come by themselves."
    yield Offer(
        "morale", "Morale check", partial(_morale, fight), aim=monster, icon="run", text=text
    )


def _effect(fight: Fight, order: Order[Any]) -> None:
    name, rounds = order.setting("name") or "Effect", order.setting("rounds")
    count = commands.number(rounds, "rounds") if rounds else 0
    if rounds and count < 1:
        raise BadInput("rounds must be 1 or more, or blank")
    source = commands.creature(fight, order.setting("source")) if order.setting("source") else None
    params: dict[str, int | str] = {"name": name}
    if damage := order.setting("damage"):
        params["damage"] = str(Dice.parse(damage))
    if order.setting("save") != "none":
        params["save"] = order.setting("save")
    named = {key: kind for kind, rule in CONDITIONS.items() for key in (kind, slug(rule.name))}
    for target in order.targets:
        wounds.afflict(fight, target, named.get(slug(name), "effect"), source, count, **params)


def _save(fight: Fight, order: Order[Any]) -> None:
    for target in order.targets:
        saving.saves(fight, target, saving.Peril(order.setting("against")))


def _morale(fight: Fight, order: Order[Any]) -> None:
    morale.check(fight, order.target.side, ["the referee’s call"])
