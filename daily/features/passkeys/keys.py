"""Keys of passkeys."""


def passkeys_of(player: str) -> str:
    return f"passkeys:{{{player}}}"


def owner(passkey: str) -> str:
    return f"passkey:{{{passkey}}}"


def challenge(device: str) -> str:
    return f"signing-in:challenge:{{{device}}}"
