"""Pricing a finished deal, and explaining its moves."""

from daily.features.review import service

JOBS = [service.price, service.weigh_round, service.find_key_plays]
