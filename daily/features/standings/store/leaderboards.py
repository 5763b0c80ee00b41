"""A day's standings: an index that follows from the finished games.

Besides the board, each game is a member of a set sorted by its line (South's moves, then the player), so that the
games that began alike lie side by side and are counted in logarithmic time. Once the date is closed both are
packed, and the lines no longer name their players.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import compress

from daily.features.standings.store import rankings
from daily.features.standings.values import BidTally
from daily.site import Site
from daily.spades import BIDS, Move
from daily.storage import packed
from daily.storage.connection import Script
from daily.storage.packed import Packing
from daily.storage.replies import fields, names_like, raw, raws, texts
from daily.table.codec import pack_moves

END = b"\xff"
"""The mark of a finished closing. It sorts after every line and, unlike other marks, holds no player's id."""

_MOVES_IN_A_LINE, _CHOICES_IN_A_LINE = 14, 13
"""The last card is no choice, so a packed line lacks it."""


@dataclass(frozen=True, slots=True)
class Finish:
    """What the standings know of a game."""

    score: int
    line: tuple[Move, ...]
    """South's bid and 13 cards."""
    made: bool


# KEYS: as `keys_of` gives them.
_NAMES = """
local board, packed_board, board_claim, lines, packed_lines, lines_claim, histogram, bids, final = unpack(KEYS)
"""

# ARGV: player, score, line and player, bid, 1 if it was made.
_TALLY = f"""{_NAMES}
local function tally(step)
  if redis.call('HINCRBY', histogram, ARGV[2], step) == 0 then redis.call('HDEL', histogram, ARGV[2]) end
  redis.call('HINCRBY', bids, ARGV[4] .. ' players', step)
  redis.call('HINCRBY', bids, ARGV[4] .. ' made', string.format('%d', step * ARGV[5]))
  redis.call('HINCRBY', bids, ARGV[4] .. ' score', string.format('%d', step * ARGV[2]))
end
"""

_ENTER = Script(f"""{_TALLY}
if redis.call('EXISTS', final) == 1 or redis.call('ZADD', board, 'NX', ARGV[2], ARGV[1]) == 0 then return end
redis.call('ZADD', lines, 0, ARGV[3])
tally(1)
""")

# One more in ARGV: 1 if the date has closed. It gives whether the row, and whether the line, is left in packed rows.
_WITHDRAW = Script(f"""{rankings.LUA}{_TALLY}
if not score_of(ARGV[1]) then return {{0, 0}} end
redis.call('DEL', board_claim, lines_claim)
redis.call('ZREM', board, ARGV[1])
redis.call('ZREM', lines, ARGV[3])
if ARGV[6] == '0' and redis.call('EXISTS', final) == 0 then tally(-1) end
return {{is_packed and 1 or 0, redis.call('EXISTS', packed_lines)}}
""")

# ARGV: the row's player, score and line; then the player who takes it, with those of the row that they give up.
_HAND_OVER = Script(f"""{rankings.LUA}{_NAMES}
local giver, score, line, taker, other_score, other_line = unpack(ARGV)
local given, own, named = score_of(giver), score_of(taker), redis.call('EXISTS', packed_lines) == 0
local function is_of(player, found, its_score, its_line)
  if named then return redis.call('ZSCORE', lines, its_line .. player) end
  return found and tonumber(found) == tonumber(its_score)
end
local function move_line(its_line, from, to)
  redis.call('ZADD', lines, 0, its_line .. to)
  redis.call('ZREM', lines, its_line .. from)
end
-- Rows that cannot be told apart stay where they are, or doing it again would undo it.
if own and (line == other_line or (not named and score == other_score)) then return end
if not is_of(giver, given, score, line) or (own and not is_of(taker, own, other_score, other_line)) then return end
exchange(giver, taker)
if not named then return end
redis.call('DEL', lines_claim)
move_line(line, giver, taker)
if own then move_line(other_line, taker, giver) end
""")

# KEYS: the lines, and the same packed. ARGV: the beginnings of lines.
_CHOICES = Script(f"""{packed.LUA}
local counts, is_packed = {{}}, redis.call('EXISTS', KEYS[2]) == 1
for at, start in ipairs(ARGV) do
  local past = start .. string.char({END[0]})
  counts[at] = is_packed and count_before(KEYS[2], past) - count_before(KEYS[2], start)
    or redis.call('ZLEXCOUNT', KEYS[1], '[' .. start, '(' .. past)
end
return counts
""")


def board_key(on: date) -> str:
    return f"board:{{{on}}}"


def histogram_key(on: date) -> str:
    return f"histogram:{{{on}}}"


def bids_key(on: date) -> str:
    return f"bids:{{{on}}}"


def lines_key(on: date) -> str:
    return f"lines:{{{on}}}"


def final_key(on: date) -> str:
    """Set when the date's histogram becomes final. It holds how far through the lines the closing has got."""
    return f"final:{{{on}}}"


def hand_over(site: Site, on: date, giver: str, taker: str, finish: Finish, in_return: Finish | None = None) -> None:
    """Give the giver's row to the taker, and any row of the taker's to the giver. No rank or count changes."""
    other = (in_return.score, pack_moves(in_return.line)) if in_return else ("", "")
    _HAND_OVER(site.redis, keys_of(on), giver, finish.score, pack_moves(finish.line), taker, *other)


def enter(site: Site, on: date, player: str, finish: Finish) -> None:
    """Entering a player again, or once the standings are final, changes nothing."""
    _ENTER(site.redis, keys_of(on), *_arguments(player, finish))


def withdraw(site: Site, on: date, player: str, finish: Finish, *, closed: bool) -> None:
    """Take a game off the board. On a closed date it stays in the histogram, so that nobody's matchpoints change."""

    def other_lines() -> Packing | None:
        lines, own = packed.rows(site, _lines(on)) or [], (b"", pack_moves(finish.line[:_CHOICES_IN_A_LINE]))
        return Packing(lines[: (at := lines.index(own))] + lines[at + 1 :]) if own in lines else None

    row_left, line_left = _WITHDRAW(site.redis, keys_of(on), *_arguments(player, finish), int(closed))
    if row_left:
        rankings.change_packed(site, _board(on), lambda _: {player: None})
    if line_left:
        packed.pack(site, _lines(on), other_lines)


def histogram(site: Site, on: date) -> dict[int, int]:
    """How many players made each score."""
    counts = fields(site.redis.hgetall(histogram_key(on)))
    return dict(zip(map(int, counts), map(int, counts.values()), strict=True))


def bid_tallies(site: Site, on: date) -> list[BidTally]:
    """The bids that somebody made, lowest first."""
    counts = fields(site.redis.hgetall(bids_key(on)))
    tallies = (
        BidTally(bid, *(int(counts.get(f"{bid} {part}", 0)) for part in ("players", "made", "score"))) for bid in BIDS
    )
    return [tally for tally in tallies if tally.players]


def choices(site: Site, on: date, before: Sequence[Move], moves: Sequence[Move]) -> dict[Move, int]:
    """How many of the players whose line began with ``before`` went on with each of those moves."""
    starts = (pack_moves([*before, move]) for move in moves)
    return dict(zip(moves, _CHOICES(site.redis, _lines(on)[:2], *starts), strict=True))


def score_of(site: Site, on: date, player: str) -> int | None:
    score = rankings.scores_of(site, _board(on), [player]).get(player)
    return None if score is None else int(score)


def absent(site: Site, on: date, players: list[str]) -> list[str]:
    """Those of the players who are not on the board."""
    present = rankings.scores_of(site, _board(on), players)
    return [player for player in players if player not in present]


def rows(site: Site, on: date, start: int, count: int) -> tuple[int, list[tuple[str, int]]]:
    """How many rows there are, and the players and their scores, best first, from that place on."""
    size, found = rankings.rows(site, _board(on), start, count)
    return size, [(player, int(score)) for player, score in found]


def players_after(site: Site, on: date, mark: bytes, count: int) -> tuple[list[str], bytes]:
    """A page of players, and the mark for the next page.

    Begin with b"". Removing a player meanwhile makes no other be skipped. A packed board is one page.
    """
    if not mark and (everyone := packed.rows(site, _board(on))) is not None:
        return texts(player for player, _ in everyone), END
    lines = raws(site.redis.zrangebylex(lines_key(on), b"(" + mark, b"+", 0, count))
    return texts(line[_MOVES_IN_A_LINE:] for line in lines), lines[-1] if lines else END


def make_final(site: Site, on: date) -> bytes:
    """Freeze the date's counts. Returns the mark from which its closing should go on with `players_after`."""
    return raw(site.redis.set(final_key(on), b"", nx=True, get=True)) or b""


def save_mark(site: Site, on: date, mark: bytes) -> None:
    site.redis.set(final_key(on), mark)


def clear(site: Site, on: date) -> None:
    site.redis.unlink(*keys_of(on))


def every_final_date(site: Site) -> list[date]:
    """It walks the whole store, so it is for commands."""
    found = names_like(site.redis, final_key(date.min).replace(str(date.min), "*"))
    return sorted(set(map(date.fromisoformat, found)))


def final_dates(site: Site, dates: Sequence[date]) -> list[date]:
    pipeline = site.redis.pipeline(transaction=False)
    for on in dates:
        pipeline.exists(final_key(on))
    return [on for on, final in zip(dates, pipeline.execute(), strict=True) if final]


def unpacked(site: Site, dates: Sequence[date]) -> list[date]:
    return list(compress(dates, packed.are_loose(site, list(map(_lines, dates)))))


def pack(site: Site, on: date) -> None:
    """For a date whose closing is done."""

    def gather() -> Packing | None:
        lines: list[bytes] = []
        while page := raws(site.redis.zrangebylex(lines_key(on), b"(" + b"".join(lines[-1:]), b"+", 0, 2000)):
            lines += page
        nameless = [(b"", line[:_CHOICES_IN_A_LINE]) for line in lines]
        return Packing(packed.rows(site, _lines(on)) or nameless, [("UNLINK", lines_key(on))]) if lines else None

    if site.redis.exists(final_key(on)):  # It may have been reopened since it was chosen.
        rankings.pack(site, _board(on))
        packed.pack(site, _lines(on), gather)


def keys_of(on: date) -> list[str]:
    return [*_board(on), *_lines(on), histogram_key(on), bids_key(on), final_key(on)]


def _board(on: date) -> packed.Keys:
    return packed.keys_of(board_key(on))


def _lines(on: date) -> packed.Keys:
    return packed.keys_of(lines_key(on))


def _arguments(player: str, finish: Finish) -> tuple[str, int, bytes, str, int]:
    return player, finish.score, pack_moves(finish.line) + player.encode(), str(finish.line[0]), int(finish.made)
