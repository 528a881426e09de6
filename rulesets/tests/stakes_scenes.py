"""Orders to check the odds on: every attack of a creature, against a few others."""

import json
import random
from functools import cache

import fracas
from fracas import registry
from fracas.errors import Refused
from fracas.offers import Area, Order, Targets, is_legal, legal_targets, own_offers


@cache
def homebrew(game, profile):
    """The heroes of the ready-made parties, whose sheets are in no pack."""
    parties = (json.loads(path.read_text()) for path in registry.parties(game).values())
    rules = registry.ruleset(game)(profile)
    mine = (party for party in parties if rules.shares(party.get("profile")))
    return {each["id"]: each for p in mine for each in p.get("homebrew", {}).get("creatures", ())}


@cache
def creatures(game, profile):
    written = {"creatures": list(homebrew(game, profile).values())}
    return {b.id: b for b in registry.ruleset(game)(profile).library(written).all("creatures")}


def facing(game, profile, actor, foes, seed=1, **fields):
    """A started table, with the actor in front of a row of foes that are somewhat hurt."""
    rng, x = random.Random(seed), 10
    placed = [{"id": "me", "from": actor.id, "side": "party", "at": (10, 12 - actor.footprint)}]
    for number, foe in enumerate(foes):
        placed.append({"id": f"foe{number}", "from": foe.id, "side": "foes", "at": (x, 12)})
        x += foe.footprint
    written = {"ruleset": game, "profile": profile, "seed": seed, "creatures": placed, **fields}
    own = homebrew(game, profile)
    written["homebrew"] = {"creatures": [own[b] for b in {b.id for b in (actor, *foes)} & {*own}]}
    table = fracas.Table(
        fracas.Encounter.model_validate(written | {"map": {"width": 40, "height": 30}})
    )
    table.start()
    while table.asking:
        table.do("auto")
    for foe in table.fight.creatures[1:]:
        foe.pools["hp"] = rng.randint(min(1, foe.pools["hp"]), foe.pools["hp"])
    return table


def attacks(table):
    """A checked order for each of the attacks that the actor can make."""
    fight, me = table.fight, table["me"]
    for offer in own_offers(fight, me):
        if offer.role != "attack" or not offer.preview:
            continue
        order = Order(me, offer)
        if isinstance(aim := offer.aim, Targets):
            order.targets = [c for c in legal_targets(fight, aim) if c.side != me.side][: aim.count]
        elif isinstance(aim, Area):
            order.cell = table["foe0"].at
        if is_legal(fight, order) and order.targets:
            yield order


def tables(game, profile, count, seed, **fields):
    """For that many creatures, heroes among them, drawn without replacement."""
    rng = random.Random(seed)
    content = creatures(game, profile).values()
    heroes, others = [b for b in content if b.is_hero], [b for b in content if not b.is_hero]
    picked = rng.sample(heroes, min(len(heroes), count // 3))
    picked += rng.sample(others, min(len(others), count - len(picked)))
    for number, actor in enumerate(picked):
        pool = others if actor.is_hero else heroes or others
        yield on_its_turn(
            facing(game, profile, actor, rng.choices(pool, k=2), seed + number, **fields)
        )


def on_its_turn(table):
    """The others let their turns go by, where the game allows that."""
    for _ in range(30):
        if table.outcome or (table["me"] in table.acting and any(attacks(table))):
            break
        try:
            table.do("auto" if table.asking else f"{table.acting[0].id} end")
        except Refused:
            table.do("auto")
    return table
