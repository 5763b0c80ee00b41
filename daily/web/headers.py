"""What every response carries: security headers, a caching rule, and compression."""

import zlib

from flask import Flask, Response, request

from daily.web import current

_SECURITY = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}
_WORTH_COMPRESSING = 600


def install(app: Flask) -> None:
    app.after_request(_finish)


def accepts_gzip() -> bool:
    return "gzip" in request.headers.get("Accept-Encoding", "")


def _finish(response: Response) -> Response:
    headers = response.headers
    headers.extend(_SECURITY)
    if current.is_https():
        headers.add("Strict-Transport-Security", "max-age=31536000")
    # A page is one player's hand at one moment: no cache, not even the Back button's, may show it again.
    headers.setdefault("Cache-Control", "no-store")
    if response.mimetype == "text/html" and not response.is_streamed and accepts_gzip():
        body = response.get_data()
        if len(body) > _WORTH_COMPRESSING:
            response.set_data(_gzipped(body))
            headers.add("Content-Encoding", "gzip")
            headers.add("Vary", "Accept-Encoding")
    return response


def _gzipped(body: bytes) -> bytes:
    # A turn is a few kilobytes, so clearing zlib's default quarter of a megabyte would be much of the work.
    packer = zlib.compressobj(1, wbits=16 + 13, memLevel=5)
    return packer.compress(body) + packer.flush()
