"""Keys of signing in, and of records that are being joined."""

MERGES = "merges:{under way}"


def code(digest: str) -> str:
    return f"signing-in:code:{{{digest}}}"


def code_of(player: str) -> str:
    return f"signing-in:code-of:{{{player}}}"


def arrival(device: str) -> str:
    return f"signing-in:arrival:{{{device}}}"
