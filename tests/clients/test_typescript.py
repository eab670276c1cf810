"""The TypeScript client as it is built. trial.py packs it, installs it, and kills the hall."""

import asyncio
import sys
from functools import partial
from subprocess import check_output

import pytest

from tests.support.duel import assert_played_once_paid_and_proven, copy_sources, duel_in_node, quick_modules
from tests.support.hall import services_on
from tests.support.node import PACKAGE, node, require_node

BAD_WATCHES = """
import { Hall } from "stakehall-client";
const hall = new Hall(process.argv[1], { patienceMs: 0 });
for (const watch of [hall.watch(null), hall.watch("0-1", { key: "k".repeat(65) })])
  await watch.next().catch(({ code }) => console.log(code));
"""


@pytest.fixture
def program(tmp_path):
    require_node("stakehall-client", "openapi-typescript")
    node(PACKAGE / "build.js", stdin=check_output([sys.executable, PACKAGE / "describe.py"], text=True))
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules/stakehall-client").symlink_to(PACKAGE)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    copy_sources(tmp_path)
    check_output([PACKAGE.parents[1] / "node_modules/.bin/esbuild", "duel.ts", "--outdir=."], cwd=tmp_path)


async def test_it_plays_a_staked_match_through_a_restart_of_the_gateway(program, nats_url, tmp_path):
    modules = quick_modules(tmp_path / "modules")
    async with services_on(nats_url, tmp_path, modules=modules) as (services, _):
        script = ("--input-type=module", "--eval", BAD_WATCHES, services.url)
        assert (await asyncio.to_thread(node, *script, cwd=tmp_path)).split() == ["invalid", "invalid"]
        away, back = partial(services.stop, "gateway"), partial(services.start, "gateway")
        assert_played_once_paid_and_proven(await duel_in_node(tmp_path, services.url, away, back))
    assert any((tmp_path / "secrets").glob("match-*.json"))
