"""What the SRD's monsters do that plain data cannot say. Each module is loaded on demand."""

ICONS = (
    "angel-wings", "arm-sling", "armor-downgrade", "bleeding-wound", "brain-freeze", "cowled",
    "cursed-star", "devil-mask", "dragon-head", "dread-skull", "duality-mask", "enrage",
    "evil-tree", "fairy", "fencer", "flame", "fly", "gem-pendant", "ghost", "giant", "golem-head",
    "graduate-cap", "lasso", "manta-ray", "monster-grasp", "paw-print", "portal", "regeneration",
    "shattered-sword", "shield", "shouting", "slime", "sprint", "squid-head", "tentacles-skull",
    "tornado", "transform", "vile-fluid", "vomiting", "werewolf",
)  # fmt: skip
"""Those of the effects that monsters impose, and of the creatures that the reader makes."""
