"""Rows that seldom change, each a name and a value, packed many to a field of one hash.

Redis spends about 80 bytes on each member of a large hash or sorted set, and a packed row costs 6. The rows keep their
order, in pages. An index gives the pages on which a name may be, so no read grows with their number.
"""

import hashlib
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

from daily.storage.replies import raw, raws
from daily.storage.swapping import Command, compare_and_set
from daily.storage.together import Connected

PAGE = 64
"""Part of the stored format."""

Row = tuple[bytes, bytes]

_CLAIM_LIFE = timedelta(minutes=30)

LUA = f"""
local function size_of(key) return tonumber(redis.call('HGET', key, 'size') or 0) end
local function page_of(key, number) return redis.call('HGET', key, tostring(number)) or '' end

-- Gives each row's name and value.
local function rows_in(page)
  local at = 1
  return function()
    if at > #page then return end
    local first, middle = at, at + 1 + page:byte(at)
    at = middle + 1 + page:byte(middle)
    return page:sub(first + 1, middle - 1), page:sub(middle + 1, at - 1)
  end
end

-- The index's field for a name, and the byte that stands for the name there.
local function indexed(name, size)
  local digest = redis.sha1hex(name)
  return 'i' .. tonumber(digest:sub(1, 6), 16) % math.ceil(size / {PAGE}), tonumber(digest:sub(7, 8), 16)
end

-- The value of the row with that name, and its page's number.
local function find(key, name)
  local size = size_of(key)
  local numbers = size > 0 and {{0}} or {{}}
  if size > {PAGE} then
    local field, mark = indexed(name, size)
    local index = redis.call('HGET', key, field) or ''
    numbers = {{}}
    for at = 1, #index, 4 do
      if index:byte(at) == mark then table.insert(numbers, (struct.unpack('>I3', index, at + 1))) end
    end
  end
  for _, number in ipairs(numbers) do
    for found, value in rows_in(page_of(key, number)) do
      if found == name then return value, number end
    end
  end
end

-- Give rows new names, by their old ones. A row whose new name is false is removed.
local function rename(key, names)
  local fields, words = {{}}, {{}}
  for old, new in pairs(names) do
    local _, number = find(key, old)
    if number then
      local parts = {{}}
      for name, value in rows_in(page_of(key, number)) do
        if names[name] ~= nil then name = names[name] end
        if name then table.insert(parts, string.char(#name) .. name .. string.char(#value) .. value) end
      end
      fields[tostring(number)] = table.concat(parts)
      if new then
        local field, mark = indexed(new, size_of(key))
        fields[field] = (fields[field] or redis.call('HGET', key, field) or '') .. struct.pack('>BI3', mark, number)
      end
    end
  end
  for field, value in pairs(fields) do
    table.insert(words, field)
    table.insert(words, value)
  end
  if #words > 0 then redis.call('HSET', key, unpack(words)) end
end

-- Lua's own order of strings depends on the server's locale.
local function precedes(one, other)
  for at = 1, math.min(#one, #other) do
    if one:byte(at) ~= other:byte(at) then return one:byte(at) < other:byte(at) end
  end
  return #one < #other
end

-- How many values precede this one. The rows must be in order of value, with none removed.
local function count_before(key, limit)
  local low, high = 0, math.ceil(size_of(key) / {PAGE}) - 1
  while low < high do
    local middle = math.ceil((low + high) / 2)
    local _, first = rows_in(page_of(key, middle))()
    if precedes(first, limit) then low = middle else high = middle - 1 end
  end
  local count = low * {PAGE}
  for _, value in rows_in(page_of(key, low)) do
    if not precedes(value, limit) then break end
    count = count + 1
  end
  return count
end
"""
"""Functions for a script to begin with."""


class Keys(NamedTuple):
    """They share a slot."""

    loose: str
    """Where the rows are until they are packed."""
    packed: str
    claim: str
    """Set by whoever is working out a change. Whatever changes a row deletes it, which makes them start over."""


class Packing(NamedTuple):
    rows: Sequence[Row]
    then: Sequence[Command] = ()
    """What to write once the rows are packed, in the same step."""


def keys_of(loose: str) -> Keys:
    return Keys(loose, f"{loose}:packed", f"{loose}:packing")


def are_loose(site: Connected, many: Sequence[Keys]) -> list[bool]:
    pipeline = site.redis.pipeline(transaction=False)
    for keys in many:
        pipeline.exists(keys.loose)
    return list(map(bool, pipeline.execute()))


def rows(site: Connected, keys: Keys) -> list[Row] | None:
    """All of them, or None if they have not been packed. Pages are read a few at a time, so that Redis never waits."""
    if (size := site.redis.hget(keys.packed, "size")) is None:
        return None
    numbers = [str(number) for number in range(_pages_for(int(size)))]
    batches = (site.redis.hmget(keys.packed, numbers[at : at + PAGE]) for at in range(0, len(numbers), PAGE))
    return [row for batch in batches for page in raws(batch) for row in _rows_in(page)]


def pack(site: Connected, keys: Keys, gather: Callable[[], Packing | None]) -> None:
    """Replace the packed rows with what ``gather`` reads. It is called again if a row changes meanwhile."""

    def plan() -> list[Command]:
        if (packing := gather()) is None:
            return []
        fields = _fields(packing.rows).items()
        return [("DEL", keys.packed), *(("HSET", keys.packed, *field) for field in fields), *packing.then]

    change(site, keys, plan)


def change(site: Connected, keys: Keys, plan: Callable[[], list[Command]]) -> bool:
    """Make the writes that ``plan`` gives, provided that no row has changed since it began. False if it gives none."""
    while True:
        offer = secrets.token_bytes(8)
        claim = raw(site.redis.set(keys.claim, offer, nx=True, get=True, ex=_CLAIM_LIFE)) or offer
        writes = plan()
        if compare_and_set(site, ("GET", keys.claim), claim, [("DEL", keys.claim), *writes]):
            return bool(writes)


def _fields(all_rows: Sequence[Row]) -> dict[str, bytes]:
    """``size`` counts the rows, and ``0``, ``1``, … are pages. A name and a value each follow a byte for their length.

    Past one page, three bytes of a name's SHA-1 pick a field ``iN``, which holds its fourth byte and the page's number.
    """
    fields, pages = defaultdict[str, bytearray](bytearray), _pages_for(len(all_rows))
    for place, (name, value) in enumerate(all_rows):
        fields[str(place // PAGE)] += bytes([len(name), *name, len(value), *value])
        if name and pages > 1:
            digest = hashlib.sha1(name, usedforsecurity=False).digest()
            fields[f"i{int.from_bytes(digest[:3]) % pages}"] += digest[3:4] + (place // PAGE).to_bytes(3)
    return {"size": b"%d" % len(all_rows)} | {field: bytes(value) for field, value in fields.items()}


def _pages_for(size: int) -> int:
    return -(-size // PAGE)


def _rows_in(page: bytes) -> Iterator[Row]:
    at = 0
    while at < len(page):
        first, middle = at, at + 1 + page[at]
        at = middle + 1 + page[middle]
        yield page[first + 1 : middle], page[middle + 1 : at]
