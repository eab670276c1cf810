import csv

import pytest

from stakehall.exports.statements import HEADER, as_rows
from stakehall.messages.calls.history import Line


@pytest.mark.parametrize(
    ("reason", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("\t+1", "' +1"),
        ("\r\n-1", "'  -1"),
        ('late, "sorry";=1+1', 'late, "sorry";\'=1+1'),
        ("a - b", "a - b"),
    ],
)
def test_text_is_never_a_formula_and_numbers_stay_numbers(reason, cell):
    line = Line(at=0, kind="adjusted", chips=-5, balance=95, match=None, game=None, reason=reason)
    [row] = csv.DictReader((HEADER + as_rows("-ann", [line])).splitlines())
    assert (row["player"], row["chips"], row["reason"]) == ("'-ann", "-5", cell)
    assert row["time_utc"] == "1970-01-01 00:00:00.000"
