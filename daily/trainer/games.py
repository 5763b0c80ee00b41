"""The games in which puzzles are sought. Bots of mixed strengths play them on fresh shuffles, never a daily deal."""

import random
from collections.abc import Iterator
from dataclasses import replace

from daily.bots import Level
from daily.bots.registry import bot_version
from daily.spades import NIL, Deal, Move, Seat, Suit, shuffled_hands
from daily.trainer.puzzle import BOT_VERSION
from daily.trainer.themes import Theme

BID_THEMES = {Theme.COUNTING, Theme.NIL_BID}
_NIL_THEMES = {Theme.MAKING_NIL, Theme.COVERING, Theme.BREAKING}
_PLAYERS = (Level.MEDIUM, Level.MEDIUM, Level.MEDIUM, Level.EASY, Level.DAILY, Level.DAILY)


def dealt(luck: random.Random, sought: Theme) -> Deal:
    """A deal on which that theme may well come up."""
    while True:
        hands, dealer = shuffled_hands(luck.randrange), luck.randrange(4)
        if sought is Theme.SCORE:
            bags = [luck.randrange(8) for _side in range(2)]
            scores = [10 * luck.randint(44, 46) + own for own in bags]
            return Deal.start(hands, dealer, scores=scores, bags=bags, target=500)
        bags = [luck.randint(7, 9) if sought is Theme.BAGS else 0 for _side in range(2)]
        deal = Deal.start(hands, dealer, bags=bags, target=500 if sought in BID_THEMES else None)
        game = bot_version(BOT_VERSION).face_up(deal)
        for _seat in Seat:
            game.make(game.choice(Level.MEDIUM))
        if sought is Theme.NIL_BID or (NIL in game.bids) == (sought in _NIL_THEMES):
            return deal


def positions(deal: Deal, luck: random.Random, sought: Theme, sizes: range) -> Iterator[tuple[int, Deal]]:
    """The last bids of a match's deal and the late choices of a card, each with its side, and South to move."""
    # A throw-in is so rare that its games are played by the quick bots, and only its kind of lead is looked at.
    rare = sought is Theme.THROW_IN
    game, levels = bot_version(BOT_VERSION).face_up(deal), [luck.choice(_PLAYERS[: 4 if rare else 6]) for _ in Seat]
    bids_only = sought in BID_THEMES or (sought is Theme.SCORE and luck.random() < 0.9)
    turned, moves = dict[Seat, Deal](), list[Move]()
    while (seat := game.turn) is not None:
        cards = 14 - len(moves) // 4
        late = cards in sizes and (not rare or (len(moves) % 4 == 0 and 3 <= cards <= 5)) and len(game.legal) > 1
        if late or (deal.in_match and len(moves) in (2 + (sought is Theme.SCORE), 3)):
            before = turned.get(seat) or _turned(deal, seat)
            turned[seat] = before.after(*moves[len(before.moves) :])
            if not rare or _has_tenace(turned[seat]):
                yield seat.side, turned[seat]
        if (bids_only and len(moves) == 3) or cards < sizes.start:
            return
        # A beginner's bid would mislead whoever reasons from it.
        moves.append(game.choice(levels[seat] if len(moves) > 3 else Level.MEDIUM if rare else Level.DAILY))
        game.make(moves[-1])


def _has_tenace(deal: Deal) -> bool:
    """Whether South has two cards of a suit that would do better if it were led to them, as A Q or K 3 would."""
    out = [card for seat in (1, 2, 3) for card in deal.held(seat)]
    for suit in Suit:
        own = [card for card in deal.held(Seat.SOUTH) if card.suit is suit]
        if len(own) > 1 and any(sum(other.suit is suit and other > card for other in out) == 1 for card in own):
            return True
    return False


def _turned(deal: Deal, south: Seat) -> Deal:
    """The deal with the table turned so that this seat is South."""
    hands, order = deal.hands[south:] + deal.hands[:south], -1 if south.side else 1
    return replace(
        deal, hands=hands, dealer=deal.dealer.after(-south), scores=deal.scores[::order], bags=deal.bags[::order]
    )
