"""The published actions that are one check: Shove, Disarm, Feint, Taunt and the rest."""

from collections.abc import Callable

from fracas.offers import Order, Setting
from fracas.questions import Option
from fracas_dc20 import aiming, checks, conditions, contests, hands, riders
from fracas_dc20.checks import Boost, Check
from fracas_dc20.contests import Feat, resisting, using, within
from fracas_dc20.state import Combatant, Fight

_VOICE = 10
_MEDICINE_DC = 10
_Won = Callable[[Fight, Order[Combatant], Combatant, int], None]


def _shove(fight: Fight, order: Order[Combatant], target: Combatant, margin: int) -> None:
    prone = order.setting("prone") == "yes"
    riders.push(fight, order.actor, target, 1 + margin // 5 - prone)
    if prone:
        conditions.inflict(fight, target, "prone", order.actor)


def _attack_check(fight: Fight, me: Combatant, target: Combatant, boost: Boost) -> Check:
    bonus = me.stats.to_hit("might")
    return checks.prepare(fight, me, checks.ATTACK, bonus, checks.ATTACK_TAGS, target, boost)


def _why_not_disarm(fight: Fight, me: Combatant, target: Combatant) -> str:
    why_not = aiming.why_not_harm(fight, me, hands.melee(me).range, target)
    return why_not or ("" if target.held else "holding nothing")


def _disarm(fight: Fight, order: Order[Combatant], target: Combatant, margin: int) -> None:
    for key in target.held[:1]:
        hands.drop(fight, target, key)


def _leaves(kind: str, **params: int) -> _Won:
    return lambda fight, order, target, _: conditions.inflict(
        fight, target, kind, order.actor, **params
    )


def _charisma_save(fight: Fight, me: Combatant, target: Combatant) -> Check | int:
    return checks.saving(fight, target, "charisma") or 0


def _why_not_treat(fight: Fight, me: Combatant, target: Combatant) -> str:
    if "bleeding" not in target.conditions:
        return "not Bleeding"
    return "" if target is me else fight.out_of_reach(me, target, 1)


def _treat(fight: Fight, order: Order[Combatant], target: Combatant, margin: int) -> None:
    ended = fight.effects_on(target, "bleeding")[: 1 + margin // 5]
    fight.note(f"{target.name} has {len(ended)} Bleeding less", order.actor)
    conditions.end(fight, ended)


GRAPPLING = contests.grappling("athletics", ("athletics", "acrobatics"))
MEDICINE = Feat(
    "medicine",
    "Medicine",
    "bandage-roll",
    "Ends 1 Bleeding, and 1 more for each 5 over.",
    using("medicine"),
    lambda fight, me, target: _MEDICINE_DC,
    _treat,
    _why_not_treat,
    role="aid",
)
AGAINST_ENEMIES = (
    Feat(
        "shove",
        "Shove",
        "push",
        "Athletics against Athletics or Acrobatics: push 1 Space, and 1 more for each 5 over.",
        using("athletics"),
        resisting("athletics", "acrobatics"),
        _shove,
        within(1),
        settings=(
            Setting(
                "prone", "Knock Prone", (Option("no", "no"), Option("yes", "for 1 Space less"))
            ),
        ),
    ),
    Feat(
        "disarm",
        "Disarm",
        "drop-weapon",
        "An Attack Check against Athletics, Acrobatics or Trickery: the target drops its weapon.",
        _attack_check,
        resisting("athletics", "acrobatics", "trickery"),
        _disarm,
        _why_not_disarm,
    ),
    Feat(
        "feint",
        "Feint",
        "distraction",
        "Trickery against Insight: the next attack on the target has ADV and +1 damage.",
        using("trickery"),
        resisting("insight"),
        _leaves("feinted", once=1),
        within(1),
    ),
    Feat(
        "taunt",
        "Taunt",
        "shouting",
        "Influence against a Charisma Save: for 1 round it has DisADV to attack anyone else.",
        using("influence", tag="swayed"),
        _charisma_save,
        _leaves("taunted"),
        within(_VOICE),
        _VOICE,
        save="charisma",
    ),
    Feat(
        "intimidate",
        "Intimidate",
        "worried-eyes",
        "Intimidation against a Charisma Save: for 1 round it has DisADV on checks against you.",
        using("intimidation"),
        _charisma_save,
        _leaves("intimidated"),
        within(_VOICE),
        _VOICE,
        save="charisma",
    ),
)
