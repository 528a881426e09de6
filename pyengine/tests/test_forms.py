from typing import Annotated, Literal

from pydantic import Field

from fracas import forms
from fracas.content import Entry
from fracas.dice import Dice
from fracas.models import Model


class Bite(Model):
    do: Literal["bite"]
    damage: Dice


class Howl(Model):
    do: Literal["howl"]
    loud: bool = False


class Beast(Entry):
    hit_points: int = Field(description="When unhurt")
    gait: Literal["walks", "flies"]
    lair: str | None = Field(default=None, title="Home")
    steps: tuple[Annotated[Bite | Howl, Field(discriminator="do")], ...] = Field(min_length=1)
    hoard: dict[str, int] = Field(default_factory=dict)


FORM = forms.describe(Beast)
FIELDS = {field.key: field for field in FORM.fields}


def test_each_field_of_a_model_gets_a_kind_of_control():
    assert {key: field.kind for key, field in FIELDS.items()} == {
        "name": "text",
        "icon": "icon",
        "manual": "list",
        "hit_points": "number",
        "gait": "choice",
        "lair": "text",
        "steps": "list",
        "hoard": "raw",
    }
    assert (FIELDS["hit_points"].label, FIELDS["hit_points"].hint) == ("Hit points", "When unhurt")
    assert (FIELDS["lair"].label, FIELDS["lair"].required) == ("Home", False)


def test_a_tagged_union_is_a_choice_of_groups():
    (step,) = FIELDS["steps"].fields
    groups = {group.key: [field.kind for field in group.fields] for group in step.fields}
    assert (step.kind, step.tag, groups) == ("either", "do", {"bite": ["dice"], "howl": ["flag"]})


def test_a_blank_form_holds_what_is_required():
    steps = [{"do": "bite", "damage": None}]
    assert FORM.blank() == {"name": None, "hit_points": None, "gait": "walks", "steps": steps}
