"""Runs tests/clients/duel.ts, a program that uses the TypeScript client."""

import asyncio
import json
import shutil

from tests.support.folders import ROOT

SOURCES = ROOT / "tests/clients"
QUICK_DUEL = "best_of: 3\nround_pause: 100ms\n"


def copy_sources(folder):
    for name in ("duel.ts", "duel-in-node.js"):
        shutil.copy(SOURCES / name, folder)


def quick_modules(folder):
    (folder / "dice_duel").mkdir(parents=True)
    (folder / "dice_duel/config.yml").write_text(QUICK_DUEL)
    return folder


async def duel_in_node(folder, url, take_away, bring_back):
    """The third move is sent after `take_away`, and before `bring_back`. Node must exit by itself."""
    pipe = asyncio.subprocess.PIPE
    arguments = ("duel-in-node.js", url, "node_ann", "node_bob")
    process = await asyncio.create_subprocess_exec("node", *arguments, cwd=folder, stdin=pipe, stdout=pipe)
    try:
        assert await process.stdout.readline() == b"midway\n"
        await take_away()
        process.stdin.write(b"go\n")
        await bring_back()
        printed = await process.stdout.read()
        assert await process.wait() == 0
        return json.loads(printed)
    finally:
        if process.returncode is None:
            process.kill()


def assert_played_once_paid_and_proven(outcome):
    (winner,) = outcome["winners"]
    assert outcome["refused"] == "insufficient_funds"
    assert outcome["moves"] == outcome["sent"] >= 4
    assert outcome["wallets"][winner] == {"available": 1090, "held": 0}
    assert outcome["wallets"][1 - winner] == {"available": 900, "held": 0}
    assert (outcome["deals"], outcome["warnings"]) == (["proven", "proven"], [])
