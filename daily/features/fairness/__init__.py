"""A day's seal explained, and a game's download."""
