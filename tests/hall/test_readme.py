"""The commands of the README, run as they are shown but for the port and the data folder."""

import re
import subprocess
import sys
from pathlib import Path

from tests.support.folders import ROOT
from tests.support.hall import environment

START, PLAY, *_ = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)


def test_a_new_user_gets_from_make_run_to_a_paid_and_replayed_match(tmp_path):
    (tmp_path / ".venv").symlink_to(sys.prefix)
    installed = ["--old-file=.venv/.runtime", f"BIN={Path(sys.executable).parent}"]
    command = [*START.split(), "--silent", *installed, f"ARGS=--port 0 --data {tmp_path / 'data'}"]
    env = environment(rate_limits="true")
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True) as hall:
        try:
            url = re.search(r"http://\S+", hall.stdout.readline())[0]
            script = PLAY.replace("http://127.0.0.1:8000", url)
            shown = subprocess.check_output(["bash", "-ec", script], cwd=tmp_path, env=env, text=True)
        finally:
            hall.terminate()

    assert len(re.findall(r"(ann|bob) drops a piece", shown)) == 7
    assert re.search(r"\b190\b", shown), shown


def test_every_link_in_the_manual_leads_somewhere():
    broken = []
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor and target.exists() else []
            anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
            if not target.exists() or (anchor and anchor not in anchors):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert not broken
