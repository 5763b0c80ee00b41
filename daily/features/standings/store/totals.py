"""The weekly and monthly rankings: each player's total of matchpoints."""

from collections.abc import Mapping, Sequence
from itertools import compress

from daily.deals.periods import Period
from daily.features.standings.store import rankings
from daily.site import Site
from daily.storage import packed
from daily.storage.connection import Script

# ARGV: the giver, the taker.
_HAND_OVER = Script(f"""{rankings.LUA}
local given, own = score_of(ARGV[1]), score_of(ARGV[2])
if given and not (own and tonumber(own) >= tonumber(given)) then exchange(ARGV[1], ARGV[2]) end
""")

# ARGV: 1 if totals may only rise, and then players, each with a total or '' for none. It gives 1 if there is something
# to change in packed rows, which it cannot do.
_SET = Script(f"""{rankings.LUA}
for at = 2, #ARGV, 2 do
  local player, total, own = ARGV[at], tonumber(ARGV[at + 1]), tonumber(score_of(ARGV[at]) or '')
  if total ~= own and not (ARGV[1] == '1' and own and own > total) then
    if is_packed then return 1 end
    redis.call('DEL', claim)
    if total then redis.call('ZADD', loose, ARGV[at + 1], player) else redis.call('ZREM', loose, player) end
  end
end
""")


def totals_key(period: Period) -> str:
    return f"totals:{{{period.span}/{period.first}}}"


def hand_over(site: Site, period: Period, giver: str, taker: str) -> None:
    """Give the giver's row to the taker. If both have a row, the taker gets the higher and the giver the lower."""
    _HAND_OVER(site.redis, _keys(period), giver, taker)


def raise_to(site: Site, period: Period, totals: Mapping[str, float]) -> None:
    """Store only totals that are higher.

    A new day never lowers one, so this keeps a slow process from overwriting a newer total.
    """

    def higher(before: Mapping[str, float]) -> dict[str, float]:
        return {player: max(total, before.get(player, total)) for player, total in totals.items()}

    if _SET(site.redis, _keys(period), 1, *_words(totals)):
        rankings.change_packed(site, _keys(period), higher)


def correct(site: Site, period: Period, totals: Mapping[str, float | None]) -> None:
    """Set the totals, higher or lower. A total of None takes the player off the ranking."""
    if _SET(site.redis, _keys(period), 0, *_words(totals)):
        rankings.change_packed(site, _keys(period), lambda _: totals)


def totals_of(site: Site, period: Period, players: list[str]) -> dict[str, float]:
    """The totals of those of the players who have one."""
    return rankings.scores_of(site, _keys(period), players)


def rank(site: Site, period: Period, total: float) -> int:
    return rankings.rank(site, _keys(period), total)


def rows(site: Site, period: Period, start: int, count: int) -> tuple[int, list[tuple[str, float]]]:
    """How many rows there are, and the players and their totals, best first, from that place on."""
    return rankings.rows(site, _keys(period), start, count)


def unpacked(site: Site, periods: Sequence[Period]) -> list[Period]:
    return list(compress(periods, packed.are_loose(site, list(map(_keys, periods)))))


def pack(site: Site, period: Period) -> None:
    """For a period whose dates have all been closed."""
    rankings.pack(site, _keys(period))


def _words(totals: Mapping[str, float | None]) -> list[str]:
    return [word for player, total in totals.items() for word in (player, "" if total is None else repr(total))]


def _keys(period: Period) -> packed.Keys:
    return packed.keys_of(totals_key(period))
