"""Internal. What people do: take a turn, finish a day, join a league, sit at a table."""
