"""A player's entry in an event or a challenge."""

from datetime import datetime
from typing import NamedTuple

from daily.deals.contest import Contest


class Played(NamedTuple):
    drawn: int
    """Which of the deal's versions the player has."""
    moves: bytes
    score: int | None
    """None until it is finished."""


class Entry(NamedTuple):
    begun: datetime
    lot: str
    """The seed that picks the player's version of each deal.

    It survives a join, or one record could rehearse the deals of another.
    """
    games: tuple[Played, ...]

    @property
    def scores(self) -> list[int]:
        return [game.score for game in self.games if game.score is not None]

    def percents(self, event: Contest) -> list[float]:
        """For each finished deal, how much of its reference field the score beats."""
        finished = zip(event.deals, self.games, self.scores, strict=False)
        return [deal[game.drawn].percent(score) for deal, game, score in finished]

    def total(self, contest: Contest) -> float:
        """In an event, out of 100, with nothing for a deal that is not finished. In a challenge, the scores' sum."""
        return round(sum(self.percents(contest)) / len(contest.deals), 1) if contest.is_event else sum(self.scores)
