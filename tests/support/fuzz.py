"""schemathesis against a hall made for it, since it bans players and edits settings: `make fuzz`."""

import argparse
import asyncio
import os
import secrets
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.hall import ADMIN_TOKEN, HallProcess, Visitors

CONFIG = """
headers = {{ Authorization = "Bearer {player}" }}

[[operations]]
include-path-regex = "^/v1/admin/"
headers = {{ Authorization = "Bearer {admin}" }}

[[operations]]
include-name = "DELETE /v1/tokens/current"
headers = {{ Authorization = "Bearer {spare}" }}

[[operations]]
include-name = "GET /v1/admin/rooms/{{name}}"
parameters = {{ "query.after" = 0 }}  # any other is a long poll
"""

REAL_IDS = """
[[operations]]
include-path-regex = "/rooms/"
parameters = {{ "path.name" = "MonteCarlo" }}

[[operations]]
exclude-path-regex = "/rooms/"
parameters = {{ "path.name" = "{name}", "path.match" = "{match}", "path.table" = "{table}", "path.game" = "uno", "path.scope" = "chess" }}
"""  # noqa: E501


async def _config(url, real_ids):
    hall = Visitors(url)
    try:
        (match, (player, _)), spare = await hall.match("chess"), await hall.player()
        table = await player.open_table("ludo", seats=4)
    finally:
        await hall.close()
    ids = dict(name=spare.username, match=match, table=table.id)
    tokens = dict(player=player.token, spare=spare.token, admin=ADMIN_TOKEN)
    return CONFIG.format(**tokens) + (REAL_IDS.format(**ids) if real_ids else "")


def fuzz(process, *options, real_ids):
    """With `real_ids`, paths name things that exist, and so reach past the 404. Gives the exit status."""
    (process.folder / "schemathesis.toml").write_text(asyncio.run(_config(process.url, real_ids)))
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{process.url}/openapi.json"]
    command += ["--checks=not_a_server_error", "--suppress-health-check=all", "--max-redirects=0", *options]
    return subprocess.run(
        command, cwd=process.folder, env=os.environ | {"no_proxy": "*"}, check=False
    ).returncode


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9))
    arguments = parser.parse_args()
    options = [f"--seed={arguments.seed}", f"--max-time={arguments.seconds // 2}"]
    statuses = []
    for real_ids in (True, False):
        with tempfile.TemporaryDirectory() as folder, HallProcess(Path(folder)) as process:
            statuses.append(fuzz(process, *options, real_ids=real_ids))
    return max(statuses)


if __name__ == "__main__":
    sys.exit(main())
