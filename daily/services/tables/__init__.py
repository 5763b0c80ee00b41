"""Matches. One against bots is a table with one person, which starts at once."""

from daily.services.tables.history import export, forget

__all__ = ["export", "forget"]
