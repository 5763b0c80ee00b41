"""Counting a match's deals toward its players' progress."""

from daily.features.matches.service import records

JOBS = [records.count_deal]
