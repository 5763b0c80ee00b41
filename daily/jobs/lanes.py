"""The lanes of the job queue. Each lane has its own line and its own processes, so none holds up another."""

from enum import Enum

IDLE = 19
"""The niceness of work that runs only on a core that nothing else wants."""


class Lane(Enum):
    """Each is its label, its niceness, how many jobs may wait, and the seconds after which a job has hung."""

    PROMPT = "prompt", 2, 2000, 120
    """A person is waiting, and it takes under a second."""
    AHEAD = "ahead", 10, 2000, 120
    """A person will soon want it, and it takes under a second. It gives way to turns."""
    RECORDS = "records", 2, 2000, 1800
    """A person is waiting, and it takes the longer the more they have played."""
    URGENT = "urgent", 0, 16, 1800
    """Everybody is waiting, and it takes long."""
    SLOW = "slow", 4, 8, 1800
    """A person may be waiting, and it takes long."""
    UPKEEP = "upkeep", 4, 100, 1800
    """Nobody is waiting, but the site needs it soon."""
    WEEKLY = "weekly", 6, 4, 3600
    """A week's event, which takes minutes."""
    PUSH = "push", 4, 4, 1800
    """It waits for other people's servers."""
    LATER = "later", IDLE, 20_000, 1800
    """It must be done, but only in time that no turn wants."""
    SPARE = "spare", IDLE, 100, 6 * 3600
    """For time that nothing else wants, and not on a machine with DAILY_WORKER=off."""

    def __init__(self, label: str, niceness: int, limit: int, seconds: int) -> None:
        self.label, self.niceness, self.limit, self.seconds = label, niceness, limit, seconds

    @property
    def quick(self) -> bool:
        """Whether its jobs are many and short, so that a runner stays to wait for them."""
        return self in (Lane.PROMPT, Lane.AHEAD)
