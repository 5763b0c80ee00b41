"""A league, its members, and what they have played."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal, NamedTuple

from daily.deals import calendar
from daily.deals.match_options import Options
from daily.deals.periods import Period
from daily.deals.seasons import Plan, Season


class Latest(NamedTuple):
    """A table, a game night or a challenge of the league's."""

    id: str
    made: datetime


class LeagueMatch(NamedTuple):
    ended: datetime
    members: list[str | None]
    """By seat. None is a bot or a guest."""
    winner: int | None
    leaders: tuple[int, ...] = ()
    """Only without partners: the seats with the highest score."""


class LeagueNight(NamedTuple):
    ended: datetime
    places: list[tuple[str | None, float]]
    """Everyone's points, best first. None is a guest."""


class Member(NamedTuple):
    joined: datetime
    since: date = date.min
    """The first date that counts. Before format 3 there was none: see `League.joined_after`."""


@dataclass(frozen=True, kw_only=True)
class League:
    id: str
    name: str
    owner: str
    invitation: str
    members: dict[str, Member]
    """In the order joined."""
    left: dict[str, list[date]]
    """Those who left by choice, with the open dates that they had played, which still count."""
    unwritten: date
    """The first date with no stored results.

    It is kept with the stored days, so it agrees with them even in a backup.
    """
    revision: int
    """Goes up with every change to the members, the stored results, the matches or the nights."""
    plans: tuple[Plan, ...]
    options: Options
    """The options that the league's tables start with."""
    gatherings: dict[str, list[Latest]]
    """By kind, ``table`` or ``night``, the latest first."""
    challenges: tuple[Latest, ...]

    def counts(self, player: str, on: date) -> bool:
        return self.members[player].since <= on if player in self.members else on in self.left[player]

    def joined_after(self, player: str, on: date) -> bool:
        """A member from before format 3 is in every day, week and season that had not closed when they joined."""
        member = self.members.get(player)
        return member is not None and member.since == date.min and member.joined >= calendar.closes_at(on)


class Play(NamedTuple):
    """A member's game of one day."""

    player: str
    score: int | None
    """None for a game with Teach."""
    matchpoints: float | None
    accuracy: int | None = None


class Race(NamedTuple):
    """What a league's members are ranked for."""

    period: Period | Season
    by: Literal["points", "accuracy", "season"]
    """`season` is for a week: the season as it stood at the week's end."""


Places = list[tuple[str | None, int | float]]
"""Players and their figures, best first. None is one who left before format 3."""
