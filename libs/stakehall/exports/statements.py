"""Wallet statements as CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable

from stakehall.exports.cells import as_cell
from stakehall.exports.times import stamp
from stakehall.messages.calls.history import Line

HEADER = "time_utc,player,kind,match,game,chips,balance,reason\r\n"


def as_rows(player: str, lines: Iterable[Line]) -> str:
    out = io.StringIO()
    # Text is always quoted, since a spreadsheet may also part cells at a semicolon.
    rows = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    for line in lines:
        about, reason = line.match, line.reason
        if line.tournament:  # the columns are fixed, and so it borrows two
            about, reason = line.tournament.id, ": ".join(filter(None, (line.tournament.name, reason)))
        texts = map(as_cell, (player, line.kind, about, line.game))
        rows.writerow([stamp(line.at), *texts, line.chips, line.balance, as_cell(reason)])
    return out.getvalue()
