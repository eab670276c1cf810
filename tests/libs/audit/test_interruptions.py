"""Ctrl-C, and sources that cannot be read twice."""

import asyncio
import os
import signal
import subprocess
import sys

import pytest

from stakehall.audit.jsonl import FileEvidence
from tests.support.hall import environment, eventually, stakehall
from tests.support.paper import PaperHall, write_export


@pytest.fixture(scope="module")
def long_export(tmp_path_factory):
    paper = PaperHall()
    paper.play()
    streams = {name: messages * 1000 for name, messages in paper.streams.items()}
    return write_export(streams, tmp_path_factory.mktemp("long") / "hall.jsonl")


async def test_the_first_pass_over_a_file_and_a_search_through_it_can_be_stopped(long_export):
    evidence = await FileEvidence.surveyed(long_export)
    search = anext(evidence.messages("LEDGER", "no.such.subject"), None)
    for work in FileEvidence.surveyed(long_export), search:
        task = asyncio.ensure_future(work)
        await asyncio.sleep(0)
        assert task.cancel()
        await asyncio.wait([task])


def test_ctrl_c_ends_an_audit_quietly_and_leaves_no_scratch_file(long_export, tmp_path):
    command = [sys.executable, "-m", "stakehall_cli", "audit", "--file", long_export, "--jobs", "2"]
    env = environment() | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True
    ) as audit:
        asyncio.run(eventually(lambda: list(tmp_path.glob("*/scratch.db"))))
        os.killpg(audit.pid, signal.SIGINT)  # as a terminal does, so its workers get it too
        output, _ = audit.communicate()
    assert (audit.returncode, output, list(tmp_path.iterdir())) == (130, b"", [])


def test_a_pipe_is_refused_and_not_taken_for_an_empty_hall():
    done = stakehall("audit", "--file", "/dev/stdin", input="")
    assert done.returncode == 1 and "it is a pipe" in done.stderr
