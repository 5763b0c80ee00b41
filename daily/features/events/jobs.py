"""Choosing each week's event."""

from daily.features.events.service import contests

JOBS = [contests.plan, contests.choose]
