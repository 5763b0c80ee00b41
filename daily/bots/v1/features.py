"""What the networks are told of a decision. Every feature is a small number, drawn from the seat's own knowledge."""

from daily.bots.compiling import inlined, inner
from daily.bots.v1.counting import TRICK, nil_risk, trick_count
from daily.bots.v1.intrinsics import Numbers, highest, lowest, size
from daily.bots.v1.masks import ALL_SPADES, JACK, KING, SPADES, SUIT, TEN, TWOS, above, beating
from daily.bots.v1.network import first_rows
from daily.bots.v1.position import (
    BIDS,
    BROKEN,
    LED,
    NEEDS,
    NILS,
    PLAYED,
    SHOWN,
    TAKEN,
    TARGET,
    TURN,
    VOIDS,
    WINNER,
    WINNING,
    bags_held,
    on_nil,
    tricks_left,
    unseen_cards,
)

BID_NETWORK = 16
NETWORKS = 17

# How many values each feature takes, in the order in which the functions below return them.
PLAY_ROWS = first_rows((32, 14, 49, 49, 32, 20, 20, 70, 25, 64, 64, 16, 40, 24, 24))
CARD_ROWS = first_rows((132, 128, 50, 50, 21, 128, 32, 128, 5), start=PLAY_ROWS[-1] + 24)
HAND_ROWS = first_rows((128, 128, 128, 288, 48, 48, 15, 15, 15, 20, 20))
BID_ROWS = first_rows((14, 34, 49, 40, 28), start=HAND_ROWS[-1] + 20)

_SIDE_ACES_AND_KINGS = (3 << KING) * TWOS & ~ALL_SPADES


@inner
def clip(number: int, low: int, high: int) -> int:
    """The number's place, from 0, in the range from ``low`` to ``high``."""
    return min(max(number, low), high) - low


@inner
def _bags(position: Numbers, side: int) -> int:
    return int(10 * (position[TARGET] > 0) + (bags_held(position, side) & 31) % 10)


@inner
def _progress(position: Numbers, seat: int) -> int:
    """The tricks that one seat still owes, or the state of its Nil."""
    bid = position[BIDS + (seat & 3)]
    owed = clip(bid - position[TAKEN + (seat & 3)], -1, 4)
    return int(owed + (bid == 0) * 6)


@inner
def _voids(position: Numbers, suit: int) -> int:
    """Three bits: whether the left-hand seat, the partner and the right-hand seat are out of the suit."""
    voids = position[VOIDS] * 0x10001 >> (4 * position[TURN] + 4 + suit)
    return int((voids & 0x111) * 0x49 >> 6 & 7)


@inner
def nil_role(position: Numbers) -> int:
    """The part that the seat to move has in a standing Nil: none, against it, covering it, or its own."""
    seat = position[TURN]
    return int(max(position[NILS] != 0, 2 * on_nil(position, seat + 2), 3 * on_nil(position, seat)))


@inlined
def play_network(position: Numbers, hand: int) -> int:
    """There is a network for each part in a Nil and in the trick: leading, second, later, or out of the suit."""
    place = position[PLAYED] & 3
    void = (place > 0) & (hand >> (16 * position[LED]) & SUIT == 0)
    return int(4 * nil_role(position) + max(min(place, 2), 3 * void))


@inlined
def play_features(position: Numbers, hand: int) -> tuple[int, ...]:
    seat, place, left = position[TURN], position[PLAYED] & 3, tricks_left(position)
    side, winner, winning = seat & 1, position[WINNER], position[WINNING]
    ours, theirs = max(position[NEEDS + side], 0), max(position[NEEDS + 1 - side], 0)
    unseen = unseen_cards(position, hand)
    spades, spades_out = hand >> 48, unseen >> 48
    top_out = highest(spades_out | 1)
    second_out = highest(spades_out & ~(1 << top_out) | 1)
    open_trick = place > 0
    masters = exits = voids = ruffs = 0
    for shift in (0, 16, 32):
        held, out = hand >> shift & SUIT, unseen >> shift & SUIT
        masters += size(held >> highest(out | 1)) * (out != 0)
        exits += size(held & (out ^ (out - 1))) * (out != 0)
        voids += held == 0
        ruffs += size(held) + 2 < size(out) // 2 + 1
    return (
        open_trick * (8 * place + 4 * (winner == seat ^ 2) + 2 * (winning >> 4 != position[LED]))
        + open_trick * on_nil(position, winner),
        left,
        7 * min(ours, 6) + clip(left - ours, -1, 5),
        7 * min(theirs, 6) + clip(left - theirs, -1, 5),
        4 * clip(left - ours - theirs, -2, 5) + 2 * (ours > 0) + (theirs > 0),
        _bags(position, side),
        _bags(position, 1 - side),
        10 * min(size(spades), 6) + min(size(spades_out), 9),
        5 * min(size(spades >> top_out), 4) + min(size(spades >> second_out), 4),
        8 * _progress(position, seat) + _progress(position, seat + 2),
        8 * _progress(position, seat + 1) + _progress(position, seat + 3),
        2 * min(size(hand & _SIDE_ACES_AND_KINGS), 7) + position[BROKEN],
        open_trick * (8 * min(size(unseen & above(winning)), 4) + min(size(unseen >> (16 * position[LED]) & SUIT), 7)),
        4 * min(masters, 5) + voids,
        4 * min(exits, 5) + ruffs,
    )


@inner
def _watched_card(position: Numbers, suit: int) -> int:
    """The lowest rank of the suit played by a Nil bidder (who sheds from the top) or else the partner; 13 if none."""
    seat = position[TURN]
    others = position[NILS] * 0x11 >> seat & 0b1110
    watched = (seat + (lowest(others) if others & 0b0100 == 0 and others else 2)) & 3
    return lowest(position[SHOWN + watched] >> (16 * suit) & SUIT | 1 << 13)


@inlined
def suit_features(position: Numbers, hand: int, suit: int) -> tuple[int, ...]:
    held, out = hand >> (16 * suit) & SUIT, unseen_cards(position, hand) >> (16 * suit) & SUIT
    top, bottom = highest(held), lowest(held)
    second, second_lowest = highest(held ^ 1 << top | 1), lowest(held & (held - 1) | 1 << 13)
    trump, watched = int(suit == SPADES), _watched_card(position, suit)
    return (
        66 * trump + 11 * clip(size(held), 1, 6) + min(size(out), 10),
        64 * trump + 8 * _voids(position, suit) + _voids(position, SPADES),
        25 * trump + 5 * min(size(out >> top), 4) + min(size(out >> second), 4),
        25 * trump + 5 * min(size(out & ~(-1 << bottom)), 4) + min(size(out & ~(-1 << second_lowest)), 4),
        (watched < 13) * (1 + 4 * min(size(out & ~(-1 << watched)), 4) + min(size(out >> watched), 3)),
    )


@inlined
def card_features(position: Numbers, hand: int, suit: int, rank: int) -> tuple[int, ...]:
    place = position[PLAYED] & 3
    held, out = hand >> (16 * suit) & SUIT, unseen_cards(position, hand) >> (16 * suit) & SUIT
    winners = beating(position[WINNING]) * (place > 0) >> (16 * suit)
    wins, lower = winners >> rank & 1, ~(-1 << rank)
    # The cheapest winner, or the dearest loser.
    closest = held & (lower & winners if wins else -2 << rank & ~winners) == 0
    kind = 2 * wins + (suit == SPADES)
    return (
        32 * place + 8 * kind + min(size(out >> rank), 7),
        8 * kind + min(size(out & lower), 7),
        32 * kind + 16 * closest + 4 * min(size(held >> rank) - 1, 3) + min(size(held & lower), 3),
        min(size((out & ~(-1 << _watched_card(position, suit))) >> rank), 4),
    )


@inner
def _side_suit(cards: int) -> int:
    return 16 * min(size(cards & SUIT), 7) + (cards >> JACK & 15)


@inner
def hand_features(position: Numbers, hand: int) -> tuple[int, ...]:
    seat = position[TURN]
    return (
        _side_suit(hand),
        _side_suit(hand >> 16),
        _side_suit(hand >> 32),
        32 * min(size(hand >> 48), 8) + (hand >> (48 + TEN)),
        min(trick_count(hand) // 4, 47),
        min(nil_risk(hand) // 2, 47),
        position[BIDS + ((seat + 1) & 3)] + 1,
        position[BIDS + ((seat + 2) & 3)] + 1,
        position[BIDS + ((seat + 3) & 3)] + 1,
        _bags(position, seat & 1),
        _bags(position, 1 - (seat & 1)),
    )


@inner
def bid_features(position: Numbers, hand: int, bid: int) -> tuple[int, ...]:
    # Seats yet to bid are taken to bid 3, or less beside a strong hand.
    waiting = -1 - position[PLAYED]
    table = position[NEEDS] + position[NEEDS + 1] + bid + waiting * (15 - bid) // 4
    partner = position[BIDS + (position[TURN] ^ 2)]
    return (
        bid,
        1 + clip((TRICK * bid - trick_count(hand)) // 3, -16, 16) if bid else 0,
        0 if bid else 1 + min(nil_risk(hand) // 2, 47),
        20 * (bid == 0) + min(table, 19),
        14 * (bid == 0) + min(max(partner, 0) + bid, 13),
    )
