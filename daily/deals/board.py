"""A board: a deal that everyone plays from South against the same bots. A day is one.

Its games form a tree in which most turns have been made before, so a process remembers the latest. What it remembers
follows from the board and the moves alone: it is never stale, and holds nothing of a player.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from daily.bots import DAILY_VERSION, Level, choose
from daily.deals.equal_cards import EqualCards
from daily.spades import STANDARD, Card, Deal, Hand, Move, Rules, Seat

_FIRST_VERSION_WITH_EQUAL_CARDS = 2


@dataclass(frozen=True, kw_only=True)
class Board:
    hands: tuple[Hand, ...]
    dealer: Seat
    bags: tuple[int, ...] = (0, 0)
    rules: Rules = STANDARD
    bot_version: int = DAILY_VERSION
    opening: tuple[Move, ...] = ()
    """Moves made for all four seats before the player takes over."""

    @cached_property
    def deal(self) -> Deal:
        """After the opening moves, and before any of the bots' own."""
        return Deal.start(self.hands, self.dealer, bags=self.bags, rules=self.rules).after(*self.opening)

    @cached_property
    def start(self) -> Deal:
        """The deal at the player's first turn."""
        return self.replied(self.deal)

    @cached_property
    def equal_cards(self) -> EqualCards | None:
        """None where the bots tell equal cards apart: in version 1, and where a partner knows which was passed."""
        alike = self.bot_version >= _FIRST_VERSION_WITH_EQUAL_CARDS and not self.rules.nil_pass
        return EqualCards(self.deal) if alike else None

    def replayed(self, moves: tuple[Move, ...]) -> Deal:
        """The game with these moves of all four seats, those of the opening included."""
        return _replayed(self, moves)

    def shown(self, deal: Deal) -> Deal:
        """A game of this board as the bots are shown it. Games that differ only in equal cards are shown alike."""
        return deal if (moves := self.shown_moves(deal)) == deal.moves else self.replayed(moves)

    def shown_moves(self, deal: Deal) -> tuple[Move, ...]:
        """The moves of that game, which are quicker to find."""
        return self.equal_cards.shown_moves(deal) if self.equal_cards else deal.moves

    def choice(self, level: Level, deal: Deal) -> Move:
        """That level's move for the seat whose turn it is, in real cards."""
        shown = self.shown(deal)
        return real_move(choose(level, shown.view(), version=self.bot_version), shown, deal)

    def replied(self, deal: Deal) -> Deal:
        """The game once the bots have moved, up to South's turn or the end."""
        return self.replayed(deal.moves + _replies(self, self.shown_moves(deal)))


@lru_cache(maxsize=2048)  # 5 MB when full.
def _replayed(board: Board, moves: tuple[Move, ...]) -> Deal:
    return board.deal.after(*moves[len(board.opening) :])


@lru_cache(maxsize=16_384)  # 7 MB when full.
def _replies(board: Board, shown_moves: tuple[Move, ...]) -> tuple[Move, ...]:
    shown, moves = board.deal.after(*shown_moves[len(board.opening) :]), []
    while shown.turn not in (Seat.SOUTH, None):
        moves.append(choose(Level.DAILY, shown.view(), version=board.bot_version))
        shown = shown.after(moves[-1])
    return tuple(moves)


def real_move(move: Move, shown: Deal, deal: Deal) -> Move:
    """The move in the real game that corresponds to this one in the game as shown."""
    if shown is deal or deal.turn is not Seat.SOUTH or not isinstance(move, Card):
        return move
    return deal.held(Seat.SOUTH)[shown.held(Seat.SOUTH).index(move)]
