"""Static files: read and compressed once, and served under a fingerprint so that browsers keep them."""

import gzip
import hashlib
import mimetypes
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from flask import Flask, Response, abort, request

from daily.web.headers import accepts_gzip

_FOLDER = Path(__file__).parent / "static"


class _File(NamedTuple):
    plain: bytes
    compressed: bytes


def install(app: Flask) -> None:
    _fingerprint()
    app.add_url_rule("/static/<fingerprint>/<path:name>", "static", _serve)
    app.add_template_global(asset)


def asset(name: str) -> str:
    return f"{request.script_root}/static/{_fingerprint()}/{name}"


@cache
def _files() -> dict[str, _File]:
    found = {str(path.relative_to(_FOLDER)): path.read_bytes() for path in sorted(_FOLDER.rglob("*.*"))}
    styles = b"".join(found.pop(name) for name in list(found) if name.startswith("css/"))
    found["site.css"] = re.sub(rb"(?s)/\*.*?\*/|(?<=\n)\s+", b"", styles)
    return {name: _File(content, gzip.compress(content, mtime=0)) for name, content in found.items()}


@cache
def _fingerprint() -> str:
    # One for the whole folder, so that modules can import each other by plain relative names.
    return hashlib.sha256(b"".join(file.plain for file in _files().values())).hexdigest()[:10]


def _serve(fingerprint: str, name: str) -> Response:
    file = _files().get(name) or abort(404)
    response = Response(file.plain, mimetype=mimetypes.guess_type(name)[0], headers={"Vary": "Accept-Encoding"})
    if accepts_gzip() and len(file.compressed) < len(file.plain):
        response.set_data(file.compressed)
        response.content_encoding = "gzip"
    # During a deploy, a page of one release may ask a process of another. That answer must not be kept.
    if fingerprint == _fingerprint():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response
