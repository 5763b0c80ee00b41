"""Judging decisions as they are made, and each finished game's accuracy."""
