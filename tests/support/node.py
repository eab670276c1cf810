"""Runs JavaScript in Node."""

import json
import os
import shutil
import subprocess

import pytest

from tests.support.folders import ROOT

SHARED = ROOT / "services/stakehall_gateway/web/client"
PACKAGE = ROOT / "clients/typescript"

_CALL = """
import { text } from "node:stream/consumers";
const [module, name] = process.argv.slice(1);
const called = (await import(module))[name];
const calls = JSON.parse(await text(process.stdin));
console.log(JSON.stringify(await Promise.all(calls.map((given) => called(...given)))));
"""


def require_node(*packages):
    if not (shutil.which("node") and all((ROOT / "node_modules" / name).exists() for name in packages)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this test needs Node and `npm install`")


def node(*arguments, stdin="", cwd=ROOT):
    """Returns what it prints."""
    require_node()
    done = subprocess.run(
        ["node", *map(str, arguments)], input=stdin, cwd=cwd, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def call_each(module, name, calls):
    """Calls a function of the page's shared code once for each list of arguments, in one process."""
    script = ("--input-type=module", "--eval", _CALL, (SHARED / module).as_uri(), name)
    return json.loads(node(*script, stdin=json.dumps(calls)))
