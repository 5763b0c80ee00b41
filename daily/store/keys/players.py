"""Keys of a player's own record."""

import hashlib


def player(player: str) -> str:
    return f"player:{{{player}}}"


def results(player: str) -> str:
    return f"results:{{{player}}}"


def recovery(token: str) -> str:
    return f"recovery:{{{token}}}"


def deleted(player: str) -> str:
    """Named by a hash, so that the id itself is gone."""
    return f"deleted:{hashlib.sha256(player.encode()).hexdigest()[:24]}"
