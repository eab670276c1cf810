"""nats-server out of its makers' release, checked against the SHA256SUMS published with it."""

import hashlib
import io
import platform
import tarfile
from pathlib import Path

from stakehall.local.errors import LocalError

RELEASES_URL = "https://github.com/nats-io/nats-server/releases/download"
VERSION = "v2.15.1"
SYSTEMS = {"Linux": "linux", "Darwin": "darwin"}
MACHINES = {"x86_64": "amd64", "aarch64": "arm64", "arm64": "arm64"}
MAX_DOWNLOAD_BYTES = 64 << 20
SILENCE_S = 30


def fetch(target: Path) -> None:
    """Write the program for this platform to `target`."""
    build = build_name()
    name = f"{build}.tar.gz"
    sums = _download("SHA256SUMS").decode(errors="replace").splitlines()
    expected = next((line.split()[0] for line in sums if line.endswith(name)), None)
    if expected is None:
        raise LocalError(f"SHA256SUMS does not list {name}")
    archive = _download(name)
    if hashlib.sha256(archive).hexdigest() != expected:
        raise LocalError(f"{name} does not match its SHA-256")
    target.write_bytes(_member(archive, f"{build}/nats-server"))


def build_name() -> str:
    """What the release calls its build for this platform."""
    system, machine = platform.system(), platform.machine()
    if system not in SYSTEMS or machine not in MACHINES:
        raise LocalError(f"no build is known for {system} on {machine}")
    return f"nats-server-{VERSION}-{SYSTEMS[system]}-{MACHINES[machine]}"


def _download(name: str) -> bytes:
    import httpx  # it is slow to import, and every command loads this file

    body = bytearray()
    url = f"{RELEASES_URL}/{VERSION}/{name}"
    try:
        with httpx.stream("GET", url, follow_redirects=True, timeout=SILENCE_S) as response:
            if not response.is_success:
                raise LocalError(f"{url} answered {response.status_code}")
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > MAX_DOWNLOAD_BYTES:
                    raise LocalError(f"{name} is larger than {MAX_DOWNLOAD_BYTES} bytes")
    except httpx.HTTPError as error:
        raise LocalError(f"cannot download {url}: {error}") from error
    return bytes(body)


def _member(archive: bytes, name: str) -> bytes:
    try:
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            if file := tar.extractfile(name):
                return file.read()
    except (tarfile.TarError, KeyError, EOFError):
        pass
    raise LocalError(f"the archive holds no {name}")
