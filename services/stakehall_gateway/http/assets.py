"""Files as HTTP answers: compressed once, and sent again only when they have changed."""

import base64
import gzip
import hashlib
import re
from functools import cached_property, lru_cache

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

_INLINE_SCRIPT = re.compile(rb"<script[^>]*>(.*?)</script>", re.DOTALL)

_HEADERS = {
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
}


class Asset:
    def __init__(self, content: bytes, media_type: str) -> None:
        self.content = content
        self._media_type = media_type
        self._etag = f'"{hashlib.sha256(content).hexdigest()[:20]}"'
        scripts = _INLINE_SCRIPT.findall(content) if media_type == MEDIA_TYPES[".html"] else []
        self._policy = POLICY.format(inline="".join(_allowance_for(each) for each in scripts if each))

    @cached_property
    def _compressed(self) -> bytes:
        return gzip.compress(self.content, mtime=0)

    def answer(self, request: Request, *, for_ever: bool = False) -> Response:
        """`for_ever` is for an address that names the content, so that a browser need never ask again."""
        headers = _HEADERS | {
            "Cache-Control": "public, max-age=31536000, immutable" if for_ever else "no-cache",
            "Content-Security-Policy": self._policy,
            "ETag": f"W/{self._etag}",
        }
        if self._etag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(self._compressed, 200, headers | {"Content-Encoding": "gzip"}, self._media_type)
        return Response(self.content, 200, headers, self._media_type)


@lru_cache(maxsize=64)
def asset_of(content: bytes, media_type: str) -> Asset:
    return Asset(content, media_type)


def _allowance_for(script: bytes) -> str:
    return f" 'sha256-{base64.b64encode(hashlib.sha256(script).digest()).decode()}'"
