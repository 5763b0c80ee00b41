"""Rated puzzles, and a player's own mistakes to retry."""
