"""nats-server out of a newer Debian's package, which also runs on Debian 12. No root, no system change."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from stakehall.local.errors import LocalError

SUITES = ("forky", "stable", "testing", "sid")
"""Tried in turn. The rolling names still lead to a package when forky has none, or has left the mirrors."""
KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
STEP_WAIT_S = 300

# A source for one of these is a whole Debian archive, and so carries SUITES too. Other vendors borrow
# the rolling names, so those are tried last.
ARCHIVE_SUITES = (
    "trixie",
    "bookworm",
    "forky",
    "duke",
    "bullseye",
    "sid",
    "unstable",
    "testing",
    "oldstable",
    "stable",
)

# The machine's own hooks would clean and refresh its system-wide caches.
NO_HOOKS = "".join(
    f"#clear APT::Update::{hook};\n" for hook in ("Pre-Invoke", "Post-Invoke", "Post-Invoke-Success")
)


def fetch(suite: str, target: Path) -> None:
    """Write the program to `target`, from the mirror this machine already uses. apt checks the signature."""
    if not (shutil.which("apt-get") and KEYRING.exists()):
        raise LocalError("this is not Debian")
    failures = []
    for mirror in _mirrors():
        with tempfile.TemporaryDirectory() as scratch:
            try:
                shutil.copyfile(_unpack(mirror, suite, Path(scratch)), target)
                return
            except LocalError as error:
                failures.append(error)
    raise failures[0] if failures else LocalError("apt has no Debian mirror among its sources")


def _mirrors() -> list[str]:
    fields = "$(RELEASE) $(COMPONENT) $(REPO_URI)"
    listing = _run("apt-get", "indextargets", "--no-release-info", "--format", fields)
    sources = [line.split() for line in listing.splitlines()]
    found = [source[-1] for suite in ARCHIVE_SUITES for source in sources if source[:2] == [suite, "main"]]
    return list(dict.fromkeys(found))


def _unpack(mirror: str, suite: str, scratch: Path) -> Path:
    for name in ("parts", "lists/partial", "cache"):
        (scratch / name).mkdir(parents=True)
    (scratch / "apt.conf").write_text(NO_HOOKS)
    (scratch / "sources.list").write_text(
        f"deb [signed-by={KEYRING} target=Packages] {mirror} {suite} main\n"
    )
    apt = (
        "apt-get",
        f"-c={scratch}/apt.conf",
        f"-o=Dir::Etc::sourcelist={scratch}/sources.list",
        f"-o=Dir::Etc::sourceparts={scratch}/parts",
        f"-o=Dir::State::lists={scratch}/lists",
        f"-o=Dir::Cache={scratch}/cache",
        "-o=APT::Update::Error-Mode=any",
        "-o=APT::Default-Release=",
    )
    _run(*apt, "update")
    _run(*apt, "download", f"nats-server/{suite}", cwd=scratch)
    for package in scratch.glob("*.deb"):
        _run("dpkg-deb", "-x", package.name, "root", cwd=scratch)
    for program in scratch.glob("root/usr/*bin/nats-server"):
        return program
    raise LocalError(f"the one in {suite} holds no nats-server")


def _run(*command: str, cwd: Path | None = None) -> str:
    try:
        done = subprocess.run(
            command,
            cwd=cwd,
            env=os.environ | {"LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=STEP_WAIT_S,
            check=False,
        )
    except OSError as error:
        raise LocalError(f"cannot run {command[0]}: {error.strerror}") from error
    except subprocess.TimeoutExpired as error:
        raise LocalError(f"{command[0]} took more than {STEP_WAIT_S}s") from error
    if done.returncode:
        causes = (line[3:] for line in done.stderr.splitlines() if line.startswith("E: "))
        raise LocalError(next(causes, f"{command[0]} failed: {done.stderr.strip()[-200:]}"))
    return done.stdout
