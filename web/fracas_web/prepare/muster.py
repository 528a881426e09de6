"""Starts an encounter that was prepared earlier, with the party as it is by now."""

import fracas
from fracas import packs
from fracas_web.app import App
from fracas_web.library import party_key
from fracas_web.play.session import Session
from fracas_web.prepare.draft import SIDES, Draft
from fracas_web.prepare.known_parties import known_parties


def muster(app: App, record_id: str, text: str) -> None:
    try:
        encounter = fracas.parse(text)
        if not isinstance(encounter, fracas.Encounter):
            raise fracas.BadInput("it is not an encounter")
        written = encounter.model_dump(mode="json")
        draft = Draft(written | {"homebrew": packs.merged({}, written["homebrew"])})
        draft.remember(party=app.shelf.setting(party_key(record_id)))
        party_id = draft.recalled("party").partition(" ")[0]
        if party := known_parties(app.shelf, draft.rules).get(party_id):
            draft.muster(party, SIDES[0], party_id)
        Session.begin(app, draft.encounter(), party=party_id)
    except fracas.FracasError as error:
        app.complain("This encounter cannot be opened", error)
