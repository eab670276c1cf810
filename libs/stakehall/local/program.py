"""Finding a nats-server that is new enough, and fetching one when the machine has none."""

import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from stakehall.config.paths import full_path, unquoted
from stakehall.local import debian, release
from stakehall.local.errors import LocalError, explained
from stakehall.local.locks import locked
from stakehall.nats_version import INSTALL_NATS, OLDEST_NATS

VARIABLE = "STAKEHALL_NATS_SERVER"
VERSION_WAIT_S = 20
REMEDY = f"{INSTALL_NATS} and set {VARIABLE} to its path"


def find_nats_server(configured: Path | None = None) -> Path:
    """The configured program, else the one on PATH, else one fetched into the user's cache."""
    if named := configured or unquoted(os.environ.get(VARIABLE, "")):
        program = full_path(str(named), VARIABLE)
        if fault := _fault(program):
            raise LocalError(f"the configured nats-server {program} {fault}; {REMEDY}")
        return program
    for folder in os.get_exec_path():
        found = shutil.which("nats-server", path=folder)
        if found and not _fault(Path(found).absolute()):
            return Path(found).absolute()
    return _cached()


def _fault(program: Path) -> str | None:
    """Why this program will not do, if it will not."""
    try:
        answer = subprocess.run(
            [program, "--version"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=VERSION_WAIT_S,
            check=False,
        )
    except OSError as error:
        return f"cannot be run ({error.strerror})"
    except subprocess.TimeoutExpired:
        return f"did not give its version in {VERSION_WAIT_S}s"
    version = re.match(rb"nats-server: v?((\d+)\.(\d+)\.(\d+))", answer.stdout)
    if not version:
        return "does not answer --version as nats-server does"
    if tuple(map(int, version.groups()[1:])) < OLDEST_NATS:
        return f"is version {version[1].decode()}, which can lose acknowledged writes in a power cut"
    return None


def _cached() -> Path:
    home = Path(os.environ.get("XDG_CACHE_HOME", ""))
    if not home.is_absolute():
        home = Path("~/.cache").expanduser()
    program = home / "stakehall" / f"{sys.platform}-{platform.machine()}" / "nats-server"
    if _fault(program):
        with explained(f"cannot keep nats-server in {program.parent}", f"set XDG_CACHE_HOME, or {REMEDY}"):
            program.parent.mkdir(parents=True, exist_ok=True)
            with locked(program.parent):
                if _fault(program):  # unless another caller fetched it while this one waited
                    _fetch(program)
    return program


def _fetch(program: Path) -> None:
    print(f"Fetching nats-server, once, into {program.parent}", file=sys.stderr, flush=True)
    failures = []
    packages: list[tuple[str, Callable[[Path], None]]] = [
        ("Debian's package", partial(debian.fetch, suite)) for suite in debian.SUITES
    ]
    for source, fetch in (*packages, ("the NATS release", release.fetch)):
        # Beside its final place, so that the program appears there whole or not at all.
        with tempfile.TemporaryDirectory(dir=program.parent) as scratch:
            draft = Path(scratch, program.name)
            try:
                fetch(draft)
            except LocalError as error:
                failures.append(f"{source}: {error}")
                continue
            draft.chmod(0o755)
            if not (fault := _fault(draft)):
                draft.replace(program)
                return
            failures.append(f"{source}: it {fault}")
    raise LocalError(f"cannot fetch nats-server ({'; '.join(dict.fromkeys(failures))}); {REMEDY}")
