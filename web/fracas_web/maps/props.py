"""The scenery that the editor offers, by game-icons.net name."""

PROPS = {
    "campfire": "Campfire",
    "torch": "Torch",
    "fire-bowl": "Brazier",
    "lantern-flame": "Lantern",
    "table": "Table",
    "wooden-chair": "Chair",
    "bed": "Bed",
    "bookshelf": "Shelves",
    "barrel": "Barrel",
    "chest": "Chest",
    "cauldron": "Cauldron",
    "anvil": "Anvil",
    "stone-throne": "Throne",
    "star-altar": "Altar",
    "pentacle": "Sigil",
    "coffin": "Coffin",
    "tombstone": "Grave",
    "crossed-bones": "Bones",
    "stairs": "Stairs",
    "ladder": "Ladder",
    "mantrap": "Trap",
    "camping-tent": "Tent",
    "old-wagon": "Wagon",
    "mushrooms": "Fungus",
}
GLOWING = ("campfire", "torch", "fire-bowl", "lantern-flame")
