"""A match: deals until a side goes out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from daily.spades.cards import Card
from daily.spades.deal import Deal
from daily.spades.errors import Foul, IllegalMove, ImpossibleDeal
from daily.spades.moves import Move
from daily.spades.scoring import match_winner
from daily.spades.seats import Seat

TARGETS = (500, 250)


@dataclass(frozen=True, kw_only=True)
class Match:
    """The options and the deals so far; only the last deal can be unfinished. The caller brings the cards."""

    target: int = 500
    blind_nil: bool = False
    first_dealer: Seat = Seat.EAST
    deals: tuple[Deal, ...] = ()

    @property
    def finished_deals(self) -> tuple[Deal, ...]:
        return self.deals if not self.deals or self.deals[-1].over else self.deals[:-1]

    @property
    def scores(self) -> tuple[int, ...]:
        """By side, after the finished deals."""
        if not (finished := self.finished_deals):
            return (0, 0)
        return tuple(before + points for before, points in zip(finished[-1].scores, finished[-1].points, strict=True))

    @property
    def bags(self) -> tuple[int, ...]:
        """By side, after the finished deals."""
        if not (finished := self.finished_deals):
            return (0, 0)
        return tuple(finished[-1].score(side).bags for side in (0, 1))

    @property
    def winner(self) -> int | None:
        """The side that has won, if one has."""
        return match_winner(self.scores, self.target)

    @property
    def needs_cards(self) -> bool:
        """Whether the next thing to happen is a new deal."""
        return len(self.finished_deals) == len(self.deals) and self.winner is None

    def dealt(self, hands: Iterable[Iterable[Card]]) -> Match:
        """The match with its next deal begun, by the next dealer."""
        if not self.needs_cards:
            raise ImpossibleDeal("a deal is being played" if self.winner is None else "the match is over")
        dealer = self.first_dealer.after(len(self.deals))
        deal = Deal.start(
            hands, dealer, scores=self.scores, bags=self.bags, target=self.target, blind_nil=self.blind_nil
        )
        return replace(self, deals=(*self.deals, deal))

    def after(self, *moves: Move) -> Match:
        """The match once these moves are made in its current deal."""
        if not self.deals:
            raise IllegalMove(Foul.DEAL_OVER)
        return replace(self, deals=(*self.deals[:-1], self.deals[-1].after(*moves)))
