"""Imports the hall once, and forks a copy of itself for each command. See tests/support/forked.py."""

import gc
import importlib
import json
import os
import pkgutil
import runpy
import signal
import socket
import sys
from pathlib import Path

from fastapi.routing import iter_route_contexts

from stakehall.engine import Catalog
from stakehall_cli.hosting import SERVICES, import_services
from stakehall_gateway.http.app import create_api


def preload():
    import_services(SERVICES)
    for name in ("stakehall", "stakehall_cli"):
        for found in pkgutil.walk_packages(importlib.import_module(name).__path__, f"{name}."):
            if not found.name.endswith("__main__"):
                importlib.import_module(found.name)
    Catalog().problems()
    # Or FastAPI would build the routes at each hall's first request.
    list(iter_route_contexts(create_api(is_under_a_path=False).routes))
    gc.freeze()


def next_job(control):
    """Returns only in a command's own process. Between the two is one that reports its id and its status."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while fds := socket.recv_fds(control, 1, 4)[1]:
        if not os.fork():
            control.close()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            with socket.socket(fileno=fds[0]) as caller, caller.makefile("rb") as lines:
                job = json.loads(lines.readline())
                if not (pid := os.fork()):
                    if job["start_new_session"]:
                        os.setsid()
                    caller.sendall(b"%d\n" % os.getpid())
                    return job, fds[1:]
                try:
                    for fd in fds[1:]:
                        os.close(fd)
                    caller.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
                finally:
                    os._exit(0)
        for fd in fds:
            os.close(fd)
    os._exit(0)


def run(job, streams):
    """As `python -m` would."""
    for number, fd in enumerate(streams):
        os.dup2(fd, number)
        os.close(fd)
    os.chdir(job["cwd"])
    os.environ.clear()
    os.environ.update(job["env"])
    added = [folder for folder in os.environ.get("PYTHONPATH", "").split(os.pathsep) if folder]
    sys.path[:0] = [job["cwd"], *added]
    for file in (Path(folder, "sitecustomize.py") for folder in added):
        if file.exists():
            exec(compile(file.read_text(), file, "exec"), {})
    sys.argv = job["arguments"]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    preload()
    run(*next_job(socket.socket(fileno=int(sys.argv[1]))))
