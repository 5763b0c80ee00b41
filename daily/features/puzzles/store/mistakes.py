"""A player's own mistakes, in one value: a part, or a MessagePack list of parts, of which scripts pick those wanted.

A part is usually one game's mistakes, which share its deal: their number, a heading for each, and then their positions.
The headings have a fixed width, so that a script can sum them up.
"""

import re
import struct
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec

from daily.features.puzzles.values import Mistake, Queue
from daily.site import Site
from daily.spades import parse_move
from daily.storage.connection import Script
from daily.storage.replies import fields
from daily.storage.swapping import Bar, Barred, compare_and_set
from daily.table.codec import PackedDeal, pack_moves, unpack_moves
from daily.trainer.puzzle import Puzzle
from daily.trainer.themes import THEMES

Mistakes = dict[str, Mistake]
"""By name, which is the puzzle's id."""

_EPOCH, _MICROSECOND = datetime.fromtimestamp(0, UTC), timedelta(microseconds=1)
_HEADING = struct.Struct(">7s5sB")
"""When it is due, in microseconds; its name; and twice its misses, plus 1 if it is solved."""
_NAME = re.compile("[0-9a-f]{10}")
_MOST_MISSES = 127
_Position = tuple[int, int, int, bytes]
"""Which deal, how many bytes of it, the theme, and the moves: the one played, the best, and those that are right."""
_Former = tuple[str, str, datetime, int, bool]

# KEYS: the mistakes, as they are and as they were. If only the latter exist it gives nil, and `_run` sends them packed.
_PARTS = f"""
local stored = redis.call('GET', KEYS[1]) or ARGV[1]
if stored == '' and redis.call('EXISTS', KEYS[2]) == 1 then return end
local parts = stored == '' and {{}} or stored:byte() < 128 and {{stored}} or cmsgpack.unpack(stored)
local function headings_of(part) return part:sub(3, 2 + struct.unpack('>H', part) * {_HEADING.size}) end
local headings = ''
for _, part in ipairs(parts) do headings = headings .. headings_of(part) end
local function parts_with(names, wanted)
  local found, named = {{}}, {{}}
  for name in names:gmatch('.....') do named[name] = true end
  for _, part in ipairs(parts) do
    local has = names == '*'
    for name in headings_of(part):gmatch('.......(.....).') do has = named[name] or has end
    if has == wanted then table.insert(found, part) end
  end
  return found
end
"""
_HEADINGS = Script(f"{_PARTS} return headings")

# Next in ARGV: names, run together, or * for all. It gives the value's version first.
_LOAD = Script(f"{_PARTS} return {{redis.sha1hex(stored), unpack(parts_with(ARGV[2], true))}}")

# Next in ARGV: the names and the version of a load, and the parts that replace those loaded.
_REPLACE = Script(f"""{_PARTS}
if redis.sha1hex(stored) ~= ARGV[3] then return 0 end
local kept = parts_with(ARGV[2], false)
for at = 4, #ARGV do table.insert(kept, ARGV[at]) end
redis.call('SET', KEYS[1], cmsgpack.pack(kept))
return 1
""")

# Next in ARGV: the time in microseconds.
_QUEUE = Script(f"""{_PARTS}
local due, later, solved, first, first_due, next_due = 0, 0, 0, 0, math.huge, 2 ^ 53
for at = 1, #headings, {_HEADING.size} do
  local moment, name, state = struct.unpack('>I7I5B', headings, at)
  if state % 2 == 1 then
    solved = solved + 1
  elseif moment > tonumber(ARGV[2]) then
    later, next_due = later + 1, math.min(next_due, moment)
  else
    due = due + 1
    if moment < first_due or (moment == first_due and name < first) then first, first_due = name, moment end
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
    return _in_order(_load(site, player, b"*")[1])


def load(site: Site, player: str, name: str) -> Mistake | None:
    return _load(site, player, bytes.fromhex(name))[1].get(name) if _NAME.fullmatch(name) else None


def names(site: Site, player: str) -> list[str]:
    """Those that are solved first, and then the first due."""
    headings = _HEADING.iter_unpack(_run(site, player, _HEADINGS))
    return [name.hex() for _, name, _ in sorted(headings, key=lambda heading: (not heading[2] % 2, heading))]


def queue(site: Site, player: str) -> Queue:
    due, first, later, next_due, solved = _run(site, player, _QUEUE, _microseconds(site.now()))
    when = _EPOCH + int(next_due) * _MICROSECOND if later else None
    return Queue(due, f"{first:010x}" if due else "", later, when, solved)


def change(site: Site, player: str, named: Iterable[str], edit: Callable[[Mistakes], Mistakes]) -> None:
    """Store the edit of those mistakes, and of the others in their parts, starting over if another gets in first."""
    wanted = bytes.fromhex("".join(named))
    while True:
        version, before = _load(site, player, wanted)
        if (after := edit(before)) == before or _run(site, player, _REPLACE, wanted, version, *_by_game(after)):
            return


def move_in(site: Site, player: str) -> None:
    if former := fields(site.redis.hgetall(former_key(player))):
        # Unless the player has been deleted meanwhile, or has got in first.
        key, name = mistakes_key(player), min(former)
        write = ("SET", key, _as_part(former))
        with suppress(Barred):
            compare_and_set(site, ("HGET", former_key(player), name), former[name], [write], Bar(("EXISTS", key)))
    site.redis.delete(former_key(player))


def forget(site: Site, player: str) -> None:
    site.redis.delete(former_key(player), mistakes_key(player))


def _run(site: Site, player: str, script: Script, *arguments: bytes | int) -> Any:
    keys, former = [mistakes_key(player), former_key(player)], b""
    while (reply := script(site.redis, keys, former, *arguments)) is None:
        former = _as_part(fields(site.redis.hgetall(former_key(player))))
    return reply


def _load(site: Site, player: str, wanted: bytes) -> tuple[bytes, Mistakes]:
    version, *parts = _run(site, player, _LOAD, wanted)
    return version, {name: mistake for part in parts for name, mistake in _unpack(part).items()}


def _by_game(mistakes: Mistakes) -> list[bytes]:
    deals, games = list[PackedDeal](), defaultdict[int, Mistakes](dict)
    for name, mistake in mistakes.items():
        games[_share(deals, mistake.deal)][name] = mistake
    return list(map(_pack, games.values()))


def _as_part(former: dict[str, bytes]) -> bytes:
    return _pack({name: _from_json(each) for name, each in former.items()})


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
