"""Random commands for any game, and what must hold after each."""

import random

import fracas
from fracas import registry
from fracas.arena import Arena
from fracas.geometry.grid import Footprint
from fracas.geometry.maps import Map
from fracas.movement import Walk, misplaced
from fracas.offers import Area, Order, Targets, is_legal, legal_targets

GAMES = sorted(registry.index())
PROFILES = [(game, profile) for game in GAMES for profile in registry.ruleset(game).profiles]
ROOM = {
    "width": 12,
    "height": 10,
    "blocked": [[5, 2], [5, 3]],
    "difficult": [[6, 6], [7, 6], [6, 7]],
    "walls": [[9, 0, 9, 2], [9, 3, 9, 4], [1, 8, 3, 9.5]],
    "doors": [{"at": [9, 2, 9, 3]}],
}


def encounter_of(game, profile, seed, blocks=None):
    """A random few of the game's creatures, on two sides, in a room with a bit of everything."""
    rng = random.Random(seed)
    content = registry.ruleset(game)(profile).library().all("creatures")
    heroes = [block for block in content if block.is_hero] or content
    foes = [block for block in content if not block.is_hero]
    blocks = blocks or [(rng.choice(heroes), "party") for _ in range(3)]
    blocks = [*blocks, *((rng.choice(foes), "foes") for _ in range(3))]
    written = {"ruleset": game, "profile": profile, "seed": seed, "map": ROOM}
    return with_cast(written, [{"from": block.id, "side": side} for block, side in blocks], rng)


def with_cast(written, cast, rng):
    """The encounter, with each of the cast at a random place where there is room for it."""
    width, height = written["map"]["width"], written["map"]["height"]
    drawn = Map.model_validate(written["map"])
    game = registry.ruleset(written["ruleset"])(written["profile"], written.get("variants", ()))
    library, placed = game.library(written.get("homebrew")), []
    for number, member in enumerate(cast):
        for _ in range(200):
            trial = member | {
                "id": f"c{number}",
                "at": [rng.randrange(width), rng.randrange(height)],
            }
            made = written | {"map": drawn, "creatures": [*placed, trial]}
            try:
                Arena(fracas.Encounter.model_validate(made), library)
            except fracas.BadInput as error:
                assert ".at:" in str(error), error
            else:
                placed.append(trial)
                break
    return fracas.Encounter.model_validate(written | {"creatures": placed})


def started(encounter):
    table = fracas.Table(encounter)
    table.start()
    return table


def everything(table):
    """All that a command could have changed, the live state included."""
    return fracas.dump(table.save()), table.arena.snapshot(table.fight), fracas.status(table)


def reloaded(table):
    return fracas.Table(fracas.parse(fracas.dump(table.save())))


def aimed(table, me, offer, rng, *, legal=True):
    """An order for the offer with a random aim, or None if it has nothing to aim at."""
    picked = [each for each in offer.settings if rng.random() < 2 / len(offer.settings)]
    settings = {each.key: rng.choice(each.options).id for each in picked if each.options}
    if legal and offer.under(settings).why_not:
        settings = {}
    fight, aim = table.fight, offer.under(settings).aim
    order = Order(me, offer, settings=settings)
    if isinstance(aim, Targets):
        pool = list(legal_targets(fight, aim)) if legal else fight.creatures
        order.targets = rng.sample(pool, min(len(pool), rng.randint(1, aim.count)))
        return order if order.targets else None
    if isinstance(aim, Walk):
        grid = fight.board.grid
        ends = list(
            grid.unpack((aim.reach(fight, me)[1] if legal else grid.all) & ~grid.one(me.at))
        )
        order.cell = rng.choice(ends) if ends else None
        return order if ends else None
    if isinstance(aim, Area):
        cells = [Footprint(foe.at) for foe in fight.enemies(me)]
        near = [cell for cell in cells if not fight.out_of_reach(me, cell, max(aim.reach, 1))]
        if legal and (aim.why_not or aim.why_not_at):
            near = [
                cell
                for cell in near
                if is_legal(fight, Order(me, offer, [], cell.at, {**settings}))
            ]
        order.cell = rng.choice(near).at if near else None
        return order if near else None
    return order


def random_line(table, rng):
    if table.asking:
        return f"answer {rng.choice(table.asking.question.options).id}"
    me = rng.choice(table.acting)
    orders = [aimed(table, me, offer, rng) for offer in table.offers(me.id) if not offer.why_not]
    orders = [order for order in orders if order]
    assert orders, f"{me.id} is acting with nothing that it may do"
    return "auto" if rng.random() < 0.5 else rng.choice(orders).line()


def moments(game, profile, seed, most=120):
    """The table before each command of a random fight."""
    table, rng = started(encounter_of(game, profile, seed)), random.Random(seed)
    for _ in range(most):
        if table.outcome:
            return
        yield table, rng
        table.do(random_line(table, rng))


def assert_sound(table):
    fight, view = table.fight, table.view()
    listed = [slot.creature for group in view.strip.groups for slot in group.slots]
    assert sorted(listed) == sorted(fight.by_id), f"the strip has {listed}"
    present = [me for me in fight.creatures if me.present and me.id not in fight.state.inside]
    for me in fight.creatures:
        meters = table.rules.meters(fight, me)
        assert view.tokens[me.id].hp == meters[0]
        assert meters[0].id == "hp"
        assert set(me.pools) <= {meter.id for meter in meters}
        for meter in meters:
            assert meter.minimum <= meter.value <= meter.maximum, f"{me.id}: {meter}"
    if not table.asking:
        for me in present:
            assert fight.board.fits(me.at, me.size), f"{me.id} does not fit at {me.at}"
            assert not misplaced(fight, me), f"{me.id}: {misplaced(fight, me)}"
        assert table.outcome or table.acting, "nobody is acting"
        assert all(me.present for me in table.acting), "one who is out of the fight is acting"
