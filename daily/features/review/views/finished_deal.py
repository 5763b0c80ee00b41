"""The pages that review a finished deal from one seat, at every kind of table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from flask import Response, jsonify, request
from markupsafe import Markup

from daily.bots import Reason
from daily.bots.reasons.study import LARGE
from daily.coach import Decision, Review
from daily.coach.story import story
from daily.deals.board import Board
from daily.features.analysis.views.address import address_of
from daily.features.puzzles.service import mistakes
from daily.features.review.service import reviewing
from daily.features.review.service.positions import explained
from daily.features.review.views.bars import luck_or_play, rival_moves
from daily.features.review.views.charts import outlook_line
from daily.features.review.views.open_table import open_seats
from daily.spades import Deal, Move, Seat, View, move_to_json
from daily.table.views.card_table import Sitter
from daily.web import limits
from daily.web.current import site
from daily.web.forms import named_move, whole_number
from daily.web.identity import player_id
from daily.web.reasons import reason_in_words, reason_on_page, story_in_words
from daily.web.responses import page, wants_json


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
    """The review's address."""
    back: str
    try_again: str | None = None
    """Where a form posts ``trick``, to play on from `review.service.before_decision`."""
    made: Sequence[Made] | None = None
    """By move, where a seat may have changed hands. Otherwise each sitter made all of their seat's moves."""
    board: Board | None = None
    own: bool = True
    """False for a game that is not the visitor's, such as a best line."""

    @cached_property
    def own_tricks(self) -> list[int]:
        """Those in which the visitor made the seat's move, with 0 for the bidding."""
        return [trick for trick, moves in enumerate(self._rounds) if any(made.own for _view, _move, made in moves)]

    @property
    def shared(self) -> bool:
        """Whether someone else made some of the seat's moves."""
        return len(self.own_tricks) < len(self._rounds)

    @cached_property
    def _rounds(self) -> list[list[tuple[View, Move, Made]]]:
        history, own = list(self.deal.history()), self.seat if self.own else None
        made = self.made or [Made(self.sitters[view.seat], view.seat == own) for view, _move in history]
        moves: list[tuple[View, Move, Made]] = [
            (view, move, by) for (view, move), by in zip(history, made, strict=True) if reviewing.is_bid_or_card(move)
        ]
        size = self.deal.seating.size
        return [moves[start : start + size] for start in range(0, len(moves), size)]

    def step(self, trick: int) -> str:
        """The address of one step of the replay, with 0 for the bidding."""
        return f"{self.address}{'&' if '?' in self.address else '?'}trick={trick}"

    def before(self, trick: int) -> Deal:
        """The deal as that trick was about to be led, or with all its bids for trick 0."""
        seating = self.deal.seating
        return self.deal.rewound(len(self.deal.moves) - seating.plays + seating.size * max(0, trick - 1))

    def turns(self, trick: int) -> list[Turn]:
        """Raises `NotReady`."""
        moves = zip(self._rounds[trick], reviewing.reasons_of(site(), self.deal, trick, self.board), strict=True)
        return [
            Turn(view.seat, made, move, "" if made.by.face == "person" else self.say(reason, trick))
            for (view, move, made), reason in moves
        ]

    def view_at(self, trick: int) -> tuple[View, Move]:
        """The view of the visitor's seat in that trick, and the move that it made."""
        return next((view, move) for view, move, _made in self._rounds[trick] if view.seat == self.seat)

    def say(self, reason: Reason, trick: int) -> Markup:
        """The reason in words, with the names of those who played that trick."""
        made = {view.seat: by for view, _move, by in self._rounds[trick]}
        names, reader = [made[seat].by.name for seat in sorted(made)], self.seat if made[self.seat].own else None
        return reason_on_page(reason, names, reader, linked=True)

    def on_the_board(self, decision: Decision) -> str:
        return address_of(decision.view)

    def as_json(self, decision: Decision) -> dict[str, Any]:
        return {
            "trick": decision.trick,
            "played": move_to_json(decision.played),
            "best": move_to_json(decision.played if decision.is_best else decision.best),
            "cost": decision.cost,
            "mark": decision.mark,
            "goal": decision.goal,
            "idea": decision.reason.idea,
            "why": reason_in_words(decision.reason, [sitter.name for sitter in self.sitters]),
            "analyse": self.on_the_board(decision),
        }


def review_page(finished: FinishedDeal, **context: object) -> Response:
    """The review's summary or, when the address has ``?trick=N``, that step of its replay."""
    trick = whole_number("trick", 0)
    reviewing.check_trick(finished.deal, trick)
    review = _own_review(finished)
    if review:
        mistakes.collect(site(), player_id(), finished.deal, review.decisions, lambda size: not limits.spend(size))
    told = story_in_words(story(finished.deal, finished.seat, review)) if review else []
    if wants_json():
        decisions = list(map(finished.as_json, review.decisions)) if review else []
        return jsonify(accuracy=review and review.accuracy, story=told, decisions=decisions)
    if "trick" in request.args or review is None:
        return playback_page(finished, trick, review=review)
    steps, zero = outlook_line(review)
    shown = {"finished": finished, "review": review, "steps": steps, "zero": zero, "guess": _guess(review)}
    shown["luck_or_play"] = luck_or_play(review, joined_late=0 not in finished.own_tricks)
    shown["to_retry"] = any(map(mistakes.is_worth_retrying, review.decisions))
    return page("review/summary.html", story=told, **shown, **context)


def _own_review(finished: FinishedDeal) -> Review | None:
    """Of the visitor's own decisions only; None if they made none."""
    if not finished.own_tricks:
        return None
    review = reviewing.review_of(site(), finished.deal, finished.seat, finished.board)
    return replace(review, decisions=tuple(each for each in review.decisions if each.trick in finished.own_tricks))


def _guess(review: Review) -> Decision | None:
    """The move that the visitor is trying in place of a mistake."""
    move, trick = named_move("guess"), whole_number("at", 0)
    tried = (replace(each, played=move) for each in review.costliest if each.trick == trick and move is not None)
    legal = [each for each in tried if each.played in each.view.legal][:1]
    return next(iter(explained(site(), legal) if legal and legal[0].cost >= LARGE else legal), None)


def playback_page(finished: FinishedDeal, trick: int, review: Review | None = None, **context: object) -> Response:
    """One step with every hand face up, given the visitor's ``review``, if any, or the ``line`` that it is."""
    reviewing.check_finished(finished.deal)
    reviewing.check_trick(finished.deal, trick)
    turns = finished.turns(trick)
    played = [turn.move for turn in turns] if trick else []
    decisions = review.decisions if review else ()
    return page(
        "review/playback.html",
        finished=finished,
        trick=trick,
        turns=turns,
        played=played,
        seats=open_seats(finished.before(0), finished.before(trick), played, finished.seat),
        review=review,
        decisions=[(each, rival_moves(each)) for each in decisions if each.trick == trick],
        **{"line": None} | context,
    )
