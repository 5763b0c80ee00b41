"""Keys of a player's running totals."""


def totals(player: str) -> str:
    return f"progress:{{{player}}}"


def counted(player: str) -> str:
    return f"progress:{{{player}}}:counted"
