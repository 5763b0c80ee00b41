"""Ranks, weeks, months and streaks, and closing a date."""
