"""The player's own page: their record, name, recovery link and data."""
