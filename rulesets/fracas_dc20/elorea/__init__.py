"""The Elorea house rules: 2 AP attacks, rolled damage and free reactions."""
