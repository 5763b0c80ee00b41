"""Adding a finished game's decisions to its player's totals, once. The judging is for jobs."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache, partial

from daily.coach import Decision, Mark, accuracy
from daily.coach.decision import LEAST_COST
from daily.deals import calendar
from daily.deals.day import Day
from daily.deals.periods import Period
from daily.features.days.service.days import day_of, every_date
from daily.features.days.service.games import first_games, has_finished, players_on
from daily.features.days.values import Kind
from daily.features.players.service.players import Player
from daily.features.puzzles.store import day_totals, progress
from daily.features.puzzles.values import Bids, Totals
from daily.features.review.service import accuracies
from daily.features.review.service.positions import choices_made
from daily.jobs import Lane, job, now_and_then
from daily.site import Site
from daily.spades import NIL, Deal, Move, Seat
from daily.storage.connection import if_there_is_room
from daily.storage.deleted import is_deleted
from daily.storage.together import each, together
from daily.trainer.themes import Score, Theme, added, theme_of

BACKLOG_RANK = 60


def day_taught(site: Site, player: str, on: date) -> None:
    """Note that Teach was used in an archive game. A ranked game is marked as assisted instead."""
    _note_taught(site, player, _name(on))


def deal_taught(site: Site, player: str, match_id: str, number: int) -> None:
    _note_taught(site, player, _deal_name(match_id, number))


@job("count-day", Lane.LATER)
def count_day(site: Site, player: str, on: date) -> None:
    """Add the game to the player's totals. Store its accuracy too if it lacks one, as both use the same judgements."""
    _count_day(site, player, on)
    if accuracies.kept_accuracy(site, player, on) is None:
        accuracies.keep(site, on, player)


@job("count-days", Lane.LATER)
def catch_up(site: Site, player: str, before: date | None) -> None:
    """Count the latest uncounted game, then queue the next, so that a long record holds up no other player."""
    dates = [on for on in calendar.opened_dates(site.now()) if before is None or on < before]
    finished = [on for on, game in first_games(site, player, dates).items() if game.finished]
    if missing := day_totals.uncounted(site, player, finished):
        on = max(missing)
        _count_day(site, player, on)
        catch_up.ask(site, player, on, rank=BACKLOG_RANK)


@job("find-owed-days", Lane.LATER, every=timedelta(minutes=1))
def find_owed(site: Site) -> None:
    """Find finished games that lack their accuracy or their count, because a job was lost, and queue them again."""
    for age, on in enumerate(reversed(calendar.opened_dates(site.now())), 1):
        now_and_then(site, f"owed-days {on}", partial(_find_owed_on, site, on), share=1 / age)


def deal_is_owed(site: Site, player: str, match_id: str, number: int) -> bool:
    name = _deal_name(match_id, number)
    return not (progress.is_counted(site, player, name) or progress.was_taught(site, player, name))


def count_deal(
    site: Site, player: str, match_id: str, number: int, deal: Deal, seat: Seat, version: int, *, settled: bool = True
) -> None:
    """Add a match's deal, all of whose moves at that seat were the player's. See `Totals.unsettled`."""
    if deal_is_owed(site, player, match_id, number):
        name, totals = _deal_name(match_id, number), _dated(_totals(site, deal, seat, version), site.now().date())
        progress.add(site, player, name, totals if settled else Totals(unsettled={match_id: totals}))
        _forget_if_deleted(site, player)


def unsettled_matches(site: Site, player: str) -> list[str]:
    return progress.unsettled(site, player)


def settle_match(site: Site, player: str, match_id: str, *, keep: bool) -> None:
    progress.settle(site, player, match_id, keep=keep)


def join(site: Site, kept: str, gone: str) -> None:
    """Join two players' totals, after their games have been joined.

    If a counted game was replaced, all the games are counted again.
    """
    theirs = first_games(site, gone, every_date(site))
    came = [on for on, game in first_games(site, kept, list(theirs)).items() if game == theirs[on]]
    standing = set(map(_name, came))
    progress.join(site, kept, gone, Player(gone).handle, standing, set(map(_name, theirs)) - standing)
    if day_totals.uncounted(site, kept, came) != came:
        day_totals.clear(site, kept)
    if theirs:
        catch_up.ask(site, kept, None)


def _find_owed_on(site: Site, on: date) -> None:
    def ask_if_owed(player: str) -> None:
        uncounted = day_totals.uncounted(site, player, [on])
        lacking = uncounted or accuracies.kept_accuracy(site, player, on) is None
        if lacking and has_finished(site, player, on):
            count_day.ask(site, player, on, rank=BACKLOG_RANK)

    each(site, ask_if_owed, players_on(site, on))


def _name(on: date) -> str:
    return str(calendar.number(on))


def _deal_name(match_id: str, number: int) -> str:
    return f"{match_id}/{number}"


def _note_taught(site: Site, player: str, name: str) -> None:
    with if_there_is_room():
        progress.note_taught(site, player, name)


def _count_day(site: Site, player: str, on: date) -> None:
    with together(site) as start:
        firsts, uncounted = start(first_games, site, player, [on]), start(day_totals.uncounted, site, player, [on])
        taught = start(progress.was_taught, site, player, _name(on))
    if (record := firsts.value.get(on)) is None or not record.finished:
        return
    day = day_of(site, on)
    if record.kind is Kind.ASSISTED or record.take_backs or taught.value:
        day_totals.add(site, player, on, Totals(days=1))
    elif uncounted.value:
        game = _totals_of_line(site, day, day.shown_moves(day.deal.after(*record.moves)))
        # Progress goes by when a game was played, which for an archive game is not the deal's date.
        begun = datetime.fromtimestamp(record.begun / 1000, UTC).date()
        played = min(max(on, begun), site.now().date())
        day_totals.add(site, player, on, replace(_dated(game, on if record.counts else played), days=1))
    _forget_if_deleted(site, player)


def _forget_if_deleted(site: Site, player: str) -> None:
    if is_deleted(site, player):
        progress.forget(site, player)


@lru_cache(maxsize=2048)  # 3 MB when full.
def _totals_of_line(site: Site, day: Day, moves: tuple[Move, ...]) -> tuple[int, Totals]:
    """Many of a day's players make the same game."""
    return _totals(site, day.deal.after(*moves), Seat.SOUTH, day.bot_version)


def _totals(site: Site, deal: Deal, seat: Seat, version: int) -> tuple[int, Totals]:
    """The game's accuracy, and what it adds to the totals."""
    decisions = choices_made(site, deal, seat, version)
    bids = next((_bid(each) for each in decisions if isinstance(each.played, int)), Bids())
    return accuracy(each.cost for each in decisions), Totals(bids=bids, themes=added(*map(_theme, decisions)))


def _dated(game: tuple[int, Totals], on: date) -> Totals:
    value, totals = game
    weeks = {Period.around("week", on).first: (1, value)}
    return replace(totals, games=1, first=((on, value),), latest=((on, value),), weeks=weeks)


def _bid(decision: Decision) -> Bids:
    """Whether a number bid was low, right or high. Decisions about Nil are left out."""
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
