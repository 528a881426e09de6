"""The PyScript interface. It knows no game, and only `browser/` and `shell` touch the browser."""
