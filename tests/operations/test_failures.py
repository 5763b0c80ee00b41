"""Each way in which a real Redis refuses a write is known for what it is, however the write was sent."""

import pytest

from daily.storage.connection import RedisError, Script, connect, if_there_is_room
from daily.storage.failures import Failure, explained, failure_of
from tests.operations.servers import eventually, free_port

WRITES = {
    "command": lambda redis: redis.set("secret", 1),
    "script": lambda redis: Script("return redis.call('SET', KEYS[1], 1)")(redis, ["secret"]),
    "pipeline": lambda redis: redis.pipeline(transaction=False).get("other").set("secret", 1).execute(),
    "transaction": lambda redis: redis.pipeline().set("secret", 1).execute(),
}


def fill_memory(store):
    store.client.config_set("maxmemory", 1)


def spoil_disk(store):
    (store.folder / "dump.rdb").mkdir()
    store.client.config_set("save", "3600 1")
    store.client.bgsave()
    eventually(lambda: store.client.info("persistence")["rdb_last_bgsave_status"] == "err")


def demote(store):
    store.client.replicaof("127.0.0.1", free_port())


def want_a_replica(store):
    store.client.config_set("min-replicas-to-write", 1)


@pytest.mark.parametrize(
    ("fault", "failure"),
    [
        (fill_memory, Failure.FULL),
        (spoil_disk, Failure.DISK),
        (demote, Failure.READ_ONLY),
        (want_a_replica, Failure.READ_ONLY),
    ],
)
def test_a_refused_write_is_named_and_an_optional_one_is_skipped(store, fault, failure):
    redis = connect(store.url)
    fault(store)
    for write in WRITES.values():
        with pytest.raises(RedisError) as refusal:
            write(redis)
        assert failure_of(refusal.value) is failure
        assert "secret" not in explained(refusal.value)
        with if_there_is_room():
            write(redis)
    assert redis.get("secret") is None


def test_an_optional_write_hides_neither_a_mistake_nor_an_outage(store):
    redis = connect(store.url)
    redis.set("text", "words")
    with pytest.raises(RedisError) as mistake, if_there_is_room():
        redis.incr("text")
    store.kill()
    with pytest.raises(RedisError) as outage, if_there_is_room():
        redis.set("text", "more")
    assert (failure_of(mistake.value), failure_of(outage.value)) == (Failure.REFUSED, Failure.AWAY)
