"""Playing a match's current deal."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self, final

from daily.bots import DAILY_VERSION
from daily.coach import Decision
from daily.features.matches.service import playing, records
from daily.features.matches.values.match_record import MatchRecord
from daily.features.puzzles.service import counting
from daily.features.review.service import positions
from daily.refusals import N_, Conflict, NotAllowed
from daily.site import Site
from daily.spades import Deal, Move
from daily.table.game import Game, Step
from daily.table.shortcuts import Shortcuts


@final
@dataclass(frozen=True, kw_only=True)
class MatchGame(Game):
    """A person's game in a match. It is `records.save` that deals the next cards, since leaving can end a deal too."""

    player: str
    record: MatchRecord
    before: MatchRecord
    """The record before the turn that was last saved."""

    @property
    def move_number(self) -> int:
        return self.record.turn_number

    @property
    def allows(self) -> Shortcuts:
        return playing.allowed(self.record, self.seat)

    @property
    def on_table(self) -> Deal:
        """A finished deal stays until the person goes on."""
        return self.record.match.deals[playing.shown_deal_number(self.record, self.seat) - 1]

    def awaits(self, move_number: int) -> bool:
        if move_number > self.move_number:
            raise Conflict(N_("It is not your turn."))
        return move_number == self.move_number

    def after_the_rest(self) -> Self:
        resting = replace(self, record=replace(self.record, resting=self.record.resting | {self.seat}))
        return resting.after(self.deal.legal[0])

    def replied(self, deal: Deal) -> Deal:
        return records.replied(playing.caught_up(self.record, self.seat), deal)

    def load(self) -> Self:
        return open_game(self.site, self.record.id, self.player)

    def save(self) -> Self | None:
        moved = records.with_deal(playing.caught_up(self.record, self.seat), self.deal)
        if self.take_backs:
            moved = replace(moved, take_backs=self.take_backs)
        saved = records.save(self.site, moved, self.record)
        return replace(self, deal=saved.match.deals[-1], record=saved, before=self.record) if saved else None

    def steps(self) -> Iterator[Step]:
        return records.steps_after(self.site, self.before, self.record)

    def teach(self, about: Move | None) -> Decision:
        if not self.record.teach:
            raise NotAllowed(N_("The host has turned Teach off at this table."))
        if self.deal.turn is not self.seat:
            raise Conflict(N_("It is not your turn."))
        counting.deal_taught(self.site, self.player, self.record.id, len(self.record.match.deals))
        return positions.teach(self.site, self.deal.view(), about, DAILY_VERSION)


def open_game(site: Site, match_id: str, player: str) -> MatchGame:
    """Only someone who has a seat in a match that has started has a game."""
    record = records.open_match(site, match_id)
    seat = records.own_seat(record, player)
    playing.check_started(record)
    return MatchGame(
        site=site,
        deal=record.match.deals[-1],
        seat=seat,
        player=player,
        record=record,
        before=record,
        take_backs=record.take_backs,
    )
