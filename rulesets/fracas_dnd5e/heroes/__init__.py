"""Player characters: their choices, the stat block that follows, and their features."""
