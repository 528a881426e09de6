"""What can be done around a fight: who plays, starting again, keeping the party."""

from typing import TYPE_CHECKING

import fracas
from fracas import FracasError
from fracas_web.play import dialogs
from fracas_web.widgets import button

if TYPE_CHECKING:
    from fracas_web.play.session import Session


class Menu:
    def __init__(self, session: "Session") -> None:
        self._session, self.app = session, session.app

    @property
    def table(self) -> fracas.Table:
        return self._session.table

    def on_menu(self, _: str) -> None:
        self.app.dialog = lambda: dialogs.menu(self._session)

    def on_keys(self, _: str = "") -> None:
        self.app.dialog = dialogs.keys

    def on_seat(self, choice: str) -> None:
        which, number, wanted = choice.split()
        sides = self.table.seats.app if which == "app" else self.table.seats.real_dice
        side = self._session.view.sides[int(number)]
        sides[:] = [other for other in sides if other != side] + [side] * (wanted == "yes")
        self.table.held = False
        self._session.reseat()

    def on_pace(self, pace: str) -> None:
        self._session.pace = pace
        self.app.remember("pace", pace)

    def on_restart(self, _: str) -> None:
        """The same encounter with fresh dice, as a new record, so this one is kept."""
        again = self.table.arena.encounter.model_copy(update={"seed": None})
        self._session.begin(self.app, again, self.table.seats.copy())

    def on_keep_party(self, number: str) -> None:
        from fracas_web.prepare.camp import Camp

        side, encounter = self._session.view.sides[int(number)], self.table.arena.encounter
        name = f"{side[:1].upper()}{side[1:]} of {encounter.name}"[:80]
        self.app.dialog = None
        try:
            camp = Camp.keep(self.app, fracas.Party.of(self.table.fight, encounter, side, name))
        except FracasError as error:
            self.app.say(f"The party was not saved: {error}")
        else:
            self.app.say("Party saved, wounds and all", button("Open", "party", camp.id, "quiet"))
