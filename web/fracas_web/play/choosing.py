"""Passes what is tapped, dragged and picked at the table on to its controls."""

from typing import TYPE_CHECKING

from fracas.geometry.grid import Cell
from fracas_web.play import actions
from fracas_web.play.controls import Controls

if TYPE_CHECKING:
    from fracas_web.play.session import Session


class Choosing:
    def __init__(self, session: "Session") -> None:
        self._session, self.app = session, session.app
        self._search = self._only = ""

    @property
    def controls(self) -> Controls:
        return self._session.controls

    def on_action(self, name: str) -> None:
        self.app.dialog = None
        self.controls.choose(*name.split())
        self._session.summons = self._session.home()

    def on_suggest(self, _: str) -> None:
        self.controls.suggest()
        self._session.summons = self._session.home()

    def on_more(self, _: str) -> None:
        controls, self._search, self._only = self.controls, "", ""
        self.app.dialog = lambda: actions.everything(controls, self._search, self._only)

    def on_afterwards(self, _: str) -> None:
        drawn = actions.afterwards(self._session.table)
        self.app.dialog = lambda: drawn

    def on_only(self, heading: str) -> None:
        self._search, self._only = "", heading

    def on_find(self, _: str, text: str) -> None:
        self._search = text

    def on_cancel(self, _: str) -> None:
        self.controls.cancel()

    def on_options(self, _: str) -> None:
        self.controls.unfolded = not self.controls.unfolded

    def on_setting(self, key: str, value: str) -> None:
        if intent := self.controls.intent:
            intent.settings[key] = value
            self.controls.intend(intent)

    def on_measure(self, _: str) -> None:
        self.app.dialog = None
        self.controls.measure()

    def on_token(self, creature_id: str, cell: Cell | None = None) -> None:
        self._session.inspected = creature_id
        self.controls.tap_token(creature_id, cell)

    def on_inspect(self, creature_id: str) -> None:
        """A tap in the turn list picks a target too, but never suggests an attack."""
        session, controls = self._session, self.controls
        if controls.intent and controls.intent.follows:
            self.on_token(creature_id)
            return
        again = session.inspected == creature_id
        session.inspected = creature_id
        session.drawer = session.drawer or again or not controls.select(creature_id)

    def on_cell(self, cell: Cell) -> None:
        self.controls.tap_cell(cell)

    def on_door(self, index: str) -> None:
        self.controls.tap_door(int(index))

    def on_point(self, cell: Cell) -> bool:
        return self.controls.point(cell)

    def on_drag(self, creature_id: str, cell: Cell) -> None:
        self.controls.drag(creature_id, cell)

    def on_drop(self) -> None:
        self.controls.drop()

    def on_face(self, face: str) -> None:
        self.controls.tap_face(int(face))

    def on_faces(self, _: str, values: dict[str, str]) -> None:
        self._session.send(" ".join(["answer", *map(str, self.controls.faces), values["faces"]]))
