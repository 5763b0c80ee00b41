"""Playing a position out against the bots. The whole deal is in the page's address, and it counts for nothing."""

from dataclasses import dataclass, replace
from typing import final

import msgspec

from daily import tokens
from daily.bots import DAILY_VERSION, Level, choose
from daily.coach import Decision
from daily.features.analysis.service.layouts import deal_that_fits
from daily.features.review.service import positions
from daily.refusals import N_, Conflict, NotFound
from daily.site import Site
from daily.spades import LOOK, Deal, Move, View
from daily.table.codec import PackedDeal
from daily.table.game import GameInAddress
from daily.table.shortcuts import Shortcuts

_PURPOSE = "played out 2"


@final
@dataclass(frozen=True, kw_only=True)
class PlayedOut(GameInAddress):
    begun_at: int
    """How many of the deal's moves were the position's."""
    layout: int

    @property
    def position(self) -> Deal:
        return self.deal.rewound(self.begun_at)

    @property
    def on_the_board(self) -> View:
        """The position with South's hand, which the board showed even if Blind Nil was still to be offered."""
        return replace(self.position, blind_nil=False).view(self.seat)

    @property
    def token(self) -> str:
        """Sealed, so that nobody can seat a bot behind a hand of their choice and watch it play."""
        packed = msgspec.msgpack.encode((PackedDeal.of(self.deal), self.begun_at, self.layout))
        return tokens.seal(self.site, _PURPOSE, packed)

    @property
    def allows(self) -> Shortcuts:
        return Shortcuts(rest=True)

    def replied(self, deal: Deal) -> Deal:
        return _replied(deal)

    def teach(self, about: Move | None) -> Decision:
        if self.over:
            raise Conflict(N_("This deal is over."))
        return positions.teach(self.site, self.view, about, DAILY_VERSION)


def begin(site: Site, view: View, layout: int) -> PlayedOut:
    """Raises `NotReady`."""
    deal = deal_that_fits(site, view, layout)
    return PlayedOut(site=site, deal=_replied(deal), begun_at=len(deal.moves), layout=layout)


def open_game(site: Site, token: str) -> PlayedOut:
    if (packed := tokens.unseal(site, _PURPOSE, token)) is None:
        raise NotFound(N_("There is no game at this link."))
    deal, begun_at, layout = msgspec.msgpack.decode(packed, type=tuple[PackedDeal, int, int])
    return PlayedOut(site=site, deal=deal.read(), begun_at=begun_at, layout=layout)


def _replied(deal: Deal) -> Deal:
    while deal.turn not in (PlayedOut.seat, None):
        deal = deal.after(choose(Level.DAILY, deal.view()))
    return deal.after(LOOK) if deal.blind_nil_on_offer(PlayedOut.seat) else deal
