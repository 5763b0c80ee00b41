"""Game nights' records, which expire, with each player's list of them."""

import msgspec

from daily.features.nights.values import Night
from daily.storage.live_records import LiveRecords


def _decode(_night_id: str, _revision: int, stored: bytes) -> Night:
    return msgspec.json.decode(stored, type=Night)


NIGHTS = LiveRecords[Night]("night", msgspec.json.encode, _decode)
