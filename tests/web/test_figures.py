"""What the templates are handed to draw: score sheets, bars, columns and the open table."""

import random
from datetime import date, timedelta

import pytest

from daily.features.learning.service import BOARD
from daily.features.puzzles.views.weeks_chart import as_columns
from daily.features.review.views.open_table import open_seats
from daily.spades import NIL, Deal, Seat
from daily.table.views.score_sheet import score_columns
from daily.web.bars import Row, column, dot_places, spans


def played_at_random(seed):
    """West and North bid Nil."""
    chance, deal = random.Random(seed), Deal(hands=BOARD.hands, dealer=Seat.EAST)
    while not deal.over:
        view = deal.view()
        bid = NIL if view.seat in (Seat.WEST, Seat.NORTH) else 4
        deal = deal.after(bid if view.bidding else chance.choice(view.legal))
    return deal


@pytest.mark.parametrize("viewer", list(Seat))
def test_a_sheet_has_the_viewer_s_side_first_and_each_nil_under_its_bidder(viewer):
    deal = played_at_random(viewer.value)
    ours, theirs = score_columns(deal.view(viewer))
    assert (ours.seats, ours.taken + theirs.taken) == ((viewer, viewer.partner), 13)
    assert ours.match_score - theirs.match_score == deal.margin(viewer.side)
    for side in (ours, theirs):
        bidder = Seat.WEST if Seat.WEST in side.seats else Seat.NORTH
        assert side.nils == ((bidder, -100 if deal.taken[bidder] else 100),)
        assert side.taken_by_nil == deal.taken[bidder]


def test_a_side_seat_keeps_a_row_for_each_suit_that_it_was_dealt(app):
    deal = played_at_random(0)
    dealt, before = deal.rewound(4), deal.rewound(52)
    with app.test_request_context():
        seats = open_seats(dealt, before, deal.moves[52:], Seat.WEST)
    assert [each.seat for each in seats] == [Seat.EAST, Seat.NORTH, Seat.SOUTH, Seat.WEST]
    assert [each.taken for each in seats] == [deal.taken[each.seat] for each in seats]
    top, left, *_ = seats
    assert (top.fans, len(left.fans)) == ([top.hand], len({card.suit for card in dealt.held(Seat.NORTH)}))
    assert [card for fan in left.fans for card in fan] == list(before.held(Seat.NORTH))


def test_bars_share_a_scale_with_zero_and_close_dots_stay_close():
    assert spans([Row("up", 0, 50), Row("down", 50, -50)]) == [(50, 49, 50), (1, 98, 50)]
    assert dot_places([Row("one", 0, 100), Row("other", 0, 110)]) == [38, 62]


def test_a_column_stands_on_its_base_and_is_never_too_short_to_see():
    assert column(50, 20, 104, 1) == (40, 16, 20, 88, 50)
    assert column(50, 20, 104, 0) == (40, 102, 20, 2, 50)


@pytest.mark.parametrize(("count", "labelled"), [(2, [0, 1]), (6, [0, 1, 2, 3, 4, 5]), (8, [1, 3, 5, 7])])
def test_weeks_are_centred_and_the_last_always_has_its_date(count, labelled):
    weeks = as_columns([(date(2026, 1, 5) + timedelta(weeks=week), 80) for week in range(count)])
    assert weeks[0].box.middle + weeks[-1].box.middle == 320
    assert [place for place, week in enumerate(weeks) if week.labelled] == labelled
