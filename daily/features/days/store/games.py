"""Daily games: each player's first game of a date, which lasts, and their latest replay, which expires.

A closed date's finished games are packed. A loose game, should there be one too, is the later and stands.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

from daily.features.days.values import Kind, Record
from daily.site import Site
from daily.spades import DECK
from daily.storage import aside, packed
from daily.storage.connection import Script
from daily.storage.keys import SHARDS, shard_of
from daily.storage.lifetimes import with_margin
from daily.storage.packed import Packing
from daily.storage.replies import raw, texts
from daily.storage.swapping import Bar, Command, compare_and_set
from daily.storage.together import each, together
from daily.table.codec import pack_moves, unpack_moves

REPLAY_LIFE = timedelta(days=30)
# A date's closed mark guards against a machine whose clock is behind, so it need not last long.
_CLOSED_MARK_LIFE = timedelta(days=7)
_STAMP = b"\xff"
"""A first game ends in this byte, which is no move, and then in when it was begun."""
_TAKE_BACKS = b"\xfe"
"""If there were any, this byte and their number follow the moves."""
_ORDER_BYTES, _BEGUN_BYTES = 29, 6
"""A packed game is the order of its cards as one number, when it was begun, and then the game without its cards."""

# KEYS: a shard's games. ARGV: the player. A packed game comes in a list.
_LOAD = Script(f"""{packed.LUA}
local loose = redis.call('HGET', KEYS[1], ARGV[1])
local value = not loose and find(KEYS[2], ARGV[1])
return value and {{value}} or loose
""")

_BEGUN = Script(f"""{packed.LUA}
return (redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 or find(KEYS[2], ARGV[1])) and 1 or 0
""")

_FORGET = Script(f"""{packed.LUA}
redis.call('DEL', KEYS[3])
rename(KEYS[2], {{[ARGV[1]] = false}})
redis.call('HDEL', KEYS[1], ARGV[1])
""")

# KEYS: any key of the server to be asked.
_TIME = Script("return redis.call('TIME')")


def games_key(on: date, shard: int) -> str:
    return f"games:{{{on}/{shard}}}"


def pending_key(on: date, shard: int) -> str:
    return f"pending:{{{on}/{shard}}}"


def closed_key(on: date, shard: int) -> str:
    return f"sealed:{{{on}/{shard}}}"


def replay_key(on: date, player: str) -> str:
    return f"replay:{{{player}}}:{on}"


def load_first(site: Site, on: date, player: str) -> Record | None:
    stored = _LOAD(site.redis, _keys(on, shard_of(player))[:2], player)
    return _unpack(*stored) if isinstance(stored, list) else _decode(stored)


def load_firsts(site: Site, dates: Sequence[date], player: str) -> dict[date, Record]:
    """The player's first games of those dates, where there is one."""
    with together(site) as start:
        found = {on: start(load_first, site, on, player) for on in dates}
    return {on: record.value for on, record in found.items() if record.value}


def begun(site: Site, dates: Sequence[date], player: str) -> set[date]:
    """Those of the dates on which the player has a first game."""
    with together(site) as start:
        found = {on: start(_BEGUN, site.redis, _keys(on, shard_of(player))[:2], player) for on in dates}
    return {on for on, has_game in found.items() if has_game.value}


def save_first(site: Site, on: date, player: str, expected: Record | None, record: Record) -> Record | None:
    """Replace the record if it is still the one that was loaded, and give it as stored.

    One that counts is left pending until it is `settled`, or raises `Barred` if the date has been closed.
    """
    record = replace(record, begun=expected.begun if expected else _now(site, on, player))
    shard = shard_of(player)
    writes: list[Command] = [("SADD", pending_key(on, shard), player)] if record.counts else []
    bar = Bar(("EXISTS", closed_key(on, shard))) if record.counts else None
    return record if _replace(site, on, player, expected, record, writes, bar) else None


def age(site: Site, on: date, player: str, first: Record) -> timedelta:
    """How long ago it was begun, by Redis's own clock."""
    return timedelta(milliseconds=_now(site, on, player) - first.begun)


def copy_first(site: Site, on: date, player: str, expected: Record | None, record: Record) -> None:
    """Give the player another's game, with when it was begun, if their own is still the one that was loaded."""
    _replace(site, on, player, expected, record)


def set_aside(site: Site, on: date, player: str, name: str, record: Record) -> None:
    aside.keep(site, player, "games", f"{on} {name}", (on, _encode(record)))


def load_aside(site: Site, player: str) -> list[tuple[date, Record]]:
    """Oldest first, each with the kind that it was played as."""
    stored = aside.load(site, player, "games", tuple[date, bytes]).values()
    return [(on, record) for on, game in stored if (record := _decode(game))]


def load_replay(site: Site, on: date, player: str) -> Record | None:
    return _decode(site.redis.get(replay_key(on, player)))


def load_replays(site: Site, dates: Sequence[date], player: str) -> dict[date, Record]:
    stored = site.redis.mget([replay_key(on, player) for on in dates]) if dates else []
    return {on: record for on, reply in zip(dates, stored, strict=True) if (record := _decode(reply))}


def save_replay(site: Site, on: date, player: str, expected: Record | None, record: Record) -> Record | None:
    key = replay_key(on, player)
    write = ("SET", key, _encode(record), "EX", with_margin(REPLAY_LIFE))
    return record if compare_and_set(site, ("GET", key), _encode(expected), [write]) else None


def restart_replay(site: Site, on: date, player: str, record: Record) -> None:
    site.redis.set(replay_key(on, player), _encode(record), ex=with_margin(REPLAY_LIFE))


def forget(site: Site, dates: Sequence[date], player: str) -> None:
    """Remove the player's games and replays of those dates."""
    # Only where there is one, since a store on disk waits for each write.
    each(site, lambda on: _FORGET(site.redis, _keys(on, shard_of(player)), player), begun(site, dates, player))
    if dates:
        site.redis.delete(*(replay_key(on, player) for on in dates))


def is_pending(site: Site, on: date, player: str) -> bool:
    return bool(site.redis.sismember(pending_key(on, shard_of(player)), player))


def pending_dates(site: Site, dates: Sequence[date], player: str) -> list[date]:
    pipeline = site.redis.pipeline(transaction=False)
    for on in dates:
        pipeline.sismember(pending_key(on, shard_of(player)), player)
    return [on for on, waiting in zip(dates, pipeline.execute(), strict=True) if waiting]


def pending(site: Site, on: date) -> Iterator[str]:
    """Players whose finished game may not have reached the standings."""
    pipeline = site.redis.pipeline(transaction=False)
    for shard in SHARDS:
        pipeline.smembers(pending_key(on, shard))
    return (player for players in pipeline.execute() for player in texts(players))


def players(site: Site, on: date) -> Iterator[str]:
    for shard in SHARDS:
        yield from texts(player for player, _ in site.redis.hscan_iter(games_key(on, shard), count=1000))
        yield from texts(player for player, _ in packed.rows(site, _keys(on, shard)) or ())


def leave_all_pending(site: Site, on: date) -> None:
    def mark(player: str) -> None:
        site.redis.sadd(pending_key(on, shard_of(player)), player)

    each(site, mark, players(site, on))


def keys_of(on: date) -> list[str]:
    return [key for shard in SHARDS for key in _keys(on, shard)[:2]]


def unpacked(site: Site, on: date) -> list[int]:
    """The shards that have gained games since they were last packed."""
    pipeline = site.redis.pipeline(transaction=False)
    for shard in SHARDS:
        pipeline.hlen(games_key(on, shard))
        pipeline.hget(_keys(on, shard).packed, "unfinished")
    counts = pipeline.execute()
    return [shard for shard in SHARDS if counts[2 * shard] > int(counts[2 * shard + 1] or 0)]


def pack(site: Site, on: date, shard: int) -> None:
    """An unfinished game stays loose, where its next move can be saved like any other."""
    keys = _keys(on, shard)

    def gather() -> Packing:
        loose = {player: _decode(stored) for player, stored in site.redis.hscan_iter(keys.loose, count=1000)}
        finished = {player: _pack(record) for player, record in loose.items() if record and record.finished}
        rows = dict(packed.rows(site, keys) or ()) | finished
        noted: Command = ("HSET", keys.packed, "unfinished", len(loose) - len(finished))
        return Packing(list(rows.items()), [*(("HDEL", keys.loose, player) for player in finished), noted])

    packed.pack(site, keys, gather)


def settled(site: Site, on: date, player: str) -> None:
    site.redis.srem(pending_key(on, shard_of(player)), player)


def close(site: Site, on: date) -> None:
    """From now on no game of the date can become pending, whatever another machine's clock says."""
    pipeline = site.redis.pipeline(transaction=False)
    for shard in SHARDS:
        pipeline.set(closed_key(on, shard), 1, ex=_CLOSED_MARK_LIFE)
    pipeline.execute()


def reopen(site: Site, on: date) -> None:
    pipeline = site.redis.pipeline(transaction=False)
    for shard in SHARDS:
        pipeline.delete(closed_key(on, shard))
    pipeline.execute()


def _keys(on: date, shard: int) -> packed.Keys:
    return packed.keys_of(games_key(on, shard))


def _replace(
    site: Site,
    on: date,
    player: str,
    expected: Record | None,
    record: Record,
    also: Sequence[Command] = (),
    bar: Bar | None = None,
) -> bool:
    keys = _keys(on, shard_of(player))
    read: Command = ("HGET", keys.loose, player)
    writes: list[Command] = [("HSET", keys.loose, player, _stamped(record)), *also]
    if not (expected and expected.finished):
        return compare_and_set(site, read, _stamped(expected), writes, bar)
    # Only a join or a moderator changes a finished game. If it is packed, there is no loose one to compare.
    return compare_and_set(site, read, _stamped(expected), [*writes, ("DEL", keys.claim)], bar) or packed.change(
        site, keys, lambda: writes if _stamped(load_first(site, on, player)) == _stamped(expected) else []
    )


def _pack(record: Record) -> bytes:
    left, order = list(pack_moves(DECK)), 0
    for card in pack_moves(record.moves[-len(DECK) :]):
        order = order * len(left) + left.index(card)
        left.remove(card)
    bidding = replace(record, moves=record.moves[: -len(DECK)])
    return order.to_bytes(_ORDER_BYTES) + record.begun.to_bytes(_BEGUN_BYTES) + _encode(bidding)


def _unpack(stored: bytes) -> Record | None:
    order, places = int.from_bytes(stored[:_ORDER_BYTES]), list[int]()
    for among in range(1, len(DECK) + 1):
        order, place = divmod(order, among)
        places.append(place)
    left = list(pack_moves(DECK))
    cards = unpack_moves(bytes(map(left.pop, reversed(places))))
    began, rest = int.from_bytes(stored[_ORDER_BYTES:][:_BEGUN_BYTES]), stored[_ORDER_BYTES + _BEGUN_BYTES :]
    bidding = _decode(rest)
    return bidding and replace(bidding, moves=bidding.moves + cards, begun=began)


def _encode(record: Record | None) -> bytes:
    if record is None:
        return b""
    take_backs = _TAKE_BACKS + b"%d" % record.take_backs if record.take_backs else b""
    return bytes([record.kind]) + pack_moves(record.moves) + take_backs


def _stamped(record: Record | None) -> bytes:
    return _encode(record) + (_STAMP + b"%d" % record.begun if record and record.begun else b"")


def _decode(reply: object) -> Record | None:
    if (stored := raw(reply)) is None:
        return None
    game, _, began = stored.partition(_STAMP)
    game, _, take_backs = game.partition(_TAKE_BACKS)
    return Record(Kind(game[0]), unpack_moves(game[1:]), int(began or 0), int(take_backs or 0))


def _now(site: Site, on: date, player: str) -> int:
    """In milliseconds, by the clock of the server that holds the game. Every machine of the site reads the same."""
    seconds, microseconds = map(int, _TIME(site.redis, [games_key(on, shard_of(player))]))
    return seconds * 1000 + microseconds // 1000
