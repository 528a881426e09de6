"""A question of how much to spend takes Always and Never, like any other reaction."""

import pytest
from dc20_scenes import beta, left


@pytest.mark.parametrize(("standing", "grit"), [("always", 2), ("never", 3)])
def test_always_spends_one_grit_and_never_spends_none(standing, grit):
    table = beta(pools={"grit": 3})
    table.play("gm damage mira 1", "mira end")
    table.table.seats.standing["mira"] = {"grit": standing}
    table.play("ogre use club mira", d20=[8])
    assert (table.table.asking, left(table, "mira", "grit")) == (None, (grit,))
