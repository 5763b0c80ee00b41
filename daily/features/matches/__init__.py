"""Matches: against bots, and with friends at a table's link."""
