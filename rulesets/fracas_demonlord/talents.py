"""The talents of warriors and rogues."""

from fracas.dice import Dice
from fracas.events import Modifier
from fracas.offers import Setting
from fracas.questions import NO, Option
from fracas_demonlord import terms
from fracas_demonlord.statblocks import Hero, Monster, Weapon
from fracas_demonlord.state import Character, Fight, RollMade, hooks

TALENTS = {
    "weapon-training": ("Weapon Training", f"Attacks with weapons are made{terms.edge(1)}."),
    "combat-prowess": ("Combat Prowess", "Weapons deal 1d6 extra damage."),
    "swift-attack": ("Swift Attack", "A weapon attack, other than a charge, is a simple action."),
    "trickery": ("Trickery", f"Once a round, make one d20 roll{terms.edge(1)}."),
}

TRICKERY = Modifier("Trickery", edge=1)
TRICKERY_SETTING = Setting(
    "trickery", "Trickery", (Option("yes", "Use it on this roll"), Option(NO, "Keep it"))
)
_PROWESS = Dice.of(1, 6, label="Combat Prowess")


@hooks.modifies(RollMade, "roller", "weapon-training")
def weapon_training(fight: Fight, me: Character, roll: RollMade) -> Modifier | None:
    return Modifier("Weapon Training", edge=1) if roll.target else None


def weapon_damage(stats: Hero | Monster, weapon: Weapon) -> Dice:
    return weapon.damage + _PROWESS if "combat-prowess" in stats.hook_keys else weapon.damage


def has_trickery(me: Character) -> bool:
    return bool(me.pools.get("trickery"))
