import asyncio
import struct
from inspect import isawaitable

import pytest

import fracas
from fracas_web.app import App
from fracas_web.catalog import catalog
from fracas_web.forecast import worker
from fracas_web.screen import Picture, StorageError, Upload


class MemoryStore(dict):
    full = False
    quota = None

    def put(self, key, value):
        size = self.quota and sum(map(len, [*(self | {key: value}).values()]))
        if self.full or (self.quota and size > self.quota):
            raise StorageError
        self[key] = value

    def remove(self, key):
        self.pop(key, None)

    def names(self):
        return list(self)


class MemoryJournal(dict):
    def put(self, fight, part, index, text):
        self[fight, part, index] = text

    async def before(self, fight, part, index):
        return {n: text for (*of, n), text in self.items() if of == [fight, part] and n < index}

    async def whole(self, fight):
        return [(part, n, text) for (of, part, n), text in self.items() if of == fight]

    async def put_all(self, fight, parts):
        for part in parts:
            self.put(fight, *part)

    def remove(self, fight):
        for key in [key for key in self if key[0] == fight]:
            del self[key]


class MemoryGallery(dict):
    """It takes a picture's size from a PNG's header, and shrinks nothing."""

    full = False

    async def shrink(self, data, longest, *, anew):
        size = struct.unpack(">II", data[16:24]) if data[12:16] == b"IHDR" else None
        return size and Picture(data, *size)

    async def put(self, picture_id, data):
        if self.full:
            raise StorageError
        self[picture_id] = data

    async def get(self, picture_id):
        return super().get(picture_id)

    async def ids(self, *, lasting=False):
        return list(self)

    async def remove(self, picture_id):
        del self[picture_id]


class InlineWorker:
    """Answers on the spot."""

    async def ask(self, request):
        return worker.answer(request)

    def stop(self):
        pass


class Tab:
    """The app with no browser: it stands in for the host, and for the shell."""

    address, width, fragment = "https://example.org/fracas/", 1366, ""

    can_share = evicts = guarded = False
    asked_to_persist = 0

    def __init__(self, games, store, journal, gallery):
        self.gallery = gallery
        self.store, self.journal, self.downloads = store, journal, []
        self.app = App(self, games)

    def persist(self):
        self.asked_to_persist += 1

    async def persisted(self):
        return bool(self.asked_to_persist)

    def guard(self, unsaved):
        self.guarded = unsaved

    def workers(self, game):
        return [InlineWorker(), InlineWorker()]

    async def load(self, bundle):
        pass

    async def copy(self, text):
        return True

    def set_fragment(self, fragment, *, replace):
        self.fragment = fragment

    def set_theme(self, theme):
        pass

    def download(self, name, text):
        self.downloads.append(text)

    def settle(self, reply):
        """Finish any waiting work, and return the page's markup."""
        for work in [reply] * isawaitable(reply):
            asyncio.run(work)
        while self.app.chores:
            asyncio.run(self.app.chores.pop())
        regions = (r for name, r in self.app.regions().items() if name != "marks")
        return "".join(r if isinstance(r, str) else "".join(dict(r).values()) for r in regions)

    def do(self, verb, *arguments):
        return self.settle(self.app.handle(verb, *arguments))

    def give(self, name, data, verb="file", arg=""):
        """Pick or drop a file."""

        async def read():
            return data

        return self.settle(self.app.take_file(verb, arg, Upload(name, len(data), read)))

    def visit(self, fragment):
        return self.settle(self.app.visit(fragment))

    def seat_people(self, sample):
        """Open that sample on a fixed seed, with the app playing no side."""
        changed = fracas.load(sample).model_copy(update={"seed": 1, "played_by_app": ()})
        self.visit(fracas.link(changed).partition("#")[2])
        return self

    @property
    def table(self):
        return self.app.screen.table


@pytest.fixture(scope="session")
def games():
    return catalog()


@pytest.fixture
def new_tab(games):
    """Each call opens another tab on the same storage."""
    storage = MemoryStore(), MemoryJournal(), MemoryGallery()
    return lambda: Tab(games, *storage)


@pytest.fixture
def stranger(games):
    """A tab in another browser."""
    return Tab(games, MemoryStore(), MemoryJournal(), MemoryGallery())
