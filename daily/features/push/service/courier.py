"""Handing one message to a push service: encrypted as in RFC 8291, signed as in RFC 8292, and sent as in RFC 8030."""

import hashlib
import json
import time
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from datetime import timedelta
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from daily.features.push.store import Subscription
from daily.site import Site
from daily.storage.site import stored_secret

AT_ONCE = 16
"""Requests under way to one service."""
TIMEOUT_SECONDS = 10.0
_USUAL_WAIT, _LONGEST_WAIT = 60, 3600
_TOKEN_SECONDS = 12 * 3600
"""Half of what a service allows, since its clock may be behind ours."""


class Fate(Enum):
    SENT = auto()
    """Or perhaps: after a time-out it may have arrived, and must not come twice."""
    GONE = auto()
    REFUSED = auto()
    LATER = auto()


class Receipt(NamedTuple):
    fate: Fate
    wait: timedelta = timedelta(seconds=_USUAL_WAIT)
    throttled: bool = False


class Message(NamedTuple):
    content: Mapping[str, str]
    topic: str
    """A later message of the same topic replaces one that is still undelivered."""
    life: timedelta


def public_key(site: Site) -> str:
    point = _private_key(site).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


class Courier:
    """Threads may share one. The libraries are imported here, so that only the process that sends pays for them."""

    def __init__(self, site: Site) -> None:
        import requests
        from py_vapid import Vapid

        self._contact = site.settings.push_contact or site.settings.public_url
        self._vapid = Vapid(_private_key(site), conf={"no-strict": True})
        self._session = requests.Session()
        self._session.mount("https://", requests.adapters.HTTPAdapter(pool_maxsize=AT_ONCE))
        claims = {"exp": int(time.time()) + _TOKEN_SECONDS}
        self._signed = lru_cache(maxsize=64)(lambda aud, sub: self._vapid.sign(claims | {"aud": aud, "sub": sub}))

    def send(self, to: Subscription, message: Message) -> Receipt:
        import requests
        from pywebpush import WebPusher

        pusher = WebPusher({"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}})
        headers = {
            **self._signed("https://" + urlsplit(to.endpoint).netloc.removesuffix(":443"), self._contact or to.origin),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(int(message.life.total_seconds())),
            "Topic": hashlib.sha256(message.topic.encode()).hexdigest()[:32],
        }
        body = pusher.encode(json.dumps(message.content, ensure_ascii=False).encode())["body"]
        try:
            # Not the library's own `send`, which follows redirects.
            answer = self._session.post(
                to.endpoint, body, headers=headers, timeout=TIMEOUT_SECONDS, allow_redirects=False
            )
        except requests.ReadTimeout:
            return Receipt(Fate.SENT)
        except requests.RequestException:
            return Receipt(Fate.LATER)
        if answer.status_code == 429 or answer.status_code >= 500:
            asked = answer.headers.get("Retry-After", "")
            wait = min(max(int(asked), 1), _LONGEST_WAIT) if asked.isdecimal() and len(asked) < 10 else _USUAL_WAIT
            return Receipt(Fate.LATER, timedelta(seconds=wait), throttled=answer.status_code == 429)
        gone = answer.status_code in (404, 410)
        return Receipt(Fate.SENT if answer.status_code < 300 else Fate.GONE if gone else Fate.REFUSED)


@lru_cache(maxsize=1)
def _private_key(site: Site) -> ec.EllipticCurvePrivateKey:
    # A byte short of the curve's order, so that any value will do.
    number = int.from_bytes(hashlib.sha256(stored_secret(site.redis, "push").encode()).digest()[:31])
    return ec.derive_private_key(number + 1, ec.SECP256R1())
