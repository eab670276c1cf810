"""Release 1.0.0 and this one, each as its own code and its own nats-server."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support.nats import nats_program

ROOT = Path(__file__).parents[2]
OLD_COMMIT = "1900857"


@dataclass(frozen=True)
class Release:
    root: Path
    nats_server: Path | None = None

    def environment(self, *more_paths):
        """Both use this Python's libraries, which include all of 1.0.0's."""
        paths = self.root, self.root / "libs", self.root / "services", *more_paths
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("STAKEHALL_")}
        inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # some forty processes start from these files
        return inherited | {"PYTHONPATH": os.pathsep.join(map(str, paths))}


def new_release():
    return Release(ROOT, nats_program())


@cache
def old_release():
    """Unpacked from git into the virtual environment, once, where it fetches its nats-server."""
    root = Path(sys.prefix, "release-1.0.0")
    if not root.exists():
        _unpack(root)
    fetching = Release(root).environment() | {"XDG_CACHE_HOME": str(root / "cache"), "PATH": os.defpath}
    found = subprocess.check_output([sys.executable, "-m", "stakehall.local"], env=fetching, cwd=root)
    program = Path(found.decode().strip())
    version = subprocess.check_output([program, "--version"], text=True)
    assert "v2.10." in version, f"release 1.0.0 ran on nats-server 2.10, and {program} is {version}"
    return Release(root, program)


def _unpack(root):
    with TemporaryDirectory(dir=root.parent) as scratch:
        command = ["git", "archive", f"--output={scratch}/old.tar", OLD_COMMIT]
        if not shutil.which("git") or subprocess.run(command, cwd=ROOT, check=False).returncode:
            pytest.skip(
                f"release 1.0.0 is commit {OLD_COMMIT}, which a shallow clone or an sdist does not have; "
                "run this in a whole clone (git fetch --unshallow)"
            )
        shutil.unpack_archive(f"{scratch}/old.tar", f"{scratch}/old")
        Path(scratch, "old").rename(root)
