"""The map editor, imported maps, and the user's own pictures. None of it loads until used."""
