"""Setting tables up for tests, through the services."""

from daily.bots import Level, choose
from daily.features.matches.mode import open_game
from daily.features.matches.service import seating
from daily.spades import DECK, Seat
from daily.table.game import take_turn

ALL_THE_SPADES = (DECK[39:], *(DECK[start:39:3] for start in range(3)))


def friends(site, host, *others, start=True, cards=(), first_dealer=None, **options):
    """A table with these players by seat, from South; None leaves a seat to a bot."""
    options = seating.Options(**options)
    table = seating.make_match(site, host, options, with_friends=True, cards=cards, first_dealer=first_dealer)
    for seat, player in enumerate(others, 1):
        if player:
            table = seating.sit(site, table.id, player, Seat(seat))
    return seating.set_options(site, table.id, host, options, start=True) if start else table


def with_the_rest_to_win(site, player, **options):
    """A match against bots at the player's first lead. They hold every spade, and bid 13."""
    options = seating.Options(level=Level.EASY, **options)
    table = seating.make_match(
        site, player, options, with_friends=False, cards=[ALL_THE_SPADES], first_dealer=Seat.EAST
    )
    return move(site, table, 13)


def move(site, table, choice=None):
    """Whoever is to move makes this move, or else a sensible one."""
    if choice is None:
        choice = choose(Level.MEDIUM, table.match.deals[-1].view())
    return take_turn(open_game(site, table.id, table.players[table.turn]), table.turn_number, choice).record


def until(site, table, reached):
    while not reached(table):
        table = move(site, table)
    return table


def finish(site, table):
    return until(site, table, lambda table: table.match.winner is not None)


def path(table):
    return f"/table/{table.id}"


def press(visitor, address, action, **fields):
    return visitor.submit(visitor.page(f"{address}?waiting=1").form(action), **fields)
