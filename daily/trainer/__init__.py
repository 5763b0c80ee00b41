"""Puzzles: what makes one fair, mining them from self-play, solving one, and ratings. Pure, and internal."""
