"""Settling what crashes have left pending, and closing dates."""

from datetime import timedelta

from daily.features.standings.service import finishing
from daily.jobs import Lane, job

JOBS = [job("tidy", Lane.UPKEEP, every=timedelta(seconds=15))(finishing.tidy)]
