"""Easy: a beginner who knows the rules and means well, but counts no cards and never thinks of bags."""

from daily.bots.compiling import inner
from daily.bots.v1.counting import nil_risk
from daily.bots.v1.intrinsics import Numbers, highest, lowest, size
from daily.bots.v1.kernels import kernel
from daily.bots.v1.masks import ACE, ALL_SPADES, KING, QUEEN, TWOS, beating, biggest, either, smallest
from daily.bots.v1.position import BIDS, PLAYED, TURN, WINNER, WINNING, legal_cards, on_nil

_ACES_AND_KINGS = TWOS << ACE | TWOS << KING


@inner
def _bid(position: Numbers, hand: int) -> int:
    if position[BIDS + (position[TURN] ^ 2)] != 0 and nil_risk(hand) <= 6:
        return 0
    honours = size(hand & (_ACES_AND_KINGS | 1 << (48 + QUEEN)))
    return max(1, honours + max(0, size(hand & ALL_SPADES) - 3))


@inner
def _card(position: Numbers, hand: int) -> int:
    seat, place, legal = position[TURN], position[PLAYED] & 3, legal_cards(position, hand)
    if place == 0:
        if on_nil(position, seat):
            return smallest(legal)
        if on_nil(position, seat + 2) or legal & _ACES_AND_KINGS:
            return biggest(legal)
        return smallest(either(legal & ~ALL_SPADES, legal))
    winners = legal & beating(position[WINNING])
    losers = legal & ~winners
    if on_nil(position, seat):
        return biggest(losers) if losers else lowest(legal)
    partner_holds = position[WINNER] == seat ^ 2 and not on_nil(position, seat + 2)
    if winners and not (partner_holds and (place == 3 or position[WINNING] & 15 >= QUEEN)):
        trumping = winners & ALL_SPADES and position[WINNING] < 48
        return lowest(winners) if place == 3 or trumping else highest(winners)
    return smallest(either(legal & ~ALL_SPADES, legal))


@kernel
def beginner_move(position: Numbers, hand: int) -> int:
    return _bid(position, hand) if position[PLAYED] < 0 else _card(position, hand)
