import gzip
import stat
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daily.deals import calendar
from daily.errors import SetupError
from daily.features.accounts.service import data
from daily.features.days import mode as daily_game
from daily.features.days.store import games
from daily.features.leagues.service import leagues
from daily.features.players.service import players
from daily.features.standings.service import finishing, standings
from daily.features.standings.store import results as result_store
from daily.ops.backups import backup_file, copying
from daily.ops.backups.backup_file import Piece
from daily.ops.private_redis.server import PrivateServer
from daily.storage.connection import connect
from daily.storage.deleted import is_deleted
from tests.operations.games import TODAY, contents, play, site_at
from tests.operations.servers import RedisServer
from tests.playing import everything


@pytest.fixture
def site(store):
    site = site_at(store.url)
    for player in ("ada", "bob", "cem"):
        play(site, player)
    play(site, "halfway", turns=6)
    daily_game.try_again(site, "ada", TODAY)
    players.rename(site, "cem", "Işık 李雷")
    leagues.create(site, "ada", "Office")
    return site


@pytest.fixture
def file(site, store, daily, tmp_path):
    assert daily("backup", tmp_path / "backup.gz", REDIS_URL=store.url).exit_code == 0
    return tmp_path / "backup.gz"


@pytest.fixture
def empty(tmp_path):
    with RedisServer(tmp_path / "empty") as server:
        yield server


def test_a_restored_store_equals_the_original_secrets_and_expiries_included(site, store, daily, tmp_path):
    site.redis.zadd("large", {f"member {number}": number / 7 for number in range(5000)})
    site.redis.hset("wide", mapping={bytes([number % 256, number // 256]): b"\xff\n" for number in range(5000)})
    site.redis.rpush("queue", "b", "a", "b")
    daily("backup", tmp_path / "backup.gz", REDIS_URL=store.url)
    assert daily("restore", tmp_path / "backup.gz", "--data-dir", tmp_path / "new").exit_code == 0
    with PrivateServer(tmp_path / "new") as restored:
        assert contents(connect(restored.url)) == contents(site.redis)
        assert (site_at(restored.url).secret_key, site_at(restored.url).seed) == (site.secret_key, site.seed)


def test_one_write_to_a_hash_of_several_pages_is_restored_whole(store, empty):
    site, key = site_at(store.url), b"league:{old}:days"
    site.redis.hset(key, mapping={"through": 0} | dict.fromkeys(range(3000), "played"))

    def with_a_write_between_pages():
        for piece in copying.copy_out(site):
            yield piece
            if piece.key == key:
                site.redis.hset(key, mapping={"through": 1} | dict.fromkeys(range(3000, 3050), "played"))

    copying.copy_in(restored := connect(empty.url), with_a_write_between_pages())
    assert restored.hgetall(key) == site.redis.hgetall(key)


def test_only_its_owner_can_read_a_backup(file):
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_games_that_finish_at_any_point_of_a_backup_are_restored_with_standings_that_add_up(
    site, empty, daily, tmp_path
):
    late = [f"late {number}" for number in range(12)]

    def while_people_play():
        waiting = iter(late)
        for piece in copying.copy_out(site):
            yield piece
            if player := next(waiting, None):
                play(site, player)

    backup_file.write(tmp_path / "backup.gz", while_people_play())
    assert daily("restore", tmp_path / "backup.gz", REDIS_URL=empty.url).exit_code == 0

    restored = site_at(empty.url)
    finished = {one for one in ("ada", "bob", "cem", *late) if games.load_first(restored, TODAY, one)}
    assert len(finished) > 3
    board = standings.leaderboard(restored, TODAY, "ada")
    assert {entry.player.id: entry.score for entry in board.rows} == {
        player: standings.ranked_score(site, TODAY, player) for player in finished
    }
    assert board.players == sum(tally.players for tally in standings.bids_of(restored, TODAY)) == len(finished)
    assert {one for one in ("ada", "bob", "cem", *late) if result_store.results(restored, one)} == finished


def test_a_date_that_closes_during_a_backup_ends_with_the_same_rankings(site, empty, tmp_path):
    later = replace(site, now=lambda: calendar.closes_at(TODAY) + timedelta(minutes=1))

    def while_closing():
        for piece in copying.copy_out(site):
            yield piece
            finishing.tidy(later)

    copying.copy_in(connect(empty.url), while_closing())
    finishing.tidy(replace(site_at(empty.url), now=later.now))

    def rankings(redis):
        return {key: value for key, value in contents(redis).items() if key.startswith((b"totals", b"board", b"hist"))}

    assert len(rankings(site.redis)) == 4
    assert rankings(empty.client) == rankings(site.redis)


@pytest.mark.parametrize("moment", [0, 6, 12])
def test_a_player_who_is_deleted_during_a_backup_does_not_come_back(site, empty, monkeypatch, moment):
    leagues.join(site, "leaver", leagues.invitation_code(leagues.leagues_of(site, "ada")[0]))
    play(site, "leaver")
    monkeypatch.setattr(copying, "_batches", lambda items, _size: ([item] for item in items))

    def while_deleting():
        for number, piece in enumerate(copying.copy_out(site)):
            yield piece
            if number == moment:
                data.delete(site, "leaver")

    copying.copy_in(connect(empty.url), while_deleting())
    for each in (site, site_at(empty.url)):
        data.complete_deletions(each)
        finishing.drain(each, TODAY)
        assert is_deleted(each, "leaver")
        assert "leaver" not in everything(each.redis)


def rewritten(old, new):
    return lambda packed: gzip.compress(gzip.decompress(packed).replace(old, new))


def without_last_line(packed):
    return gzip.compress(b"".join(gzip.decompress(packed).splitlines(keepends=True)[:-1]))


@pytest.mark.parametrize(
    "damage",
    [
        lambda packed: b"",
        lambda packed: b"not a backup",
        lambda packed: packed[:-1],
        lambda packed: packed[: len(packed) // 2],
        lambda packed: packed[:300] + bytes([packed[300] ^ 1]) + packed[301:],
        lambda packed: packed[:-6] + bytes([packed[-6] ^ 1]) + packed[-5:],
        lambda packed: packed + packed,
        lambda packed: gzip.compress(b"[]\n"),
        without_last_line,
        rewritten(b'"version":1', b'"version":"1"'),
        rewritten(b'"string",["1"]', b'"string",[]'),
        rewritten(b'"string",["1"]', b'"string",[1]'),
        rewritten(b'"string",["1"]', b'"string",["\\u011f"]'),
        rewritten(b'"string",["1"]', b'"hash",["1"]'),
        rewritten(b'"string",["1"]', b'"teapot",["1"]'),
        rewritten(b"null,true", b"true,true"),
        rewritten(b"null,true", b'null,"no"'),
        rewritten(b'"pieces":200', b'"pieces":199'),
    ],
)
def test_a_damaged_file_is_refused_before_anything_is_made(daily, tmp_path, damage):
    file = tmp_path / "backup.gz"
    backup_file.write(file, (Piece(b"key %d" % number, "string", [b"%d" % 7**number]) for number in range(200)))
    file.write_bytes(damage(file.read_bytes()))
    refused = daily("restore", file, "--data-dir", tmp_path / "new")
    assert (refused.exit_code, refused.output) == (1, f"Error: {file} is damaged, or is not a Daily Spades backup.\n")
    assert not (tmp_path / "new").exists()


def test_a_backup_that_a_browser_unzipped_is_refused_with_the_remedy_which_works(tmp_path):
    pieces = [Piece(b"key", "string", [b"value"])]
    backup_file.write(file := tmp_path / "backup", pieces)
    file.write_bytes(gzip.decompress(file.read_bytes()))
    with pytest.raises(SetupError, match="has been unzipped"):
        backup_file.check(file)
    file.write_bytes(gzip.compress(file.read_bytes()))
    assert list(backup_file.read(file)) == pieces


def test_a_backup_from_a_newer_release_is_refused(file, daily, empty):
    file.write_bytes(gzip.compress(gzip.decompress(file.read_bytes()).replace(b'_format":', b'_format":9')))
    assert "newer release" in daily("restore", file, REDIS_URL=empty.url).output
    assert empty.client.dbsize() == 0


def test_a_store_that_holds_anything_is_refused_unchanged(file, daily, empty):
    empty.client.set("somebody else's", "data")
    refused = daily("restore", file, REDIS_URL=empty.url)
    assert refused.exit_code == 1
    assert "not empty" in refused.output
    assert empty.client.keys() == [b"somebody else's"]


def test_no_site_starts_on_a_restore_that_was_cut_short_and_it_can_be_run_again(site, file, daily, empty):
    def cut_short():
        yield from [Piece(b"from another backup", "string", [b"1"])] * 500
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        copying.copy_in(connect(empty.url), cut_short())
    with pytest.raises(SetupError, match="has not finished"):
        site_at(empty.url)
    assert daily("restore", file, REDIS_URL=empty.url).exit_code == 0
    assert contents(empty.client) == contents(site.redis)


def test_a_mistyped_folder_or_address_does_not_replace_a_good_backup(file, daily, empty, tmp_path):
    good = file.read_bytes()
    assert "There is no site" in daily("backup", file, "--data-dir", tmp_path / "typo").output
    assert "No site has run" in daily("backup", file, REDIS_URL=empty.url).output
    assert file.read_bytes() == good
    assert empty.client.dbsize() == 0


def test_a_backup_replaces_an_earlier_one_but_no_other_file(file, store, daily, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    assert daily("backup", file, REDIS_URL=store.url).exit_code == 0
    for path, reason in ((notes, "not a backup"), (tmp_path, "not a backup"), (notes / "x", "cannot be written")):
        assert reason in daily("backup", path, REDIS_URL=store.url).output
    assert notes.read_text() == "mine"


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.builds(Piece, st.binary(), st.just("set"), st.lists(st.binary(), min_size=1))))
def test_any_bytes_come_back_from_the_file(tmp_path_factory, pieces):
    file = tmp_path_factory.getbasetemp() / "any bytes.gz"
    backup_file.write(file, pieces)
    assert list(backup_file.read(file)) == pieces
