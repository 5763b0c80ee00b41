"""Keys of cached reviews."""


def review(fingerprint: str) -> str:
    # The number is the cache's format: raise it when the encoding or the pricing changes.
    return f"review:1:{fingerprint}"
