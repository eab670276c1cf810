"""Claimed draws and flags in chess, against python-chess with the whole game on its stack."""

import io
from collections import Counter
from random import Random

import chess
import chess.pgn

from stakehall.engine import Match
from stakehall.exports.pgn import pgn_of
from stakehall.messages.records.commits import Expired
from tests.support.paper import PaperHall

FORCED = {
    chess.Termination.CHECKMATE: "checkmate",
    chess.Termination.STALEMATE: "stalemate",
    chess.Termination.INSUFFICIENT_MATERIAL: "material",
    chess.Termination.FIVEFOLD_REPETITION: "repetition",
    chess.Termination.SEVENTYFIVE_MOVES: "no_progress",
}


def next_move(board, style, chance):
    """Each style drives towards one kind of ending."""
    moves = list(board.legal_moves)
    if style == "repeat" and len(board.move_stack) > 6 and chance.random() < 0.9:
        back = chess.Move(board.move_stack[-2].to_square, board.move_stack[-2].from_square)
        return back if back in moves else chance.choice(moves)
    wanted = [move for move in moves if board.is_zeroing(move) == (style == "trade")]
    return chance.choice([move for move in wanted if board.is_capture(move)] or wanted or moves)


def test_seeded_games_agree_on_claims_forced_draws_and_who_can_win_on_time():
    reached = Counter()
    for seed in range(36):
        chance, style, claims = Random(seed), ("repeat", "quiet", "trade")[seed % 3], seed % 2
        options = {"draws": "claimed", "clock": "10m", "first": "host"}
        match, board = Match.start("chess", seed=bytes(32), options=options), chess.Board()
        while not match.result:
            seat, may_claim = int(not board.turn), board.is_repetition(3) or board.is_fifty_moves()
            assert ["claim draw" in match.may(each) for each in (0, 1)] == [may_claim] * 2
            if may_claim and claims:
                assert board.can_claim_draw()
                match.play(seat, "claim draw")
                reason = "repetition" if board.is_repetition(3) else "no_progress"
                assert (match.result.winners, match.result.reason) == ((), reason)
                reached["claimed", reason] += 1
            elif style == "trade" and len(board.piece_map()) <= 5 and chance.random() < 0.3:
                match.expire()
                winners = () if board.has_insufficient_material(not board.turn) else (1 - seat,)
                assert (match.result.winners, match.result.reason) == (winners, "time")
                reached["time", bool(winners)] += 1
            else:
                board.push(move := next_move(board, style, chance))
                match.play(seat, move.uci())
                outcome = board.outcome()
                assert (match.result and match.result.reason) == (outcome and FORCED[outcome.termination])
                reached["forced", match.result and match.result.reason] += 1
    kinds = {(how, why) for how in ("claimed", "forced") for why in ("repetition", "no_progress")}
    assert kinds | {("time", True), ("time", False)} <= reached.keys()


def test_a_claim_by_an_intended_move_is_made_by_playing_that_move_and_then_claiming():
    match, board = Match.start("chess", seed=bytes(32), options={"draws": "claimed"}), chess.Board()
    *earlier, intended = ["g1f3", "g8f6", "f3g1", "f6g8"] * 2
    for move in earlier:
        match.play(match.to_act[0], move)
        board.push_uci(move)
    (seat,) = match.to_act
    assert (board.can_claim_draw(), "claim draw" in match.may(seat)) == (True, False)
    match.play(seat, intended)
    match.play(seat, "claim draw")
    assert match.result.reason == "repetition"


def test_python_chess_reads_the_clocks_back_and_no_move_that_was_taken_back():
    paper = PaperHall()
    paper.watchers = ("ann",)
    referee = paper.open("chess", stake=0, table={"clock": "90m+1500ms", "first": "host", "rated": False})
    played = ["ann e2e4", "bob e7e5", "ann f2f4", "bob e5f4", "ann offer takeback", "bob accept takeback"]
    played += ["ann g1f3", *["bob g8f6", "ann f3g1", "bob f6g8", "ann g1f3"]]
    clocks = {}
    for number, line in enumerate(played):
        paper.at += 7321 * number
        paper.move(referee, *line.split(" ", 1))
        if " " not in line[4:]:
            clocks[len(referee.match.game.standing_moves)] = referee.match.clocks[line[:3] == "bob"] / 1000
    paper.commit(referee, Expired())

    text = pgn_of(paper.seen[referee.match_id, "ann"])
    game = chess.pgn.read_game(io.StringIO(text))
    assert [node.san() for node in game.mainline()] == ["e4", "e5", "Nf3", "Nf6", "Ng1", "Ng8", "Nf3"]
    assert [round(node.clock(), 3) for node in game.mainline()] == [*clocks.values()]
    assert [game.headers[tag] for tag in ("TimeControl", "Termination", "Result")] == [
        "5400+1.5",
        "time forfeit",
        "1-0",
    ]
    assert (game.time_control().parts[0].time, game.errors) == (5400, [])
