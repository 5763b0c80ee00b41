"""Packing a release's store while its players look on."""

import re

from daily.features.accounts import jobs
from daily.storage.connection import keys_like
from daily.storage.keys import UPGRADED
from tests.release.stores import unzipped

FORMER = re.compile(rb"(results|accuracy|mistakes):\{.*\}|progress:.*:days.*")


def check_that_packing_changes_no_answer(site, people, folder, monkeypatch):
    asked = [(one["who"], one["path"]) for one in unzipped(folder, "answers")]
    asked = [(who, path) for who, path in asked if re.search(r"/me/data|leaderboard|/deal/[-\d]+$", path)]

    def answers():
        pages = [people["ada"].page(path).text for path in ("/me", "/archive", "/puzzles/mistakes")]
        return pages + [people[who].json(path) for who, path in asked]

    def keys():
        return set(keys_like(site.redis))

    answers()  # Looking stores a little, such as the date on which a device was seen.
    before = answers()
    assert any(map(FORMER.fullmatch, keys()))
    jobs.pack(site)
    assert not any(key.endswith(b":packed") for key in keys()), "the release before may still be running"
    assert site.redis.delete(UPGRADED)
    with monkeypatch.context() as patch:
        # Take only every other step, which leaves dates and players half packed.
        take = jobs._take
        patch.setattr(jobs, "_take", lambda site, steps: take(site, list(steps)[::2]))
        patch.setattr(jobs, "_PLAYERS_A_STEP", 1)
        patch.setattr(jobs.site_store, "note_records_packed", lambda redis: None)
        jobs.pack(site)
    assert any(map(FORMER.fullmatch, keys()))
    assert answers() == before
    jobs.pack(site)
    jobs.pack_archive_games(site)
    assert answers() == before
    assert not any(map(FORMER.fullmatch, keys()))
    assert {key.partition(b":")[0] for key in keys() if key.endswith(b":packed")} >= {b"games", b"board", b"lines"}
