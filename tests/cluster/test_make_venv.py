"""Which Python the Makefile's set-up takes. The Pythons here are scripts that only pretend."""

import shutil
import subprocess

import pytest

from tests.support.folders import ROOT

PYTHON = """#!/bin/sh
case "$1 $2" in
    "-c "*) [ {minor} -ge 11 ] && echo {minor} ;;
    "-m venv") mkdir -p .venv/bin && cp "$0" .venv/bin/python && echo {minor} >.venv/made-by ;;
    "-m pip") {installs} ;;
esac
"""


@pytest.fixture
def make_venv(tmp_path):
    (folder := tmp_path / "my programs").mkdir()
    for tool in ("sort", "cut", "rm", "mv", "mkdir", "cp"):
        (folder / tool).symlink_to(shutil.which(tool))

    def run(pythons, **variables):
        """`pythons` says by minor version whether the pins install; None is a shim that does not run."""
        for minor, installs in pythons.items():
            script = PYTHON.format(minor=minor, installs=str(installs).lower())
            (folder / f"python3.{minor}").write_text("#!/bin/sh\nexit 127\n" if installs is None else script)
            (folder / f"python3.{minor}").chmod(0o755)
        command, env = [ROOT / "deploy/make-venv.sh", "."], {"PATH": str(folder), **variables}
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, check=False)
        made_by = tmp_path / ".venv/made-by"
        return done.returncode, int(made_by.read_text()) if made_by.exists() else done.stderr

    return run


def test_the_newest_that_runs_and_takes_the_pins_is_used(make_venv):
    assert make_venv({10: True, 11: True, 12: True, 13: False, 14: None}) == (0, 12)


def test_a_named_python_is_used_and_its_venv_is_then_kept(make_venv):
    assert make_venv({11: True, 13: True}, PYTHON="python3.11") == (0, 11)
    assert make_venv({}) == (0, 11)


def test_a_venv_outlives_a_failure_on_every_python(make_venv, tmp_path):
    make_venv({11: True})
    (tmp_path / ".venv/bin/python").write_text("#!/bin/sh\nexit 1\n")
    assert make_venv({11: False, 12: False}) == (1, 11)


def test_with_only_old_pythons_it_says_what_is_needed(make_venv):
    status, complaint = make_venv({10: True, 13: None})
    assert (status, "needs Python 3.11 or later" in complaint) == (1, True)
