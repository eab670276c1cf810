"""A tournament as a file: FIDE's report (TRF) of a Swiss, or its standings as CSV."""

import csv
import io
from collections.abc import Mapping

from stakehall.exports.cells import as_cell, printable
from stakehall.exports.times import utc
from stakehall.messages.names import BOT_MARK, is_bot_account
from stakehall.messages.records.tournaments import Concluded
from stakehall.tournaments import Pairing, TournamentProgress, standings
from stakehall.tournaments.log import TournamentLog

_TRF_NAME_WIDTH = 33


def trf_of(log: TournamentLog, progress: TournamentProgress, names: Mapping[str, str]) -> str:
    """The rounds that are over, with the `XX` lines that a pairing program needs for the next."""
    from stakehall.tournaments.swiss import tournament_report  # py4swiss is slow to import

    report = tournament_report(progress)
    heading = report.tournament_section
    heading.tournament_name = printable(log.terms.name)
    heading.date_of_start = f"{utc(log.started_at or log.created_at):%Y/%m/%d}"
    heading.date_of_end = None if log.ended_at is None else f"{utc(log.ended_at):%Y/%m/%d}"
    heading.number_of_players = str(len(progress.players))
    heading.type_of_tournament = "Individual: Swiss-System"
    for section, player in zip(report.player_sections, progress.players, strict=True):
        mark = BOT_MARK if is_bot_account(player) else ""
        section.name = printable(names[player])[: _TRF_NAME_WIDTH - len(mark)] + mark
    players = (section.to_string() for section in report.player_sections)
    return "".join(
        f"{line}\r\n" for line in (*heading.to_strings(), *players, *report.x_section.to_strings())
    )


def csv_of(log: TournamentLog, progress: TournamentProgress, names: Mapping[str, str]) -> str:
    """A row for each player, best first, with their opponents and points in each round."""
    out = io.StringIO()
    rounds = [{player: each for each in pairings for player in each.players} for pairings in progress.rounds]
    heading = ["place", "player", "seed", "score", "tie_break", "prize", "withdrawn"]
    for number in range(1, len(rounds) + 1):
        heading += [f"round_{number}_opponents", f"round_{number}_points"]
    bots = set(filter(is_bot_account, progress.players))
    csv.writer(out).writerow([*heading, "bot"] if bots else heading)
    prizes = (
        {row.player: row.prize for row in log.ending.standings} if isinstance(log.ending, Concluded) else {}
    )
    # Text is always quoted, since a spreadsheet may also part cells at a semicolon.
    rows = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    for row in standings(progress):
        player = row.player
        cells = [
            row.place,
            as_cell(names[player]),
            progress.players.index(player) + 1,
            row.score,
            row.tie_break,
        ]
        cells += [prizes.get(player, 0), "yes" if player in progress.withdrawn else "no"]
        for pairings in rounds:
            cells += _round_cells(player, pairings.get(player), progress, names)
        rows.writerow([*cells, "yes" if player in bots else "no"] if bots else cells)
    return out.getvalue()


def _round_cells(
    player: str, pairing: Pairing | None, progress: TournamentProgress, names: Mapping[str, str]
) -> tuple[str | None, float | None]:
    if not pairing:
        return None, None
    # Each name is made safe, since a spreadsheet may part this cell at its commas.
    opponents = ", ".join(as_cell(names[other]) for other in pairing.players if other != player)
    points = progress.points_of(pairing)
    return opponents, points[pairing.players.index(player)] if points else None
