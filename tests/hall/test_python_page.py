"""The examples in docs/python.md run as they are shown."""

import re
import subprocess
import sys

from tests.support.folders import ROOT

PAGE = ROOT / "docs" / "python.md"
THROUGH_A_HALL, WITH_NO_HALL = re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)


def output_of(example, *arguments):
    run = subprocess.run(
        [sys.executable, "-c", example, *arguments], capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_the_client_plays_a_bot_to_the_end(shared_hall):
    assert re.fullmatch(r"ended \[[01]?\]\n", output_of(THROUGH_A_HALL, shared_hall.url))


def test_the_engine_plays_a_match_out():
    assert re.fullmatch(r"\([01],\) \[('[a-g][1-6]'(, )?){4,7}\]\n", output_of(WITH_NO_HALL))
