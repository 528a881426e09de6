"""The bar along the bottom: who acts, what they can do, and whatever is being asked."""

from collections.abc import Container, Mapping
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas.display import Meter
from fracas.fight import GM
from fracas.offers import END, Setting, Targets
from fracas.questions import Question
from fracas.view import View
from fracas_web import reports
from fracas_web.board import tokens
from fracas_web.play import figures
from fracas_web.play.actions import action, fitting, tile
from fracas_web.play.aiming import Proposal
from fracas_web.play.controls import Controls
from fracas_web.play.log import chip
from fracas_web.play.meters import gauge
from fracas_web.screen import Regions
from fracas_web.widgets import button, field, flag, glyph, icon, markup, select, sentence, tool

_LARGEST_PAD = 20
_MOST_TILES = 6
_USUAL = ("Tap an enemy or a square.", "Tap an enemy, or choose an action.")


@lru_cache(maxsize=256)
def _who(face: Markup, name: str, meters: tuple[Meter, ...]) -> Markup:
    return markup([h.div(".who-name")[face, h.strong[name]], h.div(".gauges")[map(gauge, meters)]])


@lru_cache(maxsize=256)
def _end_turn(actor: str, why_not: str, text: str, spent: bool) -> Markup:
    kind = "end off" if why_not else "end primary" if spent else "end"
    hint = sentence(why_not) if why_not else text
    wired = {"disabled": not actor, "title": hint or None, "data_key": "N"}
    return markup(button("End turn", "action", f"{actor} {END}", kind, **wired))


@lru_cache(maxsize=128)
def _hint(text: str, keys: Node = None) -> Markup:
    return markup(h.p(".hint")[text, keys])


@lru_cache(maxsize=256)
def _setting(setting: Setting, chosen: str) -> Markup:
    if not setting.options:
        box = h.input(value=chosen, maxlength=80, data_input="setting", data_arg=setting.key)
        return markup(field(setting.label, box))
    options = ((option.id, option.label) for option in setting.options)
    control = select(chosen, options, data_change="setting", data_arg=setting.key)
    detail = next((o.detail for o in setting.options if o.id == chosen), setting.options[0].detail)
    return markup(field(setting.label, control, detail))


def _keys(*pairs: tuple[str, str]) -> Markup:
    """Shown only while keys are in use."""
    shown = [h.span[h.kbd[key], " ", does] for key, does in pairs]
    return markup(h.span(".for-keys", aria_hidden="true")[shown])


def _proposal(
    proposal: Proposal, friends: Container[str], settings: dict[str, str], *, unfolded: bool
) -> Markup:
    aim = proposal.offer and proposal.offer.aim
    several = isinstance(aim, Targets) and len(proposal.caught) < aim.count > 1
    preview = proposal.previews[0][1] if proposal.previews else None
    detail: list[Node] = [proposal.detail]
    if proposal.why_not:
        detail = [h.span(".why-not")[sentence(proposal.why_not)]]
    elif preview and proposal.area:
        detail = [f"{proposal.detail} · {preview.summary}"]
    elif preview:
        detail = [preview.summary, " ", [chip(m) for m in preview.modifiers if m.label]]
    cost = proposal.offer.cost if proposal.offer and settings else ""
    offered = proposal.offer.settings if proposal.offer else ()
    choices: Node = [_setting(each, settings.get(each.key, "")) for each in offered]
    if len(offered) > 1:
        changed = sum(settings.get(s.key, s.default) != s.default for s in offered)
        label = f"Options ({changed})" if changed else "Options"
        toggle = button(label, "options", aria_expanded=flag(unfolded), data_key="O")
        choices = [toggle, unfolded and h.div(".options")[choices]]
    return markup(
        h.div(".proposal")[
            None if proposal.why_not else figures.row(proposal, friends),
            h.div(".words")[
                h.strong[proposal.title, cost and h.small[f" {cost}"], several and _ANOTHER],
                h.p[detail],
            ],
            choices,
            proposal.anyway and button("Do it anyway", "send", proposal.anyway, data_key="⇧↵"),
            proposal.line
            and button(proposal.confirm, "send", proposal.line, "primary", data_key="↵"),
            _CANCEL,
        ]
    )


def _weight(question: Question, option: str) -> str:
    return "option advised" if option == question.advice else "option"


def _question(who: str | None, question: Question) -> tuple[Markup, Markup]:
    standing = question.is_reaction and [
        button(label, "standing", f"{who} {question.key} {answer}", "quiet")
        for label, answer in (("Always", "always"), ("Never", "never"))
    ]
    words = h.div(".words")[h.strong[question.title], h.p[question.text]]
    options = [
        tile(n, o.label, o.detail, "", o.detail, "send", f"answer {o.id}", _weight(question, o.id))
        for n, o in enumerate(question.options, 1)
    ]
    asked = h.div(".proposal.asking", role="alertdialog", aria_label=question.title)[words]
    tiles = h.div(".many")[options] if len(options) > _MOST_TILES else options
    return markup(asked), markup([tiles, standing])


def _dice_pad(question: Question, controls: Controls) -> tuple[Markup, Markup]:
    wanted, faces = controls.dice_wanted, controls.faces
    assert question.dice is not None
    labels = [term.label for term in question.dice.terms for _ in range(term.number)]
    slots = [
        h.span(class_=f"die d{sides}")[faces[n]]
        if n < len(faces)
        else h.span(".die.empty")[f"{label} d{sides}".strip()]
        for n, (sides, label) in enumerate(zip(wanted, labels, strict=True))
    ]
    asked = h.form(".proposal.asking", data_submit="faces")[
        h.div(".words")[h.strong[question.title], h.p[question.text, " ", slots]],
        h.input(name="faces", aria_label="Faces", placeholder="Type faces", autocomplete="off"),
        button("Roll for me", "send", f"answer {question.advice}"),
        bool(faces) and _CANCEL,
    ]
    sides = wanted[min(len(faces), len(wanted) - 1)]
    return markup(asked), _pad(sides if sides <= _LARGEST_PAD else 0)


@lru_cache(maxsize=16)
def _pad(sides: int) -> Markup:
    return markup([button(face, "face", str(face), "face") for face in range(1, sides + 1)])


def _idle(view: View, controls: Controls, ended: str) -> tuple[Markup, Markup]:
    """Nobody at the table is wanted: the fight is over, or the app is playing."""
    if ended:
        alive = {token.side for token in view.tokens.values() if token.state != "dead"}
        ours = (n for n in sorted(alive) if view.sides[n] not in controls.table.seats.app)
        side = next((n for n in ours if n == 0 or view.sides[n] == view.outcome), None)
        keep = side is not None and button("Save this party", "keep-party", str(side))
        again = [button("Play again", "restart", kind="primary"), keep, button("Home", "home")]
        offers = [(me.id, o) for me, o in controls.table.open_offers() if not o.why_not]
        left = [action(0, who, offer) for who, offer in offers if who == GM]
        plain = [(who, o) for who, o in offers if who != GM and not (o.group or o.aim)]
        left += [action(0, who, offer) for who, offer in plain[:_SHOWN_AFTERWARDS]]
        left += [_AFTERWARDS] * (len(left) < len(offers))
        files = [r for r in controls.table.rules.reports(controls.table.fight) if r.file]
        resume = controls.table.fight.state.called_off and button("Fight on", "send", "gm resume")
        after = [resume, left, reports.buttons(files), button("Summary", "summary"), again]
        return _hint(f"{ended}. The fight is over."), markup(after)
    if controls.table.held:
        return _hint("The app is waiting for you."), _RESUME
    return _hint("The app is playing…"), _PAUSE


def _how(view: View, several: bool, *, is_new: bool) -> str:
    """What to tap, which follows the game's own prompt until someone has made an attack."""
    if view.strip.prompt and not is_new:
        return "Tap a ringed token to play it instead." * several
    if several and not view.theater:
        return "Tap an enemy, a square or a ringed token."
    return _USUAL[view.theater]


def regions(
    view: View, controls: Controls, ended: str, width: int, recent: Mapping[str, Container[str]]
) -> Regions:
    actor = controls.actor.id if controls.actor else ""
    finish = Markup() if ended else _end_turn("", "", "", False)
    if view.question and not controls.table.app_to_play:
        if view.question.dice:
            prompt, actions = _dice_pad(view.question, controls)
        else:
            prompt, actions = _question(view.asked, view.question)
    elif actor:
        actions = fitting(actor, controls, width, recent.get(actor, ()))
        end = next(offer for offer in controls.offers if offer.id == END)
        spent = all(offer.why_not for offer in controls.offers if offer.role == "attack")
        finish = _end_turn(actor, end.why_not, end.text, spent)
        how = "" if spent else _how(view, len(controls.playable) > 1, is_new=not recent)
        prompt = _hint(f"{view.strip.prompt} {how}".strip() or _USUAL[view.theater], _KEYS)
        prompt += _SUGGEST
    else:
        prompt, actions = _idle(view, controls, ended)
    if controls.proposal:
        settings = controls.intent.settings if controls.intent else {}
        side = controls.table[controls.intent.actor].side if controls.intent else ""
        friends = {me.id for me in controls.table.fight.creatures if me.side == side}
        prompt = _proposal(controls.proposal, friends, settings, unfolded=controls.unfolded)
    who = Markup()
    if token := view.tokens.get(actor or view.asked or next(iter(view.acting), "")):
        meters = controls.table.rules.meters(controls.table.fight, controls.table[token.id])
        spendable = tuple(meter for meter in meters if meter.turn or meter.spendable)
        who = _who(tokens.face(token), token.name, spendable)
    return {"who": who, "prompt": prompt, "actions": actions, "finish": _MASTER + finish}


_CANCEL = markup(tool("close", "Cancel", "cancel"))
_MASTER = markup(
    button(
        icon("gavel"),
        "master",
        kind="master",
        aria_label="Game master",
        title="Game master",
        data_key="G",
    )
)
_PAUSE = markup(button("Pause", "hold", "yes", data_key="P"))
_RESUME = markup(
    [
        button("Let the app play on", "hold", "no", "primary", data_key="P"),
        button("One move", "step"),
    ]
)
_SUGGEST = markup(
    button([glyph("bulb"), "Suggest"], "suggest", kind="quiet", id="suggest", data_key="S")
)
_SHOWN_AFTERWARDS = 2
_AFTERWARDS = markup(button("After the fight…", "afterwards"))
_KEYS = _keys(("Arrows", "move"), ("T", "attack"), ("1 – 9", "act"), ("?", "all keys"))
_ANOTHER = _keys(("Space", "adds a target"))
