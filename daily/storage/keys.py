"""Keys of the site as a whole."""

import hashlib

FORMAT = "site:format"
CLOCK = "site:clock"


def secret(name: str) -> str:
    return f"site:secret:{name}"


def lease(job: str) -> str:
    return f"lease:{job}"


def limit(name: str, who: str, window: int) -> str:
    return f"limit:{name}:{who}:{window}"


# What a backup leaves out.
FLEETING = ("lease:", "limit:", CLOCK)


def deleted(player: str) -> str:
    """Named by a hash, so that the id itself is gone."""
    return f"deleted:{hashlib.sha256(player.encode()).hexdigest()[:24]}"
