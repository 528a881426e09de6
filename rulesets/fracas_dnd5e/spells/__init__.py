"""What spells do that data alone cannot say. Each module is imported when content names it."""
