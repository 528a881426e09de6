"""Shadow of the Demon Lord: fast and slow turns, assets and complications, and fate rolls."""

from fracas_demonlord.ruleset import DemonLord

__all__ = ["DemonLord"]
