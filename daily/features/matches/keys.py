"""Keys of matches. In Redis and in addresses, a match's record is called a table."""

CHANGES = "tables:changes"
"""Not a key but the channel on which a match's id is published whenever it changes."""


def match(match_id: str) -> str:
    return f"table:{{{match_id}}}"


def matches_of(player: str) -> str:
    return f"tables:{{{player}}}"


def outcomes(player: str) -> str:
    return f"matches:{{{player}}}"
