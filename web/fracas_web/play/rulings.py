"""The game master's hand on creatures: conditions, standing, hit points and rolls."""

import re
from typing import TYPE_CHECKING
from urllib.parse import quote

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas.events import Roll
from fracas.models import slug
from fracas.narration import count
from fracas.own_conditions import with_own
from fracas.turns import TurnOrder
from fracas_web.board import tokens
from fracas_web.play import dialogs
from fracas_web.widgets import (
    TEMPERAMENTS,
    button,
    choice,
    choices,
    dialog,
    field,
    flag,
    glyph,
    icon,
    own_picture,
    select,
    switch,
)

if TYPE_CHECKING:
    from fracas_web.play.session import Session

_DURATIONS = (
    ("0", "Until removed"),
    *((str(n), count(n, "round")) for n in (1, 2, 3, 4, 5, 6, 8, 10, 20, 60, 100)),
)
_HEIGHTS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24)


class Rulings:
    def __init__(self, session: "Session") -> None:
        self._session, self.app = session, session.app
        self._chosen: list[str] = []
        self._rounds = "0"

    def _rule(self, verb: str, *words: str) -> None:
        self.app.dialog = None
        self._session.send(" ".join(["gm", verb, ",".join(self._chosen), *words]))

    # Conditions and named effects

    def on_conditions(self, creature_id: str) -> None:
        self._chosen, self._rounds = [creature_id] if creature_id else self._chosen, "0"
        if self._chosen:
            self.app.dialog = self._conditions

    def _conditions(self) -> Markup:
        table = self._session.table
        known = with_own(table.rules.conditions, table.fight.library)
        listed = sorted(known.items(), key=lambda each: each[1].name)
        rows = [choice(c.name, c.text, "afflict", kind, icon(c.icon)) for kind, c in listed]
        own = h.form(".inline", data_submit="name-effect")[
            field("Lasts", select(self._rounds, _DURATIONS, data_change="lasts")),
            field("An effect of your own", h.input(name="name", maxlength=80, required=True)),
            h.button(".button")["Add"],
        ]
        many = len(self._chosen) > 1
        whom = f"{len(self._chosen)} creatures" if many else table[self._chosen[0]].name
        return dialog(f"Give {whom} a condition", [own, choices(rows)], "wide")

    def on_lasts(self, _: str, rounds: str) -> None:
        self._rounds = rounds

    def on_afflict(self, kind: str) -> None:
        self._rule("add", kind, self._rounds)

    def on_name_effect(self, _: str, values: dict[str, str]) -> None:
        self._rule("effect", quote(values["name"]), self._rounds)

    # Several at once

    def on_several(self, _: str) -> None:
        self._chosen = []
        self.app.dialog = self._several

    def _several(self) -> Markup:
        view, rules = self._session.view, self._session.table.rules
        sides: list[Node] = []
        for number, side in enumerate(view.sides):
            present = [
                h.button(
                    ".pick",
                    type="button",
                    data_do="toggle",
                    data_arg=token.id,
                    aria_pressed=flag(token.id in self._chosen),
                )[tokens.face(token), token.name]
                for token in view.tokens.values()
                if token.side == number and token.state in ("up", "down")
            ]
            everyone = button(f"All {side}", "toggle-side", str(number), "quiet")
            sides.append(bool(present) and h.div(".spread")[present, everyone])
        kinds = [("", "Any"), *((kind, kind.capitalize()) for kind in rules.damage_types)]
        nobody = not self._chosen
        form = h.form(".inline", data_submit="strike-all")[
            field("Amount", h.input(name="amount", type="number", min=0, required=True)),
            len(kinds) > 1 and field("Type", select("", kinds, name="kind")),
            h.button(".button.primary", name="verb", value="damage", disabled=nobody)["Damage"],
            h.button(".button", name="verb", value="heal", disabled=nobody)["Heal"],
            button("Condition…", "conditions", disabled=nobody),
        ]
        return dialog("Several at once", [form, sides], "wide")

    def on_toggle(self, creature_id: str) -> None:
        others = [each for each in self._chosen if each != creature_id]
        self._chosen = others + [creature_id] * (others == self._chosen)

    def on_toggle_side(self, number: str) -> None:
        fight = self._session.table.fight
        ids = [c.id for c in fight.creatures if c.side == fight.sides[int(number)] and c.present]
        others = [each for each in self._chosen if each not in ids]
        self._chosen = others + ids * (len(others) + len(ids) > len(self._chosen))

    def on_strike_all(self, _: str, values: dict[str, str]) -> None:
        harms = values["verb"] == "damage"
        self._rule(values["verb"], values["amount"], values.get("kind", "") if harms else "")

    # One creature's place in the fight

    def on_handle(self, creature_id: str) -> None:
        self.app.dialog = lambda: self._handling(creature_id)

    def _handling(self, creature_id: str) -> Markup:
        fight = self._session.table.fight
        me, length = fight.by_id[creature_id], fight.rules.length

        def row(label: str, verb: str, now: str, options: list[tuple[str, str]]) -> Node:
            lines = [(f"gm {verb} {me.id} {value}", text) for value, text in options]
            chooser = select(f"gm {verb} {me.id} {now}", lines, data_change="pick-line")
            return field(label, chooser)

        above = max(0, me.height - fight.field.map.ground_at(me.at))
        heights = [
            (str(n), length(n) if n else "On the ground") for n in sorted({*_HEIGHTS, above})
        ]
        turn: Node = None
        if isinstance(fight.flow, TurnOrder) and me.id in (order := fight.flow.order):
            others = (fight.by_id[each].name for each in order if each != me.id)
            places = ["First", *(f"After {name}" for name in others)]
            options = [(str(n), text) for n, text in enumerate(places, 1)]
            turn = row("In the order", "order", str(order.index(me.id) + 1), options)
        shown = ((f"gm show {me.id}", "Shown"), (f"gm hide {me.id}", "Hidden"))
        body = [
            h.div(".setting")[
                h.span["In the players’ view"], switch("Shown", "send", shown[me.hidden][0], shown)
            ],
            row("Side", "side", slug(me.side), [(slug(s), s.title()) for s in fight.sides]),
            turn,
            row("The app plays it", "temperament", me.temperament or "usual", [*TEMPERAMENTS]),
            not fight.theater and row("Height", "height", str(above), heights),
            own_picture(fight.rules.id, me.stats.id, has_one=me.stats.id in fight.portraits),
            h.footer[
                button([glyph("trash"), "Take out of the fight"], "rule", f"gm dismiss {me.id}")
            ],
        ]
        return dialog(me.name, body)

    def on_pick_line(self, _: str, line: str) -> None:
        self._session.send(line)

    def on_pictured(self, block: str, picture_id: str) -> None:
        """The user has given a stat block a picture, or taken it away."""
        arena = self._session.table.arena
        portraits = arena.encounter.portraits | {block: picture_id}
        arena.set_portraits({key: name for key, name in portraits.items() if name})
        self._session.table.fight.portraits = arena.encounter.portraits
        self._session.reseat()

    # Hit points, and rolls

    def on_hp(self, creature_id: str, values: dict[str, str]) -> None:
        """`-6` or a bare number is damage, `+12` is healing and `=30` sets. A button overrules."""
        found = re.fullmatch(r"([-−+=]?)\s*(\d+)", values["amount"].strip())
        if not found:
            self.app.say("Type -6 for damage, +12 for healing, or =30 to set the number")
            return
        sign, amount = values.get("sign") or found[1], int(found[2])
        meter = self._session.view.tokens[creature_id].hp
        if sign == "=":
            left = meter.maximum - amount if meter.marked else amount
            self._session.send(f"gm set {creature_id} hp {left}")
        else:
            self._session.send(f"gm {'heal' if sign == '+' else 'damage'} {creature_id} {amount}")

    def on_edit_roll(self, step: str) -> None:
        """A card with several rolls asks which."""
        table = self._session.table
        events = table.steps[int(step) - table.history.log_start]
        rolls = [each for each in table.log if isinstance(each, Roll) and each.parts]
        lines = {
            f"gm edit {len(rolls) - index}": roll
            for index, roll in enumerate(rolls)
            if any(roll is event for event in events)
        }
        if len(lines) == 1:
            self._session.send(next(iter(lines)))
        else:
            self.app.dialog = lambda: dialogs.rolls(table, lines)
