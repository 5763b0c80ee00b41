"""Keys of matches and the tables at which they are played."""

CHANGES = "tables:changes"
"""Not a key but the channel on which a table's id is published whenever it changes."""


def table(table_id: str) -> str:
    return f"table:{{{table_id}}}"


def tables_of(player: str) -> str:
    return f"tables:{{{player}}}"


def outcomes(player: str) -> str:
    return f"matches:{{{player}}}"
