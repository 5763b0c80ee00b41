"""Playing through the services, on any store, by the running clock that the commands use."""

import random

from daily.deals.day import draw_day
from daily.features.days import mode as daily_game
from daily.features.days.store import days
from daily.settings import Settings
from daily.site import Site
from daily.table.game import take_turn
from tests.conftest import SEED
from tests.fixed import TODAY


def site_at(url, **settings):
    site = Site.open(url, Settings(**settings))
    days.write_once(site, draw_day(SEED, TODAY))
    return site


def play(site, player, turns=14):
    """The player's game of today after that many more turns, chosen by their id."""
    game, choices = daily_game.open_game(site, player, TODAY), random.Random(player)
    for _ in range(turns):
        game = take_turn(game, game.move_number, choices.choice(game.deal.legal))
    return game


def contents(redis):
    """Every key but those of jobs, with its value, read without the backup's own code."""
    readers = {
        b"string": redis.get,
        b"hash": redis.hgetall,
        b"set": redis.smembers,
        b"zset": lambda key: redis.zrange(key, 0, -1, withscores=True),
        b"list": lambda key: redis.lrange(key, 0, -1),
    }
    kept = [key for key in redis.scan_iter(count=1000) if not key.startswith((b"jobs:", b"judged:", b"status:"))]
    return {key: (readers[redis.type(key)](key), redis.pexpiretime(key)) for key in kept}
