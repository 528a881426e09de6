"""Runs axe on every screen, light and dark, on a laptop and a tablet.

Fails on a serious or critical fault, and lists the lesser ones. Given a folder, it also keeps a
picture of each screen there.
"""

import json
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from drawing import idle, upload
from harness import LAPTOP, TABLET, Server, Visitor, chromium
from player import Player
from playwright.sync_api import expect

import fracas
from fracas import registry
from fracas_site import programs
from fracas_site.assembly import assemble
from fracas_site.files import cached, read_tree

_RUN = """async () => {
    for (const each of document.getAnimations()) each.cancel();  // no colour is half faded
    const {violations} = await axe.run(document, {resultTypes: ["violations"]});
    return violations.map(({id, impact, nodes}) =>
        [impact, id, nodes[0].target.join(" "), nodes[0].failureSummary]);
}"""
_STAT_BLOCK = """Bog Hound
Medium Beast, Unaligned
Armor Class 13
Hit Points 22 (4d8 + 4)
Speed 40 ft.
STR DEX CON INT WIS CHA
14 (+2) 14 (+2) 12 (+1) 3 (-4) 12 (+1) 6 (-2)
Challenge 1 (200 XP)
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) piercing damage."""


def axe() -> str:
    """Its source, checked against the hash in `axe/deno.lock`."""
    pins = read_tree(Path(__file__).with_name("axe"))

    def fetch() -> dict[str, bytes]:
        with tempfile.TemporaryDirectory() as scratch:
            for name, data in pins.items():
                Path(scratch, name).write_bytes(data)
            failure = "cannot download axe-core from npm"
            programs.deno("install", "--frozen", "--quiet", folder=Path(scratch), failure=failure)
            return {"axe.js": Path(scratch, "node_modules/axe-core/axe.min.js").read_bytes()}

    return cached("axe", pins, fetch)["axe.js"].decode()


class Tour(Player):
    """Each of its walks yields the name of every screen that it comes to."""

    def do(self, verb: str) -> None:
        self.tap(self.page.locator(f'[data-do="{verb}"]:visible').first)

    def dialog(self, *verbs: str) -> Iterator[str]:
        for verb in verbs:
            self.do(verb)
        expect(self.page.get_by_role("dialog")).to_be_visible()
        yield verbs[-1]
        self.press("Close")

    def visit(self, fragment: str) -> None:
        self.page.evaluate("to => { location.hash = to }", fragment)
        self.page.wait_for_timeout(200)
        idle(self.page)

    def sit_at(self, table: fracas.Table) -> None:
        self.visit(fracas.link(table).partition("#")[2])

    def games(self) -> Iterator[str]:
        for game in registry.index():
            self.visit("")
            card = self.page.locator(f'[data-arg^="{game}/"]').first
            self.open_sample(card.get_attribute("data-sample"))
            self.step()
            while self.my_move().asking:
                self.step()
            self.press("Suggest")
            yield f"table-{game}"

    def table(self) -> Iterator[str]:
        sample = fracas.load("the-smugglers-mill").model_copy(update={"played_by_app": ()})
        table = fracas.Table(sample, seed=2)
        table.start()
        self.sit_at(table)
        for verbs in ("more", "menu", "menu keys", "menu about", "share", "master"):
            yield from self.dialog(*verbs.split())
        for verb in ("reinforce", "several"):
            yield from self.dialog("master", verb)
        if self.touch:
            self.do("drawer")
            yield "drawer"
        yield from self.dialog("conditions")
        yield from self.dialog("handle")
        self.do("master")
        self.press("Theater of the mind")
        yield "theater"
        self.do("master")
        self.press("Call it a draw")
        yield "draw"
        while not table.asking:
            table.do("auto")
        self.sit_at(table)
        yield "question"
        self.visit(self.page.url.partition("#")[2].replace("play/", "watch/"))
        yield "players"
        table.seats.real_dice += table.fight.sides
        while not (table.asking and table.asking.question.dice):
            table.do("auto")
        self.sit_at(table)
        yield "real-dice"
        table.seats.real_dice.clear()
        while not table.outcome:
            table.do("auto")
        self.sit_at(table)
        yield "end"
        yield from self.dialog("summary")

    def party(self) -> Iterator[str]:
        self.visit("")
        self.do("ask-open")
        path = registry.parties("dnd5e")["fen-striders-5"]
        self.page.locator("dialog [type=file]").set_input_files(upload("p.json", path.read_bytes()))
        expect(self.page.locator("#members")).to_be_visible()
        yield "party"
        yield from self.dialog("sheet")
        yield from self.dialog("sheet", "edit-sheet")

    def preparing(self) -> Iterator[str]:
        self.visit("new")
        self.page.get_by_label("Game").select_option("dnd5e")
        for verb in ("add-party", "add"):
            self.do(verb)
        yield "new"
        for verb in ("generate", "create", "content", "scene"):
            yield from self.dialog(verb)
        self.tap(self.page.locator(".token").first)
        yield "selected"
        self.press("Done")
        self.do("forecast")
        expect(self.page.locator(".chart").first).to_be_visible(timeout=120_000)
        self.press("Stop")
        yield "forecast"
        self.press("Close")
        self.do("ask-open")
        yield "open"
        self.page.get_by_label("Or paste a link or text").fill(_STAT_BLOCK)
        self.press("Open this")
        expect(self.button("Add to my content")).to_be_visible(timeout=60_000)
        yield "import"
        self.press("Close")
        self.do("edit-map")
        yield "map-editor"

    def home(self) -> Iterator[str]:
        self.visit("")
        yield "home"
        yield from self.dialog("backup")
        yield from (f"record-{name}" for name in self.dialog("handle"))
        self.visit("fight=broken")
        yield "complaint"

    def screens(self) -> Iterator[str]:
        for walk in (self.games, self.table, self.party, self.preparing, self.home):
            yield from walk()


def main(folder: str = "") -> int:
    source, found, seen = axe(), dict[tuple[str, str, str], list[str]](), Counter[str]()
    with Server(assemble()) as server, chromium() as browser:
        for size, options in (("laptop", LAPTOP), ("tablet", TABLET)):
            visitor = Visitor(browser, server.url)
            page = visitor(reduced_motion="reduce", service_workers="block", **options)
            page.set_default_timeout(90_000)
            page.evaluate(source)
            for screen in Tour(page, touch=size == "tablet").screens():
                idle(page)
                for scheme in ("dark", "light"):
                    page.emulate_media(color_scheme=scheme)
                    seen[screen] += 1
                    for impact, rule, element, why in page.evaluate(_RUN):
                        place = f"{screen} ({size}, {scheme})"
                        found.setdefault((impact, rule, element), [json.dumps(why)]).append(place)
                if folder:
                    page.screenshot(path=Path(folder, f"{size}-{screen}.jpg"))
            visitor.close()
            assert not visitor.problems, visitor.problems
    for (impact, rule, element), (why, first, *others) in sorted(found.items()):
        print(f"{impact}: {rule} at {element}, on {first} and {len(others)} more\n  {why}")
    serious = sum(impact in ("serious", "critical") for impact, _, _ in found)
    faults = f"{serious} serious faults, {len(found) - serious} lesser"
    print(f"{len(seen)} screens, {seen.total()} checks: {faults}")
    return int(serious > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
