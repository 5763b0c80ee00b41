"""Players' stored games of the daily deal."""
