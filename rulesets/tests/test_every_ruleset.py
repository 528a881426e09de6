"""The suite that every ruleset passes, on each profile, with seeded random fights."""

import json
import os
import random
import subprocess
import sys
from contextlib import suppress

import pytest
from random_play import (
    GAMES,
    PROFILES,
    aimed,
    assert_sound,
    encounter_of,
    everything,
    moments,
    random_line,
    reloaded,
    started,
)

import fracas
from fracas import forms, registry
from fracas.arena import Arena
from fracas.errors import Refused
from fracas.events import Acted, Damaged, Moved, Roll
from fracas.movement import no_room
from fracas.offers import Order
from fracas.simulation import Simulation, play_out
from fracas.tactics import smart

SAMPLES = [sample for game in GAMES for sample in registry.samples(game)]

every_profile = pytest.mark.parametrize(("game", "profile"), PROFILES)
some_seeds = pytest.mark.parametrize("seed", range(3))


@every_profile
@some_seeds
def test_every_enabled_offer_executes_and_undo_takes_it_back(game, profile, seed):
    for table, rng in moments(game, profile, seed, most=40):
        assert_sound(table)
        for me in list(table.fight.creatures):
            orders = [aimed(table, me, o, rng) for o in table.offers(me.id) if not o.why_not]
            for line in [order.line() for order in orders if order]:
                before = table.arena.snapshot(table.fight), table.log
                table.do(line)
                assert_sound(table)
                after = fracas.status(table)
                table.do("undo")
                assert (table.arena.snapshot(table.fight), table.log) == before
                table.do("redo")
                assert fracas.status(table) == after
                table.do("undo")
            if me.id != table.fight.creatures[0].id and me not in table.acting:
                break


@every_profile
@some_seeds
def test_a_refused_command_changes_nothing(game, profile, seed):
    refused = 0
    for table, rng in moments(game, profile, seed, most=30):
        me = rng.choice(table.fight.creatures)
        orders = [aimed(table, me, o, rng, legal=False) for o in table.offers(me.id) if o.why_not]
        lines = [order.line() for order in orders if order]
        for line in [*lines, f"{me.id} move 5,2", f"{me.id} use nothing", "gm heal nobody 1"]:
            before = everything(table)
            with pytest.raises(fracas.FracasError):
                table.do(line)
            assert everything(table) == before
            refused += 1
    assert refused


@every_profile
@some_seeds
def test_listing_offers_and_odds_changes_nothing(game, profile, seed):
    rules = registry.ruleset(game)(profile)
    icons = {*rules.icons, "", "wooden-door"}
    icons |= {entry.icon for kind in rules.kinds for entry in rules.library().all(kind)}
    for table, _ in moments(game, profile, seed, most=30):
        before = everything(table)
        for me in table.fight.creatures:
            listed = table.offers(me.id)
            assert len({offer.id for offer in listed}) == len(listed)
            assert {offer.icon for offer in listed} <= icons
            for offer in listed:
                for target in table.fight.creatures if offer.preview else ():
                    preview = offer.preview(Order(me, offer, [target]), target)
                    assert preview.chance is None or 0 <= preview.chance <= 1 + 1e-9
        if not table.asking:
            table.rules.decide(table.fight, table.acting, smart)
        assert everything(table) == before


@every_profile
@some_seeds
def test_a_fight_reloaded_after_every_command_equals_one_played_straight(game, profile, seed):
    straight, rng = started(encounter_of(game, profile, seed)), random.Random(seed)
    twin = reloaded(straight)
    for _ in range(80):
        if straight.outcome:
            break
        line = random_line(straight, rng)
        straight.do(line)
        twin.do(line)
        twin = reloaded(twin)
        assert everything(twin) == everything(straight)
        assert json.loads(twin.dump(twin.history)) == json.loads(fracas.dump(twin.save()))


@every_profile
@some_seeds
def test_a_fight_at_the_table_equals_its_headless_run(game, profile, seed):
    encounter = encounter_of(game, profile, seed)
    table, headless = started(encounter), Arena(encounter).fight()
    outcome = play_out(headless, smart)
    assert outcome
    while not table.outcome:
        table.do("auto")
    assert table.outcome == outcome
    assert table.arena.snapshot(table.fight) == table.arena.snapshot(headless)


@every_profile
@some_seeds
def test_real_dice_can_be_typed_in_for_every_roll(game, profile, seed):
    table, rng = fracas.Table(encounter_of(game, profile, seed)), random.Random(seed)
    table.seats.real_dice = ["party", "foes"]
    table.start()
    typed = []
    while not table.outcome and len(typed) < 40:
        assert_sound(table)
        if table.asking and (dice := table.asking.question.dice):
            typed.append([[rng.randint(1, t.sides) for _ in range(t.number)] for t in dice.terms])
            table = reloaded(table)
            table.do("answer " + " ".join(str(face) for term in typed[-1] for face in term))
        else:
            table.do("auto")
    rolls = [event for event in table.log if isinstance(event, Roll) and event.parts]
    assert [[part.faces for part in roll.parts] for roll in rolls] == typed


@every_profile
@some_seeds
def test_the_game_master_can_step_in_at_any_moment(game, profile, seed):
    conditions = list(registry.ruleset(game)(profile).conditions)
    for table, rng in moments(game, profile, seed):
        me = rng.choice(table.fight.creatures)
        meter = rng.choice([m for m in table.rules.meters(table.fight, me) if m.id in me.pools])
        lines = [
            f"gm damage {me.id} {rng.randrange(8)}",
            f"gm heal {me.id} {rng.randrange(8)}",
            f"gm set {me.id} {meter.id} {rng.randint(meter.minimum, meter.maximum)}",
            f"gm place {me.id} {rng.randrange(12)},{rng.randrange(10)}",
            f"gm {rng.choice(['add', 'remove', 'remove'])} {me.id} {rng.choice(conditions)}",
        ]
        if me in table.acting and (listed := table.offers(me.id)):
            order = aimed(table, me, rng.choice(listed), rng, legal=False)
            lines += [f"{order.line()} anyway=yes"] * 3 if order else []
        try:
            table.do(rng.choice(lines))
        except Refused:
            continue
        assert_sound(table)
        assert everything(reloaded(table)) == everything(table)
        if table.outcome:
            break


@every_profile
def test_a_creature_brought_in_mid_fight_takes_its_turns(game, profile):
    table = started(encounter_of(game, profile, 1))
    while table.asking:
        table.do("auto")
    acting, like = [me.id for me in table.acting], table["c3"]
    table.do(f"gm spawn {like.stats.id} foes {like.at[0]},{like.at[1]}")
    newcomer, table = table.fight.creatures[-1].id, reloaded(table)
    assert_sound(table)
    assert [me.id for me in table.acting if me.id != newcomer] == acting
    for gone in ("c3", "c4", "c5"):
        table.do(f"gm set {gone} hp 0")
    while not table.outcome and not any(getattr(e, "by", "") == newcomer for e in table.log[-9:]):
        table.do(f"gm heal {newcomer} 99")  # so that it lives to see its turn
        table.do("auto")
    assert any(getattr(event, "by", "") == newcomer for event in table.log)


@every_profile
def test_a_newcomer_is_in_the_strip_while_its_real_dice_are_awaited(game, profile):
    table = started(encounter_of(game, profile, 1))
    while table.asking:
        table.do("auto")
    table.seats.real_dice = ["party", "foes"]
    table.do(f"gm spawn {table['c3'].stats.id} foes 0,0")
    assert_sound(table)


@every_profile
@some_seeds
def test_theater_of_the_mind_needs_no_move_and_gives_the_map_back(game, profile, seed):
    encounter, rng = encounter_of(game, profile, seed), random.Random(seed)
    table = started(encounter.model_copy(update={"theater": True}))
    for _ in range(3000):
        if table.outcome:
            break
        table.do("auto" if table.history.logged > 25 else random_line(table, rng))
    assert table.outcome
    assert not any(isinstance(event, Moved) for event in table.log)
    table = reloaded(table)
    table.do("gm theater off")
    assert_sound(table)
    placed = {each.id: each.at for each in encounter.creatures}
    assert any(placed.get(me.id) == me.at for me in table.fight.creatures)


@pytest.mark.parametrize("game", GAMES)
def test_fights_do_not_depend_on_the_hash_seed(game):
    script = (
        "import fracas, json, sys\n"
        "table = fracas.Table(fracas.load(sys.argv[1]), seed=5)\n"
        "while not table.outcome: table.do('auto')\n"
        "print(json.dumps(fracas.status(table)))"
    )
    command = [sys.executable, "-c", script, registry.ruleset(game).showcase]
    one, other = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert json.loads(one)["outcome"]
    assert one == other


@every_profile
def test_each_action_of_each_creature_does_something(game, profile):
    """An action must leave more in the log than its own heading, or change the state."""
    for block in registry.ruleset(game)(profile).library().all("creatures"):
        table = started(encounter_of(game, profile, 1, [(block, "party")]))
        assert table.rules.sheet(block).facts
        for _ in range(200):
            if table.outcome or (table["c0"] in table.acting and not table.asking):
                break
            table.do("auto" if table.asking else f"{table.acting[0].id} end anyway=yes")
        assert table["c0"] in table.acting, block.id
        foe = table["c1"]
        beside = table.fight.board.grid.around(table["c0"], 1, foe.size)
        for at in table.fight.board.grid.unpack(beside):
            if not no_room(table.fight, foe, at):
                table.do(f"gm place c1 {at[0]},{at[1]}")
                break
        for offer_id in [offer.id for offer in table.offers("c0") if not offer.why_not]:
            offer = next(offer for offer in table.offers("c0") if offer.id == offer_id)
            if not (order := aimed(table, table["c0"], offer, random.Random(1))):
                continue
            before, logged = json.loads(table.arena.snapshot(table.fight)), len(table.log)
            table.do(order.line())
            after = json.loads(table.arena.snapshot(table.fight)) | {"step": before["step"]}
            told = [event for event in table.log[logged:] if not isinstance(event, Acted)]
            assert told or after != before or table.asking, (block.id, offer_id)
            table.do("undo")


@pytest.mark.parametrize("game", GAMES)
def test_an_id_means_one_thing_in_a_game_and_ready_parties_load(game):
    seen = {}
    for rules in map(registry.ruleset(game), registry.ruleset(game).profiles):
        for kind in rules.kinds:
            for entry in rules.library().all(kind):
                assert seen.setdefault((kind, entry.id), entry.name) == entry.name
    for path in registry.parties(game).values():
        assert fracas.parse(path.read_bytes()).camp().fight().creatures


@every_profile
def test_every_entry_loads_has_a_form_and_survives_as_homebrew(game, profile):
    rules = registry.ruleset(game)(profile)
    library = rules.library()
    for kind, model in rules.kinds.items():
        assert forms.describe(model).kind in ("group", "either")
        for entry in library.all(kind):
            assert library.read(kind, entry.model_dump(mode="json")) == entry


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("tactics", ["smart", "nearest"])
def test_samples_play_to_an_end(sample, tactics):
    forecast = fracas.simulate(fracas.load(sample), 5, seed=1, tactics=tactics)
    assert forecast.fights == 5
    assert not forecast.stalled or tactics == "nearest"  # which does not go round walls


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_sample_fits_in_a_chat_message_as_a_link(sample):
    encounter = fracas.load(sample)
    assert len(link := fracas.link(encounter, "https://someone.github.io/fracas/")) < 1900
    assert fracas.load(link) == encounter


@every_profile
def test_a_party_keeps_its_wounds_and_can_rest(game, profile):
    table = started(encounter_of(game, profile, 1))
    hurt = table.fight.creatures[0]
    table.do(f"gm set {hurt.id} hp 1")
    party = fracas.Party.of(table.fight, table.arena.encounter, hurt.side, "Ours")
    party = fracas.parse(fracas.dump(party))
    assert party.camp().fight().by_id[hurt.id].pools["hp"] == 1
    rested = []
    for activity in table.rules.activities:
        with suppress(fracas.FracasError):  # not every one suits every party
            rested.append(party.do(activity.id, member=hurt.id, seed=1)[0])
    assert max(each.members[0].pools["hp"] for each in rested) > 1


@every_profile
def test_a_script_may_end_a_turn_after_the_last_blow(game, profile):
    table = started(encounter_of(game, profile, 1))
    table.run("auto\n" * 3000 + "c0 end\nc5 end")
    assert table.outcome


@pytest.mark.parametrize("midway", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_a_forecasts_fight_is_replayed_as_it_was_counted(game, midway):
    source = encounter_of(game, None, 5)
    if midway:
        (table := started(source)).run("auto\n" * 6)
        source = table.save()
    simulation = Simulation(source, seed=2)
    forecast, table = simulation.run([7]), simulation.replay(7)
    table.start()
    while not table.outcome:
        table.play_app()
    assert (forecast.wins[table.outcome], forecast.worst, forecast.typical) == (1, 7, 7)
    blows = [event for event in table.log if isinstance(event, Damaged)]
    for key, fate in forecast.creatures.items():
        if not fate.joined:
            assert fate.dealt == sum(blow.amount for blow in blows if blow.by == key)
            assert fate.taken == sum(blow.amount for blow in blows if blow.target == key)
            assert fate.died == (table[key].state == "dead") <= fate.dropped
