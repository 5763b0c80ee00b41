"""Packed games, boards and records give the answers that loose ones gave, whatever happens while they are packed."""

import random
from dataclasses import replace
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from daily.deals.periods import Period
from daily.errors import SetupError
from daily.features.accounts import jobs
from daily.features.accounts.service import merging
from daily.features.accounts.store import under_way
from daily.features.days.service import closing
from daily.features.days.store import games
from daily.features.days.values import Kind, Record
from daily.features.puzzles.store import day_totals
from daily.features.puzzles.values import Bids, Totals
from daily.features.standings.service import finishing, rebuilding
from daily.features.standings.store import leaderboards, results, totals
from daily.features.standings.store.leaderboards import Finish
from daily.features.standings.values import Result
from daily.ops.backups.copying import copy_in, copy_out
from daily.spades import BIDS, DECK
from daily.storage import keys, packed, record
from daily.storage.connection import keys_like
from daily.storage.keys import shard_of
from daily.storage.site import check_format
from daily.trainer.themes import Score, Theme
from tests.operations.servers import without_room
from tests.playing import TODAY, everything, finish

OTHER_DAY = date(2026, 12, 14)
PLAYERS = [f"player {number}" for number in range(3 * packed.PAGE + 7)]


def game(luck, kind=Kind.RANKED):
    moves = (*luck.choices(BIDS, k=4), *luck.sample(DECK, len(DECK)))
    return Record(kind, moves, begun=luck.choice([0, 2**41]), take_backs=luck.choice([0, 300]))


@pytest.fixture
def meanwhile(monkeypatch):
    """Has something happen after the rows have been read for packing, and before they are written."""

    def arrange(happening):
        def interrupted(rows):
            monkeypatch.setattr(packed, "_fields", fields)
            happening()
            return fields(rows)

        monkeypatch.setattr(packed, "_fields", interrupted)

    fields = packed._fields
    return arrange


def test_a_packed_board_answers_and_changes_as_a_loose_one_does(site, meanwhile):
    luck = random.Random(1)
    finishes = {
        player: Finish(luck.randint(-30, 30), (luck.randint(0, 3), *luck.choices(DECK[:3], k=13)), True)
        for player in PLAYERS
    }
    for on in (TODAY, OTHER_DAY):
        for player, ending in finishes.items():
            leaderboards.enter(site, on, player, ending)
        leaderboards.make_final(site, on)

    def answers(on):
        scores = [leaderboards.score_of(site, on, player) for player in (*PLAYERS, "heir", "nobody")]
        size, rows = leaderboards.rows(site, on, 0, 1000)
        chosen = [leaderboards.choices(site, on, before, [*BIDS[:5], *DECK[:4]]) for before in ((), (2,), (3, DECK[2]))]
        return scores, size, [score for _, score in rows], sorted(rows), chosen

    def change(on, one, two, three):
        for _twice in range(2):
            leaderboards.hand_over(site, on, one, two, finishes[one], finishes[two])
            leaderboards.withdraw(site, on, three, finishes[three], closed=True)

    change(OTHER_DAY, *PLAYERS[:3])
    meanwhile(lambda: change(TODAY, *PLAYERS[:3]))
    leaderboards.pack(site, TODAY)
    assert leaderboards.unpacked(site, [TODAY, OTHER_DAY]) == [OTHER_DAY]
    assert answers(TODAY) == answers(OTHER_DAY)
    for start in (0, packed.PAGE - 3, len(PLAYERS) - 5, 10**30):
        assert leaderboards.rows(site, TODAY, start, 25) == leaderboards.rows(site, OTHER_DAY, start, 25)
    for on in (TODAY, OTHER_DAY):
        change(on, *PLAYERS[3:6])
        leaderboards.hand_over(site, on, PLAYERS[6], "heir", finishes[PLAYERS[6]])
    assert answers(TODAY) == answers(OTHER_DAY)
    assert leaderboards.score_of(site, TODAY, "heir") == finishes[PLAYERS[6]].score
    assert len(leaderboards.players_after(site, TODAY, b"", 10)[0]) == len(PLAYERS) - 2


def test_packed_totals_answer_and_change_as_loose_ones_do(site):
    luck, weeks = random.Random(2), [Period.around("week", on) for on in (TODAY, OTHER_DAY)]
    earned = {player: luck.choice([0, 2200, luck.randint(0, 99) / 10]) for player in PLAYERS}

    def answers(week):
        ranks = [totals.rank(site, week, total) for total in (0, 0.1, 4.3, 5, 2200, 2200.1)]
        return ranks, totals.totals_of(site, week, [*PLAYERS, "heir"]), sorted(totals.rows(site, week, 0, 1000)[1])

    for week in weeks:
        totals.raise_to(site, week, earned)
    totals.pack(site, weeks[0])
    assert totals.unpacked(site, weeks) == weeks[1:]
    assert answers(weeks[0]) == answers(weeks[1])
    for week in weeks:
        totals.correct(site, week, {PLAYERS[0]: None, PLAYERS[1]: 4.3, "nobody": None})
        totals.raise_to(site, week, dict.fromkeys(PLAYERS[2:9], 5))
        for giver, taker in zip(PLAYERS[9:20], ["heir", *PLAYERS[30:]], strict=False):
            totals.hand_over(site, week, giver, taker)
    assert answers(weeks[0]) == answers(weeks[1])
    assert totals.totals_of(site, weeks[0], ["heir"]) == {"heir": earned[PLAYERS[9]]}


def test_games_come_back_whole_and_none_that_changes_meanwhile_is_lost(site, meanwhile):
    luck = random.Random(3)
    players = [player for number in range(3000) if shard_of(player := f"player-{number:04}") == 0]
    deleted, struck, slow, late, *_ = players
    stored = {player: game(luck, luck.choice(list(Kind))) for player in players if player != late}
    stored[slow] = Record(Kind.PRACTICE, (3, 4))
    for player, first in stored.items():
        games.copy_first(site, TODAY, player, None, first)

    def check():
        found = {player: games.load_first(site, TODAY, player) for player in players}
        assert {player: (first, first.begun) for player, first in found.items() if first} == {
            player: (first, first.begun) for player, first in stored.items()
        }
        assert set(games.players(site, TODAY)) == set(stored)
        assert [player for player in players if games.begun(site, [TODAY], player)] == sorted(stored)

    def change(player, new):
        games.copy_first(site, TODAY, player, stored.get(player), new)
        stored[player] = new

    def delete(player):
        games.forget(site, [TODAY], player)
        return stored.pop(player)

    meanwhile(lambda: (delete(deleted), change(struck, game(luck)), change(late, game(luck))))
    games.pack(site, TODAY, 0)
    check()
    assert (site.redis.hkeys(games.games_key(TODAY, 0)), games.unpacked(site, TODAY)) == ([slow.encode()], [])
    # A stale change of a packed game is refused, as of a loose one.
    games.copy_first(site, TODAY, late, delete(late), game(luck))
    games.copy_first(site, TODAY, struck, game(luck), game(luck))
    change(players[5], replace(stored[players[5]], kind=Kind.PRACTICE, take_backs=7))
    change(slow, game(luck))
    check()
    assert games.unpacked(site, TODAY) == [0]
    games.pack(site, TODAY, 0)
    check()
    assert late not in everything(site.redis)


def test_results_may_change_while_they_move_into_the_record(site, monkeypatch):
    dates = [TODAY + timedelta(days) for days in range(-24, 40)]
    site.redis.hset("results:{ada}", mapping={number: f"{-9 * number} 1 13 0" for number in range(1, 41)})
    expected = {on: Result(-9 * number, True, 13, False) for number, on in enumerate(dates[:40], 1)}

    def write(added, removed):
        for on in (dates[0], added):
            results.add_result(site, "ada", on, new := Result(999, False, 0, True))
        results.remove_result(site, "ada", removed)
        expected[added] = new
        del expected[removed]
        assert results.results(site, "ada") == results.results_on(site, ["ada"], dates)["ada"] == expected
        assert results.count(site, "ada") == len(expected)

    write(dates[50], dates[1])
    former = results._RESULTS._former(site, "ada")
    write(dates[51], dates[2])
    with monkeypatch.context() as patch:
        patch.setattr(record.ByDay, "_former", lambda *_: former)
        results.move_in(site, "ada")
    write(dates[52], dates[3])
    assert list(keys_like(site.redis, "*{ada}*")) == [b"record:{ada}"]


def test_ten_years_of_totals_fit_the_record_and_no_day_counts_twice(site):
    site.redis.set("progress:{ada}:days", '{"days": 1}')
    site.redis.hset("progress:{ada}:days:counted", "25", "")
    expected, dates = Totals(days=1), [TODAY + timedelta(7 * weeks) for weeks in range(1, 520, 20)]
    for on in dates:
        much, dated = 10**5, ((on, 100),)
        themes = dict.fromkeys(Theme, Score(much, much))
        more = Totals(much, much, dated, dated, {on: (much, much)}, Bids(much, much, much), themes)
        for again in (TODAY, on, on):
            day_totals.add(site, "ada", again, more)
        expected += more
    day_totals.move_in(site, "ada")
    assert day_totals.load(site, "ada") == expected
    assert day_totals.uncounted(site, "ada", [OTHER_DAY, TODAY, *dates]) == [OTHER_DAY]
    assert max(map(len, site.redis.hvals(keys.record("ada")))) == record.LONGEST_VALUE


def test_packing_waits_for_a_backup_and_an_archive_game_is_packed_later(site, clock, visitor):
    finish(site, visitor.id)
    clock.set("2026-12-28 13:00")
    finishing.tidy(site)
    with merging.paused(site):
        jobs.pack(site)
    assert list(keys_like(site.redis, "*:packed")) == []
    jobs.pack(site)
    finish(site, "latecomer")
    jobs.pack_archive_games(site)
    assert all(
        key.endswith(b":packed") for kind in ("games", "board", "lines") for key in keys_like(site.redis, f"{kind}:*")
    )
    paths = ("/me/data", "/deal/2026-12-25", "/deal/2026-12-25/leaderboard/week")
    before, pieces = [visitor.json(path) for path in paths], list(copy_out(site))
    site.redis.flushall()
    copy_in(site.redis, pieces)
    assert [visitor.json(path) for path in paths] == before
    assert before[2]["own"]["rank"] == 1


def test_a_backup_fails_if_a_step_outlasts_its_lock_beside_it(site, monkeypatch):
    with under_way.turn_to_pack(site):
        site.redis.delete(*keys_like(site.redis, "signing-in:*"))
        pieces = copy_out(site)
        next(pieces)
        later = under_way.time.monotonic() + 3600
        monkeypatch.setattr(under_way, "time", SimpleNamespace(monotonic=lambda: later))
        # The backup renews its mark as it goes, so only the step has stood still.
        next(pieces)
    with pytest.raises(SetupError, match="take it again"):
        list(pieces)


def test_a_date_that_is_reopened_between_two_steps_ranks_its_later_games(site, clock):
    finish(site, "early")
    clock.set("2026-12-28 13:00")
    finishing.tidy(site)
    steps = list(finishing.packing_steps(site))
    clock.set("2026-12-25 13:00")
    closing.undo(site, [TODAY])
    rebuilding.reopen(site, TODAY)
    for step in steps:
        step()
    finish(site, "later")
    assert leaderboards.absent(site, TODAY, ["early", "later"]) == []


def test_a_store_that_was_too_full_for_its_stamp_gets_it_before_it_is_packed(site):
    site.redis.set(keys.FORMAT, 2)
    with without_room(site.redis):
        check_format(site.redis)
    assert site.redis.get(keys.FORMAT) == b"2"
    jobs.pack(site)
    assert (site.redis.get(keys.FORMAT), site.redis.exists(keys.RECORDS_PACKED)) == (b"3", 0)
