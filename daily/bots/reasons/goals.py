"""What a move is for."""

from enum import StrEnum

from daily.spades import Card, Move, Pass, Seat, View, is_nil


class Goal(StrEnum):
    CONTRACT = "contract"
    NIL = "nil"
    COVER = "cover"
    """The partner's Nil."""
    SET = "set"
    BREAK = "break"
    """An opponent's Nil."""
    BAGS = "bags"
    THEIR_BAGS = "their_bags"
    MATCH = "match"
    TRICKS = "tricks"
    """Nothing more is at stake than a trick or two."""
    FORCED = "forced"


# By how the kind of reason begins; the first that fits.
_STATED = {
    Goal.FORCED: ("only_card", "equal_cards", "nil_lost"),
    Goal.MATCH: ("blind_nil", "bid_to_stop_them", "bid_to_go_out"),
    Goal.BAGS: ("bid_up_for_bags", "lead_give_up", "duck_bags", "shed_high"),
    Goal.SET: ("win_sets", "win_toward_set"),
    Goal.CONTRACT: ("look", "bid_", "win_makes_contract"),
    Goal.NIL: ("nil_",),
    Goal.COVER: ("cover_",),
    Goal.BREAK: ("attack_",),
}


def goal_of(view: View, move: Move, kind: str) -> Goal:
    """The goal that this kind of reason states or, where it only describes the card, the most pressing one."""
    if len(view.legal) == 1:
        return Goal.FORCED
    if isinstance(move, Pass):
        return Goal.NIL if is_nil(view.bids[view.seat]) else Goal.COVER
    stated = next((goal for goal, kinds in _STATED.items() if kind.startswith(kinds)), None)
    return stated or _most_pressing(view, move)


def _most_pressing(view: View, move: Move) -> Goal:
    seat, side, left = view.seat, view.seat.side, 13 - len(view.tricks)

    def on_nil(other: Seat) -> bool:
        return is_nil(view.bids[other]) and not view.taken[other]

    if on_nil(seat):
        return Goal.NIL
    if 0 < view.needs(side) <= left:
        return Goal.CONTRACT
    if on_nil(seat.partner):
        return Goal.COVER
    if on_nil(seat.left) or on_nil(seat.partner.left):
        return Goal.BREAK
    if 0 < view.needs(1 - side) <= left:
        return Goal.SET
    winning = dict(view.trick.plays).get(view.trick.winner)
    if winning and isinstance(move, Card) and not move.beats(winning) and view.trick.winner.side != side:
        if view.needs(side) == 0 and bags_can_cost(view, side):
            return Goal.BAGS
        if view.needs(1 - side) == 0 and bags_can_cost(view, 1 - side):
            return Goal.THEIR_BAGS
    return Goal.TRICKS


def bags_can_cost(view: View, side: int) -> bool:
    """Whether more bags could bring the side a penalty, in this deal or a later one."""
    limit, later_deals = view.rules.bag_limit, view.in_match and view.deals_left != 1
    return limit > 0 and (later_deals or view.score(side).bags + 13 - len(view.tricks) >= limit)
