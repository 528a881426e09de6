"""What the site build works out in advance, so that the home screen needs no game loaded."""

import json
import re
from importlib.metadata import version
from typing import Any

import fracas
from fracas import markers, registry
from fracas.ruleset import AnyRuleset
from fracas_web import widgets
from fracas_web.bestiary import Row
from fracas_web.board.terrain import thumbnail
from fracas_web.maps.props import PROPS


def _samples(ruleset_id: str) -> dict[str, fracas.Table]:
    paths = registry.samples(ruleset_id)
    return {name: fracas.Table(fracas.load(path)) for name, path in paths.items()}


def _creatures(rules: AnyRuleset) -> str:
    """As JSON, to be parsed only when they are listed."""
    library = rules.library()
    rows = [Row.of(rules, library.creature(block)) for block in library.ids("creatures")]
    return json.dumps(rows, separators=(",", ":"))


def catalog() -> dict[str, Any]:
    games: list[dict[str, Any]] = []
    for ruleset_id in registry.index():
        game = registry.ruleset(ruleset_id)
        samples = [
            {
                "id": sample_id,
                "name": table.arena.encounter.name,
                "description": table.arena.encounter.description,
                "profile": table.rules.profile if len(game.profiles) > 1 else "",
                "picture": thumbnail(table.fight),
            }
            for sample_id, table in _samples(ruleset_id).items()
            if not sample_id.startswith("bench-")
        ]
        samples.sort(key=lambda sample: sample["id"] != game.showcase)
        about = {"name": game.name, "tagline": game.tagline, "notice": game.notice}
        about["formats"] = game.formats
        creatures = {profile: _creatures(game(profile)) for profile in game.profiles}
        games.append({"id": ruleset_id, "samples": samples, "creatures": creatures, **about})
    games.sort(key=lambda game: game["name"].casefold())
    return {"games": games, "version": version("fracas")}


def icon_names() -> set[str]:
    """Those that are used beyond the interface's own."""
    names = {*widgets.PORTRAITS, *markers.ICONS, *PROPS}
    for ruleset_id in registry.index():
        game = registry.ruleset(ruleset_id)
        names |= set(game.icons)
        for rules in map(game, game.profiles):
            names |= {each.icon for each in rules.conditions.values()}
            names |= {each.icon for each in rules.statuses.values()}
            for entry in (e for kind in rules.kinds for e in rules.library().all(kind)):
                written = entry.model_dump_json(exclude_defaults=True)  # its effects have icons too
                names |= {entry.icon, *re.findall(r'"icon":"([a-z0-9-]+)"', written)}
        for table in _samples(ruleset_id).values():
            names |= {prop.icon for prop in table.arena.encounter.map.props}
            names |= {me.stats.icon for me in table.fight.creatures}
    return names - set(widgets.ICONS)
