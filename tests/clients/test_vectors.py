"""The JavaScript checker, on the vectors that the Python one is held to."""

import json

import pytest

from stakehall.engine import Catalog
from stakehall.texts import Library
from tests.support.deals import VECTORS, vector_cases
from tests.support.folders import ROOT
from tests.support.node import SHARED, node

GAMES = sorted(path.name.partition(".")[0] for path in VECTORS.glob("*.json.gz"))
VERIFY_EACH = f"""
    import {{ json }} from "node:stream/consumers";
    import {{ verify }} from "{(SHARED / "proof/verdict.js").as_uri()}";
    const verdicts = [];
    for (const [download, kept, file] of await json(process.stdin)) {{
      const deal = file ? await import(file) : undefined;
      verdicts.push(verify(download, kept, {{ hasChance: true, deal }}));
    }}
    console.log(JSON.stringify(verdicts));
"""


def verify_each(calls):
    return json.loads(node("--input-type=module", "--eval", VERIFY_EACH, stdin=json.dumps(calls)))


def deal_of(game):
    file = ROOT / "modules" / game / "deal.js"
    return file.as_uri() if file.exists() else None


@pytest.fixture(scope="module")
def judged():
    cases = [(game, case, download) for game in GAMES for case, download in vector_cases(game)]
    verdicts = verify_each([(download, case["kept"], deal_of(game)) for game, case, download in cases])
    return [(game, case, verdict) for (game, case, _), verdict in zip(cases, verdicts, strict=True)]


def test_it_agrees_with_python_on_every_download_and_every_tampered_copy(judged):
    def summary(game, case, verdict):
        return game, case["name"], verdict["deal"], verdict["why"], verdict["warnings"]

    assert [summary(*each) for each in judged] == [summary(game, case, case) for game, case, _ in judged]
    for deal in ("proven", "failed"):
        assert {game for game, _, verdict in judged if verdict["deal"] == deal} == set(GAMES)
    assert set(GAMES) >= {each.id for each in Catalog.bundled() if deal_of(each.id)}


def test_the_page_has_words_for_all_that_it_finds(judged):
    keys = set()
    for *_, verdict in judged:
        keys |= {f"deal.{verdict['deal']}", *(f"warning.{kind}" for kind in verdict["warnings"])}
        keys |= {f"problem.{problem['key']}" for problem in verdict["problems"]}
        keys |= {f"why.{verdict['why']}"} if verdict["why"] else set()
    assert {f"fair.{key}" for key in keys} - Library(None).page("en").keys() == set()


def test_a_game_with_no_deal_js_is_unproven_and_nonsense_fails():
    case, download = next(each for each in vector_cases("uno") if each[0]["deal"] == "proven")
    nonsense = [{**download, "steps": steps} for steps in ([], [{}], None)]
    unknown, *others = verify_each([(each, case["kept"], None) for each in (download, *nonsense)])
    assert (unknown["deal"], unknown["why"]) == ("unproven", "no_rules")
    assert [verdict["deal"] for verdict in others] == ["failed"] * 3
