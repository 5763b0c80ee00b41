"""The foreman forks a runner for each lane that has work, and requeues the jobs of runners that die.

The foreman does no job itself, so it is always free to renew their leases, however busy or starved they are.
"""

import logging
import os
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Self

from daily.jobs.declaring import AnyJob
from daily.jobs.forks import fork
from daily.jobs.lanes import IDLE, Lane
from daily.jobs.runner import Runner, log_given_up
from daily.site import Site
from daily.storage import queue
from daily.storage.connection import RedisError, if_there_is_room
from daily.storage.failures import explained
from daily.storage.queue import Fate

TICK_SECONDS = 0.5
_COMPLAINT_SECONDS = 60
_RESTART_SECONDS = 2

_log = logging.getLogger(__name__)


class Foreman:
    """A context manager. Call `attend` every `TICK_SECONDS`.

    With ``once``, recurring jobs are asked for only once, and no runner stays to wait for work.
    """

    def __init__(self, site: Site, jobs: Sequence[AnyJob], *, once: bool = False) -> None:
        self._site, self._jobs, self._once = site, jobs, once
        self._due = {job: 0.0 for job in jobs if job.every}
        self._runners: dict[Runner, BaseProcess] = {}
        self._residents: dict[Lane, Runner] = {}
        self._next_start = dict.fromkeys(Lane, 0.0)
        self._next_tending = self._next_complaint = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._runners.values():
            process.kill()
        for process in self._runners.values():
            process.join()
        with suppress(RedisError):
            for runner in self._runners:
                queue.tend(self._site, runner.lane.label, [(runner.holder, Fate.STOPPED)])

    def attend(self, lanes: Sequence[Lane] = tuple(Lane)) -> bool:
        """Queue recurring jobs, renew leases and start runners. Returns False when there is nothing left to do."""
        # Read the clock often, so that it notices a jump. Runners inherit its state.
        self._site.now()
        try:
            self._collect_exited()
            self._ask_for_recurring(lanes)
            depths = queue.depths(self._site, [lane.label for lane in lanes])
            self._renew([lane for lane, depth in zip(lanes, depths, strict=True) if depth.held])
            for lane, depth in zip(lanes, depths, strict=True):
                self._start_runner_if_needed(lane, depth.waiting)
        except RedisError as error:
            if self._once:
                raise
            if time.monotonic() >= self._next_complaint:
                self._next_complaint = time.monotonic() + _COMPLAINT_SECONDS
                _log.warning("Jobs wait for Redis. %s", explained(error))
            return True
        return bool(self._runners) or any(depth.waiting for depth in depths)

    def _collect_exited(self) -> None:
        for runner, process in list(self._runners.items()):
            if (status := process.exitcode) is None:
                continue
            del self._runners[runner]
            process.close()
            if status < 0:
                _log.warning("A runner of %s jobs was ended: %s.", runner.lane.label, signal.strsignal(-status))
            if status:
                self._next_start[runner.lane] = time.monotonic() + _RESTART_SECONDS * (status > 0)
                self._tend(runner.lane, [(runner.holder, Fate.DIED)])

    def _ask_for_recurring(self, lanes: Sequence[Lane]) -> None:
        for job, due in self._due.items():
            if job.every and job.lane in lanes and time.monotonic() >= due:
                self._due[job] = float("inf") if self._once else time.monotonic() + job.every.total_seconds()
                job.ask(self._site, rank=0)

    def _renew(self, lanes: list[Lane]) -> None:
        if lanes and time.monotonic() >= self._next_tending:
            self._next_tending = time.monotonic() + queue.LEASE_SECONDS / 5
            for lane in lanes:
                self._tend(lane, [(runner.holder, Fate.ALIVE) for runner in self._in(lane)])

    def _tend(self, lane: Lane, holders: list[tuple[str, Fate]]) -> None:
        for text in queue.tend(self._site, lane.label, holders):
            log_given_up(text)

    def _start_runner_if_needed(self, lane: Lane, waiting: int) -> None:
        # A core is left for turns.
        most = max(1, self._site.settings.workers - 1) if lane.quick else 1
        resident = lane.quick and not self._once and self._residents.get(lane) not in self._runners
        # Spare work waits for urgent work, or both would choose the same deal.
        too_early = time.monotonic() < self._next_start[lane] or (lane is Lane.SPARE and self._in(Lane.URGENT))
        if (resident or waiting) and len(self._in(lane)) < most and not too_early:
            runner = Runner(self._site, self._jobs, lane)
            self._runners[runner] = fork(f"daily {lane.label}", lambda: _work(runner, resident))
            if resident:
                self._residents[lane] = runner

    def _in(self, lane: Lane) -> list[Runner]:
        return [runner for runner in self._runners if runner.lane is lane]


def _work(runner: Runner, resident: bool) -> None:
    """A runner's process. Unless it is resident, it exits when its lane is empty, which frees its memory."""
    os.nice(runner.lane.niceness)
    if runner.lane.niceness == IDLE:
        # Linux then counts its core as free, which halves the slowest turns' wait. Other systems have no such class.
        with suppress(AttributeError, OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    try:
        while True:
            signal.alarm(runner.lane.seconds)
            if not runner.do_next():
                if not resident:
                    return
                _rest(runner)
    except RedisError:
        # The foreman logs the failure, requeues any job that this runner held, and starts another runner.
        sys.exit(1)


def _rest(runner: Runner) -> None:
    with if_there_is_room():
        queue.wait_for_work(runner.site, runner.lane.label)
        return
    time.sleep(1)
