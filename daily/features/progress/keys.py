"""Keys of a player's running totals. Daily deals and matches have their own."""


def totals(player: str, source: str) -> str:
    return f"progress:{{{player}}}:{source}"


def counted(player: str, source: str) -> str:
    return f"progress:{{{player}}}:{source}:counted"


def taught(player: str) -> str:
    return f"progress:{{{player}}}:taught"
