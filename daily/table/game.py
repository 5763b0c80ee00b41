"""A game, and the one turn by which anybody moves in one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from daily.coach import Decision
from daily.refusals import N_, Conflict, NotAllowed
from daily.site import Site
from daily.spades import Deal, Move, Seat, View
from daily.storage.connection import RedisError
from daily.table.shortcuts import NONE, Shortcut, Shortcuts, before_last_choice, turn_number

Step = Callable[[], object]


@dataclass(frozen=True, kw_only=True)
class Game(ABC):
    """A deal with one person at it. A mode is a subclass, and a function that opens it or refuses to."""

    site: Site
    deal: Deal
    """Where the next move will be made."""
    seat: Seat = Seat.SOUTH
    take_backs: int = 0
    """How many there have been. A mode that allows them keeps the count with the moves."""

    @property
    def move_number(self) -> int:
        """A form sends it back, which tells a new move from a repeated or stale one."""
        return turn_number(len(self.deal.moves), self.take_backs)

    @property
    def allows(self) -> Shortcuts:
        return NONE

    @property
    def offers(self) -> Shortcuts:
        return self.allows.on_offer(self.on_table, self.seat)

    @property
    def over(self) -> bool:
        return self.deal.over

    @property
    def on_table(self) -> Deal:
        """The deal that the person has before them."""
        return self.deal

    @property
    def view(self) -> View:
        return self.on_table.view(self.seat)

    def awaits(self, move_number: int) -> bool:
        """Whether a move that was sent for that turn is still to be made."""
        return move_number == self.move_number

    def after(self, move: Move) -> Self:
        """With the move and the replies to it, none of which is stored yet. Raises `IllegalMove`."""
        return replace(self, deal=self.replied(self.deal.after(move)))

    def after_the_rest(self) -> Self:
        game = self
        while game.deal.turn is game.seat:
            game = game.after(game.deal.legal[0])
        return game

    def replied(self, deal: Deal) -> Deal:
        """The deal once the bots have moved, up to a person's turn or the end."""
        return deal

    @abstractmethod
    def load(self) -> Self:
        """The game as it is kept now."""

    @abstractmethod
    def save(self) -> Self | None:
        """Keep the game, unless another request has changed it since it was loaded. That gives None."""

    def steps(self) -> Iterable[Step]:
        """What follows from the turn that has just been saved. See `follow_up`."""
        return ()

    def teach(self, about: Move | None) -> Decision:
        """Advice on the move to make, and on the one that was asked ``about``."""
        raise NotAllowed(N_("There is no Teach in this game."))


@dataclass(frozen=True, kw_only=True)
class GameInAddress(Game):
    """A game whose moves are in its page's address. Nothing is stored, and no other tab can change it."""

    def load(self) -> Self:
        return self

    def save(self) -> Self:
        return self


AnyGame = TypeVar("AnyGame", bound=Game)


def take_turn(game: AnyGame, move_number: int, move: Move | Shortcut) -> AnyGame:
    """Make the move, unless the game has gone past the turn that it was meant for. Gives the game as it stands."""
    while game.awaits(move_number):
        if game.deal.turn not in (game.seat, None):
            raise Conflict(N_("It is not your turn."))
        if saved := _after(game, move).save():
            follow_up(saved.steps())
            return saved
        game = game.load()
    return game


def _after(game: AnyGame, move: Move | Shortcut) -> AnyGame:
    if not isinstance(move, Shortcut):
        return game.after(move)
    if move is Shortcut.TAKE_BACK:
        if not (game.offers.take_back and (earlier := before_last_choice(game.deal, game.seat))):
            raise Conflict(N_("No move can be taken back now."))
        return replace(game, deal=earlier, take_backs=game.take_backs + 1)
    if not game.offers.rest:
        raise Conflict(N_("The rest cannot be played for you now."))
    return game.after_the_rest()


def follow_up(steps: Iterable[Step]) -> None:
    """Take the steps that follow a saved move, which stands even if Redis fails now.

    A step that must not be lost has to be safe to repeat, and needs a job that finds it still owed.
    """
    with suppress(RedisError):
        for step in steps:
            step()
