"""One hash for the small things that each day adds to a player's record, since a key costs more than they do.

No value in it is longer than 64 bytes, so that Redis keeps the hash in its compact form.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from daily.storage import keys
from daily.storage.connection import Script
from daily.storage.replies import fields, raws
from daily.storage.together import Connected, at_once, each

LONGEST_VALUE = 64

# KEYS: the record, the former hash. ARGV: what to do, the day's number, the field of the count, the field of the day's
# block, and its entry, which begins with its place in the block.
_EDIT = Script("""
local what, number, counter, field, entry = unpack(ARGV)
local formerly = redis.call('HEXISTS', KEYS[2], number) == 1
if (what == 'add' and formerly) or (what == 'move' and not formerly) then return end
local block, found = redis.call('HGET', KEYS[1], field) or '', nil
for at = 1, #block, #entry do
  if block:byte(at) == entry:byte(1) then found = at end
end
local count = tonumber(redis.call('HGET', KEYS[1], counter) or 0)
if what ~= 'remove' and not found then
  redis.call('HSET', KEYS[1], field, block .. entry, counter, count + 1)
elseif what == 'replace' then
  redis.call('HSET', KEYS[1], field, block:sub(1, found - 1) .. entry .. block:sub(found + #entry))
elseif what == 'remove' and found then
  redis.call('HSET', KEYS[1], field, block:sub(1, found - 1) .. block:sub(found + #entry), counter, count - 1)
end
if formerly then redis.call('HDEL', KEYS[2], number) end
""")

# KEYS: the record. ARGV: a letter.
_FIELDS = """
local found = {}
for _, field in ipairs(redis.call('HKEYS', KEYS[1])) do
  if field:sub(1, 1) == ARGV[1] then table.insert(found, field) end
end
"""
_READ = Script(f"""{_FIELDS}
for at, field in ipairs(found) do found[at] = {{field, redis.call('HGET', KEYS[1], field)}} end
return found
""")
_ERASE = Script(f"""{_FIELDS}
if #found > 0 then redis.call('HDEL', KEYS[1], unpack(found)) end
""")


def read(site: Connected, player: str, letter: str) -> dict[str, bytes]:
    """The fields that begin with the letter, by the rest of their names."""
    return {field[1:].decode(): value for field, value in _READ(site.redis, [keys.record(player)], letter)}


def erase(site: Connected, player: str, letter: str) -> None:
    _ERASE(site.redis, [keys.record(player)], letter)


@dataclass(frozen=True)
class ByDay:
    """A value of a fixed width for each of some days, by the deal's number. Neighbouring days share a field."""

    letter: str
    """Its fields begin with this. The letter alone holds how many days there are."""
    width: int
    former_key: Callable[[str], str]
    """Formats 1 and 2 kept a hash with a field for each day. It is read too, until `move_in` has emptied it."""
    from_former: Callable[[bytes], bytes]

    def add(self, site: Connected, player: str, number: int, value: bytes, *, replace: bool = False) -> None:
        """Adding a day again changes nothing, unless it is to ``replace`` the value."""
        self._edit(site, player, "replace" if replace else "add", number, value)

    def remove(self, site: Connected, player: str, number: int) -> None:
        self._edit(site, player, "remove", number, bytes(self.width))

    def count(self, site: Connected, player: str) -> int:
        pipeline = site.redis.pipeline(transaction=False)
        pipeline.hlen(self.former_key(player))
        pipeline.hget(keys.record(player), self.letter)
        formerly, count = pipeline.execute()
        return int(formerly) + int(count or 0)

    def on(self, site: Connected, players: Sequence[str], numbers: Iterable[int]) -> dict[str, dict[int, bytes]]:
        """Each player's values for those days, in the order asked."""
        wanted = list(numbers)
        if not (blocks := sorted({number // self._span for number in wanted})):
            return {player: {} for player in players}
        pipeline, names = site.redis.pipeline(transaction=False), [f"{self.letter}{block}" for block in blocks]
        for player in players:
            pipeline.exists(self.former_key(player))
            pipeline.hmget(keys.record(player), names)
        replies = pipeline.execute()
        found = {
            player: self._days(dict(zip(blocks, raws(values), strict=True)))
            for player, values in zip(players, replies[1::2], strict=True)
        }
        unmoved = [player for player, exists in zip(players, replies[::2], strict=True) if exists]
        found.update(zip(unmoved, each(site, lambda player: self.all(site, player), unmoved), strict=True))
        return {player: {day: days[day] for day in wanted if day in days} for player, days in found.items()}

    def all(self, site: Connected, player: str) -> dict[int, bytes]:
        """Oldest first."""
        # In this order, so that a day that is being moved is seen at least once.
        formerly, blocks = at_once(site, lambda: self._former(site, player), lambda: self._present(site, player))
        return dict(sorted((formerly | blocks).items()))

    def move_in(self, site: Connected, player: str) -> None:
        each(site, lambda day: self._edit(site, player, "move", *day), self._former(site, player).items())

    def forget(self, site: Connected, player: str) -> None:
        site.redis.delete(self.former_key(player))
        erase(site, player, self.letter)

    @property
    def lua(self) -> str:
        """For a script whose KEYS are `keys_of`: a function that gives a day's value, or else its former one."""
        return f"""
local blocks = {{}}
local function value_on(number)
  local field = '{self.letter}' .. math.floor(number / {self._span})
  blocks[field] = blocks[field] or redis.call('HGET', KEYS[1], field) or ''
  local block = blocks[field]
  for at = 1, #block, {1 + self.width} do
    if block:byte(at) == number % {self._span} then return block:sub(at + 1, at + {self.width}) end
  end
  if blocks.former == nil then blocks.former = redis.call('EXISTS', KEYS[2]) == 1 end
  return nil, blocks.former and redis.call('HGET', KEYS[2], tostring(number))
end
"""

    def keys_of(self, player: str) -> list[str]:
        return [keys.record(player), self.former_key(player)]

    @property
    def _span(self) -> int:
        return LONGEST_VALUE // (1 + self.width)

    def _edit(self, site: Connected, player: str, what: str, number: int, value: bytes) -> None:
        block, place = divmod(number, self._span)
        both = self.keys_of(player)
        _EDIT(site.redis, both, what, number, self.letter, f"{self.letter}{block}", bytes([place]) + value)

    def _former(self, site: Connected, player: str) -> dict[int, bytes]:
        stored = fields(site.redis.hgetall(self.former_key(player)))
        return {int(number): self.from_former(value) for number, value in stored.items()}

    def _present(self, site: Connected, player: str) -> dict[int, bytes]:
        return self._days({int(block): value for block, value in read(site, player, self.letter).items() if block})

    def _days(self, blocks: Mapping[int, bytes]) -> dict[int, bytes]:
        span, step = self._span, 1 + self.width
        return {
            block * span + entries[at]: entries[at + 1 : at + step]
            for block, entries in blocks.items()
            for at in range(0, len(entries), step)
        }
