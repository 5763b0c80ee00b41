"""Ranks, matchpoints and the leaderboard of a date."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from daily.services import finishing
from daily.services.days import check_opened
from daily.services.players import Player, players_of
from daily.services.refusals import N_, NotFound
from daily.services.site import Site
from daily.store import standings

PAGE_SIZE = 25


@dataclass(frozen=True)
class Field:
    """Everyone ranked on a date, as how many made each score."""

    counts: Mapping[int, int]

    @property
    def players(self) -> int:
        return sum(self.counts.values())

    def rank(self, score: int) -> int:
        return 1 + sum(count for other, count in self.counts.items() if other > score)

    def matchpoints(self, score: int) -> float:
        """The share of the others that a player with this score beat, a tie counting half."""
        if self.players <= 1:
            return 0.5
        below = sum(count for other, count in self.counts.items() if other < score)
        return (below + (self.counts.get(score, 1) - 1) / 2) / (self.players - 1)


@dataclass(frozen=True)
class Entry:
    rank: int
    player: Player
    score: int


@dataclass(frozen=True)
class Leaderboard:
    field: Field
    entries: list[Entry]
    own: Entry | None
    page: int
    pages: int


def field_of(site: Site, on: date) -> Field:
    return Field(standings.histogram(site.redis, on))


def ranked_score(site: Site, on: date, player: str) -> int | None:
    """The player's score on the date's board, if they are on it."""
    finishing.settle_if_pending(site, on, player)
    return standings.score_of(site.redis, on, player)


def leaderboard(site: Site, on: date, viewer: str, page: int = 1, size: int = PAGE_SIZE) -> Leaderboard:
    check_opened(site, on)
    own_score = ranked_score(site, on, viewer)
    rows = standings.rows(site.redis, on, (page - 1) * size, size)
    if not rows and page > 1:
        raise NotFound(N_("The leaderboard has no such page."))
    field = field_of(site, on)
    me, *others = players_of(site, [viewer, *(player for player, _ in rows)])
    ranks = {score: field.rank(score) for score in {score for _, score in rows}}
    return Leaderboard(
        field=field,
        entries=[Entry(ranks[score], player, score) for player, (_, score) in zip(others, rows, strict=True)],
        own=None if own_score is None else Entry(field.rank(own_score), me, own_score),
        page=page,
        pages=max(1, -(-field.players // size)),
    )
