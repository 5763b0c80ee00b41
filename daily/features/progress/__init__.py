"""How a player is improving: running totals of their games' decisions."""
