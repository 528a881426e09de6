"""What can be done around a fight: who plays, starting again, keeping the party."""

from typing import TYPE_CHECKING

import fracas
from fracas import FracasError
from fracas_web.library import party_key
from fracas_web.play import dialogs
from fracas_web.prepare.known_parties import known_parties
from fracas_web.shelf import PARTY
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
        self._session.again(self.app, self.table.arena.encounter, self.table.seats)

    async def on_leave_replay(self, _: str) -> None:
        await self.app.visit(self._session.came_from)

    def _own_party(self, side: str) -> tuple[str, fracas.Party] | None:
        """The saved party that this side came from."""
        record_id = self.app.shelf.setting(party_key(self._session.autosave.id)).partition(" ")[0]
        party = known_parties(self.app.shelf, self.table.rules).get(record_id)
        ids = {placed.id for placed in self.table.arena.encounter.creatures if placed.side == side}
        if party and self.app.shelf.get(PARTY, record_id) and ids & {m.id for m in party.members}:
            return record_id, party
        return None

    def on_keep_party(self, number: str) -> None:
        from fracas_web.prepare.camp import Camp

        side, encounter = self._session.view.sides[int(number)], self.table.arena.encounter
        name = f"{side[:1].upper()}{side[1:]} of {encounter.name}"[:80]
        self.app.dialog = None
        try:
            party = fracas.Party.of(self.table.fight, encounter, side, name)
            if own := self._own_party(side):
                self._camp = Camp(self.app, *own)
                self._camp.change(own[1].after(party, encounter), [f"After {encounter.name}"])
            else:
                self._camp = Camp.keep(self.app, party)
                self.app.remember(party_key(self._session.autosave.id), self._camp.id)
        except FracasError as error:
            self.app.say(f"The party was not saved: {error}")
        else:
            told = f"{self._camp.party.name} is saved, wounds and all"
            self.app.say(told, button("Open", "camp", kind="quiet"))

    def on_camp(self, _: str) -> None:
        """Its screen offers to undo the saving."""
        self._camp.enter()
