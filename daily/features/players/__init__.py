"""Players and their names."""
