"""Swiss pairings by FIDE's Dutch system, from py4swiss."""

from collections import Counter
from contextlib import suppress

from py4swiss.engines import DutchEngine
from py4swiss.engines.common import PairingError
from py4swiss.trf import ParsedTrf
from py4swiss.trf.codes import PlayerCode
from py4swiss.trf.results import ColorToken, ResultToken, RoundResult
from py4swiss.trf.sections import PlayerSection, XSection

from stakehall.tournaments.pairing import Pairing
from stakehall.tournaments.progress import TournamentProgress
from stakehall.tournaments.standings import standings

_PLAYED = {1.0: ResultToken.WIN, 0.5: ResultToken.DRAW, 0.0: ResultToken.LOSS}
_FORFEITED = {1.0: ResultToken.FORFEIT_WIN, 0.0: ResultToken.FORFEIT_LOSS}
_UNPLAYED = {
    1.0: ResultToken.FULL_POINT_BYE,
    0.5: ResultToken.HALF_POINT_BYE,
    0.0: ResultToken.ZERO_POINT_BYE,
}


def pair_swiss(progress: TournamentProgress) -> list[tuple[str, ...]]:
    """Empty if every way to pair the round would have two players meet again, or give a second bye.

    Where FIDE's rules allow no pairing, those on colours and on a bye after a forfeit give way.
    """
    with suppress(PairingError):
        return _dutch(progress, tournament_report(progress))
    try:
        pairings = _dutch(progress, tournament_report(progress, scores_only=True))
    except PairingError:
        return []
    lead: Counter[str] = Counter()
    for pairing in (each for pairings in progress.rounds for each in pairings if each.decided_by == "play"):
        lead[pairing.players[0]] += 1
        lead[pairing.players[1]] -= 1
    return [tuple(sorted(players, key=lead.__getitem__)) for players in pairings]


def tournament_report(progress: TournamentProgress, *, scores_only: bool = False) -> ParsedTrf:
    """The rounds that are over, as FIDE's report holds them. A player's number is their seed, from 1."""
    numbers = {player: number for number, player in enumerate(progress.players, 1)}
    ranks = {standing.player: rank for rank, standing in enumerate(standings(progress), 1)}
    over = progress.rounds if progress.is_round_over else progress.rounds[:-1]
    rounds = [{player: pairing for pairing in pairings for player in pairing.players} for pairings in over]
    extra = XSection(
        number_of_rounds=progress.planned_rounds,
        zeroed_ids={numbers[player] for player in progress.withdrawn},
        # FIDE lets those who were paired but did not play meet later. The hall does not.
        forbidden_pairs={
            (numbers[each.players[0]], numbers[each.players[1]])
            for pairings in over
            for each in pairings
            if each.decided_by != "bye" and (scores_only or each.decided_by != "play")
        },
    )
    sections = []
    for player, number in numbers.items():
        results = [_result(player, pairings.get(player), numbers, scores_only) for pairings in rounds]
        points = sum(map(extra.scoring_point_system.get_points_times_ten, results))
        sections.append(
            PlayerSection(
                code=PlayerCode.PLAYER,
                starting_number=number,
                points_times_ten=points,
                rank=ranks[player],
                results=results,
            )
        )
    return ParsedTrf(player_sections=sections, x_section=extra)


def _dutch(progress: TournamentProgress, report: ParsedTrf) -> list[tuple[str, ...]]:
    return [
        tuple(progress.players[number - 1] for number in (pair.white, pair.black) if number)
        for pair in DutchEngine.generate_pairings(report)
    ]


def _result(player: str, pairing: Pairing | None, numbers: dict[str, int], scores_only: bool) -> RoundResult:
    if pairing is None or pairing.points is None:
        return _alone(ResultToken.ZERO_POINT_BYE)
    if pairing.decided_by == "bye":
        return _alone(ResultToken.PAIRING_ALLOCATED_BYE)
    seat = pairing.players.index(player)
    points = pairing.points[seat]
    if scores_only or pairing.decided_by == "called_off":
        return _alone(_UNPLAYED[points])
    return RoundResult(
        id=numbers[pairing.players[1 - seat]],
        color=ColorToken.BLACK if seat else ColorToken.WHITE,
        result=(_PLAYED if pairing.decided_by == "play" else _FORFEITED)[points],
    )


def _alone(result: ResultToken) -> RoundResult:
    return RoundResult(id=0, color=ColorToken.BYE_OR_NOT_PAIRED, result=result)
