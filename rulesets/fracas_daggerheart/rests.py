"""Short and long rests with their downtime moves, and the start of a session."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.errors import Refused, look_up
from fracas.models import Model, Name, at_most
from fracas.questions import Option, Question
from fracas.ruleset import Activity
from fracas_daggerheart import conditions, gear, reactions, resources
from fracas_daggerheart.kit import hero_kit
from fracas_daggerheart.statblocks import Hero
from fracas_daggerheart.state import Blow, Character, Fight
from fracas_daggerheart.vocabulary import Period, Pool

Downtime = Literal[
    "tend-to-wounds", "clear-stress", "repair-armor", "prepare", "work-on-a-project", "as-needed"
]
_POOLS: dict[str, Pool] = {
    "tend-to-wounds": "hp",
    "clear-stress": "stress",
    "repair-armor": "armor",
}
_D4, _EVERYTHING, MOST_SHORT_RESTS = Dice.of(1, 4), 12, 3


class OwnMoves(Model):
    hero: Name = Field(description="Their name")
    first: Downtime = Field(default="as-needed", title="First move")
    second: Downtime = Field(default="as-needed", title="Second move")
    ally: Name | None = Field(default=None, description="Whose wounds or armor the moves are for")


class Rest(Model):
    first: Downtime = Field(default="as-needed", title="First downtime move")
    second: Downtime = Field(default="as-needed", title="Second downtime move")
    heroes: Annotated[tuple[OwnMoves, ...], at_most(100)] = Field(
        default=(), title="Heroes who choose otherwise"
    )
    interrupted: bool = Field(
        default=False, description="A long rest then counts as short, and a short one as none"
    )


def heroes_of(fight: Fight) -> list[tuple[Character, Hero]]:
    return [(me, me.stats) for me in fight.creatures if isinstance(me.stats, Hero)]


def _refresh(me: Character, periods: tuple[Period, ...]) -> None:
    """Cards in the vault come back too."""
    hero = gear.sheet(me)
    powers = hero_kit(hero, hero.loadout + hero.vault, hero.weapons + hero.stowed).powers
    for key in list(me.used):
        if not key.startswith("item-"):
            period = powers[key].feature.per if key in powers else "session"
            if period in periods:
                del me.used[key]


def new_session(fight: Fight, _: object = None) -> None:
    fight.note("A new session begins")
    conditions.lapse(fight, "session")
    for me, hero in heroes_of(fight):
        _refresh(me, ("session",))
        fight.clear(me, "rally")
        if not fight.state.step:
            kept = tuple(rule for rule in hero.lingering if "session" not in rule.until)
            me.stats = hero.changed(rally=0, lingering=kept)


def _needed(fight: Fight, me: Character) -> str:
    weights = {"tend-to-wounds": 3, "clear-stress": 1, "repair-armor": 2}
    need = {move: weights[move] * resources.room(fight, me, pool) for move, pool in _POOLS.items()}
    return max(need, key=need.__getitem__) if any(need.values()) else "prepare"


def _work(fight: Fight, me: Character) -> None:
    hero = gear.sheet(me)
    if not hero.projects:
        raise Refused(f"{me.name} has no project to work on; start one first")
    options = tuple(Option(str(n), p.name, f"{p.left} to go") for n, p in enumerate(hero.projects))
    question = Question("project", "Work on a Project", "Which one?", options, "0")
    project = hero.projects[index := int(fight.ask(me, question)) if options[1:] else 0]
    left = [project.model_copy(update={"left": project.left - 1})] * (project.left > 1)
    me.stats = hero.changed(projects=(*hero.projects[:index], *left, *hero.projects[index + 1 :]))
    done = f"has {project.left - 1} to go on" if left else "finishes"
    fight.note(f"{me.name} {done} {project.name}", me)


def _rest(fight: Fight, rest: Rest, *, long: bool) -> None:
    heroes = heroes_of(fight)
    if not long and any(hero.short_rests >= MOST_SHORT_RESTS for _, hero in heroes):
        raise Refused("after three short rests in a row, the next must be a long rest")
    if rest.interrupted and not long:
        fight.note("The rest is interrupted, and gives nothing")
        return
    long = long and not rest.interrupted
    names = {name: me for me, _ in heroes for name in (me.name, me.id)}
    own = {look_up("hero", each.hero, names).id: each for each in rest.heroes}
    preparing = []
    for me, hero in sorted(heroes, key=lambda each: each[0].state != "up"):
        if long and me.state == "down":
            resources.gain(fight, me, "hp", 1)
        chosen = own.get(me.id)
        ally = look_up("ally", chosen.ally, names) if chosen and chosen.ally else me
        for asked in ((chosen or rest).first, (chosen or rest).second):
            if me.state != "up":
                break
            fallen = [each for each, _ in heroes if each.state == "down" and not long]
            cared = fallen[0] if fallen and asked == "as-needed" and ally is me else ally
            move = _needed(fight, cared) if asked == "as-needed" else asked
            if move == "prepare":
                preparing.append(me)
            elif move in _POOLS:
                purpose, dice = move.replace("-", " ").capitalize(), _D4 + hero.tier
                amount = _EVERYTHING if long else fight.roll(dice, purpose, me).total
                whose = me if move == "clear-stress" and asked != "as-needed" else cared
                resources.gain(fight, whose, _POOLS[move], amount, me)
            elif long:
                _work(fight, me)
            else:
                raise Refused("only a long rest has time for a project")
    for me in preparing:
        resources.gain(fight, me, "hope", 2 if len(set(preparing)) > 1 else 1)
    for me, _ in heroes:
        hero = gear.sheet(me)
        _refresh(me, ("rest", "long-rest") if long else ("rest",))
        kept = tuple(rule for rule in hero.lingering if "rest" not in rule.until)
        in_a_row = 0 if long else min(MOST_SHORT_RESTS, hero.short_rests + 1)
        gear.change_sheet(me, hero.changed(short_rests=in_a_row, lingering=kept))
        reactions.fire(fight, "rest", me, None, Blow(me, None))
    resources.gain_fear(fight, fight.roll(_D4 + len(heroes) * long, "Fear", None).total)


ACTIVITIES = (
    Activity(
        "short-rest",
        "Short rest",
        "Two moves each, clearing 1d4 + tier. The GM gains 1d4 Fear. At most three in a row.",
        partial(_rest, long=False),
        Rest,
    ),
    Activity(
        "long-rest",
        "Long rest",
        "Two moves each, clearing everything. The GM gains 1d4 Fear, and one for each hero.",
        partial(_rest, long=True),
        Rest,
    ),
    Activity(
        "new-session",
        "New session",
        "Once-a-session features and Tag Team rolls come back, and Rally Dice lapse.",
        new_session,
    ),
)
