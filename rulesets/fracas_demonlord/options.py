"""Attack options: banes taken on a weapon attack, for something more."""

from functools import cache
from typing import NamedTuple

from fracas.movement import no_room, push
from fracas.narration import count
from fracas.offers import Setting
from fracas.questions import Option
from fracas_demonlord import riders
from fracas_demonlord.gear import Rider
from fracas_demonlord.state import Character, Fight, lasting
from fracas_demonlord.terms import Words


class AttackOption(NamedTuple):
    name: str
    banes: int
    text: str


_TOPPLES = "On a hit, a target no larger than you makes an Agility {resistance} or falls prone"
_CALLED = AttackOption("Called shot", 2, "On a hit, the game master picks an added effect")
MELEE = {
    "driving": AttackOption(
        "Driving", 1, "On a hit, you both move your Strength modifier in yards"
    ),
    "guarded": AttackOption("Guarded", 1, "The next attack on your {defense} has 1 {bane}"),
    "lunging": AttackOption("Lunging", 1, "Reach 1 yard further"),
    "shifting": AttackOption("Shifting", 1, "On a hit, it makes no free attack on you this round"),
    "unbalancing": AttackOption("Unbalancing", 1, _TOPPLES),
    "called": _CALLED,
}
RANGED = {
    "distant": AttackOption("Distant shot", 1, "Shoot up to twice the range"),
    "staggering": AttackOption("Staggering shot", 2, _TOPPLES),
    "called": _CALLED,
}
ALL = MELEE | RANGED
_TOPPLE = Rider(affliction="prone", resisted_by="agility")


@cache
def setting(words: Words, *, ranged: bool) -> Setting:
    listed = (
        Option(key, f"{each.name} ({count(each.banes, words.bane)})", words.say(each.text))
        for key, each in (RANGED if ranged else MELEE).items()
    )
    return Setting("option", "Option", (Option("plain", "Plain attack"), *listed))


def reach(usual: int, option: str) -> int:
    return usual + 1 if option == "lunging" else usual * 2 if option == "distant" else usual


def after_a_hit(fight: Fight, me: Character, target: Character, option: str) -> None:
    if option == "called":
        fight.note("The game master picks what else the called shot does", me, ruling=True)
    elif target.state != "up":
        return
    elif option == "driving":
        _drive(fight, me, target)
    elif option == "shifting":
        fight.apply(target, "outstepped", me, lasting(0))
    elif option in ("unbalancing", "staggering") and target.stats.size <= me.stats.size:
        riders.inflict(fight, me, _TOPPLE, target)


def _drive(fight: Fight, me: Character, target: Character) -> None:
    x, y = target.at
    push(fight, target, me, me.stats.modifier("strength"))
    after = (me.at[0] + target.at[0] - x, me.at[1] + target.at[1] - y)
    if after != me.at and me.present and not no_room(fight, me, after):
        fight.place(me, after, me)
