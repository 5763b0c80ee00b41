"""Opening a table, and the one way in which it changes."""

import re
import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial

from daily.bots import Level, choose
from daily.services.refusals import N_, NotAllowed, NotFound
from daily.services.site import Site
from daily.services.turns import Bot, bots_reply
from daily.spades import Deal, Seat, shuffled_hands
from daily.store import tables
from daily.store.table_record import Table
from daily.store.tables import Outcome

PATIENCE = timedelta(minutes=1)
"""How long a table waits for someone before the others may go on without them."""

FRIENDS = "friends"

# No look-alikes, since a link may be read aloud, and no punctuation for a chat app to cut off.
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
_ID_LENGTH = 12
_ID = re.compile(f"[{_ID_LETTERS}]{{{_ID_LENGTH}}}")


def new_table_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))


def open_table(site: Site, table_id: str) -> Table:
    if not _ID.fullmatch(table_id) or (table := tables.load(site.redis, table_id)) is None:
        raise NotFound(
            N_("There is no table at this link. A table is cleared away {days} days after its last move."),
            days=tables.LIFE.days,
        )
    return table


def own_seat(table: Table, player: str) -> Seat:
    if (seat := table.seat_of(player)) is None:
        raise NotAllowed(N_("You do not have a seat at this table."))
    return seat


def change(site: Site, table_id: str, edit: Callable[[Table], Table]) -> Table:
    """Store an edit with all that the bots do after it, starting over if another request gets in first."""
    while True:
        before = open_table(site, table_id)
        if (edited := edit(before)) == before:
            return before
        if saved := save(site, edited, before.move_number):
            return saved


def save(site: Site, table: Table, move_number: int = 0) -> Table | None:
    """One write takes the table to a person's turn, so no crash can leave it waiting for a bot."""
    if table.started and not table.people:
        return table if tables.remove(site.redis, table) else None
    table, now = _played_on(table), site.now()
    if table.move_number != move_number:
        table = replace(table, waiting_since=now)
    if not tables.save(site.redis, table, now):
        return None
    for player in table.people.values():
        count_outcome(site, table, player)
    return replace(table, revision=table.revision + 1)


def count_outcome(site: Site, table: Table, player: str) -> None:
    if (winner := table.match.winner) is not None:
        against = FRIENDS if table.with_friends else table.level.value
        tables.add_outcome(site.redis, player, table.id, Outcome(against, own_seat(table, player).side == winner))


def bots_at(table: Table) -> dict[Seat, Bot]:
    people = table.people
    return {
        seat: partial(choose, Level.HARD if seat in people or seat.partner in people else table.level)
        for seat in Seat
        if seat in table.away or seat not in people
    }


def with_deal(table: Table, deal: Deal) -> Table:
    """The table with its current deal further on."""
    return replace(table, match=replace(table.match, deals=(*table.match.deals[:-1], deal)))


def with_new_deal(table: Table) -> Table:
    return replace(table, match=table.match.dealt(shuffled_hands(secrets.randbelow)))


def _played_on(table: Table) -> Table:
    bots = bots_at(table)
    # With every person away the bots would play the whole match out, so they wait.
    while table.started and len(bots) < len(Seat):
        table = with_deal(table, bots_reply(table.match.deals[-1], bots))
        if not table.match.needs_cards:
            break
        table = with_new_deal(table)
    return table
