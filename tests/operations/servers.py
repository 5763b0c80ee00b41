"""Real servers on loopback for a test to break: one Redis, with TLS, behind Sentinel, as a Cluster, and Kvrocks."""

import re
import select
import signal
import socket
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from daily.ops.private_redis.program import find_server
from daily.storage.connection import primaries
from daily.storage.kvrocks import Kvrocks
from tests.programs import kvrocks


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, seconds=40):
    """The first true value of `check`, which may fail on Redis or a socket meanwhile."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(RedisError, OSError):
            if value := check():
                return value
        time.sleep(0.05)
    raise AssertionError(f"still not true after {seconds} s")


class RedisServer:
    def __init__(self, folder, *lines, password=None, sentinel=False):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{self.port}"
        self.client = Redis(
            "127.0.0.1", self.port, password=password, socket_timeout=5, retry=Retry(NoBackoff(), 0), protocol=2
        )
        folder.mkdir(parents=True)
        login = [f"requirepass {password}"] if password else []
        self._command = self._set_up([*lines, f"port {self.port}", "bind 127.0.0.1", *login], sentinel)

    def _set_up(self, lines, sentinel):
        (self.folder / "redis.conf").write_text("\n".join([*lines, *([] if sentinel else ['save ""']), ""]))
        return [find_server(), self.folder / "redis.conf", *(["--sentinel"] if sentinel else [])]

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(self._command, cwd=self.folder, stdout=log, stderr=log)
        eventually(self.client.ping)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    @contextmanager
    def stalled(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    __enter__ = start

    def __exit__(self, *exception):
        self.client.close()
        self.kill()


class KvrocksServer(RedisServer):
    """With the settings of deploy/kvrocks.conf, and then the lines given."""

    def _set_up(self, lines, sentinel):
        deployed = (Path(__file__).parents[2] / "deploy" / "kvrocks.conf").read_text()
        (self.folder / "kvrocks.conf").write_text("\n".join([deployed, *lines, f'dir "{self.folder}"', ""]))
        return [kvrocks(), "-c", self.folder / "kvrocks.conf"]


@contextmanager
def without_room(redis):
    """The store refuses writes. Kvrocks's size limit is in gigabytes, but as a replica it refuses the same commands."""
    with ExitStack() as afterwards:
        if isinstance(redis, Kvrocks):
            nobody = afterwards.enter_context(socket.socket())
            nobody.bind(("127.0.0.1", 0))
            afterwards.callback(redis.slaveof)
            redis.slaveof(*nobody.getsockname())
        else:
            for server in primaries(redis):
                afterwards.callback(server.config_set, "maxmemory", 0)
                server.config_set("maxmemory", 1)
        yield


@contextmanager
def cluster(folder, *lines, password=None, replicas=False):
    """Three primaries, each with a third of the slots, and then perhaps a replica of each."""
    with ExitStack() as running:
        buses = [free_port() for _ in range(6 if replicas else 3)]
        nodes = [
            running.enter_context(
                RedisServer(folder / str(bus), "cluster-enabled yes", f"cluster-port {bus}", *lines, password=password)
            )
            for bus in buses
        ]
        for third, node in enumerate(nodes):
            if third < 3:
                node.client.execute_command("CLUSTER ADDSLOTSRANGE", 16384 * third // 3, 16384 * (third + 1) // 3 - 1)
            for other, bus in list(zip(nodes, buses, strict=True))[:third]:
                node.client.execute_command("CLUSTER", "MEET", "127.0.0.1", other.port, bus)
        eventually(lambda: all(b"cluster_state:ok" in node.client.execute_command("CLUSTER", "INFO") for node in nodes))
        for primary, replica in zip(nodes, nodes[3:], strict=False):
            name = primary.client.execute_command("CLUSTER", "MYID")
            eventually(partial(replica.client.execute_command, "CLUSTER", "REPLICATE", name))
        eventually(lambda: all(node.client.info("replication")["master_link_status"] == "up" for node in nodes[3:]))
        eventually(
            lambda: all(
                node.client.execute_command("CLUSTER", "NODES").count(b"slave") == len(nodes) - 3 for node in nodes
            )
        )
        yield nodes


@contextmanager
def sentinels(folder):
    """A primary, its replica and three Sentinels, all with passwords. Gives the address and the two servers."""
    with ExitStack() as running:
        shared = "masterauth for-data", "repl-diskless-sync-delay 0"
        primary = running.enter_context(RedisServer(folder / "primary", *shared, password="for-data"))
        following = f"replicaof 127.0.0.1 {primary.port}"
        replica = running.enter_context(RedisServer(folder / "replica", *shared, following, password="for-data"))
        eventually(lambda: replica.client.info("replication")["master_link_status"] == "up")
        watching = (
            f"sentinel monitor daily 127.0.0.1 {primary.port} 2",
            "sentinel auth-pass daily for-data",
            "sentinel down-after-milliseconds daily 1000",
            "sentinel failover-timeout daily 2000",
        )
        watchers = [
            running.enter_context(RedisServer(folder / str(number), *watching, password="for-watch", sentinel=True))
            for number in range(3)
        ]

        def knows_everyone(watcher):
            state = watcher.client.sentinel_master("daily")
            return (state["num-other-sentinels"], state["num-slaves"]) == (2, 1)

        eventually(lambda: all(map(knows_everyone, watchers)))
        hosts = ",".join(f"127.0.0.1:{watcher.port}" for watcher in watchers)
        yield f"redis+sentinel://:for-data@{hosts}/daily?sentinel_password=for-watch", primary, replica


def certificate(folder):
    """A self-signed certificate for 127.0.0.1, and its key."""
    files = folder / "certificate.pem", folder / "key.pem"
    subprocess.run(
        [
            *("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"),
            *("-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-out", files[0], "-keyout", files[1]),
        ],
        check=True,
        capture_output=True,
    )
    return files


class LossyLink:
    """Passes everything to and from a Redis on loopback, until it is told to lose a reply."""

    def __init__(self, port):
        self._port, self._listener = port, socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"redis://127.0.0.1:{self.port}"
        self.doomed_key = None
        """The next script or INCR that names such a key runs, and then its reply is lost with the connection."""

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exception):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._relay, args=[self._listener.accept()[0]], daemon=True).start()

    def _relay(self, client):
        with client, socket.create_connection(("127.0.0.1", self._port)) as redis, suppress(OSError):
            doomed = False
            while True:
                source = select.select([client, redis], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                if source is client:
                    doomed = self.doomed_key and re.search(rb"\r\n(EVAL|INCR)", data) and self.doomed_key in data
                elif doomed and not data.startswith(b"-NOSCRIPT"):
                    self.doomed_key = None
                    return
                (redis if source is client else client).sendall(data)
