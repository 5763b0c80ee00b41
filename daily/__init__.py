"""Daily Spades. docs/interface.md says which packages are public; the others are internal."""
