"""Reopening dates that a wrong clock closed."""
