"""Beta 0.10 as published: 1 AP attacks, flat damage and reactions that cost AP."""
