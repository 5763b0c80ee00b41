"""Keys of a player's own record."""


def player(player: str) -> str:
    return f"player:{{{player}}}"


def recovery(token: str) -> str:
    return f"recovery:{{{token}}}"
