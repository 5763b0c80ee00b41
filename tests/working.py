"""Doing jobs in the test's own process, through the real queue."""

from daily import features
from daily.jobs import Lane
from daily.jobs.runner import Runner


def do_jobs(site, *lanes, jobs=None):
    """Until those lanes, or all, have nothing waiting. Recurring jobs are done only if asked for."""
    runners = [Runner(site, jobs or features.jobs(), lane) for lane in lanes or Lane]
    while any(runner.do_next() for runner in runners):
        pass
