"""Brings in a user's own copies of official content."""
