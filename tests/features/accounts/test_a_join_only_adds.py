"""Random pairs of records are joined both ways round, and then deleted, beside two players who must not notice."""

import random
import time
from collections import Counter
from datetime import date, timedelta
from functools import cache

import pytest

from daily.deals.periods import Period, dates_between
from daily.features.accounts.service import data, merging, records
from daily.features.contests.store import entries
from daily.features.contests.store.register import add_to_list
from daily.features.contests.values import Entry, Played
from daily.features.days.service.days import day_of
from daily.features.days.store import games
from daily.features.days.values import Kind, Record
from daily.features.leagues.service import leagues
from daily.features.leagues.service.rankings import Standings
from daily.features.standings.service import finishing, standings
from daily.features.standings.service.matchpoints import Scorer
from daily.features.standings.service.statistics import dates_played, streak_of
from daily.table.codec import pack_moves
from tests.events import store_plain_events
from tests.playing import dump, everything, put_back

BOT_VERSION = 1
PAIR, OTHERS = ("first-of-two", "second-of-two"), ("bystander", "onlooker")
DATES = dates_between(date(2026, 12, 25), date(2026, 12, 30))
"""At the end, the first four are closed and the last two open. The week of the first three is over."""
WEEK = Period.around("week", DATES[0])


@cache
def played_out(board, bid):
    deal = board.replied(board.start.after(bid))
    while not deal.over:
        deal = board.replied(deal.after(deal.legal[0]))
    return deal


def play_at_random(site, luck, on, player):
    day, kind = day_of(site, on), luck.choice([Kind.RANKED] * 4 + [Kind.ASSISTED, Kind.PRACTICE])
    moves = played_out(day.board, luck.choice((2, 4, 13))).moves
    record = Record(kind, moves if luck.random() < 0.8 else moves[:4])
    time.sleep(0.001)  # A game's stamp is in milliseconds.
    games.save_first(site, on, player, None, record)
    finishing.settle_if_pending(site, on, player)


def enter_at_random(site, luck, event, player):
    deals = [played_out(deal[0].board, luck.choice((2, 13))) for deal in event.deals[: luck.randint(1, 2)]]
    played = tuple(Played(0, pack_moves(deal.moves), deal.margin()) for deal in deals)
    add_to_list(site, player, event, site.now())
    entry = Entry(site.now() - timedelta(seconds=luck.random()), "lot", played)
    entries.save(site, event, player, None, entry, site.now())


def finished_games(site, player):
    exported = data.export(site, player)
    deals = [*exported["games"], *exported["replays"], *(game for one in exported["events"] for game in one["games"])]
    return Counter(str((game["bids"], game["plays"])) for game in deals if game["score"] is not None)


def facts(site, events):
    """Every place on whatever is over, with the name of anyone else who holds it."""
    pages = [standings.leaderboard(site, on, "") for on in DATES[:4]] + [standings.period_ranking(site, WEEK, "")]
    league = league_standings(site)
    pages += [*map(league.day, DATES[:4]), league.period(WEEK)]
    tables = [[(row.score, row.rank, row.player.id) for row in page.rows] for page in pages]
    tables.append([(total, 0, player) for player, total in entries.leaders(site, events[0], 9)])
    places = [sorted((score, rank, who if who in OTHERS else "") for score, rank, who in table) for table in tables]
    return places, Scorer(site, DATES[:4]).earned(OTHERS)


def league_standings(site):
    return Standings(site, *leagues.leagues_of(site, OTHERS[0]))


def titles(site, *players):
    """Their best place in the week that is over, on the site and in the league."""
    tables = (standings.period_ranking(site, WEEK, ""), league_standings(site).period(WEEK))
    return [min((row.rank for row in table.rows if row.player.id in players), default=None) for table in tables]


@pytest.mark.parametrize("seed", range(8))
def test_nothing_is_lost_and_nothing_that_is_over_changes(site, clock, seed):
    luck, events = random.Random(seed), []
    league = leagues.create(site, OTHERS[0], "Office")
    for player in (OTHERS[1], *luck.sample(PAIR, luck.randint(1, 2))):
        leagues.join(site, player, leagues.invitation_code(league))
    for on in DATES:
        clock.set(f"{on} 12:00")
        finishing.tidy(site)
        for player in luck.sample(PAIR + OTHERS, luck.choice((2, 3, 4, 4))):
            play_at_random(site, luck, on, player)
        if on in (DATES[0], DATES[-1]):
            events.append(store_plain_events(site.redis, site.now(), deals=2))
            for player in luck.sample(PAIR + OTHERS, luck.choice((3, 4))):
                enter_at_random(site, luck, events[-1], player)
    before, best, stored = facts(site, events), titles(site, *PAIR), dump(site.redis)
    played = sum((finished_games(site, player) for player in PAIR), Counter())
    dates = {on for player in PAIR for on in dates_played(site, player)}
    ranked = [{row.player.id for row in standings.leaderboard(site, on, "").rows} for on in DATES[4:]]
    standing = []
    for kept, gone in (PAIR, PAIR[::-1]):
        put_back(site.redis, stored)
        promised = records.joined(site, kept, gone)
        merging.merge(site, kept, gone)
        assert (finished_games(site, kept), dates_played(site, kept)) == (played, dates)
        assert (facts(site, events), titles(site, kept)) == (before, best)
        assert records.joined(site, kept, "nobody") == promised
        assert (promised.streak, promised.days) == (streak_of(site, kept).current, len(dates))
        for on, players in zip(DATES[4:], ranked, strict=True):
            board, expected = standings.leaderboard(site, on, ""), {kept if one == gone else one for one in players}
            assert (board.players, {row.player.id for row in board.rows}) == (len(expected), expected)
        scores = [standings.ranked_score(site, on, kept) for on in DATES]
        standing.append((data.export(site, kept)["games"], scores, [entries.load(site, one, kept) for one in events]))
        data.delete(site, kept)
        assert facts(site, events) == before
        assert [player for player in PAIR if player in everything(site.redis)] == []
    assert standing[0] == standing[1]
