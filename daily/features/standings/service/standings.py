"""Ranks and leaderboards: of a date, a week and a month."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from daily.deals.periods import Period
from daily.deals.ranking import Field
from daily.deals.split import Split
from daily.features.days.service import closing
from daily.features.days.service.days import check_opened
from daily.features.days.service.games import first_games, make_practice
from daily.features.days.values import Kind
from daily.features.players.service.players import Player, players_of
from daily.features.standings.service import finishing, matchpoints
from daily.features.standings.service.ranking import Ranking, Row, ranked
from daily.features.standings.store import leaderboards, totals
from daily.features.standings.values import BidTally
from daily.refusals import N_, NotFound
from daily.site import Site
from daily.spades import Move
from daily.storage.connection import if_there_is_room
from daily.storage.together import together

PAGE_SIZE = 25


@dataclass(frozen=True)
class Place:
    score: int | None
    """None for a game that is not on the board."""
    field: Field


def field_of(site: Site, on: date) -> Field:
    return Field(leaderboards.histogram(site, on))


def bids_of(site: Site, on: date) -> list[BidTally]:
    return leaderboards.bid_tallies(site, on)


def choices_at(site: Site, on: date, split: Split) -> dict[Move, int]:
    """For each choice open at a split, how many of the ranked players who got there chose it."""
    counts = leaderboards.choices(site, on, split.line, list(split.choices))
    return {split.choices[shown]: players for shown, players in counts.items()}


def ranked_score(site: Site, on: date, player: str) -> int | None:
    """The player's score on the date's board, if they are on it."""
    if (score := leaderboards.score_of(site, on, player)) is not None:
        return score
    with if_there_is_room():
        finishing.settle_if_pending(site, on, player)
    return leaderboards.score_of(site, on, player)


def place_of(site: Site, on: date, player: str, kind: Kind) -> Place:
    """Where the player's finished game stands on the date's leaderboard."""
    with together(site) as start:
        field = start(field_of, site, on)
        score = start(leaderboards.score_of, site, on, player) if kind is Kind.RANKED else None
    if score and score.value is None:
        return Place(ranked_score(site, on, player), field_of(site, on))
    return Place(score.value if score else None, field.value)


def leaderboard(site: Site, on: date, viewer: str, page: int = 1) -> Ranking:
    check_opened(site, on)
    with together(site) as start:
        owed, read = start(closing.is_pending, site, on, viewer), start(_board, site, on, viewer, page)
    if owed.value:
        ranked_score(site, on, viewer)
    own_score, field, size, rows = _board(site, on, viewer, page) if owed.value else read.value
    pages = _pages(size, page)
    me, *others = players_of(site, [viewer, *(player for player, _ in rows)])
    ranks = {score: field.rank(score) for score in {score for _, score in rows}}
    return Ranking(
        rows=[Row(ranks[score], player, score) for player, (_, score) in zip(others, rows, strict=True)],
        own=None if own_score is None else Row(field.rank(own_score), me, own_score),
        players=field.players,
        page=page,
        pages=pages,
    )


def period_ranking(site: Site, period: Period, viewer: str, page: int = 1) -> Ranking:
    """A week's or a month's ranking, which holds the days that have closed."""
    first = (page - 1) * PAGE_SIZE
    with together(site) as start:
        read, mine = start(totals.rows, site, period, first, PAGE_SIZE), start(totals.totals_of, site, period, [viewer])
    (players, rows), own_total = read.value, mine.value.get(viewer)
    pages = _pages(players, page)
    with together(site) as start:
        named = start(players_of, site, [viewer, *(player for player, _ in rows)])
        # A tie at the top of the page may have begun on an earlier one.
        top = start(totals.rank, site, period, rows[0][1] if rows else 0)
        own_rank = start(totals.rank, site, period, own_total or 0)
    me, *others = named.value
    placed = ranked(zip(others, (total for _, total in rows), strict=True), first + 1)
    placed = [replace(row, rank=top.value) if row.rank == first + 1 else row for row in placed]
    own = None if own_total is None else Row(own_rank.value, me, own_total)
    return Ranking(rows=placed, own=own, players=players, page=page, pages=pages)


def everyone_on(site: Site, on: date) -> Iterator[Player]:
    """Moderation: all the players on a date's board, among whom to look for a name or a tag."""
    ids, mark = leaderboards.players_after(site, on, b"", finishing.CHUNK)
    while ids:
        yield from players_of(site, ids)
        ids, mark = leaderboards.players_after(site, on, mark, finishing.CHUNK)


def strike(site: Site, on: date, player: str) -> bool:
    """Moderation: turn a finished game into practice, rescoring nobody else on a closed date. False if none counts."""
    record = first_games(site, player, [on]).get(on)
    if record is None or not record.counts:
        return False
    finishing.unsettle(site, on, player, record)
    matchpoints.recount(site, on, player)
    # The game itself changes last, so that an interrupted strike can be run again.
    make_practice(site, on, player, record)
    return True


def _board(site: Site, on: date, viewer: str, page: int) -> tuple[int | None, Field, int, list[tuple[str, int]]]:
    """The viewer's score, the field, how many rows there are, and the page's."""
    with together(site) as start:
        own = start(leaderboards.score_of, site, on, viewer)
        rows = start(leaderboards.rows, site, on, (page - 1) * PAGE_SIZE, PAGE_SIZE)
        field = start(field_of, site, on)
    return own.value, field.value, *rows.value


def _pages(rows: int, page: int) -> int:
    pages = max(1, -(-rows // PAGE_SIZE))
    if not 1 <= page <= pages:
        raise NotFound(N_("The leaderboard has no such page."))
    return pages
