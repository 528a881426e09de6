"""Writes PARTY.md. In an imported file, only the fields that have changed are touched."""

import re
from collections import Counter
from collections.abc import Callable

from fracas.chronicle import inert
from fracas.models import slug
from fracas_bx import aftermath, classes, equipment, gear, means, tables
from fracas_bx import party_file as reader
from fracas_bx.equipment import Piece
from fracas_bx.party_file import N, Sheet
from fracas_bx.statblocks import Character, Memorised, Money
from fracas_bx.state import Combatant, Fight

_GAP = r"[\s:*_]*"
_BRACKET = r"(?:(\s*[\[(]\s*)[+−-]?\s*\d+)?"


def party_file(fight: Fight, source: str | None) -> str:
    side = next(me.home for me in fight.creatures if me.stats.is_hero)
    party = [me for me in fight.creatures if me.home == side and me.stats.is_hero]
    lines = reader.lines_of(source or "# Party\n")
    ending = next((end for end in ("\r\n", "\r") if lines[0].endswith(end)), "\n")
    known = {sheet.name.casefold(): sheet for sheet in reader.sheets(lines, fight.library)}
    added = []
    for me in party:
        now = aftermath.carry_over(fight, me)
        assert isinstance(now, Character)
        if sheet := known.get(me.name.casefold()) or known.get(me.stats.name.casefold()):
            _Editor(fight, me, now, sheet, lines, ending).update()
        else:
            added += ["", *map(inert, _block(fight, me, now))]
    text = "".join(lines)
    if added and not text.endswith(("\n", "\r")):
        text += ending
    return text + "".join(line + ending for line in added)


def _status(me: Combatant) -> str:
    return "DEAD" if me.state == "dead" else ", ".join(aftermath.afflictions(me)).upper()


def _spell_list(fight: Fight, me: Combatant, spells: tuple[Memorised, ...]) -> str:
    listed, seen = [], Counter[str]()
    for each in spells:
        spell = means.spell(fight, each.spell)
        name = (
            next(way.name for way in spell.ways if way.reversed)
            if each.reversed
            else spell.plain_name
        )
        seen[each.pool] += 1
        used = seen[each.pool] <= spells.count(each) - me.pools.get(each.pool, 0)
        listed.append(inert(name) + " (used)" * used)
    return ", ".join(listed)


def _counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} x{count}"


def _coins(money: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {coin}" for coin, count in money.items() if count) or "0 gp"


def _signed(value: int) -> str:
    return f"{value:+}" if value else "0"


def _block(fight: Fight, me: Combatant, now: Character) -> list[str]:
    head = [me.name.upper(), now.calling.title(), f"Level {now.level}", now.alignment.title()]
    head += filter(None, (now.pronouns, _status(me) and f"STATUS: {_status(me)}"))
    scores = []
    for name, score in now.abilities:
        modifier = tables.ability_modifier(score)
        scores.append(f"{name[:3].upper()} {score}" + f" ({modifier:+})" * bool(modifier))
    ac, thac0, goal = now.armour_class, now.own_thac0, aftermath.next_level(me)
    xp = f"XP {now.experience:,}" + (f"/{goal:,}" if goal else "") + f" ({now.xp_percent:+}%)"
    worn = {"leather": "Leather armour", "chainmail": "Chainmail", "plate": "Plate mail"}.get(
        now.armour
    )
    things = [f"{worn} {now.armour_bonus:+}".removesuffix(" +0")] if worn else []
    things += [f"shield {now.shield_bonus:+}".removesuffix(" +0")] * now.shield
    for weapon in now.weapons:
        plus = f" {weapon.bonus:+}" * (
            bool(weapon.bonus) and f"{weapon.bonus:+}" not in weapon.name
        )
        things.append(_counted(f"{weapon.name.lower()}{plus} ({weapon.damage})", weapon.count))
    things += [_counted(means.item(fight, s.item).name.lower(), s.count) for s in now.supplies]
    details = [
        " | ".join(scores),
        f"AC {ac} [{19 - ac}] | HP {me.pools['hp']}/{now.hp}"
        f" | THAC0 {thac0} [{_signed(19 - thac0)}] | {xp}",
        "SAVES: " + " | ".join(f"{name.title()} {value}" for name, value in now.own_saves),
        *[f"SPELLS: {_spell_list(fight, me, now.spells)}"] * bool(now.spells),
        f"EQUIPMENT: {', '.join([*things, *now.gear]) or 'None'}",
        f"MONEY: {_coins(now.money.model_dump())}",
    ]
    return ["- " + " | ".join(head), *(f"  - {detail}" for detail in details)]


class _Editor:
    def __init__(
        self,
        fight: Fight,
        me: Combatant,
        now: Character,
        sheet: Sheet,
        lines: list[str],
        ending: str,
    ) -> None:
        self.fight, self.me, self.now, self.sheet = fight, me, now, sheet
        self.lines, self.ending = lines, ending
        self.was = reader.block(sheet, fight.library)
        self.extra: list[str] = []

    def update(self) -> None:
        was, now = self.was, self.now
        self._spells()
        self._equipment()
        self._money()
        self._numbers()
        if now.level != was.level:
            self._sub(
                "head",
                rf"((?:level|lvl|lv)\.?{_GAP})\d+",
                lambda m: f"{m[1]}{now.level}",
                f" | Level {now.level}",
            )
        if now.own_saves != was.own_saves:
            saves = {name[0]: value for name, value in now.own_saves}
            label = r"(?<![a-z])(?!sav)(([dwpbs])[a-z/ ]{0,30}[\s:*]*)\d+"
            self._sub("saves", label, lambda m: f"{m[1]}{saves[m[2].lower()]}", count=5)
        before = "DEAD" if self.sheet.dead else ", ".join(was.afflictions).upper()
        if (status := _status(self.me)) != before and (self.sheet.hp or self.sheet.dead):
            self._sub("head", r"\s*\|\s*status\s*:[^|\r\n]*", "")
            self._append("head", status and f" | STATUS: {status}")
        model = self.lines[self.sheet.lines["hp"]]
        for detail in self.extra:
            self._append_to(
                self.sheet.last, self.ending + model[: reader.body_start(model)] + detail
            )

    def _sub(
        self,
        key: str,
        pattern: str,
        new: str | Callable[[re.Match[str]], str],
        missing: str = "",
        count: int = 1,
    ) -> None:
        if (index := self.sheet.lines.get(key)) is not None:
            self.lines[index], made = re.subn(
                pattern, new, self.lines[index], count=count, flags=re.I
            )
            self._append(key, "" if made else missing)

    def _append_to(self, index: int, text: str) -> None:
        line = self.lines[index]
        kept = line.rstrip()
        self.lines[index] = kept + text + line[len(kept) :]

    def _append(self, key: str, text: str) -> None:
        self._append_to(self.sheet.lines[key], text)

    def _numbers(self) -> None:
        was, now, hp = self.was, self.now, self.me.pools["hp"]

        def paired(value: int, other: str) -> Callable[[re.Match[str]], str]:
            return lambda m: f"{m[1]}{value}" + (f"{m[2]}{other}" if m[2] else "")

        if (hp, now.hp) != (self.sheet.hp, was.hp):
            pattern = rf"(\bhp{_GAP})[−-]?\d+(?:(\s*/\s*)\d+)?"
            self._sub("hp", pattern, lambda m: f"{m[1]}{hp}{m[2] or '/'}{now.hp}")
        if (ac := now.armour_class) != was.armour_class:
            self._sub("ac", rf"(\bac{_GAP})[−-]?\s*\d+{_BRACKET}", paired(ac, str(19 - ac)))
        if (thac0 := now.own_thac0) != was.own_thac0:
            self._sub("thac0", rf"(\bthac0{_GAP})\d+{_BRACKET}", paired(thac0, _signed(19 - thac0)))
        if (now.experience, now.level) == (was.experience, was.level):
            return
        goal = classes.threshold(now.calling, now.level + 1)
        if "xp" not in self.sheet.lines:
            self._append("hp", f" | XP {now.experience:,}" + (f"/{goal:,}" if goal else ""))

        def experience(found: re.Match[str]) -> str:
            comma = "," * ("," in found[0] or not re.search(r"\d{4}", found[0]))
            rest = found[3] or ""
            if found[4] and now.level != was.level:
                rest = rest.replace(found[4], f"{goal:{comma}}") if goal else ""
            return f"{found[1]}{now.experience:{comma}}{rest}"

        self._sub("xp", rf"(\bxp{_GAP}){N}(\s*/\s*{N})?", experience)

    def _rewrite(self, key: str, listed: list[Piece], changes: dict[int, str]) -> None:
        """Replace entries by their place in the list. An empty one goes, with its comma."""
        if not changes:
            return
        line = self.lines[self.sheet.lines[key]]
        parts: list[str] = []
        for index, piece in enumerate(listed):
            if text := changes.get(index, line[piece.start : piece.end]):
                parts += [line[listed[index - 1].end : piece.start] if parts else "", text]
        self.lines[self.sheet.lines[key]] = (
            line[: listed[0].start] + ("".join(parts) or "None") + line[listed[-1].end :]
        )

    def _spells(self) -> None:
        me, listed = self.me, self.sheet.spells
        known = [index for index, piece in enumerate(listed) if piece.kind == "spell"]
        if Counter(self.now.spells) != Counter(self.was.spells):
            text = _spell_list(self.fight, me, self.now.spells)
            if known:
                self._rewrite("spells", listed, dict.fromkeys(known, "") | {known[0]: text})
            else:
                self._add("spells", listed, text)
            return
        spent = {pool: left - me.pools.get(pool, left) for pool, left in self.sheet.pools.items()}
        changes = {}
        for index in known:
            piece = listed[index]
            used, owed = bool(equipment.USED.search(piece.text)), spent[piece.id]
            if not (flipped := min(piece.count, max(0, -owed if used else owed))):
                continue
            spent[piece.id] += flipped if used else -flipped
            name = equipment.USED.sub("", piece.text)
            if piece.count > 1:
                name = equipment.COUNT.sub("", name, count=1).strip()
            gone = piece.count - flipped if used else flipped
            changes[index] = ", ".join([f"{name} (used)"] * gone + [name] * (piece.count - gone))
        self._rewrite("spells", listed, changes)

    def _add(self, key: str, listed: list[Piece], text: str) -> None:
        if key not in self.sheet.lines:
            self.extra.append(f"{key.upper()}: {text}")
        elif listed:
            self._append(key, f", {text}")
        else:
            self._sub(key, r"(?<=:)(\**)[^\r\n]*", lambda m: f"{m[1]} {text}", f": {text}")

    def _equipment(self) -> None:
        me, listed = self.me, self.sheet.equipment
        owed = Counter(me.ruined)
        for supply in self.was.supplies:
            owed[supply.item] = supply.count - me.pools.get(supply.item, 0)
        changes = {}
        for index, piece in enumerate(listed):
            key = piece.kind if piece.kind in (gear.ARMOUR, gear.SHIELD) else piece.id
            text = piece.text
            if piece.kind != "gear" and (lost := min(piece.count, owed[key])):
                owed[key] -= lost
                keeps_its_place = any(weapon.ammo == key for weapon in self.was.weapons)
                text = (
                    _recounted(piece, piece.count - lost)
                    if piece.count > lost or keeps_its_place
                    else ""
                )
            if piece.bonus and (dulled := me.dulled.count(key)):
                left = piece.bonus - dulled
                text = re.sub(rf"( ?\+ ?){piece.bonus}", rf"\g<1>{left}" if left else "", text)
            if text != piece.text:
                changes[index] = text
        found = [
            _counted(name, count)
            for name, count in me.loot.items()
            if name not in Money.model_fields
        ]
        stocked = {supply.item for supply in self.was.supplies} | {slug(name) for name in me.loot}
        found += [
            _counted(s.item.replace("-", " "), s.count)
            for s in self.now.supplies
            if s.item not in stocked
        ]
        found = [*map(inert, found)]
        if found and listed:
            last = len(listed) - 1
            changes[last] = ", ".join(filter(None, (changes.get(last, listed[last].text), *found)))
        elif found:
            self._add("equipment", listed, ", ".join(found))
        self._rewrite("equipment", listed, changes)

    def _money(self) -> None:
        old = self.was.money.model_dump()
        if not (changed := {coin: count for coin, count in self.now.money if count != old[coin]}):
            return
        if not self.sheet.written.get("money"):
            self._add("money", [], _coins(changed))
            return
        for coin, count in changed.items():
            self._sub("money", rf"{N}(\s*{coin})\b", rf"{count:,}\2", f", {count:,} {coin}")


def _recounted(piece: Piece, count: int) -> str:
    if found := equipment.COUNT.search(piece.text):
        start, end = found.span(found.lastindex or 0)
        return f"{piece.text[:start]}{count}{piece.text[end:]}"
    return f"{piece.text} x{count}"
