"""Judging positions and games."""

from daily.features.accuracy.service import accuracies, positions

JOBS = [accuracies.judge_ahead, accuracies.keep, positions.judge_now]
