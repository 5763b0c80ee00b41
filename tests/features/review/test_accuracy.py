import hashlib
from dataclasses import replace

import pytest
from redis import ResponseError

from daily.coach import review_deal
from daily.deals.equal_cards import EqualCards
from daily.features.accounts.service import data as accounts
from daily.features.days import mode as daily_game
from daily.features.days.service.days import day_of
from daily.features.review import store
from daily.features.review.service import accuracies, positions
from daily.features.review.service.accuracies import accuracy_of, kept_accuracy
from daily.features.review.values import Accuracy
from daily.jobs import Lane
from daily.ops.backups.copying import copy_out
from daily.spades import Seat
from daily.storage import keys as site_keys
from daily.storage import queue
from daily.storage.connection import keys_like
from daily.storage.keys import record
from daily.table.game import take_turn
from tests.games import finished, store_game
from tests.playing import TODAY, everything, finish
from tests.working import do_jobs

TABLE = f"/deal/{TODAY}"


@pytest.fixture
def judged(monkeypatch):
    """The views that are judged, as opposed to found in the cache."""
    views, judge = [], positions.judge
    monkeypatch.setattr(positions, "judge", lambda view, *a, **k: views.append(view) or judge(view, *a, **k))
    return views


def reviewed(site, deal):
    day = day_of(site, TODAY)
    review = review_deal(day.shown(deal), Seat.SOUTH, version=day.bot_version)
    return Accuracy(review.accuracy, review.marks)


def test_accuracy_is_there_with_the_last_card_and_nothing_of_it_before(site, visitor, judged):
    for _ in range(13):
        table = visitor.play(bid=9, turns=1)
        do_jobs(site, Lane.AHEAD)
        assert (table["result"], visitor.get("/me/data").json["accuracy"]) == (None, [])
    assert accuracy_of(site, visitor.id, TODAY) is None
    do_jobs(site, Lane.AHEAD)
    assert kept_accuracy(site, visitor.id, TODAY) is None
    assert len(judged) == len(set(judged)) <= 13
    result = visitor.play()["result"]
    expected = reviewed(site, daily_game.open_game(site, visitor.id, TODAY).deal)
    assert (result["accuracy"], len(expected.marks)) == (expected.value, 14)
    assert expected.value < 100
    exported = [{"date": str(TODAY), "accuracy": expected.value, "marks": list(expected.marks)}]
    assert visitor.get("/me/data").json["accuracy"] == exported


def test_players_share_positions_and_equal_cards_are_one_position(site, judged):
    day = day_of(site, TODAY)
    site.known_days[TODAY] = day = replace(day)
    vars(day)["equal_cards"] = EqualCards(day.deal)
    lines = []
    for player, end in (("lowlowlowlow", 0), ("highhighhigh", -1)):
        game = daily_game.open_game(site, player, TODAY)
        while not game.deal.over:
            view = game.deal.view()
            move = 3 if view.bidding else view.equals(view.legal[0])[end]
            game = take_turn(game, game.move_number, move)
        do_jobs(site, Lane.AHEAD)
        lines.append((game.deal.moves, len(judged), kept_accuracy(site, player, TODAY)))
    assert lines[0][0] != lines[1][0]
    assert lines[0][1:] == lines[1][1:]
    assert lines[0][2] is not None


def test_a_game_from_before_accuracy_gets_it_when_first_looked_at_and_keeps_it(site, visitor):
    deal = store_game(site, visitor.id, TODAY, finished(day_of(site, TODAY).deal, slips=0.5))
    assert visitor.json(TABLE)["result"]["accuracy"] is None
    do_jobs(site, Lane.AHEAD)
    copied = {piece.key for piece in copy_out(site)}
    assert record(visitor.id).encode() in copied
    for key in list(keys_like(site.redis, "judged:*")):
        assert key not in copied
        assert 0 < site.redis.ttl(key) <= store.CACHE_LIFE.total_seconds()
        site.redis.delete(key)
    assert kept_accuracy(site, visitor.id, TODAY) == reviewed(site, deal)
    assert site.redis.ttl(record(visitor.id)) == -1


def test_a_replay_has_an_accuracy_of_its_own_which_is_not_kept(site, visitor):
    visitor.play(bid=3)
    assert visitor.play(f"{TABLE}/practice", bid=13)["result"]["accuracy"] is None
    do_jobs(site, Lane.AHEAD)
    replay = daily_game.open_game(site, visitor.id, TODAY, replay=True).deal
    first = daily_game.open_game(site, visitor.id, TODAY).deal
    assert visitor.json(f"{TABLE}/practice")["result"]["accuracy"] == reviewed(site, replay).value
    assert store.load_all(site, visitor.id) == {TODAY: reviewed(site, first)}


def test_the_cache_never_outgrows_its_places_and_never_gives_another_position_s_judgement(site, monkeypatch):
    monkeypatch.setattr(store, "LISTS", 1)
    monkeypatch.setattr(store, "LENGTH", 2)
    deal = finish(site, "playerplayer", bid=8)
    do_jobs(site, Lane.AHEAD)
    assert [site.redis.llen(key) for key in set(keys_like(site.redis, "judged:*"))] == [2]
    assert kept_accuracy(site, "playerplayer", TODAY) == reviewed(site, deal)


def test_the_cache_loses_little_until_it_is_nearly_full(site, monkeypatch):
    monkeypatch.setattr(store, "LISTS", 16)
    names = [hashlib.sha256(b"%d" % number).hexdigest() for number in range(12 * store.LENGTH)]
    for name in names:
        store.cache(site, name, b"for " + name.encode())
    found = store.cached(site, names)
    assert sum(value == b"for " + name.encode() for name, value in zip(names, found, strict=True)) > 0.95 * len(names)


def test_a_position_is_asked_for_only_by_the_first_player_to_reach_it(site):
    waiting = []
    for player in ("firstplayers", "laterplayers"):
        site.redis.delete(site_keys.lane(Lane.AHEAD.label).waiting)
        game = daily_game.open_game(site, player, TODAY)
        while len(game.view.hand) > 1:
            game = take_turn(game, game.move_number, game.deal.legal[0])
        waiting.append(queue.figures(site, Lane.AHEAD.label).waiting)
    assert waiting[0] > waiting[1] == 0


def test_a_broken_queue_fails_no_turn(site):
    site.redis.set(site_keys.lane(Lane.AHEAD.label).waiting, "not a sorted set")
    with pytest.raises(ResponseError):
        accuracies.keep.ask(site, TODAY, "playerplayer")
    assert finish(site, "playerplayer").over


@pytest.mark.parametrize("when", ["before", "during", "after"])
def test_deletion_leaves_nothing_whenever_the_game_is_judged(site, monkeypatch, when):
    player, keep = "playerplayer", store.keep
    finish(site, player)
    if when == "before":
        accounts.delete(site, player)
    elif when == "during":
        monkeypatch.setattr(store, "keep", lambda *arguments: (accounts.delete(site, player), keep(*arguments)))
    do_jobs(site, Lane.AHEAD)
    if when == "after":
        accounts.delete(site, player)
    assert player not in everything(site.redis)
