from typing import Annotated

from fracas import forms
from fracas.content import Entry, by_id
from fracas.models import Model


class Wearer(Model):
    hat: Annotated[Entry, by_id("hats")] | None = None


def test_an_entry_that_may_be_left_out_can_still_be_picked_from_its_list():
    assert forms.describe(Wearer).fields[0].listed == "hats"
