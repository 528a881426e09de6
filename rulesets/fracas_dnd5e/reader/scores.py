"""The ability table, which every source lays out in its own way."""

import re

from fracas.errors import BadInput
from fracas_dnd5e.reader.layout import ABILITY

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")

_TOKEN = re.compile(rf"\b(?:{ABILITY})\b|[-+(] ?\d{{1,3}}|\d{{1,3}}", re.I)


def modifier(score: int) -> int:
    return (score - 10) // 2


def read_scores(table: str, doubts: list[str]) -> tuple[dict[str, int], dict[str, int]]:
    """The scores, and the saving throws that the table prints."""
    scores, saves = {}, {}
    cells = _by_ability([token.lower().replace(" ", "") for token in _TOKEN.findall(table)])
    for ability in ABILITIES:
        score, *rest = cells.get(ability) or [""]
        if score[:1] in "+-" and rest and rest[0].lstrip("(").isdigit():
            score, rest[0] = rest[0].lstrip("("), score
        if not score.isdigit():
            raise BadInput(f"the ability table has no {ability.upper()} score")
        scores[ability] = int(score)
        numbers = [int(each.lstrip("(")) for each in rest]
        if numbers and numbers[0] != modifier(int(score)):
            doubts.append(f"{ability.upper()} {score} is not {numbers[0]:+}; the score is used")
        if len(numbers) > 1:
            saves[ability] = numbers[1]
            if rest[1].isdigit() and numbers[1]:
                doubts.append(f"the {ability.upper()} save has no sign; read as +{rest[1]}")
    return scores, saves


def _by_ability(tokens: list[str]) -> dict[str, list[str]]:
    """Each ability's score, modifier and save, from names that lead either columns or cells."""
    cells: dict[str, list[str]] = {}
    runs: list[tuple[list[str], list[str]]] = []
    for token in tokens:
        if token[0].isalpha():
            if not runs or runs[-1][1]:
                runs.append(([], []))
            if token[:3] not in runs[-1][0]:
                runs[-1][0].append(token[:3])
        elif runs:
            runs[-1][1].append(token)
    for names, numbers in runs:
        count = len(names)
        each, over = divmod(len(numbers), count)
        in_rows = all(number.isdigit() for number in numbers[:count])
        for index, name in enumerate(() if over else names):
            cells[name] = numbers[index::count] if in_rows else numbers[index * each :][:each]
    return cells
