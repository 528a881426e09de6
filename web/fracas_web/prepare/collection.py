"""A user's own and imported content for a game. Encounters take from it only what they use."""

import json
from contextlib import suppress
from functools import lru_cache

from pydantic import JsonValue

from fracas.content import written_id
from fracas.packs import Written
from fracas.ruleset import AnyRuleset
from fracas_web.shelf import Shelf, compact, new_id


def _name(rules: AnyRuleset) -> str:
    profile = next(each for each in rules.profiles if rules.shares(each))
    return f"homebrew:{rules.id}:{profile}"


@lru_cache(1)
def _check(game: type[AnyRuleset], profile: str, text: str) -> None:
    """Once, since a thousand creatures take a second."""
    game(profile).library(json.loads(text))


def stored(shelf: Shelf, rules: AnyRuleset) -> Written:
    """Content that no longer reads is set aside under another key, and never overwritten."""
    text = shelf.setting(_name(rules), "{}")
    try:
        homebrew: Written = json.loads(text)
        _check(type(rules), rules.profile, text)
    except (ValueError, TypeError, AttributeError):
        shelf.set(f"{_name(rules)}:{new_id()}", text)
        shelf.forget(_name(rules))
        return {}
    return homebrew


def _by_id(homebrew: Written) -> dict[tuple[str, str], dict[str, JsonValue]]:
    return {(kind, written_id(each)): each for kind, listed in homebrew.items() for each in listed}


def store(shelf: Shelf, rules: AnyRuleset, homebrew: Written, before: Written) -> None:
    """Only what differs from `before` is written, so that another tab's changes stay."""
    with suppress(ValueError, TypeError, AttributeError):
        if (now := json.loads(shelf.setting(_name(rules)))) != before:
            old, new = _by_id(before), _by_id(homebrew)
            whole = {key: each for key, each in _by_id(now).items() if key in new or key not in old}
            whole |= {key: each for key, each in new.items() if each != old.get(key)}
            homebrew = {kind: [] for kind, _ in whole}
            for (kind, _), each in whole.items():
                homebrew[kind].append(each)
    shelf.set(_name(rules), compact(homebrew))
