"""What spells leave for the party's next fight. A d20 shows 10, and any other die 2."""

import pytest
from dnd5e_casters import FAR_OFF, WEAK, Casting
from dnd5e_lab import Lab

from fracas import documents
from fracas.errors import BadInput
from fracas.events import Roll
from fracas.parties import Party
from fracas.testing import Scene

WIZARD = {"class": "wizard", "level": 5, "spells": ["find-familiar", "shocking-grasp"]}
PALADIN = {"class": "paladin", "level": 9, "spells": ["find-steed"]}


def kept(table):
    """The party as it is stored."""
    party = Party.of(table.table.fight, table.table.arena.encounter, "party", "Us")
    return documents.parse(documents.dump(party))


def rested(party):
    return party.do("long-rest", seed=1)[0]


class NextFight(Casting):
    def __init__(self, party):
        Scene.__init__(self, "dnd5e")
        self._homebrew = [*party.homebrew["creatures"]]
        for n, member in enumerate(party.members):
            fields = {"pools": member.pools, "initiative": 30 - n}
            self.add(member.id, member.block, "party", (10 - n, 10), **fields)
        self.add("foe", WEAK, "foes", (15, 10), initiative=1)
        Lab._steady(self, 4, 6, 8, 10, 12, 20)
        self.table.start()
        self.reload()

    @property
    def companions(self):
        placed = ("mage", "pal", "foe")
        return [c for c in self.table.fight.creatures if c.id not in placed and c.present]


def test_prayer_of_healing_is_no_good_in_the_next_fight_until_a_long_rest():
    party = kept(Casting("prayer-of-healing", pal=WIZARD).cast("pal mage time=before"))
    party = kept(NextFight(party.do("short-rest", seed=1)[0]))
    for who in ("pal", "mage"):
        NextFight(party).refuses(f"mage use prayer-of-healing {who} time=before", "Prayed Over")
    table = NextFight(rested(party))
    table.play("gm damage pal 10", "mage use prayer-of-healing pal time=before", "answer no")
    assert table.has("pal", "prayed-over") and not table.has("mage", "prayed-over")


def test_the_ordeal_of_being_raised_eases_by_one_with_each_long_rest():
    table = Casting("raise-dead", pal=WEAK | {"hero": True})
    table.play("gm damage pal 1000")
    party, totals = kept(table.cast("time=before")), []
    for _ in range(5):
        totals.append(NextFight(party).turn("pal", "use bow foe").last("attack").total)
        party = rested(party)
    assert totals == [16, 17, 18, 19, 20]


def test_a_familiar_comes_along_once_and_at_no_cost():
    table = Casting("light", pal=WIZARD)
    table.turn("pal", "use find-familiar 8,10 form=cat option=fiend time=before")
    table = NextFight(rested(kept(NextFight(kept(table)))))
    (cat,) = table.companions
    assert (cat.stats.id, cat.side, table.number("types", cat.id)[0]) == ("cat", "party", "fiend")
    table.play(f"gm place {cat.id} 14,10")
    assert table.turn("pal", "use shocking-grasp foe").lost("foe") == 4
    assert table["pal"].pools["slot-1"] == 4


@pytest.mark.parametrize("line", ["gm damage owl-1 9", "mage use release-familiar"])
def test_a_familiar_that_is_gone_stays_gone(line):
    table = NextFight(kept(Casting("find-familiar").cast("10,11 time=before")))
    table.play(line)
    assert not NextFight(kept(table)).companions


def test_a_pocketed_familiar_waits_there():
    table = Casting("find-familiar").cast("10,11 time=before")
    table.play("mage use pocket-familiar")
    table = NextFight(kept(table))
    assert not table.companions
    assert len(table.turn("mage", "use recall-familiar 10,12").companions) == 1


def test_a_wild_companion_goes_at_a_long_rest():
    table = Casting("light", pal={"class": "druid", "level": 2})
    party = kept(table.turn("pal", "use wild-companion 8,10"))
    assert len(NextFight(party).companions) == 1
    assert not NextFight(rested(party)).companions


def test_a_steed_comes_along_with_its_slot_its_wounds_and_what_it_has_used():
    table = Casting("light", pal=PALADIN).turn("pal", "use find-steed 6,10 slot=3 time=before")
    table.play("answer otherworldly-steed-fey")
    name = "otherworldly-steed-fey-1"
    table.play(f"gm damage {name} 5", f"gm set {name} fey-step 0")
    party = kept(table)
    for each, hp, steps in ((party, 30, 0), (rested(party), 35, 1)):
        table = NextFight(each)
        (steed,) = table.companions
        assert (steed.pools["hp"], steed.pools["fey-step"]) == (hp, steps)
        assert table.number("ac", name) == 13
    table.play(f"gm damage {name} 99")
    assert not NextFight(kept(table)).companions


def test_the_animated_dead_follow_until_a_long_rest():
    party = kept(Casting("animate-dead").cast("10,11 option=zombie slot=4 time=before"))
    assert [each.stats.id for each in NextFight(party).companions] == ["zombie"] * 3
    assert not NextFight(rested(party)).companions


def test_a_companion_must_be_a_known_creature():
    trait = {"behaviour": "companion", "spell": "find-familiar", "creature": "owll"}
    with pytest.raises(BadInput, match="owll"):
        Casting("light", caster={"traits": [trait]})


def test_mage_armor_lasts_from_fight_to_fight_until_a_long_rest():
    party = kept(NextFight(kept(Casting("mage-armor", pal=WEAK | {"ac": 10}).cast("pal"))))
    table = NextFight(party.do("short-rest", seed=1)[0])
    assert (table.number("ac", "pal"), table["mage"].pools["slot-1"]) == (13, 3)
    assert NextFight(rested(party)).number("ac", "pal") == 10


def test_a_boon_that_came_along_can_be_dispelled():
    table = NextFight(kept(Casting("darkvision", "dispel-magic").cast("pal")))
    assert table.has("pal", "darkvision")
    table.play("mage use dispel-magic pal")
    assert not NextFight(kept(table)).badges("pal")


def test_aid_keeps_its_hit_points_and_their_maximum_until_a_long_rest():
    party = kept(NextFight(kept(Casting("aid").cast("mage slot=3"))))
    for each, hp in ((party, 110), (rested(party), 100)):
        table = NextFight(each)
        assert (table["mage"].pools["hp"], table.number("max_hp", "mage")) == (hp, hp)


def test_a_short_rest_heals_up_to_the_maximum_that_aid_gives():
    table = Casting("aid", pal=WIZARD).cast("pal")
    most = table["pal"].pools["hp"]
    table.play("gm damage pal 1")
    assert NextFight(kept(table).do("short-rest", seed=1)[0])["pal"].pools["hp"] == most


def test_only_the_uneaten_goodberries_come_along():
    table = Casting("goodberry").cast()
    table.play("mage use share-goodberries pal count=9", "mage use eat-a-goodberry")
    table = NextFight(kept(table))
    assert not table.badges("mage")
    table.turn("pal", "use share-goodberries mage count=9")
    assert not table.badges("pal")


def test_foresight_that_came_along_gives_advantage_on_initiative():
    party = kept(Casting("foresight").cast("pal time=before"))
    fight = party.camp().fight(1)
    fight.log = []
    fight.rules.setup(fight)
    rolls = [each for each in fight.log if isinstance(each, Roll)]
    edges = {roll.by: [m.label for m in roll.modifiers if m.edge > 0] for roll in rolls}
    assert edges == {"mage": [], "pal": ["Foresight"]}


@pytest.mark.parametrize(
    "line",
    [
        "longstrider pal",
        "meld-into-stone",
        "faithful-hound 12,12",
        "wind-walk pal time=before",
        "animal-shapes pal",
    ],
)
def test_what_is_brief_or_tied_to_the_place_stays_behind(line):
    spell, _, aim = line.partition(" ")
    table = NextFight(kept(Casting(spell).cast(aim)))
    assert not table.badges("mage") | table.badges("pal")


def test_a_hex_of_eight_hours_moves_to_a_foe_of_the_next_fight():
    def party(slot):
        table = Casting("hex", others=FAR_OFF).cast(f"foe slot={slot} option=wisdom")
        table.play("gm damage foe 500")
        return kept(table)

    table = NextFight(kept(NextFight(party(3))))
    table.play("mage use move-hex foe", "mage use bow foe")
    assert (table.lost("foe"), table["mage"].pools["slot-3"]) == (12, 3)
    assert table.badges("mage") == {"concentrating", "hex"}
    assert not NextFight(party(2)).badges("mage") | NextFight(rested(party(3))).badges("mage")


def test_temporary_hit_points_last_until_a_long_rest():
    table = NextFight(kept(Casting("false-life").cast()))
    table.play("gm damage mage 3")
    party = kept(table)
    assert (NextFight(party)["mage"].temp_hp, NextFight(rested(party))["mage"].temp_hp) == (5, 0)
