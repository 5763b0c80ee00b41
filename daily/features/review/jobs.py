"""Pricing a finished deal."""

from daily.features.review import service

JOBS = [service.price]
