"""Keys of a player's friends, all in the player's slot."""


def friends(player: str) -> str:
    return f"friends:{{{player}}}"


def order(player: str) -> str:
    return f"friends:{{{player}}}:order"


def newcomers(player: str) -> str:
    return f"friends:{{{player}}}:newcomers"


def removed(player: str) -> str:
    return f"friends:{{{player}}}:removed"
