"""A player's own mistakes, in one value: their number, a heading for each, and then their positions.

The headings have a fixed width and are in the order due, so that a script can sum them up. The mistakes of one game
share its deal.
"""

import struct
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import msgspec

from daily.features.puzzles.values import Mistake, Queue
from daily.site import Site
from daily.spades import parse_move
from daily.storage.connection import Script
from daily.storage.replies import fields, raw
from daily.storage.swapping import Bar, Barred, compare_and_set
from daily.table.codec import PackedDeal, pack_moves, unpack_moves
from daily.trainer.puzzle import Puzzle
from daily.trainer.themes import THEMES

Mistakes = dict[str, Mistake]
"""By name, which is the puzzle's id."""

_EPOCH, _MICROSECOND = datetime.fromtimestamp(0, UTC), timedelta(microseconds=1)
_HEADING = struct.Struct(">7s5sB")
"""When it is due, in microseconds; its name; and twice its misses, plus 1 if it is solved."""
_MOST_MISSES = 127
_Position = tuple[int, int, int, bytes]
"""Which deal, how many bytes of it, the theme, and the moves: the one played, the best, and those that are right."""
_Former = tuple[str, str, datetime, int, bool]

# KEYS: the mistakes, as they are and as they were. ARGV: the time in microseconds, and perhaps the value to sum up.
_QUEUE = Script(f"""
local stored = ARGV[2] or redis.call('GET', KEYS[1])
if not stored and redis.call('EXISTS', KEYS[2]) == 1 then return end
local due, later, solved, first, next_due = 0, 0, 0, '', 0
for number = 0, (stored and struct.unpack('>H', stored) or 0) - 1 do
  local moment, name, state = struct.unpack('>I7c5B', stored, 3 + number * {_HEADING.size})
  if state % 2 == 1 then
    solved = solved + 1
  elseif moment <= tonumber(ARGV[1]) then
    if due == 0 then first = name end
    due = due + 1
  else
    if later == 0 then next_due = moment end
    later = later + 1
  end
end
return {{due, first, later, string.format('%.0f', next_due), solved}}
""")


def mistakes_key(player: str) -> str:
    return f"retry:{{{player}}}"


def former_key(player: str) -> str:
    """Format 2 kept a hash of JSON. It is read until there is a value to replace it."""
    return f"mistakes:{{{player}}}"


def load_all(site: Site, player: str) -> Mistakes:
    """The first due first."""
    return _read(*_stored(site, player))


def queue(site: Site, player: str) -> Queue:
    keys, now = [mistakes_key(player), former_key(player)], _microseconds(site.now())
    summed = _QUEUE(site.redis, keys, now) or _QUEUE(site.redis, keys, now, _pack(load_all(site, player)))
    due, first, later, next_due, solved = summed
    return Queue(due, first.hex(), later, _EPOCH + int(next_due) * _MICROSECOND if later else None, solved)


def change(site: Site, player: str, edit: Callable[[Mistakes], Mistakes]) -> None:
    """Store the edit, starting over if another gets in first."""
    key = mistakes_key(player)
    while True:
        former, stored = _stored(site, player)
        after = edit(before := _read(former, stored))
        if after == before or compare_and_set(site, ("GET", key), stored, [("SET", key, _pack(after))]):
            return


def move_in(site: Site, player: str) -> None:
    key, (former, stored) = mistakes_key(player), _stored(site, player)
    if former and not stored:
        # Unless the player has been deleted meanwhile, or has got in first.
        name, write = min(former), ("SET", key, _pack(_read(former, None)))
        with suppress(Barred):
            compare_and_set(site, ("HGET", former_key(player), name), former[name], [write], Bar(("EXISTS", key)))
    site.redis.delete(former_key(player))


def forget(site: Site, player: str) -> None:
    site.redis.delete(former_key(player), mistakes_key(player))


def _stored(site: Site, player: str) -> tuple[dict[str, bytes], bytes | None]:
    pipeline = site.redis.pipeline(transaction=False)
    pipeline.hgetall(former_key(player))
    pipeline.get(mistakes_key(player))
    former, stored = pipeline.execute()
    return fields(former), raw(stored)


def _read(former: dict[str, bytes], stored: bytes | None) -> Mistakes:
    return _unpack(stored) if stored else _in_order({name: _from_json(each) for name, each in former.items()})


def _from_json(stored: bytes) -> Mistake:
    puzzle, played, due, misses, solved = msgspec.json.decode(stored, type=_Former)
    return Mistake.of(Puzzle.from_bytes(puzzle.encode()), parse_move(played), due)._replace(
        misses=misses, solved=solved
    )


def _pack(mistakes: Mistakes) -> bytes:
    headings, deals, positions = len(mistakes).to_bytes(2), list[PackedDeal](), list[_Position]()
    for name, mistake in _in_order(mistakes).items():
        state = 2 * min(mistake.misses, _MOST_MISSES) + mistake.solved
        headings += _HEADING.pack(_microseconds(mistake.due).to_bytes(7), bytes.fromhex(name), state)
        length, moves = len(mistake.deal.cards_and_moves), pack_moves((mistake.played, mistake.best, *mistake.right))
        positions.append((_share(deals, mistake.deal), length, THEMES.index(mistake.theme), moves))
    return headings + msgspec.msgpack.encode((deals, positions))


def _share(deals: list[PackedDeal], deal: PackedDeal) -> int:
    """The place of a deal that begins as this one does. It is added, or made longer, if need be."""
    for place, other in enumerate(deals):
        shorter, longer = sorted((deal, other), key=lambda each: len(each.cards_and_moves))
        if longer.cards_and_moves.startswith(shorter.cards_and_moves) and _cut(deal, 0) == _cut(other, 0):
            deals[place] = longer
            return place
    deals.append(deal)
    return len(deals) - 1


def _unpack(stored: bytes) -> Mistakes:
    end, mistakes = 2 + int.from_bytes(stored[:2]) * _HEADING.size, Mistakes()
    deals, positions = msgspec.msgpack.decode(stored[end:], type=tuple[list[PackedDeal], list[_Position]])
    for (due, name, state), (deal, length, theme, moves) in zip(
        _HEADING.iter_unpack(stored[2:end]), positions, strict=True
    ):
        played, best, *right = unpack_moves(moves)
        when = _EPOCH + int.from_bytes(due) * _MICROSECOND
        position = _cut(deals[deal], length)
        mistakes[name.hex()] = Mistake(
            position, THEMES[theme], played, best, tuple(right), when, state // 2, bool(state % 2)
        )
    return mistakes


def _cut(deal: PackedDeal, length: int) -> PackedDeal:
    return msgspec.structs.replace(deal, cards_and_moves=deal.cards_and_moves[:length])


def _in_order(mistakes: Mistakes) -> Mistakes:
    return dict(sorted(mistakes.items(), key=lambda row: (row[1].due, row[0])))


def _microseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // _MICROSECOND
