"""A tournament as it is shown, and who may see it."""

import hmac

from stakehall.books.payout import fee_on
from stakehall.messages.calls.tournaments import (
    ShownPairing,
    ShownRound,
    ShownStanding,
    Tournament,
    TournamentSummary,
)
from stakehall.messages.records.privacy import ADMIN, link_holder
from stakehall.messages.records.tournaments import Cancelled, Concluded, TournamentTerms
from stakehall.tournaments import LEAST_PLAYERS, MOST_PLAYERS, Pairing, standings
from stakehall.tournaments.bracket import bracket
from stakehall.tournaments.log import TournamentLog
from stakehall.tournaments.schedule import is_complete

MOST_PRIVATE_PLAYERS = 128
"""Each match of a private tournament lists them all, and a round's matches go to the wallet in one call."""


def most_players(terms: TournamentTerms) -> int:
    most = MOST_PLAYERS[terms.format]
    return min(most, MOST_PRIVATE_PLAYERS) if terms.key else most


def concerns(summary: TournamentSummary, player: str) -> bool:
    return player == summary.organiser or player in summary.players or player in summary.invited


def is_visible(summary: TournamentSummary, viewer: str) -> bool:
    if not summary.key or viewer == ADMIN or concerns(summary, viewer):
        return True
    return hmac.compare_digest(viewer.encode(), link_holder(summary.key).encode())


def next_round_at(log: TournamentLog) -> int | None:
    progress = log.progress
    if log.ending or not (progress and progress.rounds and progress.is_round_over) or is_complete(progress):
        return None
    return log.settled_at + log.terms.round_pause_ms


def summary_of(log: TournamentLog) -> TournamentSummary:
    terms, progress = log.terms, log.progress
    entries = terms.entry * len(log.entrants)
    cancelled = log.ending if isinstance(log.ending, Cancelled) else None
    final = log.ending.standings if isinstance(log.ending, Concluded) else ()
    return TournamentSummary(
        **terms.model_dump(exclude={"fee_bps", "rounds"}),
        version=log.n,
        state=log.state,
        pool=entries - fee_on(entries, terms.fee_bps),
        fee_percent=terms.fee_bps / 100,
        private=bool(terms.key),
        declined=tuple(log.declined),
        players=log.players,
        withdrawn=tuple(progress.withdrawn) if progress else (),
        min_players=LEAST_PLAYERS,
        max_players=most_players(terms),
        round=len(progress.rounds) if progress else 0,
        planned_rounds=progress.planned_rounds if progress else terms.rounds,
        created_at=log.created_at,
        next_round_at=next_round_at(log),
        ended_at=log.ended_at,
        champions=tuple(each.player for each in final if each.place == 1),
        cause=cancelled.cause if cancelled else None,
        note=cancelled.note if cancelled else None,
        reversed=log.reversed,
    )


def whole(log: TournamentLog, earlier: tuple[ShownRound, ...] = ()) -> Tournament:
    """`earlier` are its first rounds, if they were made when a later one had begun."""
    rounds = log.progress.rounds if log.progress else []
    in_play = {board: match for match, board in log.boards.items()}
    later = (
        ShownRound(
            pairings=tuple(
                _pairing(log, pairing, in_play.get(board) if pairings is rounds[-1] else None)
                for board, pairing in enumerate(pairings)
            )
        )
        for pairings in rounds[len(earlier) :]
    )
    summary = summary_of(log)
    shape = bracket(len(summary.players), summary.seats) if rounds and summary.format == "knockout" else ()
    return Tournament(**dict(summary), rounds=(*earlier, *later), standings=_standings(log), bracket=shape)


def _pairing(log: TournamentLog, pairing: Pairing, in_play: str | None) -> ShownPairing:
    played = [each for each in pairing.outcomes if each.match not in log.unopened]
    seated = pairing.playing if in_play else played[-1].players if played else ()
    players = (*seated, *(player for player in pairing.players if player not in seated))
    order = [pairing.players.index(player) for player in players]
    matches = (*(each.match for each in played), *([in_play] if in_play else []))
    places, points = pairing.places, pairing.points
    return ShownPairing(
        players=players,
        match=matches[-1] if matches else None,
        matches=matches,
        state="ended" if pairing.is_settled or log.ending else "playing",
        decided_by=pairing.decided_by or ("called_off" if log.ending else None),
        places=tuple(places[index] for index in order) if places else None,
        points=tuple(points[index] for index in order) if points else None,
        advancing=(pairing.winner,) if pairing.winner and log.terms.format == "knockout" else (),
    )


def _standings(log: TournamentLog) -> tuple[ShownStanding, ...]:
    """The places, scores and prizes that were stored at the end stand, whatever a later release makes."""
    final = log.ending.standings if isinstance(log.ending, Concluded) else ()
    stored = {each.player: dict(each) for each in final}
    rows = (
        dict(player=each.player, place=each.place, score=each.score, tie_break=each.tie_break, prize=0)
        | {"out": each.is_out}
        | stored.get(each.player, {})
        for each in (standings(log.progress) if log.progress else ())
    )
    return tuple(sorted(map(ShownStanding.model_validate, rows), key=lambda row: row.place))
