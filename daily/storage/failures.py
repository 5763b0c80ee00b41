"""Telling apart the ways in which Redis fails, since each calls for a different remedy."""

from enum import Enum

from redis import RedisError, exceptions


class Overloaded(exceptions.MaxConnectionsError):
    """Redis answers, but this process has more to ask than it can get through in time."""


class Failure(Enum):
    """Each value is what the log says."""

    AWAY = "Redis is away"
    STALLED = "Redis has stalled"
    LOADING = "Redis is loading its data"
    FULL = "Redis is full"
    DISK = "Redis cannot write to its disk"
    READ_ONLY = "Redis takes no writes"
    CONNECTIONS = "Redis has no connection to spare"
    OVERLOAD = "The site is overloaded"
    REFUSED = "Redis refused a command"


NO_ROOM = frozenset({Failure.FULL, Failure.DISK, Failure.READ_ONLY})
"""The failures during which Redis can still be read."""

_BY_CODE = {
    "OOM": Failure.FULL,
    "MISCONF": Failure.DISK,
    "READONLY": Failure.READ_ONLY,
    "NOREPLICAS": Failure.READ_ONLY,
    "LOADING": Failure.LOADING,
    "BUSY": Failure.STALLED,
}
# Kvrocks gives these no code of their own.
_BY_WORDS = {"max-db-size": Failure.FULL, "IO error": Failure.DISK}
_BY_CLASS = (
    (Overloaded, Failure.OVERLOAD),
    (exceptions.MaxClientsReachedError, Failure.CONNECTIONS),
    (exceptions.TimeoutError, Failure.STALLED),
    ((exceptions.ConnectionError, exceptions.ClusterError), Failure.AWAY),
)


def failure_of(error: RedisError) -> Failure:
    # Behind Sentinel, a refusal by a demoted primary arrives wrapped in a ConnectionError.
    if isinstance(error.__context__, exceptions.ReadOnlyError):
        return Failure.READ_ONLY
    if error.status_code in _BY_CODE:
        return _BY_CODE[error.status_code]
    for words, failure in _BY_WORDS.items():
        if words in _reason(error):
            return failure
    return next((failure for kind, failure in _BY_CLASS if isinstance(error, kind)), Failure.REFUSED)


def explained(error: RedisError) -> str:
    """One line for the log."""
    return f"{failure_of(error).value}: {_reason(error)}"


def _reason(error: RedisError) -> str:
    """A pipeline's error quotes its command, which may hold a secret, so that is left out."""
    return str(error).rpartition("caused error: ")[2]
