"""What is declared before a roll: Experiences, help, the Rally Die and the GM's call."""

from functools import lru_cache
from itertools import combinations

from fracas.models import slug
from fracas.offers import Offer, Setting
from fracas.questions import Option
from fracas_daggerheart import duality, resources
from fracas_daggerheart.statblocks import Experience
from fracas_daggerheart.state import Character, Fight
from fracas_daggerheart.vocabulary import Cost

NO = Option("no", "No")
_EDGES = {"advantage": 1, "disadvantage": -1}
_EDGE = Setting(
    "edge", "The GM’s call", (Option("no", "Neither"), *(Option(e, e.title()) for e in _EDGES))
)
_ON_THE_ROLL, _ON_DAMAGE = Option("roll", "Add to the roll"), Option("damage", "Add to damage")
_MOST_HELPERS = 5


def key(experience: Experience) -> str:
    return f"exp-{slug(experience.name)}"


@lru_cache(maxsize=256)
def _experiences(listed: tuple[Experience, ...], price: str) -> tuple[Setting, ...]:
    return tuple(
        Setting(name, f"{each.name} {each.bonus:+}", (NO, Option("yes", f"Use, for 1 {price}")))
        for name, each in {key(each): each for each in listed}.items()
    )


@lru_cache(maxsize=256)
def _help(able: tuple[tuple[str, str], ...]) -> Setting:
    groups = (group for size in (1, 2, 3) for group in combinations(able, size))
    options = (
        Option("+".join(who for who, _ in group), ", ".join(name for _, name in group))
        for group in groups
    )
    return Setting("help", "Help, for 1 Hope each", (Option("no", "Nobody"), *options))


def settings(
    fight: Fight, me: Character, *, damage: bool = False, helped: bool = True
) -> tuple[Setting, ...]:
    hero = me.stats.is_hero
    found = _experiences(me.stats.experiences, "Hope" if hero else "Fear")
    if hero and helped:
        able = tuple((c.id, c.name) for c in fight.allies(me) if c.pools.get("hope"))
        found += (_help(able[:_MOST_HELPERS]),) * bool(able)
    if hero and "rally" in me.conditions:
        found += (Setting("rally", "Rally Die", (NO, _ON_THE_ROLL, *[_ON_DAMAGE] * damage)),)
    return (*found, _EDGE)


def extras(fight: Fight, me: Character, chosen: dict[str, str]) -> "duality.Extras":
    if not chosen:
        return duality.Extras()
    helpers = chosen.get("help", "no")
    return duality.Extras(
        [each for each in me.stats.experiences if chosen.get(key(each)) == "yes"],
        [fight.by_id[who] for who in helpers.split("+") if helpers != "no" and who in fight.by_id],
        chosen.get("rally", "no").removeprefix("no"),
        _EDGES.get(chosen.get("edge", ""), 0),
    )


def with_experiences(
    fight: Fight, me: Character, offer: Offer[Character], owed: Cost, chosen: dict[str, str]
) -> Offer[Character]:
    """The offer with the price of the chosen Experiences on top of what is `owed`."""
    if number := len(extras(fight, me, chosen).experiences):
        pool = "hope" if me.stats.is_hero else "fear"
        whole = owed + Cost(**{pool: number})
        offer.cost += f" + {number} {pool.title()}"
        offer.why_not = offer.why_not or resources.why_not_pay(fight, me, whole)
    return offer
