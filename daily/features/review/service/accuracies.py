"""A daily game's accuracy. Each position is judged while the player thinks, so little is left to do at the end."""

from datetime import date
from functools import lru_cache

from daily.coach import Mark, accuracy
from daily.deals.day import Day
from daily.deals.lines import line_of
from daily.features.days.service.days import day_of
from daily.features.days.service.games import finished_game, first_games
from daily.features.review import store
from daily.features.review.service.positions import choices_made, has_choice, judged
from daily.features.review.values import Accuracy
from daily.jobs import Lane, job
from daily.site import Site
from daily.spades import Deal, Seat
from daily.storage.connection import if_there_is_room
from daily.table.codec import pack_moves, unpack_moves

_CHOICES = 13
"""The bid and twelve cards. The last card plays itself."""
_JUST_FINISHED, _LOOKED_AT = 0, 5


def accuracy_of(site: Site, player: str, on: date) -> Accuracy | None:
    """The accuracy of the player's finished first game. If it is not judged yet, this queues that and returns None."""
    if (kept := kept_accuracy(site, player, on)) is None:
        with if_there_is_room():
            keep.ask(site, on, player, rank=_LOOKED_AT)
    return kept


def kept_accuracy(site: Site, player: str, on: date) -> Accuracy | None:
    """The stored accuracy, if there is one. Unlike `accuracy_of`, it queues no job."""
    return store.load(site, player, on)


def judged_days(site: Site, player: str) -> int:
    return store.count(site, player)


def values_on(site: Site, games: set[tuple[date, str]]) -> dict[tuple[date, str], int]:
    """Of those first games, by date and player, that have been judged."""
    found = store.values_on(site, [*{player for _, player in games}], [*{on for on, _ in games}])
    return {(on, player): found[player][on] for on, player in games if on in found[player]}


def drop(site: Site, player: str, on: date) -> None:
    """For a game that a join has set aside."""
    store.drop(site, player, on)


def copy(site: Site, kept: str, gone: str, on: date) -> None:
    if found := store.load(site, gone, on):
        store.keep(site, kept, on, found)


def accuracy_of_replay(site: Site, day: Day, deal: Deal) -> Accuracy | None:
    """The accuracy of any finished game of the day. If it is not judged yet, this queues that and returns None."""
    if not deal.over:
        raise ValueError("only a finished game has an accuracy")
    if (found := _cached(site, day, deal)) is None:
        with if_there_is_room():
            judge_ahead.ask(site, day.date, pack_moves(deal.moves), rank=_JUST_FINISHED)
    return found


def turn_made(site: Site, day: Day, deal: Deal) -> None:
    """Have the position that the player now faces judged."""
    if len(deal.legal) > 1 or len(deal.held(Seat.SOUTH)) == 1:
        _ask_once(site, day.date, pack_moves(day.shown_moves(deal)))


@lru_cache(maxsize=16_384)  # 4 MB when full.
def _ask_once(site: Site, on: date, moves: bytes) -> None:
    """Most positions have been asked for already. If that came to nothing, `keep` judges them when a game ends."""
    judge_ahead.ask(site, on, moves)


def game_finished(site: Site, day: Day, player: str, deal: Deal) -> None:
    """Store a first game's accuracy, or queue it. If this fails, it is done when the accuracy is first wanted."""
    if found := _cached(site, day, deal):
        store.keep(site, player, day.date, found)
    else:
        keep.ask(site, day.date, player, rank=_JUST_FINISHED)


@job("judge-ahead", Lane.AHEAD)
def judge_ahead(site: Site, on: date, moves: bytes) -> None:
    day = day_of(site, on)
    deal = day.deal.after(*unpack_moves(moves))
    if len(line_of(deal)) >= _CHOICES:
        _worked_out(site, day, deal)
    else:
        # Nothing is asked for before the bid, since looking at a table stores nothing.
        first = [day.start.view()] if len(line_of(deal)) == 1 else []
        judged(site, list(filter(has_choice, [day.shown(deal).view(), *first])), day.bot_version)


@job("keep-accuracy", Lane.AHEAD)
def keep(site: Site, on: date, player: str) -> None:
    if game := finished_game(site, on, player):
        store.keep(site, player, on, _worked_out(site, day_of(site, on), game.deal))
        # They may have deleted themselves meanwhile.
        if not first_games(site, player, [on]):
            store.forget(site, player)


def _worked_out(site: Site, day: Day, deal: Deal) -> Accuracy:
    if found := _cached(site, day, deal := day.shown(deal)):
        return found
    decisions = {each.trick: each for each in choices_made(site, deal, Seat.SOUTH, day.bot_version)}
    by_trick = list(map(decisions.get, range(_CHOICES + 1)))
    found = Accuracy(
        accuracy(each.cost if each else 0.0 for each in by_trick),
        tuple(each.mark if each else Mark.GOOD for each in by_trick),
    )
    store.cache(site, _name(day, deal), found.to_bytes())
    return found


def _cached(site: Site, day: Day, deal: Deal) -> Accuracy | None:
    (stored,) = store.cached(site, [_name(day, deal)])
    return None if stored is None else Accuracy.from_bytes(stored)


def _name(day: Day, deal: Deal) -> str:
    return f"accuracy/{day.date}/{pack_moves(line_of(day.shown(deal))[:_CHOICES]).hex()}"
