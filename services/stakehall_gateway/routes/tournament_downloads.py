"""A tournament as a file."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from stakehall.exports import pgn
from stakehall.exports.tournaments import csv_of, trf_of
from stakehall.messages.calls.tournaments import AskTournamentLog
from stakehall.messages.names import TOURNAMENT_ID
from stakehall.messages.records.privacy import ADMIN
from stakehall.messages.records.tournaments import no_such_tournament
from stakehall.messages.refusals import Refusal
from stakehall.tournaments import TournamentProgress
from stakehall.tournaments.log import TournamentLog
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.callers import COSTLY, Hall, MatchViewer
from stakehall_gateway.routes.downloads import as_file, file_answers, match_steps
from stakehall_gateway.routes.matches import HISTORY_TIMEOUT_S

router = APIRouter(prefix="/v1", tags=["downloads"], dependencies=COSTLY)


@router.get(
    "/tournaments/{tournament}/download", response_class=Response, responses=file_answers("csv", "trf", "pgn")
)
async def download_tournament(
    tournament: str,
    viewer: MatchViewer,
    hall: Hall,
    form: Annotated[Literal["csv", "trf", "pgn"], Query(alias="format")] = "csv",
) -> Response:
    """As it stands now: the standings in `csv`, FIDE's report of a Swiss in `trf`, chess in `pgn`."""
    if not TOURNAMENT_ID.fullmatch(tournament):
        raise no_such_tournament()
    answer = await hall.bus.call(AskTournamentLog(tournament=tournament, viewer=viewer), HISTORY_TIMEOUT_S)
    log = await asyncio.to_thread(TournamentLog.of, answer.records)
    terms = log.terms
    if form == "trf" and terms.format != "swiss":
        raise Refusal("invalid", "format: trf is for a Swiss; ask for csv")
    if form == "pgn" and terms.game not in pgn.GAMES:
        raise Refusal("invalid", f"format: pgn is for {' and '.join(pgn.GAMES)}; ask for csv")
    progress = log.progress or TournamentProgress(terms.format, log.seeded, terms.seats, terms.rounds or 1)
    names = await hall.names.shown(lambda: {player: hall.names.of(player) for player in progress.players})
    if form == "pgn":
        text = await _games(hall, log, progress, names)
    else:
        text = await asyncio.to_thread(trf_of if form == "trf" else csv_of, log, progress, names)
    return as_file(tournament, form, text.encode())


async def _games(
    hall: Gateway, log: TournamentLog, progress: TournamentProgress, names: dict[str, str]
) -> str:
    """Every match, by round and board. One that has no log is left out."""
    in_play = {board: match for match, board in log.boards.items()}
    games = []
    for number, pairings in enumerate(progress.rounds, 1):
        for board, pairing in enumerate(pairings):
            tries = {outcome.match: outcome.players for outcome in pairing.outcomes}
            if pairing.playing and board in in_play:
                tries[in_play[board]] = pairing.playing
            for match, players in tries.items():
                if game := await hall.chess_games.of(match, lambda match: match_steps(hall, match, ADMIN)):
                    seated = [names[player] for player in players]
                    games.append(game.text(log.terms.name, f"{number}.{board + 1}", seated))
                await asyncio.sleep(0)
    return "".join(games)
