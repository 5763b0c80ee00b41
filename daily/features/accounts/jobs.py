"""Completing merges that a crash cut short."""

from daily.features.accounts.service import merging

JOBS = [merging.complete_merges]
