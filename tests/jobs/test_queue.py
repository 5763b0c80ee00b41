import logging
import time
from datetime import date, timedelta
from importlib import import_module
from pkgutil import walk_packages

import pytest
import redis

from daily import features
from daily.jobs import Hopeless, Job, Lane, job, now_and_then
from daily.jobs.declaring import GivenUp
from daily.jobs.runner import Runner
from daily.ops.backups import copying
from daily.site import Site
from daily.storage import keys, queue
from daily.storage.connection import RedisError
from daily.storage.queue import Ending, Fate
from tests.operations.servers import without_room
from tests.working import do_jobs

LANE = Lane.SLOW.label
done = []


@job("note", Lane.SLOW)
def note(site: Site, number: int) -> None:
    done.append(number)


@job("weekday", Lane.SLOW, keep=timedelta(minutes=1))
def weekday(site: Site, on: date, loudly: bool) -> bytes:
    done.append(on)
    return (f"{on:%A}".upper() if loudly else f"{on:%A}").encode()


@job("fail", Lane.SLOW, keep=timedelta(minutes=1))
def fail(site: Site, how: str) -> None:
    done.append(how)
    if how == "outage":
        raise redis.ConnectionError
    raise Hopeless("No use.") if how == "hopeless" else ValueError


def work(site, _seconds=0):
    do_jobs(site, Lane.SLOW, jobs=[note, weekday, fail])


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    done.clear()
    monkeypatch.setattr(queue, "RETRY_SECONDS", 0)
    monkeypatch.setattr("daily.jobs.declaring.pause", work)


def lapse(site):
    """As if every hold's time had run out."""
    held = keys.lane(LANE).held
    site.redis.zadd(held, dict.fromkeys(site.redis.zrange(held, 0, -1), 0))


def test_jobs_go_by_rank_and_then_in_order_and_leave_nothing_behind(site):
    for number, rank in ((4, 10), (3, 10), (2, 99), (9, 10), (1, 0), (4, 50), (9, 1)):
        assert note.ask(site, number, rank=rank)
        time.sleep(0.002)
    work(site)
    assert done == [1, 9, 4, 3, 2]
    assert site.redis.exists(*keys.lane(LANE)) == 0


def test_equal_jobs_are_one_while_waiting_or_running_and_two_afterwards(site):
    note.ask(site, 1)
    note.ask(site, 1)
    text = queue.take(site, LANE, "one")
    assert note.ask(site, 1)
    assert queue.take(site, LANE, "another") is None
    queue.end(site, LANE, text, "one", Ending.DONE)
    note.ask(site, 1)
    work(site)
    assert done == [1]


def test_a_full_lane_refuses_a_job_unless_it_outranks_the_last(site):
    limit = Lane.SLOW.limit
    assert [note.ask(site, number) for number in range(limit + 1)] == [True] * limit + [False]
    assert note.ask(site, 100, rank=9)
    assert weekday.answer(site, date.min, True, patience=60) is None
    work(site)
    assert done == [100, *range(limit - 1)]


def test_an_answer_is_worked_out_once_from_arguments_of_their_own_types(site):
    christmas = date(2026, 12, 25)
    answers = [weekday.answer(site, christmas, loudly, patience=5) for loudly in (True, False, True)]
    weekday.ask(site, christmas, True)
    work(site)
    assert (answers, done) == ([b"FRIDAY", b"Friday", b"FRIDAY"], [christmas] * 2)


def test_waiting_ends_with_patience_and_the_job_stays(site, monkeypatch):
    monkeypatch.setattr("daily.jobs.declaring.pause", lambda site, seconds: time.sleep(seconds))
    assert weekday.answer(site, date.min, False, patience=0.05) is None
    work(site)
    assert weekday.answer(site, date.min, False, patience=0) == b"Monday"


def test_while_redis_is_full_the_asker_does_the_job_even_if_it_is_in_line(site):
    weekday.ask(site, date.min, False)
    with without_room(site.redis):
        assert weekday.answer(site, date.min, False, patience=0) == b"Monday"
        with pytest.raises(RedisError):
            note.ask(site, 1)


@pytest.mark.parametrize(("how", "tries"), [("a secret", queue.TRIES), ("hopeless", 1)])
def test_a_job_that_always_fails_is_given_up_for_a_while_and_logged_by_name_alone(site, caplog, how, tries):
    fail.ask(site, how)
    for _ in range(queue.TRIES + 2):
        work(site)
        queue.tend(site, LANE)
    assert len(done) == tries
    assert caplog.record_tuples[-1][1:] == (logging.ERROR, "The job fail is given up.")
    assert "a secret" not in caplog.text
    assert queue.figures(site, LANE) == (0, 0, 1, 0)
    with pytest.raises(GivenUp):
        fail.answer(site, how, patience=5)

    lapse(site)
    queue.tend(site, LANE)
    assert site.redis.exists(*keys.lane(LANE)) == 0
    assert fail.ask(site, how)


def test_an_outage_of_redis_uses_up_no_try(site):
    fail.ask(site, "outage")
    for _ in range(queue.TRIES + 2):
        work(site)
        queue.tend(site, LANE)
    assert len(done) == queue.TRIES + 2


def test_a_job_that_this_release_does_not_know_is_left_for_another_machine(site):
    note.ask(site, 1)
    assert Runner(site, [], Lane.SLOW).do_next()
    queue.tend(site, LANE)
    work(site)
    assert done == [1]


def test_a_job_is_taken_over_only_when_its_lease_lapses_and_its_first_holder_then_has_no_say(site):
    note.ask(site, 1)
    text = queue.take(site, LANE, "first")
    queue.tend(site, LANE)
    lapse(site)
    queue.tend(site, LANE, [("first", Fate.ALIVE)])
    assert queue.take(site, LANE, "second") is None

    lapse(site)
    queue.tend(site, LANE)
    assert queue.take(site, LANE, "second") == text
    queue.end(site, LANE, text, "first", Ending.HOPELESS)
    assert queue.figures(site, LANE) == (0, 1, 0, 0)


def test_a_lease_from_before_the_clock_was_put_back_has_lapsed(site):
    note.ask(site, 1)
    text = queue.take(site, LANE, "first")
    site.redis.zincrby(keys.lane(LANE).held, 86_400_000, text)
    queue.tend(site, LANE)
    work(site)
    assert done == [1]


@pytest.mark.parametrize(("fate", "given_up"), [(Fate.DIED, [b"note [1]"]), (Fate.STOPPED, [])])
def test_a_job_that_keeps_killing_its_runner_is_given_up_but_not_one_that_deploys_interrupt(site, fate, given_up):
    note.ask(site, 1)
    lost = []
    for _ in range(queue.TRIES):
        assert queue.take(site, LANE, "runner")
        lost += queue.tend(site, LANE, [("runner", fate)])
    assert lost == given_up


def test_the_age_is_that_of_the_oldest_job_of_any_rank(site):
    for rank in range(3):
        note.ask(site, rank, rank=rank)
    site.redis.zincrby(keys.lane(LANE).waiting, -3_600_000, b"note [1]")
    figures = queue.figures(site, LANE)
    assert (figures.waiting, figures.oldest_seconds // 600) == (3, 6)


def test_a_backup_leaves_the_queue_out(site):
    weekday.answer(site, date.min, False, patience=5)
    note.ask(site, 1)
    note.ask(site, 2)
    queue.take(site, LANE, "runner")
    copied = {piece.key.partition(b":")[0] for piece in copying.copy_out(site)}
    assert (b"day" in copied, b"jobs" in copied) == (True, False)


def test_every_job_that_a_feature_declares_is_listed_under_a_name_of_its_own():
    modules = [import_module(module.name) for module in walk_packages(features.__path__, "daily.features.")]
    declared = {value for module in modules for value in vars(module).values() if isinstance(value, Job)}
    listed = features.jobs()
    assert declared
    assert declared <= set(listed)
    assert len({each.name for each in listed}) == len(listed)


@pytest.mark.parametrize(("seconds", "looks"), [(0.1, 3), (5, 1)])
def test_a_costly_search_is_skipped_for_a_while(site, monkeypatch, seconds, looks):
    made = []
    monkeypatch.setattr("daily.jobs.declaring._LEAST_REST_SECONDS", 60)
    monkeypatch.setattr("time.process_time", lambda: seconds * len(made))
    for _ in range(3):
        now_and_then(site, "search", lambda: made.append(1))
    assert len(made) == looks
