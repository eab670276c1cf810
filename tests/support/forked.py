"""Real processes that start in milliseconds: most of a command's time goes on imports, so they are done once.

A command that needs an interpreter of its own, as one with another PYTHONIOENCODING does, gets one.
"""

import json
import os
import select
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

_MODULE = [sys.executable, "-m"]
_environment = {}


def allow_forking():
    """Until then nothing is forked, so that a benchmark measures a start and memory as a user has them."""
    _environment.update(os.environ)


@cache
def _server():
    """It ends when this process does, since its socket then closes."""
    near, far = socket.socketpair()
    with far:
        process = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("fork_server.py"), str(far.fileno())],
            stdin=subprocess.PIPE,  # Python notes at its start which streams can seek
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            pass_fds=[far.fileno()],
            env=_environment,
        )
    return near, process


class _ForkedProcess:
    """`python -m MODULE ...`, with as much of Popen as the tests use. Only `stdout` can be a PIPE."""

    def __init__(self, command, *, env, cwd=None, stdin=None, stdout=1, stderr=2, start_new_session=False):
        self.args, self.returncode = [*map(str, command)], None
        control, server = _server()
        self._socket, far = socket.socketpair()
        with ExitStack() as closing:
            closing.enter_context(far)
            nothing = closing.enter_context(Path(os.devnull).open("r+b"))
            if stdout == subprocess.PIPE:
                read, stdout = os.pipe()
                closing.callback(os.close, stdout)
                self.stdout = os.fdopen(read, "rb")
            given = [
                nothing if each in (None, subprocess.DEVNULL) else each for each in (stdin, stdout, stderr)
            ]
            fds = [each if isinstance(each, int) else each.fileno() for each in (far, *given)]
            socket.send_fds(control, [b"."], fds)
        folder = str(Path(cwd or ".").absolute())
        job = dict(arguments=self.args[2:], env=env, cwd=folder, start_new_session=start_new_session)
        self._lines = self._socket.makefile("rb", buffering=0)
        try:
            self._socket.sendall(json.dumps(job).encode() + b"\n")
            self.pid = int(self._lines.readline())
        except ConnectionError:
            raise RuntimeError(f"the fork server ended: {server.communicate()[1].decode()}") from None

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            return self.wait(0)

    def wait(self, timeout=None):
        if self.returncode is None:
            watch = select.poll()
            watch.register(self._socket, select.POLLIN)
            if not watch.poll(timeout and timeout * 1000):
                raise subprocess.TimeoutExpired(self.args, timeout)
            with self._socket, self._lines:
                self.returncode = int(self._lines.readline())
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _read_at_start(env):
    return {name: env[name] for name in env if name.startswith(("PYTHON", "LC_", "LANG", "TZ"))}


def _can_fork(command, env):
    """The fork server applies a PYTHONPATH itself, but it has imported the hall by then."""
    folders = env.get("PYTHONPATH", "").split(os.pathsep)
    has_other_hall = any(Path(folder, "stakehall").exists() for folder in folders if folder)
    wanted, given = (_read_at_start(each) | {"PYTHONPATH": ""} for each in (env, _environment))
    return _environment and list(command[:2]) == _MODULE and wanted == given and not has_other_hall


def popen(command, *, env, **options):
    return (_ForkedProcess if _can_fork(command, env) else subprocess.Popen)(command, env=env, **options)


def run_forked(command, *, input=None, **options):
    """As `subprocess.run` with `capture_output` and `text`."""
    (stdin, typed), (out, stdout), (err, stderr) = (os.pipe() for _ in range(3))
    with ThreadPoolExecutor(3) as threads:
        threads.submit(_write_all, typed, input or "")
        outputs = threads.map(_read_all, (out, err))
        try:
            process = popen(command, stdin=stdin, stdout=stdout, stderr=stderr, **options)
        finally:
            for fd in (stdin, stdout, stderr):
                os.close(fd)
        try:
            return subprocess.CompletedProcess(process.args, process.wait(), *outputs)
        finally:
            process.kill()


def _write_all(fd, text):
    with os.fdopen(fd, "w") as pipe:
        pipe.write(text)


def _read_all(fd):
    with os.fdopen(fd) as pipe:
        return pipe.read()
