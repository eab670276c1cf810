"""Both checkers on the shared vectors of the games with sealed decks."""

import json

import pytest

from stakehall.audit.fairness import verify
from stakehall.audit.verdict import Kept
from stakehall.exports.download import Download
from tests.support.crooked_dealers import GAMES
from tests.support.deals import vector_cases
from tests.support.node import SHARED, node
from tests.support.sealed_tables import CATALOG

_CHECK_SEALS = f"""
import {{ text }} from "node:stream/consumers";
import {{ PACKS }} from "{(SHARED / "proof/packs.js").as_uri()}";
import {{ checkSeals }} from "{(SHARED / "proof/seals.js").as_uri()}";
const calls = JSON.parse(await text(process.stdin));
const check = ([download, kept]) => checkSeals(download, kept, PACKS.get(download.terms.game));
console.log(JSON.stringify(calls.map(check)));
"""


@pytest.mark.parametrize("game", GAMES)
def test_each_vector_comes_to_its_verdict_in_python_and_in_javascript(game):
    cases = list(vector_cases(game))
    calls = json.dumps([[download, case["kept"]] for case, download in cases])
    twins = json.loads(node("--input-type=module", "--eval", _CHECK_SEALS, stdin=calls))
    for (case, download), twin in zip(cases, twins, strict=True):
        kept = Kept(**{name: tuple(hashes) for name, hashes in case["kept"].items()})
        verdict = verify(Download.decode(json.dumps(download).encode()), CATALOG, kept)
        found = {"deal": verdict.deal, "why": verdict.why, "warnings": verdict.warnings}
        assert found == {name: case[name] for name in found}, (case["name"], verdict.problems)
        assert (bool(twin["problems"]), twin["why"], twin["cards"]) == (
            bool(verdict.problems),
            verdict.why,
            verdict.cards,
        ), case["name"]
        assert twin["warnings"] == [each for each in verdict.warnings if each != "called_off_after_reveal"]
