"""Linux namespaces for a whole run: machines joined by a network that can be cut, and a disk that can fill.

It needs no root, and touches nothing of the real machine's. The kernel removes all of it, and every process
in it, when the run ends in any way.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from deploy.local.member import Machine
from stakehall.local import LocalError

SMALL_DISK_MB = 256

_UNSHARE = ("unshare", "--map-root-user", "--net", "--mount", "--pid", "--kill-child", "--mount-proc")
_INSIDE = "CHAOS_SANDBOX"
_SUBNET = "10.77.0"
_PATH = f"{os.environ['PATH']}:/usr/sbin:/sbin"


def enter() -> str | None:
    """Starts this program again inside the namespaces. There it returns None; otherwise, why it cannot."""
    if _is_inside():
        return None
    try:
        _run(*_UNSHARE, "env", f"{_INSIDE}=1", sys.executable, "-m", __name__)
    except LocalError as error:
        return str(error).splitlines()[-1]
    return os.execvpe(
        _UNSHARE[0], [*_UNSHARE, sys.executable, *sys.orig_argv[1:]], os.environ | {_INSIDE: "1"}
    )


class Sandbox:
    def __init__(self, folder: Path) -> None:
        if not _is_inside():
            raise LocalError("a sandbox is made only after `enter`")
        self._folder = folder / "machines"
        self._folder.mkdir()
        self._machines: dict[str, Machine] = {}
        self._mounts: list[Path] = []
        _ip("link set lo up", "link add lan up type bridge", f"address add {_SUBNET}.1/24 dev lan")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Leaves a plain folder, which may be deleted or looked into."""
        for mount in self._mounts:
            kept = shutil.copytree(mount, mount.with_suffix(".kept")) if mount.is_dir() else None
            _run("umount", "--lazy", str(mount))
            if kept:
                kept.replace(mount)

    def machine(self, name: str) -> Machine:
        """Made when it is first asked for. The run itself can always reach it."""
        if name not in self._machines:
            number, file = len(self._machines) + 2, self._folder / name
            file.touch()
            _run("unshare", f"--net={file}", "true")
            self._mounts.append(file)
            machine = self._machines[name] = Machine(f"{_SUBNET}.{number}", ("nsenter", f"--net={file}"))
            _ip(f"link add wire{number} up master lan type veth peer name eth0 netns {file}")
            _ip("link set lo up", "link set eth0 up", f"address add {machine.host}/24 dev eth0", on=machine)
        return self._machines[name]

    def block(self, source: Machine, target: Machine, verdict: str = "drop") -> None:
        """Packets in that one direction are lost as they arrive, so the sender is told nothing."""
        rules = (
            "table ip chaos { chain input { type filter hook input priority 0; }; }\n"
            f"add rule ip chaos input ip saddr {source.host} ip protocol tcp counter {verdict}\n"
        )
        _run(*target.entry, "nft", "--file", "-", stdin=rules)

    def unblock(self, targets: Iterable[Machine]) -> int:
        """Returns how many packets were stopped."""
        stopped = 0
        for target in targets:
            listed = json.loads(_run(*target.entry, "nft", "--json", "list table ip chaos"))["nftables"]
            parts = [part for each in listed if "rule" in each for part in each["rule"]["expr"]]
            stopped += sum(part["counter"]["packets"] for part in parts if "counter" in part)
            _run(*target.entry, "nft", "delete table ip chaos")
        return stopped

    def mount_small_disk(self, folder: Path) -> None:
        folder.mkdir()
        _run("mount", "--types", "tmpfs", "--options", f"size={SMALL_DISK_MB}m", "tmpfs", str(folder))
        self._mounts.append(folder)


def _is_inside() -> bool:
    return _INSIDE in os.environ and os.getpid() == 1


def _ip(*commands: str, on: Machine | None = None) -> None:
    _run(*(on.entry if on else ()), "ip", "-batch", "-", stdin="\n".join(commands))


def _run(*command: str, stdin: str = "") -> str:
    try:
        done = subprocess.run(
            command,
            input=stdin,
            capture_output=True,
            text=True,
            env=os.environ | {"PATH": _PATH},
            check=False,
        )
    except FileNotFoundError:
        raise LocalError(f"{command[0]} is not installed") from None
    if done.returncode:
        raise LocalError(done.stderr.strip() or f"{' '.join(command)} failed")
    return done.stdout


def _try_everything(folder: Path) -> None:
    sandbox = Sandbox(folder)
    machine = sandbox.machine("trial")
    sandbox.block(machine, machine, "reject with tcp reset")
    sandbox.unblock([machine])


if __name__ == "__main__":
    try:
        _run("mount", "--types", "tmpfs", "tmpfs", tempfile.gettempdir())  # so that the trial leaves no file
        _try_everything(Path(tempfile.gettempdir()))
    except LocalError as error:
        sys.exit(str(error))
