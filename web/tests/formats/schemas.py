"""The shape of all that users store, and which changes to it would strand their files."""

import json

from pydantic import TypeAdapter

import fracas
from fracas import registry
from fracas.content import adapter
from fracas.faults import FaultReport
from fracas.state import State
from fracas_web.backup.file import Backup

DOCUMENTS = "documents"
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_VALUES = ("type", "default", "pattern", "multipleOf", *_CEILINGS, *_FLOORS)
_ONE, _MANY = (
    ("items", "additionalProperties", "propertyNames"),
    ("properties", "patternProperties"),
)
_WORTH_A_NAME = 120
_ANYTHING = {}


def _roots(name):
    """The types that are stored, and the ids that a stored document may name."""
    if name == DOCUMENTS:
        models = (fracas.Save, fracas.Party, fracas.Pack, fracas.MapFile, Backup, FaultReport)
        return {model.__name__: model for model in models}, {"games": sorted(registry.index())}
    game, roots, ids = registry.ruleset(name), {}, {}
    for profile in game.profiles:
        rules = game(profile)
        state = State[rules.creature_type, rules.flow_type]
        parts = {**rules.homebrew_kinds, "scene": rules.scene_type, "state": state}
        roots |= {f"{profile} {part}": model for part, model in parts.items()}
        listed = {kind: rules.library().ids(kind) for kind in rules.kinds}
        listed |= {"conditions": rules.conditions, "variants": game.variants_of(profile)}
        ids |= {f"{profile} {kind}": sorted(each) for kind, each in listed.items()}
    return roots, ids


def describe(name):
    """JSON Schema without its prose. A long part that repeats is written once, under a name."""
    roots, ids = _roots(name)
    tops, shared = TypeAdapter.json_schemas(
        [(key, "validation", adapter(model)) for key, model in roots.items()]
    )
    types, named = {}, {}

    def inner(node, place):
        made = lean(node, place)
        if len(text := json.dumps(made, sort_keys=True)) < _WORTH_A_NAME:
            return made
        types.setdefault(named.setdefault(text, place), made)
        return named[text]

    def lean(node, place):
        if isinstance(node, bool):
            return node
        made = {key: node[key] for key in _VALUES if key in node}
        if "$ref" in node:
            name = node["$ref"].rpartition("/")[2]
            return made | {"any": [name]} if made else name
        if values := node.get("enum") or [node[key] for key in ("const",) if key in node]:
            made["enum"] = sorted(values, key=str)
        if "required" in node:
            made["required"] = sorted(node["required"])
        lists = {"any": node.get("anyOf") or node.get("oneOf"), "each": node.get("prefixItems")}
        for key, parts in lists.items():
            if parts:
                made[key] = [inner(part, f"{place}/{n}") for n, part in enumerate(parts)]
        made |= {key: inner(node[key], f"{place}/{key}") for key in _ONE if key in node}
        for key in (key for key in _MANY if key in node):
            made[key] = {of: inner(part, f"{place}.{of}") for of, part in sorted(node[key].items())}
        return made

    for key, node in sorted(shared.get("$defs", {}).items()):
        types[key] = lean(node, key)
    tops = {key: inner(node, key) for (key, _), node in tops.items()}
    return {"roots": tops, "types": dict(sorted(types.items())), "ids": ids}


def _options(node, types, name=""):
    """A union's members, each with the name of its type."""
    if isinstance(node, str):
        return _options(types[node], types, node)
    if isinstance(node, dict) and "any" in node:
        return [option for part in node["any"] for option in _options(part, types)]
    return [(name, node)]


def _resolved(node, types):
    return _resolved(types[node], types) if isinstance(node, str) else node


class _Comparison:
    """It goes by shape, so renaming or moving a class changes nothing."""

    def __init__(self, old, new):
        self.old, self.new, self._seen = old["types"], new["types"], {}

    def breaks(self, old, new, place):
        place = old if isinstance(old, str) and old.isidentifier() else place
        old, new = _resolved(old, self.old), _resolved(new, self.new)
        if (pair := (id(old), id(new))) not in self._seen:
            self._seen[pair] = []  # a type may hold itself
            self._seen[pair] = list(dict.fromkeys(self._union(old, new, place)))
        return self._seen[pair]

    def _union(self, old, new, place):
        if isinstance(old, bool) or isinstance(new, bool):
            yield from [f"{place} takes less than it did"] * (old is not False and new is False)
            return
        if "default" in old and old["default"] != new.get("default", old["default"]):
            yield f"{place} has another default, and links leave defaults out"
        offered = _options(new, self.new)
        for name, option in _options(old, self.old):
            kind, tags = option.get("type"), self._tags(option, self.old)
            alike = [
                (its_name, each)
                for its_name, each in offered
                if each.get("type") in (kind, None, "number" if kind == "integer" else None)
                and (len(offered) == 1 or self._has(each, tags))
            ]
            alike = [each for each in alike if each[0] == name] or alike
            its_place = name if name.isidentifier() else place
            tries = [list(self._shape(option, each, its_place)) for _, each in alike]
            yield from min(tries, key=len, default=[f"{place} no longer takes {name or kind}"])

    @staticmethod
    def _tags(node, types):
        fields = {key: _resolved(part, types) for key, part in node.get("properties", {}).items()}
        return {
            key: part["enum"][0] for key, part in fields.items() if len(part.get("enum", ())) == 1
        }

    def _has(self, node, tags):
        fields = node.get("properties", {})
        return all(
            key in fields and tag in _resolved(fields[key], self.new).get("enum", [tag])
            for key, tag in tags.items()
        )

    def _shape(self, old, new, place):
        if "enum" in new:
            gone = [each for each in old.get("enum", ["any value"]) if each not in new["enum"]]
            yield from (f"{place} no longer takes {each!r}" for each in gone)
        for key in (key for key in (*_CEILINGS, *_FLOORS, "pattern", "multipleOf") if key in new):
            was, now = old.get(key), new[key]
            looser = was is not None and (now > was if key in _CEILINGS else now < was)
            if was != now and not (looser and key in (*_CEILINGS, *_FLOORS)):
                yield f"{place} has the {key} {now}, where it had {was}"
        for field in sorted({*new.get("required", ())} - {*old.get("required", ())}):
            yield f"{place}.{field} is now required"
        for key in _MANY:
            for field, part in old.get(key, {}).items():
                if field in new.get(key, {}):
                    yield from self.breaks(part, new[key][field], f"{place}.{field}")
                else:
                    yield f"{place}.{field} is gone"
        for key in (key for key in _ONE if key in new):
            yield from self.breaks(old.get(key, _ANYTHING), new[key], f"{place}[]")
        for index, parts in enumerate(zip(old.get("each", ()), new.get("each", ()), strict=False)):
            yield from self.breaks(*parts, f"{place}[{index}]")


def breaks(old, new):
    """Each reason why something that was written under `old` might not read under `new`."""
    comparison, found = _Comparison(old, new), []
    for key, root in old["roots"].items():
        kept = key in new["roots"]
        found += comparison.breaks(root, new["roots"][key], key) if kept else [f"{key} is gone"]
    for key, ids in old["ids"].items():
        found += [f"{key}: {each!r} is gone" for each in ids if each not in new["ids"].get(key, ())]
    return list(dict.fromkeys(found))


def written(record):
    """One type a line, so that a change is a short diff."""
    parts = (
        f'"{title}": {{\n'
        + ",\n".join(
            f"{json.dumps(key)}: {json.dumps(value, separators=(',', ':'))}"
            for key, value in entries.items()
        )
        + "\n}"
        for title, entries in record.items()
    )
    return "{\n" + ",\n".join(parts) + "\n}\n"
