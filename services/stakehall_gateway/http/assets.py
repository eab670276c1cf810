"""Files as HTTP answers: compressed once, and sent again only when they have changed."""

import base64
import gzip
import hashlib
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from fastapi import Request, Response

MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}

POLICY = (
    "default-src 'none'; script-src 'self'{inline}; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

_INLINE_SCRIPT = re.compile(rb"<script[^>]*>([^<]+)</script>")

_HEADERS = {
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Asset:
    media_type: str
    plain: bytes
    compressed: bytes
    etag: str
    policy: str

    def answer(self, request: Request) -> Response:
        headers = _HEADERS | {"ETag": f"W/{self.etag}", "Content-Security-Policy": self.policy}
        if self.etag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(self.compressed, 200, headers | {"Content-Encoding": "gzip"}, self.media_type)
        return Response(self.plain, 200, headers, self.media_type)


@lru_cache(maxsize=64)
def asset_of(content: bytes, media_type: str) -> Asset:
    etag = f'"{hashlib.sha256(content).hexdigest()[:20]}"'
    scripts = _INLINE_SCRIPT.findall(content) if media_type == MEDIA_TYPES[".html"] else []
    policy = POLICY.format(inline="".join(map(_allowance_for, scripts)))
    return Asset(media_type, content, gzip.compress(content, mtime=0), etag, policy)


def _allowance_for(script: bytes) -> str:
    return f" 'sha256-{base64.b64encode(hashlib.sha256(script).digest()).decode()}'"


def asset_at(path: Path) -> Asset:
    """An edit shows at the next request, so a view can be written against a running hall."""
    return _read(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=1024)
def _read(path: Path, _changed_ns: int) -> Asset:
    return asset_of(path.read_bytes(), MEDIA_TYPES[path.suffix])
