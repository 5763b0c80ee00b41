"""Reminders by push and by calendar, for those who ask."""
