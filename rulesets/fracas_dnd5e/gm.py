"""The game master's own actions: calling for a roll, Temporary HP and a fall."""

from collections.abc import Iterator
from typing import get_args

from fracas.events import Modifier
from fracas.offers import Offer, Order, Setting, Targets
from fracas.questions import Option
from fracas_dnd5e import d20, damage, forced, lasting
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import ABILITIES, CELL, SKILL_ABILITY, Skill, titled

_ABILITIES = tuple(Option(*each) for each in ABILITIES.items())
_SKILLS = tuple(Option(each, titled(each)) for each in get_args(Skill))
_SOCIAL = ("deception", "intimidation", "performance", "persuasion")
_DC = Setting(
    "dc", "DC", tuple(Option(str(n), str(n)) for n in (10, *range(5, 10), *range(11, 31)))
)
_NEEDS = Setting(
    "needs",
    "Needs",
    (Option("nothing", "No one sense"), Option("sight", "Sight"), Option("hearing", "Hearing")),
)
_FEET = Setting("feet", "Feet", tuple(Option(str(n), str(n)) for n in range(10, 210, 10)))
_AMOUNT = Setting(
    "amount", "How many", tuple(Option(str(n), str(n)) for n in (5, *range(1, 5), *range(6, 61)))
)


def offers(fight: Fight) -> Iterator[Offer[Combatant]]:
    def save(order: Order[Combatant]) -> None:
        for me in order.targets:
            d20.save(fight, me, order.setting("ability"), int(order.setting("dc")))  # type: ignore[arg-type]

    def check(order: Order[Combatant]) -> None:
        named, dc = order.setting("of"), int(order.setting("dc"))
        ability, skill = (SKILL_ABILITY[named], named) if named in SKILL_ABILITY else (named, None)
        for me in order.targets:
            toward = fight.by_id.get(order.setting("toward"))
            charms = (
                toward
                and skill in _SOCIAL
                and any(e.source == me.id for e in lasting.imposing(fight, toward, "charmed"))
            )
            extra = [Modifier("Charmed by it", edge=1)] if charms else []
            d20.check(fight, me, ability, skill, dc, purpose=order.setting("needs"), extra=extra)  # type: ignore[arg-type]

    def cushion(order: Order[Combatant]) -> None:
        for me in order.targets:
            damage.give_temp_hp(fight, me, int(order.setting("amount")))

    def fall(order: Order[Combatant]) -> None:
        for me in order.targets:
            me.height += int(order.setting("feet")) // CELL
            forced.keep_up(fight, me)

    named = (Option(me.id, me.name) for me in fight.creatures if "charmed" in me.conditions)
    toward = Setting("toward", "To sway the Charmed", (Option("-", "Nobody"), *named))
    anyone = Targets[Combatant](lambda _: "", count=len(fight.creatures))
    yield Offer(
        "save",
        "Call for a save",
        save,
        aim=anyone,
        icon="dodging",
        settings=(Setting("ability", "Ability", _ABILITIES), _DC),
    )
    yield Offer(
        "check",
        "Call for a check",
        check,
        aim=anyone,
        icon="magnifying-glass",
        settings=(Setting("of", "Of", _ABILITIES + _SKILLS), _DC, _NEEDS, toward),
    )
    yield Offer(
        "temp-hp",
        "Give Temporary HP",
        cushion,
        aim=anyone,
        icon="bandage-roll",
        settings=(_AMOUNT,),
    )
    yield Offer("fall", "Drop from a height", fall, aim=anyone, icon="falling", settings=(_FEET,))
