"""What the store's servers say of themselves: their kind, their room, and how safely they write."""

from typing import Any, NamedTuple

from daily.storage.connection import Redis, ResponseError, primaries

_LARGEST_COMPACTION = 25 * 128 * 2**20
"""RocksDB's default: 25 files."""


class Space(NamedTuple):
    """In bytes, over all primaries."""

    memory: int
    disk: int | None
    """The size of Kvrocks's data. Redis has it all in memory."""
    room: int | None
    """How much more fits, if that is known."""
    bound: str
    """What sets that limit, to follow "left"."""

    @property
    def used(self) -> int:
        return self.memory if self.disk is None else self.disk


class Durability(NamedTuple):
    words: str
    remedy: str = ""


def kind(redis: Redis) -> str:
    servers = _about(redis) or [{}]
    if not (name := next((name for name in ("kvrocks", "valkey", "redis") if f"{name}_version" in servers[0]), None)):
        return "Redis or the like: it does not say"
    cluster = f", a Cluster of {len(servers)} primaries" if servers[0].get("cluster_enabled") else ""
    return f"{name.title()} {servers[0][f'{name}_version']}{cluster}"


def space(redis: Redis) -> Space | None:
    """None if the store will not say."""
    try:
        spaces = list(map(_space_of, _about(redis)))
    except KeyError:  # Some hosts leave figures out.
        return None
    if len(spaces) < 2:
        return next(iter(spaces), None)
    # Keys spread evenly, so the whole is full when the fullest is.
    fullest = min(spaces, key=lambda one: one.room or 0)
    return fullest._replace(memory=sum(one.memory for one in spaces), room=fullest.room and fullest.room * len(spaces))


def durability(redis: Redis) -> Durability:
    """That of the least safe primary."""
    if not (servers := _about(redis)):
        return Durability("Unknown")
    words, remedy = max(map(_durability_of, primaries(redis), servers), key=lambda one: bool(one.remedy))
    if any(server.get("connected_slaves") for server in servers):
        words += ". A failover can lose the last moves"
    return Durability(words, remedy)


def _about(redis: Redis) -> list[dict[str, Any]]:
    try:
        return [server.info() for server in primaries(redis)]
    except ResponseError:
        return []


def _space_of(info: dict[str, Any]) -> Space:
    if "kvrocks_version" in info:
        used, limit = info["used_db_size"], info["max_db_size"]
        rooms = [(info["disk_capacity"] - info["used_disk_size"], "on its disk")]
        room, bound = min([*rooms, (limit - used, "under max-db-size")] if limit else rooms)
        # A compaction writes its new files before it deletes the old.
        return Space(info["used_memory_rss"], used, max(0, room - min(used, _LARGEST_COMPACTION)), bound)
    used, limit = info["used_memory"], info.get("maxmemory") or info.get("total_system_memory")
    bound = "under maxmemory" if info.get("maxmemory") else "of its machine's memory"
    return Space(used, None, max(0, limit - used) if limit else None, bound)


def _durability_of(server: Redis, info: dict[str, Any]) -> Durability:
    on_disk = "kvrocks_version" in info
    if not on_disk and info.get("aof_enabled") == 0:
        return Durability(
            "A crash loses every move since the last snapshot, if there is one",
            "Redis does not log its writes. Set appendonly yes and appendfsync always, or choose a plan that does.",
        )
    name, safe = ("rocksdb.write_options.sync", "yes") if on_disk else ("appendfsync", "always")
    try:
        setting = server.config_get(name)[name]
    except (ResponseError, KeyError):
        logged = "Writes are logged, but how soon is unknown" if info.get("aof_enabled") else "Unknown"
        return Durability(f"{logged}: the store forbids CONFIG")
    if setting == safe:
        return Durability("Each move is on disk before it is acknowledged")
    return Durability("A power cut can lose the last moves", f"The store has {name} {setting}. Set it to {safe}.")
