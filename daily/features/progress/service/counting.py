"""Adding a finished game's decisions to its player's totals, once. All of it is for jobs."""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from daily.coach import Decision, Mark, accuracy, turns
from daily.coach.decision import LEAST_COST
from daily.features.accuracy.service.positions import judged
from daily.features.days.service.days import day_of
from daily.features.games import store as games
from daily.features.games.store import Kind
from daily.features.progress import store
from daily.features.progress.store import Bids, Totals
from daily.jobs import Lane, job
from daily.puzzle import calendar
from daily.puzzle.periods import Period
from daily.site import Site
from daily.spades import NIL, Deal, Move, Seat
from daily.storage.connection import RedisError
from daily.storage.deleted import is_deleted
from daily.trainer.themes import Score, Theme, added, theme_of

LATE_RANK = 50
"""After whatever a player may be waiting for."""
_GAMES_A_ROUND = 10


def day_finished(site: Site, player: str, on: date) -> None:
    """If this fails, the next look at the record makes up for it."""
    with suppress(RedisError):
        count_day.ask(site, player, on, rank=LATE_RANK)


@job("count-day", Lane.AHEAD)
def count_day(site: Site, player: str, on: date) -> None:
    if (record := games.load_first(site.redis, on, player)) is None or not record.finished:
        return
    day, name = day_of(site, on), str(calendar.number(on))
    if record.kind is Kind.ASSISTED:
        _add(site, player, name, Totals(days=1))
    elif store.uncounted(site.redis, player, [name]):
        game = _totals(site, day.shown(day.deal.after(*record.moves)), Seat.SOUTH, day.bot_version)
        # A game from the archive says how its player does now, and one that counted how they did then.
        _add(site, player, name, replace(_dated(game, on if record.counts else site.now().date()), days=1))


@job("count-days", Lane.AHEAD)
def catch_up(site: Site, player: str) -> None:
    """Games from before there were totals, and any whose job was lost."""
    firsts = games.load_firsts(site.redis, calendar.opened_dates(site.now()), player)
    finished = [str(calendar.number(on)) for on, record in firsts.items() if record.finished]
    for name in store.uncounted(site.redis, player, finished)[:_GAMES_A_ROUND]:
        count_day.ask(site, player, calendar.date_of(int(name)), rank=LATE_RANK)


def count_deal(site: Site, player: str, name: str, deal: Deal, seat: Seat, version: int) -> None:
    """Of a match, in which the player made all the seat's moves."""
    if store.uncounted(site.redis, player, [name]):
        _add(site, player, name, _dated(_totals(site, deal, seat, version), site.now().date()))


def _add(site: Site, player: str, name: str, game: Totals) -> None:
    store.add(site.redis, player, name, game)
    if is_deleted(site.redis, player):
        store.forget(site.redis, player)


def _totals(site: Site, deal: Deal, seat: Seat, version: int) -> tuple[int, Totals]:
    """With the game's accuracy."""
    free = [(view, move) for view, move in turns(deal, seat) if len(view.legal) > 1]
    judgements = judged(site, [view for view, _ in free], version)
    decisions = [Decision(view, judgement, move) for (view, move), judgement in zip(free, judgements, strict=True)]
    bids = next((_bid(each) for each in decisions if isinstance(each.played, int)), Bids())
    return accuracy(each.cost for each in decisions), Totals(bids=bids, themes=added(*map(_theme, decisions)))


def _dated(game: tuple[int, Totals], on: date) -> Totals:
    value, totals = game
    weeks = {Period.around("week", on).first: (1, value)}
    return replace(totals, games=1, first=((on, value),), latest=((on, value),), weeks=weeks)


def _bid(decision: Decision) -> Bids:
    """Whether to bid Nil is another question."""
    played, best = decision.played, decision.best
    if not isinstance(played, int) or not isinstance(best, int) or NIL in (played, best):
        return Bids()
    return Bids(right=1) if decision.mark is Mark.GOOD else Bids(low=int(played < best), high=int(played > best))


def _theme(decision: Decision) -> dict[Theme, Score]:
    """A decision counts if it went wrong, or if the next best choice would have been marked down."""
    view, rivals = decision.view, decision.judgement.rivals
    if view.hand is None or not rivals:
        return {}
    if decision.mark is not Mark.GOOD:
        return {theme_of(view, decision.goal, decision.best, decision.played): Score(1, 0)}
    rival: Move = min(rivals, key=decision.cost_of)
    if decision.cost_of(rival) < LEAST_COST[Mark.SLIP]:
        return {}
    return {theme_of(view, rivals[rival].goal, decision.best, rival): Score(1, 1)}
