"""Keys of the site as a whole."""

FORMAT = "site:format"


def secret(name: str) -> str:
    return f"site:secret:{name}"


def lease(job: str) -> str:
    return f"lease:{job}"
