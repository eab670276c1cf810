import re
from typing import get_args

from stakehall.messages.records.lobby import Closure
from stakehall.messages.refusals import STATUSES
from stakehall.texts import Library
from tests.support.folders import ROOT

NAMED_CAUSE = re.compile(r'\bcause="(\w+)"|CannotJoinYet\(\s*"(\w+)"')
NEVER_REFUSED = {"other_match", "failed", "no_show", "not_a_bot"}
"""Those of a ticket's and a tournament's records, and one that only the Python client raises."""


def test_the_page_has_words_for_every_code_and_every_cause():
    files = [path for part in ("libs", "services", "modules") for path in (ROOT / part).rglob("*.py")]
    causes = {
        "".join(found) for path in files for found in NAMED_CAUSE.findall(path.read_text())
    } - NEVER_REFUSED
    assert {"turn_pending", "no_such_player"} < causes
    causes = causes - set(get_args(Closure)) | {f"table_{closure}" for closure in get_args(Closure)}
    wanted = {f"refusals.{code}" for code in STATUSES} | {f"refusals.causes.{cause}" for cause in causes}
    assert wanted - Library(None).page("en").keys() == set()
