"""Quick ways to fill a site with finished games."""

from datetime import date

from daily.deals.lines import line_of
from daily.features.accounts.jobs import pack
from daily.features.days import mode as daily_game
from daily.features.days.store import solutions
from daily.features.standings.service import finishing
from daily.features.standings.store import leaderboards
from daily.features.standings.store import results as result_store
from daily.features.standings.values import Result
from daily.table.game import take_turn

TODAY = date(2026, 12, 25)


def first(legal, turn):
    return legal[0]


def last_from(trick):
    """Play as `first` does until that trick, and the other end of the hand from then on."""
    return lambda legal, turn: legal[-1] if turn >= trick else legal[0]


def finish(site, player, on=TODAY, bid=3, pick=first, assisted=False):
    """Play the player's first game of the date through the services. Gives the finished deal."""
    game = daily_game.open_game(site, player, on)
    if assisted:
        game = daily_game.accept_help(game)
    game = take_turn(game, game.move_number, bid)
    for turn in range(1, 14):
        game = take_turn(game, game.move_number, pick(game.deal.legal, turn))
    return game.deal


def post_scores(site, on, **scores):
    """Put players on a board with chosen scores, as settling their games would."""
    for player, score in scores.items():
        leaderboards.enter(site, on, player, leaderboards.Finish(score, (3,) * 14, True))
        result_store.add_result(site, player, on, Result(score, False, 3, True))


def set_par(site, deal, on=TODAY):
    solutions.set_par(site, on, deal.margin(), line_of(deal))


def close(site, clock, on):
    """Move to the moment at which the date closes, close it and pack it."""
    clock.set(f"{on} 13:00")
    clock.advance(days=1)
    finishing.tidy(site)
    pack(site)


def everything(redis):
    """Every key and value, run together, to search for what must not be there."""
    readers = {
        b"string": redis.get,
        b"hash": redis.hgetall,
        b"set": redis.smembers,
        b"zset": lambda key: redis.zrange(key, 0, -1),
        b"list": lambda key: redis.lrange(key, 0, -1),
    }
    return repr({key: readers[redis.type(key)](key) for key in sorted(redis.scan_iter())})


def dump(redis):
    return {key: (redis.dump(key), max(0, redis.pttl(key))) for key in redis.scan_iter()}


def put_back(redis, dumped):
    redis.flushall()
    pipeline = redis.pipeline(transaction=False)
    for key, (value, life) in dumped.items():
        pipeline.restore(key, life, value)
    pipeline.execute()
