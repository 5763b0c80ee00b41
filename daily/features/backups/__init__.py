"""Copying the whole store out and in."""
