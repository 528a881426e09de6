"""The screens for preparing: a new encounter, a creature of your own, a saved party."""
