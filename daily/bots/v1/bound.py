"""The prover's bound: whether a score could be beaten if each bot made whichever sensible move suits South.

The real bots pick among those same moves, so "no" is final. Unlike their choice, the set depends only on the order of
the cards left and on the tricks taken, so here, and only here, lines may be merged.
"""

from daily.bots.compiling import inner
from daily.bots.v1.intrinsics import Numbers, highest, lowest, scratch
from daily.bots.v1.kernels import kernel
from daily.bots.v1.masks import ALL_SPADES, DECK, SUIT
from daily.bots.v1.position import (
    BROKEN,
    GONE,
    NEEDS,
    NILS,
    PLAYED,
    POSITION_SIZE,
    TAKEN,
    TURN,
    advance,
    copy_position,
    distinct_cards,
)
from daily.bots.v1.vetoes import sensible_cards

MEMO_SHAPE = (1 << 19, 3)
STACK_SHAPE = (53, POSITION_SIZE)

_UNKNOWN, _NO, _MAYBE = range(3)


@inner
def _sure_trumps(spades: int, others: int) -> int:
    """How many of one hand's spades must go unbeaten by the others, each of which can beat only one."""
    sure = 0
    while spades:
        top = highest(spades)
        spades ^= 1 << top
        if others >> top:
            others ^= 1 << highest(others)
        else:
            sure += 1
    return sure


@inner
def _has_hope(position: Numbers, hands: Numbers, hopes: Numbers) -> bool:
    """Between tricks: whether the tricks taken and the sure trumps leave room for one of the ``hopes``."""
    spades = ALL_SPADES & ~position[GONE]
    ours = (hands[0] | hands[2]) & spades
    theirs = spades ^ ours
    least = max(_sure_trumps(hands[0] & spades, theirs), _sure_trumps(hands[2] & spades, theirs))
    lost = max(_sure_trumps(hands[1] & spades, ours), _sure_trumps(hands[3] & spades, ours))
    least += position[TAKEN] + position[TAKEN + 2]
    most = 13 - lost - position[TAKEN + 1] - position[TAKEN + 3]
    index = 0
    for seat in range(4):
        taken = position[TAKEN + seat]
        if position[NILS] >> seat & 1:
            taken = _sure_trumps(hands[seat] & spades, spades & ~hands[seat])
        index = 14 * index + taken
    return bool(hopes[index] & ((2 << most) - 1) & (-1 << least))


@inner
def _owners(cards: int, hands: Numbers) -> int:
    """Who holds each of a suit's cards, from the lowest up: at most 27 bits."""
    odd, far, owners = hands[1] | hands[3], hands[2] | hands[3], 1
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        owners = owners << 2 | (far >> card & 1) << 1 | odd >> card & 1
    return owners


@inner
def _describe(position: Numbers, hands: Numbers, question: int, key: Numbers) -> int:
    """Write all that the answer depends on into ``key``, and return its place in the memo."""
    live = DECK & ~position[GONE]
    key[0] = _owners(live & SUIT, hands) << 27 | _owners(live & SUIT << 16, hands)
    key[1] = _owners(live & SUIT << 32, hands) << 27 | _owners(live & SUIT << 48, hands)
    tricks = (position[NEEDS] & 15) << 8 | (position[NEEDS + 1] & 15) << 4 | position[TAKEN] + position[TAKEN + 2]
    key[2] = (question << 19 | tricks << 7 | position[NILS] << 3 | position[TURN] << 1 | position[BROKEN]) << 2
    mixed = ((key[0] * 0x2545F4914F6CDD1D ^ key[1]) * 0x5851F42D4C957F2D ^ key[2]) * 0x369DEA0F31A53F85
    return int(mixed >> 40 & MEMO_SHAPE[0] - 1)


@inner
def _recall(memo: Numbers, place: int, key: Numbers) -> int:
    # The whole key is compared: a proof cannot rest on a hash.
    same = memo[place, 0] == key[0] and memo[place, 1] == key[1] and memo[place, 2] & -4 == key[2]
    return int(memo[place, 2] & 3) if same else _UNKNOWN


@inner
def _note(memo: Numbers, place: int, key: Numbers, answer: int) -> None:
    memo[place, 0], memo[place, 1], memo[place, 2] = key[0], key[1], key[2] | answer


@kernel
def may_beat(
    position: Numbers, hands: Numbers, hopes: Numbers, question: int, memo: Numbers, stack: Numbers, patience: int
) -> tuple[bool, int]:
    """False if no ending is among the ``hopes``; True if one is, or ``patience`` runs out. Also the cards tried.

    ``hopes[tricks by seat, in base 14]`` has a bit for each total of South's side at which an ending with at least
    those tricks would do. ``question`` is a number that changes whenever the hopes or the bids do.
    """
    untried, places, keys = scratch(53), scratch(53), scratch(159)
    copy_position(position, stack[0])
    depth = tried = 0
    while tried <= patience:
        node, answer = stack[depth], _UNKNOWN
        places[depth] = -1
        if node[PLAYED] & 3 == 0:
            if not _has_hope(node, hands, hopes):
                answer = _NO
            elif node[PLAYED] == 52:
                answer = _MAYBE
            else:
                place = _describe(node, hands, question, keys[3 * depth :])
                answer = _recall(memo, place, keys[3 * depth :])
                places[depth] = place
        if answer == _MAYBE:
            for above in range(depth):
                if places[above] >= 0:
                    _note(memo, places[above], keys[3 * above :], _MAYBE)
            return True, tried
        untried[depth] = 0
        if answer == _UNKNOWN:
            hand = hands[node[TURN]] & ~node[GONE]
            untried[depth] = sensible_cards(node, hand) if node[TURN] else distinct_cards(node, hand)
        while not untried[depth]:
            if places[depth] >= 0:
                _note(memo, places[depth], keys[3 * depth :], _NO)
            if depth == 0:
                return False, tried
            depth -= 1
        card = lowest(untried[depth])
        untried[depth] ^= 1 << card
        copy_position(stack[depth], stack[depth + 1])
        depth += 1
        advance(stack[depth], card)
        tried += 1
    return True, tried
