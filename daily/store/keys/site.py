"""Keys of the site as a whole."""

FORMAT = "site:format"


def secret(name: str) -> str:
    return f"site:secret:{name}"


def lease(job: str) -> str:
    return f"lease:{job}"


def limit(name: str, who: str, window: int) -> str:
    return f"limit:{name}:{who}:{window}"


# What a backup leaves out.
FLEETING = ("lease:", "limit:")
