"""Scripts that fit version 2 of the bots."""
