"""New Encounter: pick a game, add creatures, place them."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from htpy import Node

import fracas
from fracas import own_conditions, packs, registry
from fracas.content import written_id
from fracas.geometry.grid import Cell
from fracas.geometry.maps import MAX_SIDE
from fracas.movement import no_room
from fracas_web.library import ENCOUNTER, party_key, thumbnail_key
from fracas_web.play.session import Session
from fracas_web.prepare import builder_layout, collection
from fracas_web.prepare.draft import SIDES, Draft
from fracas_web.prepare.known_parties import known_parties
from fracas_web.prepare.sketch import sketch
from fracas_web.prepare.workshop import Workshop
from fracas_web.screen import ARROWS, Regions, Screen, Stage, StorageError, find_handler
from fracas_web.shelf import new_id
from fracas_web.widgets import button

if TYPE_CHECKING:
    from fracas_web.app import App

_FIRST_LISTED = 60


class Builder(Screen):
    """Each game and profile has its own draft, kept from visit to visit."""

    title = "New encounter · Fracas"

    def __init__(self, app: "App", draft: Draft) -> None:
        self.app, self.draft = app, draft
        self.side = SIDES[0]
        self.search = ""
        self.listed = _FIRST_LISTED
        self.count = 1
        self.selected = ""
        self.dragged: Cell | None = None
        self._discarded = draft.written
        self._workshop = Workshop(self)
        self._stored = draft.written["homebrew"]

    @staticmethod
    async def open(app: "App", ruleset_id: str = "", profile: str | None = None) -> "Builder":
        if not ruleset_id:
            ruleset_id, _, profile = app.shelf.setting("game").partition(":")
        return Builder(app, await Builder._draft(app, ruleset_id, profile))

    @staticmethod
    async def _draft(app: "App", ruleset_id: str, profile: str | None) -> Draft:
        ruleset_id = ruleset_id if ruleset_id in app.games else next(iter(app.games))
        await app.engine(ruleset_id)
        profiles = registry.ruleset(ruleset_id).profiles
        profile = profile if profile and profile in profiles else next(iter(profiles))
        app.remember("game", f"{ruleset_id}:{profile}")
        homebrew = collection.stored(app.shelf, registry.ruleset(ruleset_id)(profile))
        portraits = app.shelf.portraits(ruleset_id)
        try:
            written = json.loads(app.shelf.setting(f"draft:{ruleset_id}:{profile}"))
            return Draft(written | {"homebrew": homebrew, "portraits": portraits})
        except (ValueError, LookupError, TypeError):  # none yet, or one that no longer reads
            blank = Draft.blank(ruleset_id, profile, homebrew)
            blank.change(portraits=portraits)
            return blank

    @staticmethod
    async def take(app: "App", pack: fracas.Pack) -> None:
        """Add a pack to the user's own content, and show it. A lone creature goes on the map."""
        last = app.shelf.setting("game").partition(":")
        rules = registry.ruleset(pack.ruleset)(pack.profile)
        stay = last[0] == rules.id and last[2] in rules.profiles and rules.shares(last[2])
        builder = await Builder.open(app, rules.id, last[2] if stay else rules.profile)
        builder._discarded = builder.draft.written
        builder.draft.take(pack.homebrew)
        app.show(builder, "new")
        count, blocks = sum(map(len, pack.homebrew.values())), pack.homebrew.get("creatures", [])
        undo = button("Undo", "restore", kind="quiet")
        app.say(f"{count} {'entry' if count == 1 else 'entries'} added to your content", undo)
        lone = written_id(blocks[0]) if len(blocks) == 1 else ""
        if blocks:
            builder.side = SIDES[not builder.draft.library.creature(written_id(blocks[0])).is_hero]
        builder.kept(lone)

    @staticmethod
    async def edit(app: "App", encounter: fracas.Encounter, record_id: str) -> None:
        """Put one of the library's encounters in place of the draft."""
        builder = await Builder.open(app, encounter.ruleset, encounter.profile)
        written = encounter.model_dump(mode="json")
        homebrew = packs.merged(written["homebrew"], builder.draft.written["homebrew"])
        written["portraits"] |= app.shelf.portraits(encounter.ruleset)
        records = {"encounter": record_id, "party": app.shelf.setting(party_key(record_id))}
        app.show(builder, "new")
        builder._discard(
            f"{encounter.name} has replaced the draft",
            **written | {"homebrew": homebrew, "records": records},
        )

    def handler(self, verb: str) -> Any:
        return super().handler(verb) or find_handler(self._workshop, verb)

    def frame(self) -> Node:
        return builder_layout.frame()

    def regions(self) -> Regions:
        return builder_layout.regions(self)

    def home(self) -> str:
        return f'[data-token="{self.selected}"]' if self.selected else ".finder input"

    def stage(self) -> Stage:
        return Stage(self.draft.map.width, self.draft.map.height, whole=True)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            yield
            rules, written = self.draft.rules, dict(self.draft.written)
            if (homebrew := written.pop("homebrew")) is not self._stored:
                collection.store(self.app.shelf, rules, homebrew, self._stored)
                self._stored = homebrew
            self.app.shelf.set(f"draft:{rules.id}:{rules.profile}", json.dumps(written))
        except fracas.FracasError as error:
            self.app.say(str(error))
        except StorageError:
            self.app.say("Storage is full or blocked, so your changes will not outlast the page")

    async def on_game(self, _: str, ruleset_id: str) -> None:
        self._switch(await self._draft(self.app, ruleset_id, None))

    def _switch(self, draft: Draft) -> None:
        self.draft, self.selected, self.listed = draft, "", _FIRST_LISTED
        self.side = self.side if draft.fight else SIDES[0]
        self._stored, self._discarded = draft.written["homebrew"], draft.written

    def on_name(self, _: str, name: str) -> None:
        with self._changing():
            self.draft.change(name=" ".join(name.split())[:80] or "New encounter")

    async def on_profile(self, _: str, profile: str) -> None:
        self._switch(await self._draft(self.app, self.draft.rules.id, profile))

    def on_variant(self, variant: str, wanted: str) -> None:
        others = [each for each in self.draft.rules.chosen if each != variant]
        with self._changing():
            self.draft.change(variants=others + [variant] * (wanted == "true"))

    async def on_map(self, _: str, choice: str) -> None:
        """Open ground, named by its kind, or a sample's map, named `game/sample`."""
        ruleset_id, is_sample, sample_id = choice.partition("/")
        drawn = self.draft.map
        written: dict[str, Any] = {"width": drawn.width, "height": drawn.height, "ground": choice}
        if is_sample:
            await self.app.engine(ruleset_id)
            written = json.loads(registry.samples(ruleset_id)[sample_id].read_bytes())["map"]
        with self._changing():
            if choice:
                self.use_map(written)

    def use_map(self, written: dict[str, Any], *, evict: bool = False) -> None:
        """Come back here with that map. Raises `FracasError` as `Draft.set_map` does."""
        before, cast = self.draft.written, self.draft.fight.creatures if self.draft.fight else []
        self.draft.set_map(written, evict=evict)
        kept = {placed["id"] for placed in self.draft.written["creatures"]}
        gone = ", ".join(me.name for me in cast if me.id not in kept)
        if self.app.screen is not self:
            self.app.show(self, "new")
        self.app.dialog, self._discarded = None, before
        with self._changing():
            if written != before["map"]:
                told = "Map changed" + f". Taken off, for lack of room: {gone}" * bool(gone)
                self.app.say(told, button("Undo", "restore", kind="quiet"))

    def on_pictured(self, block: str, picture_id: str) -> None:
        portraits = self.draft.written.get("portraits", {}) | {block: picture_id}
        with self._changing():
            self.draft.change(portraits={key: name for key, name in portraits.items() if name})

    def on_share(self, _: str) -> None:
        from fracas_web.play.share_sheet import ShareSheet

        with self._changing():
            ShareSheet(self.app, self.draft.encounter()).open()

    def on_forecast(self, _: str) -> None:
        from fracas_web.forecast.sheet import ForecastSheet

        with self._changing():
            ForecastSheet(self.app, self.draft.encounter()).open()

    def on_resize(self, side: str, length: str) -> None:
        with self._changing():
            if not length.isdecimal() or not 1 <= int(length) <= MAX_SIDE:
                raise fracas.BadInput(f"a map's {side} is from 1 to {MAX_SIDE} squares")
            self.draft.set_map(self.draft.written["map"] | {side: int(length)})

    def on_theater(self, _: str, wanted: str) -> None:
        with self._changing():
            self.draft.change(theater=wanted == "true")

    def on_side(self, side: str) -> None:
        self.side = side

    def on_app(self, side: str, wanted: str) -> None:
        others = [each for each in self.draft.written["played_by_app"] if each != side]
        with self._changing():
            self.draft.change(played_by_app=others + [side] * (wanted == "true"))

    def on_search(self, _: str, text: str) -> None:
        self.search, self.listed = text, _FIRST_LISTED

    def on_list_all(self, _: str) -> None:
        self.listed = sys.maxsize

    def on_add(self, block: str) -> None:
        with self._changing():
            self.draft.add({"id": block, "from": block}, self.side, self.count)

    def on_count(self, _: str, count: str) -> None:
        self.count = int(count)

    def on_hidden(self, creature_id: str, wanted: str) -> None:
        """With no id, all but the party."""
        others = [c["id"] for c in self.draft.written["creatures"] if c["side"] != SIDES[0]]
        with self._changing():
            self.draft.edit(*[creature_id] if creature_id else others, hidden=wanted == "true")

    def parties(self) -> dict[str, fracas.Party]:
        return known_parties(self.app.shelf, self.draft.rules)

    def on_add_party(self, name: str) -> None:
        with self._changing():
            if party := self.parties().get(name):
                self.draft.muster(party, self.side, name)
                if all(placed["side"] == SIDES[0] for placed in self.draft.written["creatures"]):
                    self.side = SIDES[1]  # which is what is wanted next

    def on_starts_with(self, condition: str, chosen: str = "") -> None:
        """Give the selected creature the condition chosen, or take away the one named."""
        listed = self.draft.written["creatures"]
        held = next(each for each in listed if each["id"] == self.selected).get("conditions", [])
        others = [each for each in held if each not in (condition, chosen)]
        with self._changing():
            self.draft.edit(self.selected, conditions=others + [chosen] * bool(chosen))

    def on_clear(self, _: str) -> None:
        self._discard("Map cleared", creatures=[], pools={}, sources={}, records={})

    def forget(self, kind: str, entry_id: str) -> None:
        """Delete an entry of your own, and take it off the map."""
        written = self.draft.written
        own = [entry for entry in written["homebrew"][kind] if entry["id"] != entry_id]
        placed = [c for c in written["creatures"] if (kind, entry_id) != ("creatures", c["from"])]
        for index, each in enumerate(placed if kind == own_conditions.KIND else ()):
            kept = [held for held in each.get("conditions", ()) if held != entry_id]
            placed[index] = each | {"conditions": kept}
        self._discard("Deleted", creatures=placed, homebrew=written["homebrew"] | {kind: own})

    def _discard(self, message: str, **fields: Any) -> None:
        self.selected, self._discarded = "", self.draft.written
        with self._changing():
            self.draft.change(**fields)
            self.app.say(message, button("Undo", "restore", kind="quiet"))

    def on_restore(self, _: str) -> None:
        with self._changing():
            self.draft, self.selected = Draft(self._discarded), ""
            self.app.say("Restored")

    def on_token(self, creature_id: str, _: Cell | None = None) -> None:
        self.selected = "" if creature_id == self.selected else creature_id

    def on_cell(self, cell: Cell) -> None:
        if self.selected and (fight := self.draft.fight):
            with self._changing():
                if why_not := no_room(fight, fight.by_id[self.selected], cell):
                    raise fracas.Refused(why_not)
                self.draft.edit(self.selected, at=cell)

    def on_drag(self, creature_id: str, cell: Cell) -> None:
        self.selected, self.dragged = creature_id, cell

    def on_drop(self) -> None:
        cell, self.dragged = self.dragged, None
        if cell:
            self.on_cell(cell)

    def on_rename(self, creature_id: str, name: str) -> None:
        with self._changing():
            self.draft.edit(creature_id, name=name.strip() or None)

    def on_reside(self, side: str) -> None:
        with self._changing():
            self.draft.edit(self.selected, side=side)

    def on_temperament(self, _: str, chosen: str) -> None:
        with self._changing():
            self.draft.edit(self.selected, temperament=None if chosen == "usual" else chosen)

    def on_remove(self, creature_id: str) -> None:
        self.selected = ""
        with self._changing():
            self.draft.remove(creature_id)

    def key(self, name: str) -> bool:
        if not self.selected or not self.draft.fight:
            return False
        if name in ARROWS:
            (x, y), (dx, dy) = self.draft.fight.by_id[self.selected].at, ARROWS[name]
            self.on_cell((x + dx, y + dy))
        elif name in ("delete", "backspace"):
            self.on_remove(self.selected)
        elif name == "escape":
            self.selected = ""
        else:
            return False
        return True

    def kept(self, block: str) -> None:
        """A form has changed the draft. A new creature goes on the map."""
        self.search = ""
        with self._changing():
            if block:
                self.draft.add({"id": block, "from": block}, self.side)

    def on_export(self, _: str) -> None:
        rules = self.draft.rules
        pack = fracas.Pack(
            ruleset=rules.id, profile=rules.profile, homebrew=self.draft.written["homebrew"]
        )
        self.app.download(f"{rules.name} homebrew.json", fracas.dump(pack))

    def on_shelve(self, _: str) -> None:
        """Keep it in the library, in place of the one that it was opened from."""
        draft, shelf = self.draft, self.app.shelf
        record_id = draft.recalled("encounter")
        record = shelf.get(ENCOUNTER, record_id)
        if not record or record[0].name != draft.written["name"]:  # a new name makes a new one
            record_id = new_id()
        with self._changing():
            encounter, count = draft.encounter(), len(draft.written["creatures"])
            assert draft.fight is not None
            text, status = fracas.dump(encounter), f"{count} creatures"
            shelf.put(ENCOUNTER, record_id, encounter.name, encounter.ruleset, status, text)
            self.app.remember(thumbnail_key(record_id), sketch(draft.fight))
            self.app.remember(party_key(record_id), draft.recalled("party"))
            draft.remember(encounter=record_id)
            self.app.say("Saved in your library", button("Home", "home", kind="quiet"))

    def on_start(self, _: str) -> None:
        try:
            party = self.draft.recalled("party")
            Session.begin(self.app, self.draft.encounter(), party=party)
        except fracas.FracasError as error:
            self.app.say(str(error))
