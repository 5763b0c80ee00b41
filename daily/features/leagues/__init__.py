"""Private leagues."""
