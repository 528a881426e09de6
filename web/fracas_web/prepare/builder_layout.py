"""Draws New Encounter."""

import re
from collections import Counter
from functools import lru_cache
from typing import TYPE_CHECKING, get_args

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas import Party, view
from fracas.geometry.maps import MAX_SIDE, Ground, Map
from fracas.own_conditions import with_own
from fracas.ruleset import AnyRuleset
from fracas_web import bestiary
from fracas_web.board import stage, tokens
from fracas_web.board.terrain import terrain
from fracas_web.play.meters import bar
from fracas_web.prepare.draft import SIDES, Draft
from fracas_web.screen import Keyed, Regions
from fracas_web.statblock import stat_block
from fracas_web.widgets import (
    TEMPERAMENTS,
    button,
    check,
    cover,
    field,
    glyph,
    icon,
    markup,
    own_picture,
    select,
    switch,
    tool,
)

if TYPE_CHECKING:
    from fracas_web.prepare.builder import Builder

_COUNTS = tuple((str(n), f"×{n}") for n in (1, 2, 3, 4, 5, 6, 8, 10, 12, 20))
_SIDE_OPTIONS = tuple((side, side.title()) for side in SIDES)
_terrain = lru_cache(maxsize=1)(terrain)


def frame() -> Node:
    search = h.input(
        type="search", placeholder="Name, type or level", aria_label="Search", data_input="search"
    )
    return h.main(".builder")[
        h.header(".top")[
            tool("back", "Home", "home"),
            h.h1["New encounter"],
            tool("share", "Share", "share"),
            button([glyph("chart"), "Forecast"], "forecast"),
            button("Save for later", "shelve"),
            button([icon("crossed-swords"), "Start the fight"], "start", kind="primary"),
        ],
        h.section(".bestiary", aria_label="Creatures to add")[
            h.div("#picker"),
            h.div(".finder")[
                search, select("1", _COUNTS, aria_label="How many", data_change="count")
            ],
            h.ul("#blocks", data_rewinds=""),
            h.div("#makers.spread"),
        ],
        stage.frame(h.div("#placing")),
        h.aside("#options", aria_label="Encounter"),
    ]


@lru_cache(maxsize=512)
def _block(block: str, name: str, picture: str, subtitle: str, side: int, added: int) -> Markup:
    return markup(
        h.li(id=f"block-{block}")[
            h.div(".record", data_do="add", data_arg=block)[
                cover(f"Add {name}"),
                tokens.portrait(side, picture),
                added > 0 and h.span(".count")[f"×{added}"],
                h.span[h.strong[name], h.small[subtitle]],
            ],
            tool("edit", f"Customise {name}", "create", block),
        ]
    )


@lru_cache(maxsize=64)
def _party(key: str, name: str, members: str) -> Markup:
    row = h.div(".record", data_do="add-party", data_arg=key)[
        cover(f"Add {name}"),
        icon("three-friends"),
        h.span[h.strong[name], h.small[members]],
    ]
    return markup(h.li(id=f"party-{key}")[row])


def _members(party: Party) -> str:
    return ", ".join(each.name or each.id.replace("-", " ").title() for each in party.members)


def _blocks(builder: "Builder") -> Keyed:
    draft, wanted, side = (
        builder.draft,
        builder.search.casefold().strip(),
        SIDES.index(builder.side),
    )
    parties = [
        (f"party-{key}", _party(key, party.name, _members(party)))
        for key, party in builder.parties().items()
        if wanted in party.name.casefold()
    ]
    added = Counter(c["from"] for c in draft.written["creatures"] if c["side"] == builder.side)
    listed = bestiary.rows(builder.app, draft.rules, draft.library, wanted, foes=bool(side))
    found: Keyed = [
        (f"block-{row.id}", _block(row.id, row.name, row.icon, row.subtitle, side, added[row.id]))
        for row in listed[: builder.listed]
    ]
    if (rest := len(listed) - builder.listed) > 0:
        more = button(f"Show the other {rest}", "list-all", kind="quiet")
        found.append(("no-blocks", markup(h.li("#no-blocks")[more])))
    found = found + parties if side or wanted else parties + found
    return found or [("no-blocks", markup(h.li("#no-blocks.muted")["Nothing by that name."]))]


def _budget(draft: Draft) -> Node:
    fight = draft.fight
    if not fight or fight.sides[0] != SIDES[0] or not (budget := draft.rules.budget(fight)):
        return None
    used = min(100, 100 * budget.spent // max(1, budget.allowed))
    return h.details(".budget")[
        h.summary[
            h.span[budget.label, h.b[f"{budget.spent:,} of {budget.allowed:,}"]],
            bar(used, "dire" if budget.spent > budget.allowed else "hale"),
            h.small[budget.verdict],
        ],
        [h.p[h.small[line]] for line in budget.lines],
    ]


def _settings(builder: "Builder") -> Node:
    draft, rules, drawn = builder.draft, builder.draft.rules, builder.draft.map
    plain = drawn == Map(width=drawn.width, height=drawn.height, ground=drawn.ground)
    maps = [("", f"Your map, {drawn.width} × {drawn.height}")] * (not plain)
    maps += [(ground, f"Open {ground}") for ground in get_args(Ground)]
    games = builder.app.games.values()
    maps += [
        (f"{g['id']}/{sample['id']}", sample["name"]) for g in games for sample in g["samples"]
    ]
    lengths = plain and [
        field(
            side.title(),
            h.input(
                type="number",
                min=1,
                max=MAX_SIDE,
                value=length,
                data_change="resize",
                data_arg=side,
            ),
        )
        for side, length in (("width", drawn.width), ("height", drawn.height))
    ]
    others = [c.get("hidden") for c in draft.written["creatures"] if c["side"] != SIDES[0]]
    app, theater = draft.written["played_by_app"], draft.written.get("theater", False)
    return [
        _budget(draft),
        field("Name", h.input(value=draft.written["name"], maxlength=80, data_change="name")),
        field("Map", select(drawn.ground if plain else "", maps, data_change="map")),
        button([glyph("map"), "Edit map"], "edit-map"),
        h.div(".pair")[lengths],
        bool(rules.scene_type.model_fields) and button([glyph("edit"), "The scene"], "scene"),
        check(["Theater of the mind", h.small["No map; you judge range"]], "theater", "", theater),
        bool(others)
        and check(["Ambush", h.small["Hide the foes from the players"]], "hidden", "", all(others)),
        h.h2["The app plays"],
        [check(label, "app", side, side in app) for side, label in _SIDE_OPTIONS],
        bool(rules.variants_of(rules.profile)) and h.h2["Optional rules"],
        [
            check(
                [_variant(name), h.small[text]],
                "variant",
                name,
                name in rules.chosen,
            )
            for name, text in rules.variants_of(rules.profile).items()
        ],
        bool(draft.fight) and button([glyph("trash"), "Clear the map"], "clear", kind="quiet"),
    ]


def _variant(name: str) -> str:
    """With its short forms in capitals, as in `ascending-ac` and `thac0-direct`."""
    words = name.replace("-", " ").capitalize()
    return re.sub(r" [a-z]{2}$|\w{3,}\d", lambda short: short[0].upper(), words)


def _profiles(rules: AnyRuleset) -> Node:
    options = ((name, f"{name.replace('-', ' ').capitalize()} rules") for name in rules.profiles)
    chooser = select(rules.profile, options, data_change="profile")
    return h.div(".rules")[field("Rules", chooser, rules.profiles[rules.profile])]


def _hint(builder: "Builder") -> str:
    """The next thing to do."""
    sides = {placed["side"] for placed in builder.draft.written["creatures"]}
    if builder.selected:
        return "Tap a square to put it there."
    if len(sides) > 1:
        return "Drag a creature to place it, or tap it for more."
    if builder.side in sides:
        return (
            f"Next, tap {'Foes' if builder.side == SIDES[0] else 'Party'} and add the other side."
        )
    if builder.side == SIDES[0]:
        return "Tap a party or a hero in the list to add them."
    return "Tap creatures in the list to add them."


def _selected(builder: "Builder") -> Node:
    assert builder.draft.fight is not None
    me = builder.draft.fight.by_id[builder.selected]
    name = h.input(value=me.name, maxlength=80, data_change="rename", data_arg=me.id)
    token = view.token(builder.draft.fight, me)._replace(side=SIDES.index(me.side))
    conditions = with_own(builder.draft.rules.conditions, builder.draft.library)
    placed = next(each for each in builder.draft.written["creatures"] if each["id"] == me.id)
    face = tokens.face(token)
    is_own = any(each.id == me.stats.id for each in builder.draft.library.own("creatures"))
    options = [("", "Starts with…"), *sorted((key, each.name) for key, each in conditions.items())]
    return [
        h.h2(".sr-only")[me.name],
        field("Name", name),
        switch("Side", "reside", me.side, _SIDE_OPTIONS),
        check("Hidden from the players", "hidden", me.id, me.hidden),
        field(
            "The app plays it",
            select(me.temperament or "usual", TEMPERAMENTS, data_change="temperament"),
        ),
        select("", options, aria_label="Starts with", data_change="starts-with", data_reset=""),
        [
            button([conditions[kind].name, glyph("close")], "starts-with", kind)
            for kind in placed.get("conditions", ())
        ],
        h.div(".spread")[
            button([glyph("trash"), "Remove"], "remove", me.id), button("Done", "token", me.id)
        ],
        is_own and button([glyph("edit"), "Edit its sheet"], "create", me.stats.id),
        own_picture(builder.draft.rules.id, me.stats.id, has_one=bool(token.picture), face=face),
        stat_block(builder.draft.rules, me.stats),
    ]


def regions(builder: "Builder") -> Regions:
    draft, drawn, standing = builder.draft, builder.draft.map, []
    for me in draft.fight.creatures if draft.fight else ():
        assert draft.fight is not None
        standing.append(view.token(draft.fight, me)._replace(side=SIDES.index(me.side)))
    shown = view.apart(standing)
    if builder.dragged and builder.selected in shown:
        shown[builder.selected] = shown[builder.selected]._replace(at=builder.dragged, nook=0)
    placed = Keyed(map(tokens.draw, shown.values()))
    games = ((game["id"], game["name"]) for game in builder.app.games.values())
    return {
        "picker": markup(
            [
                field("Game", select(draft.rules.id, games, data_change="game")),
                len(draft.rules.profiles) > 1 and _profiles(draft.rules),
                h.div(".field")[
                    h.span["Add to"], switch("Add to", "side", builder.side, _SIDE_OPTIONS)
                ],
            ]
        ),
        "blocks": _blocks(builder),
        "makers": markup(
            [
                [button(g.label, "generate", g.id, title=g.text) for g in draft.rules.generators],
                button([glyph("plus"), "Make a creature"], "create"),
                tool("open", "Import", "ask-open"),
                tool("more", "Your own content", "content"),
            ]
        ),
        "terrain": _terrain(drawn),
        "doors": stage.doors(drawn),
        "tokens": placed,
        "placing": markup(h.p[_hint(builder)]),
        "options": markup(_selected(builder) if builder.selected else _settings(builder)),
        "marks": {tokens.element_id(builder.selected): "actor"} if builder.selected else {},
    }
