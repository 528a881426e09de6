"""Changed copies of stat blocks, actions and steps."""

from typing import Any, TypeVar

from fracas.models import Model

M = TypeVar("M", bound=Model)


def revised(model: M, **changes: Any) -> M:
    """Unlike `model_copy`, it keeps nothing that was worked out from the old fields."""
    fields = {name: getattr(model, name) for name in type(model).model_fields}
    return model.model_construct(**fields | changes)
