"""Playing a date's deal: the first game, and replays for practice."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Self, final

from daily.coach import Decision
from daily.deals import calendar
from daily.deals.day import Day
from daily.features.days.service.days import day_of
from daily.features.days.service.games import check_may_study
from daily.features.days.service.solutions import offer_line
from daily.features.days.store import games
from daily.features.days.values import Kind, Record
from daily.features.puzzles.service import counting
from daily.features.review.service import accuracies, positions
from daily.features.standings.service import finishing
from daily.refusals import N_, Refusal
from daily.site import Site
from daily.spades import Deal, Move, Seat
from daily.storage.swapping import Barred
from daily.storage.together import at_once
from daily.table.game import Game, Step
from daily.table.shortcuts import Shortcuts


@final
@dataclass(frozen=True, kw_only=True)
class DailyGame(Game):
    day: Day
    player: str
    kind: Kind
    replay: bool
    """False for the player's first game of the date."""
    stored: Record | None
    """None until the player has done something."""

    @property
    def allows(self) -> Shortcuts:
        in_progress = not (self.replay or self.take_backs)
        warning = N_("This game will then be left out of your progress.") if in_progress else ""
        return Shortcuts(rest=True, take_back=self.kind is Kind.PRACTICE, warning=warning)

    def replied(self, deal: Deal) -> Deal:
        return self.day.replied(deal)

    def load(self) -> Self:
        return open_game(self.site, self.player, self.day.date, replay=self.replay)

    def save(self) -> Self | None:
        if self.over and self.kind is Kind.PRACTICE:
            # Nothing marks a practice game as owed, so its line goes first. It is a true one even if the save fails.
            offer_line(self.site, self.day, self.deal)
        save = games.save_replay if self.replay else games.save_first
        record = Record(self.kind, self.deal.moves, take_backs=self.take_backs)
        try:
            stored = save(self.site, self.day.date, self.player, self.stored, record)
        except Barred:  # The date's standings are being made final, so it is too late to count.
            return replace(self, kind=Kind.PRACTICE).save()
        return replace(self, stored=stored) if stored else None

    def steps(self) -> Iterator[Step]:
        """`finishing.tidy` finds the standings and the line still owed; `counting.find_owed`, the rest."""
        site, day, player = self.site, self.day, self.player
        if not self.over:
            yield partial(accuracies.turn_made, site, day, self.deal)
        elif self.stored and not self.replay:
            settle = [partial(finishing.settle, site, day, player, self.stored)] if self.stored.counts else []
            judge = partial(accuracies.game_finished, site, day, player, self.deal)
            yield partial(at_once, site, *settle, judge, partial(counting.count_day.ask, site, player, day.date))

    def teach(self, about: Move | None) -> Decision:
        return positions.teach(self.site, self.view, about, self.day.bot_version, self.day.shown(self.deal).view())


def open_game(site: Site, player: str, on: date, *, replay: bool = False) -> DailyGame:
    """The game as it stands, or as it would begin. Stores nothing."""
    day = day_of(site, on)
    if replay:
        check_may_study(site, player, on)
        stored, kind = games.load_replay(site, on, player), Kind.PRACTICE
    elif stored := games.load_first(site, on, player):
        kind = Kind.PRACTICE if not stored.finished and site.has_closed(on) else stored.kind
    else:
        kind = Kind.RANKED if site.sure_now() < calendar.last_start(on) else Kind.PRACTICE
    deal, take_backs = (day.replayed(stored.moves), stored.take_backs) if stored else (day.start, 0)
    return DailyGame(
        site=site, day=day, player=player, deal=deal, kind=kind, replay=replay, stored=stored, take_backs=take_backs
    )


def accept_help(game: DailyGame) -> DailyGame:
    """Mark an unfinished ranked game as assisted, which must be stored before Teach says anything."""
    while game.kind is Kind.RANKED and not game.deal.over:
        game = replace(game, kind=Kind.ASSISTED).save() or game.load()
    return game


def try_again(site: Site, player: str, on: date, moves: tuple[Move, ...] = (), *, anew: bool = False) -> bool:
    """Begin a replay, from the start or after moves of one of the player's games that lead to their turn.

    Gives False, and changes nothing, if that would erase one under way, unless the player has chosen to begin ``anew``.
    """
    day = day_of(site, on)
    check_may_study(site, player, on)
    deal = day.deal.after(*moves) if moves else day.start
    if deal.turn is not Seat.SOUTH:
        raise Refusal(N_("That was not one of your decisions."))
    if not anew and (under_way := replay_under_way(site, player, on)):
        first = games.load_first(site, on, player)
        # Nothing is lost with moves that the first game has too.
        if under_way.moves not in (deal.moves, day.start.moves, first and first.moves[: len(under_way.moves)]):
            return False
    games.restart_replay(site, on, player, Record(Kind.PRACTICE, deal.moves))
    return True


def replay_under_way(site: Site, player: str, on: date) -> Record | None:
    replay = games.load_replay(site, on, player)
    return None if replay is None or replay.finished else replay


def left_unfinished(site: Site, player: str, before: date) -> date | None:
    """An earlier date whose game the player began and can still finish in time."""
    earlier = [on for on in calendar.unclosed_dates(site.sure_now()) if on < before]
    firsts = games.load_firsts(site, earlier, player)
    return next((on for on, first in firsts.items() if first.kind is not Kind.PRACTICE and not first.finished), None)
