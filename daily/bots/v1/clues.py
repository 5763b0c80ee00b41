"""What bids and plays say about the hidden hands."""

from daily.bots.compiling import inner
from daily.bots.v1.counting import nil_risk, trick_count
from daily.bots.v1.machine import Numbers, Tables, scratch
from daily.bots.v1.position import DEALER, PLAYED, POSITION_SIZE, TURN, advance, card_played


@inner
def bid_cost(bid: int, hand: int, tables: Tables) -> int:
    if bid <= 0:
        return 0 if bid else min(nil_risk(hand), 100)
    return min(80, (trick_count(hand) - 16 * bid) ** 2 // 12)


@inner
def weigh_plays(position: Numbers, hand: int, tables: Tables, shown: Numbers, costs: Numbers) -> None:
    replay = scratch(POSITION_SIZE)
    replay[TURN] = (position[DEALER] + 1) & 3
    for number in range(position[PLAYED]):
        card = card_played(position, number)
        shown[replay[TURN]] |= 1 << card
        advance(replay, card)
