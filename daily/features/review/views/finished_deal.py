"""The pages that review a finished deal from one seat, at every kind of table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from flask import Response, request
from markupsafe import Markup

from daily.bots import explain
from daily.coach.pricing import Decision, Review, Stake, Verdict
from daily.features.review import service
from daily.puzzle.board import Board
from daily.refusals import N_
from daily.spades import LOOK, Deal, Move, Seat, View
from daily.web.card_table import Sitter, reason_on_page
from daily.web.current import site
from daily.web.formats import percent
from daily.web.forms import whole_number
from daily.web.languages import _
from daily.web.responses import page

_STAKES = {
    Stake.CONTRACT: N_("Your side then makes its contract {better} of the time, instead of {played}."),
    Stake.NIL: N_("Your Nil then survives {better} of the time, instead of {played}."),
    Stake.COVER: N_("Your partner’s Nil then survives {better} of the time, instead of {played}."),
    Stake.SET: N_("The opponents are then set {better} of the time, instead of {played}."),
    Stake.BREAK: N_("Their Nil is then broken {better} of the time, instead of {played}."),
    Stake.BAGS: N_("Your side then escapes the bag penalty {better} of the time, instead of {played}."),
    Stake.THEIR_BAGS: N_("The opponents then pay the bag penalty {better} of the time, instead of {played}."),
    Stake.RISKY_NIL: N_("With this hand a Nil survives only {played} of the time."),
    Stake.MISSED_NIL: N_("With this hand a Nil survives {better} of the time."),
    Stake.UNDERBID: N_("A trick is worth 10 only if you bid it, and the higher contract is made {better} of the time."),
}
_VERDICTS = {
    Verdict.FORCED: (N_("No choice"), N_("You had only one card to play, or only cards as good as each other.")),
    Verdict.BEST: (N_("Best choice"), N_("Nothing else was worth more.")),
    Verdict.CLOSE: (N_("Too close to call"), N_("The difference is too small to be sure of, so it is no mistake.")),
    Verdict.SOUND: (N_("Sound choice"), N_("The Hard bot chooses the same, so it is not counted against you.")),
    Verdict.FOR_THE_MATCH: (
        N_("Sound choice"),
        N_("It gave up points, but did not hurt your chance of winning the match."),
    ),
    Verdict.MISTAKE: (N_("Mistake"), ""),
}


class Made(NamedTuple):
    """Who made a move."""

    by: Sitter
    own: bool


class Turn(NamedTuple):
    seat: Seat
    made: Made
    move: Move
    reason: str
    """Empty for a person: nobody knows what they had in mind."""


@dataclass(frozen=True)
class FinishedDeal:
    deal: Deal
    seat: Seat
    """The visitor's, which is shown at the bottom."""
    sitters: Sequence[Sitter]
    """By seat."""
    title: str
    address: str
    """Of the review. Each step of its replay adds ``?trick=N``, with 0 for the bidding."""
    back: str
    try_again: str | None = None
    """Where a form posts ``trick``, to play on from `review.service.before_decision`."""
    made: Sequence[Made] | None = None
    """By move, where a seat may have changed hands. Otherwise each sitter made all of their seat's moves."""
    board: Board | None = None

    @cached_property
    def named(self) -> list[Sitter]:
        """The bots' reasons speak of each seat in the third person, so "You" will not do."""
        return [Sitter(_("South")) if seat == self.seat else self.sitters[seat] for seat in Seat]

    @cached_property
    def own_tricks(self) -> list[int]:
        """Those in which the visitor made the seat's move, with 0 for the bidding."""
        return [trick for trick, moves in enumerate(self._rounds) if any(made.own for _view, _move, made in moves)]

    @cached_property
    def _rounds(self) -> list[list[tuple[View, Move, Made]]]:
        history = list(self.deal.history())
        made = self.made or [Made(self.named[view.seat], view.seat == self.seat) for view, _move in history]
        moves: list[tuple[View, Move, Made]] = [
            (view, move, by) for (view, move), by in zip(history, made, strict=True) if move != LOOK
        ]
        return [moves[start : start + 4] for start in range(0, len(moves), 4)]

    def before(self, trick: int) -> Deal:
        """The deal as that trick was about to be led, or with all its bids for trick 0."""
        return self.deal.rewound(len(self.deal.moves) - 52 + 4 * max(0, trick - 1))

    def turns(self, trick: int) -> list[Turn]:
        return [
            Turn(view.seat, made, move, "" if made.by.face == "person" else self._reason(view, move))
            for view, move, made in self._rounds[trick]
        ]

    def verdict(self, decision: Decision) -> str:
        return _(_VERDICTS[decision.verdict][0])

    def why(self, decision: Decision) -> str:
        """What is to be said for the better move or, when there is none, for the verdict."""
        if decision.better is None:
            return _(_VERDICTS[decision.verdict][1])
        view = next(view for view, _move, _made in self._rounds[decision.trick] if view.seat == self.seat)
        reason = self._reason(view, decision.better)
        if (why := decision.why) is None:
            return reason
        odds = _(_STAKES[why.stake], played=percent(why.played / 100), better=percent(why.better / 100))
        # A bid's stock reason counts the hand, which can disagree with what the sampled deals showed.
        return odds if view.bidding else Markup("{} {}").format(reason, odds)

    def _reason(self, view: View, move: Move) -> str:
        return reason_on_page(explain(view, move), self.named)


def review_page(finished: FinishedDeal, **context: object) -> Response:
    """The review's summary or, when the address has ``?trick=N``, that step of its replay."""
    trick = whole_number("trick", 0)
    service.check_trick(trick)
    review = _own_review(finished)
    if "trick" in request.args or review is None:
        return playback_page(finished, trick, review=review)
    return page("review/summary.html", finished=finished, review=review, **context)


def _own_review(finished: FinishedDeal) -> Review | None:
    """Of the visitor's own decisions only; None if they made none."""
    if not finished.own_tricks:
        return None
    review = service.review_of(site(), finished.deal, finished.seat, finished.board)
    own = tuple(decision for decision in review.decisions if decision.trick in finished.own_tricks)
    return replace(review, decisions=own) if own else None


def playback_page(finished: FinishedDeal, trick: int, **context: object) -> Response:
    """One step with all four hands face up, given the visitor's ``review``, if any, or the day's ``solution``."""
    service.check_finished(finished.deal)
    service.check_trick(trick)
    return page("review/playback.html", finished=finished, trick=trick, **{"review": None, "solution": None, **context})
