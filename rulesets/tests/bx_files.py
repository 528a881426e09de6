"""A party file and a handoff, as a referee writes them."""

import fracas
from fracas.imports import convert

PARTY = """\
# Party

- TORVA | Fighter | Level 1 | Lawful | She/Her
  - STR 16 (+2) | INT 9 | WIS 10 | DEX 12 | CON 13 (+1) | CHA 8 (-1)
  - AC 4 [15] | HP 6/8 | THAC0 19 [0] | XP 1,990/2,000 (+10%)
  - SAVES: Death 12 | Wands 13 | Paralysis 14 | Breath 15 | Spells 16
  - EQUIPMENT: Chainmail, shield, sword (1d8), short bow (1d6), arrows x2, oil flask, rope (50')
  - MONEY: 4 gp, 7 sp
  - LANGUAGES: Common, Lawful

- OLD MERRIN | Magic-User | Level 2 | Neutral | He/Him
  - STR 8 (-1) | INT 13 (+1) | WIS 9 | DEX 10 | CON 9 | CHA 11
  - AC 9 [10] | HP 5/5 | THAC0 19 [0] | XP 2,600/5,000 (+5%)
  - SAVES: Death 13 | Wands 14 | Paralysis 13 | Breath 16 | Spells 15
  - SPELLS: Magic Missile, Sleep (used), Tenser's Whim
  - EQUIPMENT: dagger (1d4), potion of healing x2

- NIB | Thief | Level 1 | Neutral | They/Them | STATUS: DEAD
  - AC 7 | HP 0/3
"""
MONSTERS = """\
## ORC x2
- AC 6 [13] | HD 1 (hp: 4, 7) | Att 1 weapon | Dmg 1d6
- MV 120' (40') | ML 6 | Save F1 | AL Chaotic | XP 10 each
"""


def handoff(monsters=MONSTERS, surprise="None", place="dungeon", distance="40 feet"):
    return (
        f"## ENCOUNTER HANDOFF: COMBAT\n**Environment:** {place}\n**Distance:** {distance}\n"
        f"**Surprise:** {surprise}\n**Party:**\n{PARTY[9:]}"
        f"**Monsters:**\n{monsters}**Notes:** Damp.\n"
    )


def started(text=None, party=PARTY):
    table = fracas.Table(convert(text or handoff(), "bx", convert(party).document).document, seed=1)
    table.run("dice d6 6 1\ndice d20 always 1")
    return table
