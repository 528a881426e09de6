"""The board: cells as bit sets, movement, sight, cover and areas. Lengths are in cells."""
