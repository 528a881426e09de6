"""Setting an effect aside. A stand-in keeps its clock and its Concentration meanwhile."""

from fracas.content import adapter
from fracas.effects import Condition, Effect
from fracas_dnd5e import book, forms
from fracas_dnd5e.state import Combatant, Fight, Params


def set_aside(fight: Fight, effect: Effect, kind: str, text: str, rule: str = "") -> None:
    """`kind`, `text` and the written `rule` are the stand-in's."""
    me, name = fight.by_id[effect.target], (effect.look or fight.rules.conditions[effect.kind]).name
    params: Params = {key: each for key, each in effect.params.items() if key == "link"}
    params["was"] = adapter(Effect).dump_json(effect).decode()
    if rule:
        params["rule"] = rule
    look = Condition(f"Suppressed: {name}", text, "cancel")
    fight.add_effect(Effect(kind, me.id, effect.source, effect.until, params, look))
    fight.end(effect)
    if own := book.rule_of(effect):
        forms.end(fight, me, effect, own)


def bring_back(fight: Fight, me: Combatant, stand_in: Effect) -> None:
    effect = adapter(Effect).validate_json(str(stand_in.params["was"]))
    effect.until = stand_in.until
    fight.add_effect(effect)
    if rule := book.rule_of(effect):
        forms.begin(fight, me, effect, rule)
