"""One soaked fight: random commands of every kind, and then the app plays it to its end."""

import random
from collections import Counter

from random_play import aimed, assert_sound, everything, reloaded
from soak_encounters import soak_encounter

import fracas
from fracas import chronicle
from fracas.offers import Order, is_legal
from fracas.simulation import play_out
from fracas.spectators import spectacle
from fracas.tactics import smart

COMMANDS = 60


class Soak:
    """`run` raises if anything is wrong, and `lines` then ends with the command at fault."""

    def __init__(self, game, profile, seed):
        self.key, self.rng = (game, profile, seed), random.Random(seed)
        self.lines, self.counts = [], Counter()
        self.used = set()
        """The stat block's name and the offer's id, for each order that was given."""

    def run(self, commands=COMMANDS):
        self.table = fracas.Table(encounter := soak_encounter(*self.key))
        own = encounter.homebrew["creatures"]
        self.wished = {spell for hero in own for spell in hero.get("spells", ())[:1]}
        if self.rng.random() < 0.25:  # so that the game master steps in at any roll
            self.table.seats.real_dice = list(self.table.fight.sides)
        self.table.start()
        moves = {
            self.legal: 50,
            self.auto: 18,
            self.edit: 14,
            self.illegal: 8,
            self.undo: 4,
            self.reload: 3,
            self.look: 3,
        }
        for move in self.rng.choices(list(moves), list(moves.values()), k=commands):
            if self.table.outcome and move in (self.legal, self.auto):
                self.afterwards()
            else:
                (self.edit if self.table.asking and self.rng.random() < 0.2 else move)()
        self.finish()

    def do(self, line):
        self.lines.append(line)
        self.table.do(line)
        self.counts["commands"] += 1
        assert_sound(self.table)

    def attempt(self, line):
        before = self.table.arena.snapshot(self.table.fight), self.table.log
        try:
            self.do(line)
        except (fracas.BadInput, fracas.Refused):
            after = self.table.arena.snapshot(self.table.fight), self.table.log
            assert after == before, "a refused command changed the fight"
            self.lines[-1] = f"# refused: {line}"
            self.counts["refusals"] += 1

    def auto(self):
        self.do("auto")

    def legal(self):
        """Any open offer, but first the spell whose turn it is, and seldom one that was tried."""
        table, rng = self.table, self.rng
        if table.asking:
            options = table.asking.question.options
            return self.do(f"answer {rng.choice(options).id}" if options else "auto")
        me = table.fight.gm if rng.random() < 0.04 else rng.choice(table.acting)
        listed = [offer for offer in table.offers(me.id) if not offer.why_not]
        assert listed or me is table.fight.gm, f"{me.id} is acting with nothing that it may do"
        tried = {offer_id for _, offer_id in self.used}
        listed.sort(key=lambda offer: rng.random() * (4 if offer.id in tried else 1))
        listed.sort(key=lambda offer: offer.id not in self.wished - tried)
        for offer in listed:
            order = aimed(table, me, offer, rng)
            if order and (line := order.line()) and is_legal(table.fight, order):
                self.used.add((me.name if me is table.fight.gm else me.stats.name, offer.id))
                return self.do(line)
        return None

    def afterwards(self):
        """Now and then, one of the things that are left to do when a fight is over."""
        table, rng = self.table, self.rng
        listed = table.open_offers() if rng.random() < 0.1 else ()
        if listed and (order := aimed(table, *rng.choice(listed), rng)):
            self.attempt(order.line())

    def illegal(self):
        """Any offer, at anything, in or out of turn; half of the time the game master allows it."""
        table, rng = self.table, self.rng
        waived = rng.random() < 0.5
        me = rng.choice((waived and table.acting) or table.fight.creatures)
        listed = table.offers(me.id)
        order = aimed(table, me, rng.choice(listed), rng, legal=False) if listed else None
        self.attempt(order.line() + " anyway=yes" * waived if order else f"{me.id} end")

    def edit(self):
        table, rng = self.table, self.rng
        fight, drawn = table.fight, table.arena.encounter.map
        busy = table.acting if table.asking and rng.random() < 0.4 else ()
        me, cell = rng.choice(busy or fight.creatures), self.cell(drawn)
        meter = rng.choice([m for m in table.rules.meters(fight, me) if m.id in me.pools])
        amount, kind = rng.randint(0, me.pools["hp"] % 200 + 2), ("", *table.rules.damage_types)
        edits = {
            f"damage {me.id} {amount} {rng.choice(kind)}": 4,
            f"heal {me.id} {amount}": 2,
            f"set {me.id} {meter.id} {rng.randint(meter.minimum, meter.maximum)}": 2,
            f"set {me.id} hp {rng.randrange(2)}": 1,
            f"add {me.id} {rng.choice(list(table.rules.conditions))} {rng.randint(1, 3)}": 4,
            f"remove {me.id} {rng.choice(me.conditions or ['nothing'])}": 2,
            f"effect {me.id} marked {rng.randrange(3)}": 1,
            f"place {me.id} {cell}": 3,
            f"height {me.id} {rng.randrange(3)}": 1,
            f"door {rng.randint(1, len(drawn.doors))} {rng.choice(['open', 'closed'])}": 1,
            f"spawn {rng.choice(fight.library.ids('creatures'))} {me.side} {cell}": 1,
            f"dismiss {me.id}": 1,
            f"order {me.id} {rng.randint(1, len(fight.creatures))}": 1,
            f"side {me.id} {rng.choice(fight.sides)}": 1,
            f"temperament {me.id} {rng.choice(['brute', 'skirmisher', 'caster', 'coward'])}": 1,
            f"{rng.choice(['hide', 'show'])} {me.id}": 1,
            f"theater {'off' if fight.theater else 'on'}": 1,
            f"edit {rng.randint(1, 3)}": 1,
        }
        self.attempt("gm " + rng.choices(list(edits), list(edits.values()))[0])

    def cell(self, drawn):
        return f"{self.rng.randrange(drawn.width)},{self.rng.randrange(drawn.height)}"

    def undo(self):
        table, before = self.table, fracas.status(self.table)
        back = min(self.rng.randint(1, 3), len(table.history.past))
        for _ in range(back):
            self.do("undo")
        if self.rng.random() < 0.7:
            for _ in range(back):
                self.do("redo")
            assert fracas.status(table) == before, "redo did not bring back what undo took"
        self.counts["undos"] += back

    def reload(self):
        self.lines.append("# reload")
        before, self.table = self.table, reloaded(self.table)
        assert everything(self.table) == everything(before), "it was another fight once reloaded"
        self.counts["reloads"] += 1

    def look(self):
        """What a screen asks for: anyone's offers and previews, and the players' view."""
        table, me = self.table, self.rng.choice(self.table.fight.creatures)
        self.lines.append(f"# look at {me.id}")
        before, target = table.arena.snapshot(table.fight), self.rng.choice(table.fight.creatures)
        for offer in table.offers(me.id):
            if offer.preview and target.present:
                chance = offer.preview(Order(me, offer, [target]), target).chance
                assert chance is None or 0 <= chance <= 1 + 1e-9, f"{offer.id}: {chance}"
        spectacle(table)
        assert table.arena.snapshot(table.fight) == before, "looking changed the fight"

    def finish(self):
        self.table.seats.real_dice = []
        while self.table.asking:
            self.auto()
        chronicle.markdown(table := self.table)
        self.lines.append("# the app plays on")
        self.fight = fight = table.arena.restore(table.arena.snapshot(table.fight))
        # A forecast gives up after 100 rounds, but a few fights really do take longer.
        outcome = play_out(fight, smart, self.used) or play_out(fight, smart, self.used)
        left = ", ".join(f"{me.id} {me.stats.id}" for me in fight.creatures if me.state == "up")
        assert outcome, f"stalled in round {fight.state.round}, with {left}"
        self.counts["stalemates"] += fight.state.called_off
        table.arena.restore(table.arena.snapshot(fight))
        self.go_home()

    def go_home(self):
        """Those of the party who are left can be saved, and begin another fight."""
        self.lines.append("# the party is saved")
        try:
            party = fracas.Party.of(self.fight, self.table.arena.encounter, "party", "Ours")
        except fracas.Refused:
            return
        fracas.parse(fracas.dump(party)).camp().fight()
