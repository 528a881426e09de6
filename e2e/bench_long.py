"""A fight of 1,000 commands in the page: whether it slows down, and what it holds on to.

Knights and ogres trade blows by keyboard, and the game master heals whoever is hurt, so that each
hundred commands is the same work. Times are the page's own thread's CPU time, which other programs
on the machine hardly change. Memory is read after both collectors have run. What must grow is the
log and the undo history. The proxies are those that Python and JavaScript hold of each other.
"""

import sys

from harness import Server, Visitor, chromium
from player import Player
from playwright.sync_api import CDPSession, Page

import fracas
from fracas_site.assembly import assemble

BATCH = 100
_HURT = 40
_OBJECTS = """async () =>
    (await fracasLoader.python).runPython("import gc; gc.collect(); len(gc.get_objects())")"""
_TRACE = """async () => {
    Error.stackTraceLimit = 0;
    (await fracasLoader.python)._module.enable_pyproxy_allocation_tracing();
}"""
_PYODIDE = """async () => {
    const inner = (await fracasLoader.python)._module;
    return [inner.HEAP8.length, inner.pyproxy_alloc_map.size, inner._hiwire_num_refs()];
}"""
_SAVED = "() => Object.values(localStorage).join('').length"


def brawl() -> fracas.Table:
    creatures = [
        {"id": f"{kind}{n}", "from": kind, "side": side, "at": [x, 1 + 2 * n]}
        for kind, side, x in (("knight", "party", 4), ("ogre", "foes", 9))
        for n in range(4)
    ]
    written = {"ruleset": "dnd5e", "seed": 1, "map": {"width": 16, "height": 11}}
    table = fracas.Table(fracas.Encounter.model_validate(written | {"creatures": creatures}))
    table.start()
    return table


def command(page: Page, twin: fracas.Table, number: int) -> None:
    """Give one command in the page, and the same to its twin on CPython."""
    hurt = min(twin.fight.creatures, key=lambda me: me.pools["hp"])
    if number % 50 in (24, 25):
        keys, line = (["Control+z"], "undo") if number % 2 == 0 else (["Control+y"], "redo")
    elif twin.asking:
        keys, line = ["Enter"], "auto"
    elif hurt.pools["hp"] < _HURT:
        page.locator(f'[data-token="{hurt.id}"]').press("Enter")
        keys, line = ["h", *"+99", "Enter", "Escape"], f"gm heal {hurt.id} 99"
    else:
        keys, line = ["?", "Escape"] * (number % 20 == 0) + ["s", "Enter"], "auto"
    for key in keys:
        page.keyboard.press(key)
    twin.do(line)


def metrics(tools: CDPSession) -> dict[str, float]:
    return {each["name"]: each["value"] for each in tools.send("Performance.getMetrics")["metrics"]}


def memory(page: Page, tools: CDPSession) -> dict[str, float]:
    objects = page.evaluate(_OBJECTS)
    tools.send("HeapProfiler.collectGarbage")
    now, (wasm, py_proxies, js_proxies) = metrics(tools), page.evaluate(_PYODIDE)
    return {
        "JS MB": now["JSHeapUsedSize"] / 1e6,
        "wasm MB": wasm / 1e6,
        "objects": objects,
        "nodes": now["Nodes"],
        "listeners": now["JSEventListeners"],
        "PyProxy": py_proxies,
        "JsProxy": js_proxies,
        "save kB": page.evaluate(_SAVED) / 1e3,
    }


def measure(page: Page, twin: fracas.Table, commands: int) -> None:
    tools, costs = page.context.new_cdp_session(page), []
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.evaluate(_TRACE)
    for done in range(BATCH, commands + 1, BATCH):
        began = metrics(tools)["TaskDuration"]
        for number in range(done - BATCH, done):
            command(page, twin, number)
        costs.append((metrics(tools)["TaskDuration"] - began) * 1000 / BATCH)
        assert Player(page).saved().save().state == twin.save().state, "the page went another way"
        row = {"commands": done, "ms each": costs[-1], **memory(page, tools)}
        if done == BATCH:
            print(*(f"{name:>9}" for name in row))
        print(*(f"{round(value, 1):9g}" for value in row.values()), flush=True)
    first, best = (costs[-1] / other for other in (costs[0], min(costs)))
    print(f"The last hundred take {first:.2f} times the first, and {best:.2f} times the fastest")


def main(commands: str = "1000") -> None:
    with Server(assemble()) as server, chromium() as browser:
        visitor, twin = Visitor(browser, server.url), brawl()
        link = fracas.link(twin, server.url)
        measure(visitor(link, reduced_motion="reduce"), twin, int(commands))
        assert not visitor.problems, visitor.problems


if __name__ == "__main__":
    main(*sys.argv[1:])
