"""Duplicate contests between bots, behind ``daily arena``. Internal."""
