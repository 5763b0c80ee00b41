"""The weekly event, and private challenges."""
