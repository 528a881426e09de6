"""The forecast: many fights, played by workers while the page stays live."""
