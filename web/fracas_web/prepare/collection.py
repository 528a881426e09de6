"""A user's own and imported content for a game. Encounters take from it only what they use."""

import json

from fracas.packs import Written
from fracas.ruleset import AnyRuleset
from fracas_web.shelf import Shelf, new_id


def _name(rules: AnyRuleset) -> str:
    profile = next(each for each in rules.profiles if rules.shares(each))
    return f"homebrew:{rules.id}:{profile}"


def stored(shelf: Shelf, rules: AnyRuleset) -> Written:
    """Content that no longer reads is set aside under another key, and never overwritten."""
    text = shelf.setting(_name(rules), "{}")
    try:
        homebrew: Written = json.loads(text)
        rules.library(homebrew)
    except (ValueError, TypeError, AttributeError):
        shelf.set(f"{_name(rules)}:{new_id()}", text)
        shelf.forget(_name(rules))
        return {}
    return homebrew


def store(shelf: Shelf, rules: AnyRuleset, homebrew: Written) -> None:
    shelf.set(_name(rules), json.dumps(homebrew, separators=(",", ":"), ensure_ascii=False))
