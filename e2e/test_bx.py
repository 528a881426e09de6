"""What only B/X does through the page."""

import re
from pathlib import Path

from player import Player
from playwright.sync_api import expect

HANDOFF = """\
## ENCOUNTER HANDOFF: COMBAT
**Environment:** dungeon
**Distance:** 20 feet
**Surprise:** Monsters (2 rounds)
**Party:**
- TORVA | Fighter | Level 3 | Lawful | She/Her
  - STR 18 (+3) | INT 9 | WIS 10 | DEX 12 | CON 13 (+1) | CHA 8 (-1)
  - AC 2 [17] | HP 24/24 | THAC0 19 [0] | XP 7,995/8,000 (+10%)
  - EQUIPMENT: Plate mail, shield, sword (1d8), rope (50')
  - MONEY: 4 gp

- MERRIN | Magic-User | Level 3 | Neutral | He/Him
  - AC 9 [10] | HP 12/12 | THAC0 19 [0] | XP 5,000/10,000 (+5%)
  - SPELLS: Magic Missile, Sleep
  - EQUIPMENT: dagger (1d4)
**Monsters:**
## GOBLIN x3
- AC 6 [13] | HD 1-1 (hp: 2, 3, 4) | Att 1 weapon | Dmg 1d6
- MV 60' (20') | ML 7 | Save D1 | AL Chaotic | XP 5 each
**Notes:** Torchlight.
"""


def test_from_a_pasted_handoff_to_a_downloaded_party_file(open_page):
    player = Player(page := open_page(reduced_motion="reduce"))
    page.evaluate("localStorage.setItem('fracas:pace', 'quick')")
    page.locator('[data-do="ask-open"]').click()
    page.get_by_label("Or paste a link or text").fill(HANDOFF)
    player.press("Open this")
    player.start_the_fight()
    expect(page.locator(".token")).to_have_count(5)

    player.tap(page.locator('#roster [data-arg="merrin"]'))
    player.choose("merrin", "magic-missile")
    player.tap(player.token("goblin-1"))
    if player.button("Confirm").count():
        player.press("Confirm")
    expect(page.get_by_role("log")).to_contain_text("Merrin will cast Magic Missile on Goblin 1")
    assert player.finish().outcome == "party"
    expect(page.get_by_role("log")).to_contain_text("15 XP among 2: a share of 7")

    page.get_by_role("button", name=re.compile("Level up Torva")).click()
    with page.expect_download() as download:
        player.press("PARTY.md")
    assert download.value.suggested_filename == "PARTY.md"
    written = Path(download.value.path()).read_text()
    assert "- TORVA | Fighter | Level 4 | Lawful | She/Her\n" in written
    assert "THAC0 17 [+2] | XP 8,002/16,000 (+10%)" in written
    assert "SPELLS: Magic Missile (used), Sleep" in written
    assert "  - EQUIPMENT: Plate mail, shield, sword (1d8), rope (50')\n" in written
