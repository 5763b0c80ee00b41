"""Playing the daily deal: its table, Teach, practice and the result."""
