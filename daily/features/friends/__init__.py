"""Whoever plays from a shared link: each then sees the other's games, with no league."""
