import pytest

from stakehall.engine import IllegalMove
from tests.support.boards import chess_position, legal, opening, outcome
from tests.support.matches import play, random_walk

CASTLES = "r3k2r/1P6/8/8/8/8/8/R3K2R w KQkq - 0 1"


def test_checkmate_wins():
    match = opening("chess", "f2f3 e7e5 g2g4 d8h4")
    assert outcome(match) == ((1,), "checkmate")
    assert match.seen(None)[:2] == [
        {"type": "moved", "seat": 1, "origin": "d8", "square": "h4", "san": "Qh4#"},
        {"type": "checked", "seat": 0},
    ]
    view = match.view(None)
    assert (view["check"], view["last"], view["board"][:16]) == ("e1", ["d8", "h4"], "RNBQKBNRPPPPP..P")


@pytest.mark.parametrize(
    "moves",
    ["g1f3 g8f6 f3g1 f6g8 " * 2, "e2e4 " + "g8f6 g1f3 f6g8 f3g1 " * 2],
    ids=["opening", "double step"],
)
def test_the_third_repetition_is_a_draw(moves):
    assert outcome(opening("chess", moves)) == ((), "repetition")


@pytest.mark.parametrize(
    "moves",
    ["e2e4 a7a6 e4e5 d7d5 " + "g1f3 g8f6 f3g1 f6g8 " * 2, "g1f3 g8f6 " + "h1g1 f6g8 g1h1 g8f6 " * 2],
    ids=["en passant", "castling"],
)
def test_a_position_that_has_lost_a_right_is_a_new_one(moves):
    match = opening("chess", moves)
    assert (match.result, match.view(None)["repeats"]) == (None, 2)


def test_en_passant_is_open_for_one_turn():
    moves = "e2e4 a7a6 e4e5 d7d5"
    match = opening("chess", f"{moves} e5d6")
    assert match.seen(None)[-1] == {"type": "captured", "seat": 0, "piece": "pawn", "square": "d5"}
    assert match.view(None)["taken"] == ["p", ""]
    assert "e5d6" not in legal(opening("chess", f"{moves} h2h3 h7h6"))


def test_en_passant_may_not_bare_the_king():
    with pytest.raises(IllegalMove):
        play(chess_position("8/8/8/KPp4r/8/8/8/4k3 w - c6 0 2"), ["b5c6"])


def test_the_rook_may_cross_an_attacked_square_in_castling():
    match = play(chess_position("1r2k3/8/8/8/8/8/8/R3K3 w Q - 0 1"), ["e1c1"])
    assert match.seen(None)[-1] == {"type": "castled", "seat": 0, "origin": "a1", "square": "d1"}


def test_another_rook_in_the_corner_cannot_castle():
    match = play(chess_position("4k3/1b6/8/7R/8/8/8/4K2R b K - 0 1"), ["b7h1", "h5h1", "e8d8"])
    assert "e1g1" not in legal(match)


@pytest.mark.parametrize("move", ["e7e8", "e1h1", "o-o", "e7e8k", "e1e2q", "0000"])
def test_only_the_one_spelling_is_accepted(move):
    match = chess_position("k7/4P3/8/8/8/8/8/4K2R w K - 0 1")
    assert {"e7e8q", "e1g1"} <= set(legal(match))
    with pytest.raises(IllegalMove):
        play(match, [move])


def test_a_pawn_may_capture_and_promote_at_once():
    match = play(chess_position(CASTLES), ["b7a8n"])
    assert [(event["type"], event.get("piece")) for event in match.seen(None)] == [
        ("moved", None),
        ("captured", "rook"),
        ("promoted", "knight"),
    ]


@pytest.mark.parametrize(
    ("rows", "drawn"),
    [
        ("k7/K7", True),
        ("k7/KN6", True),
        ("kb6/K1B5", True),
        ("kb6/KB6", False),
        ("k7/KNN5", False),
        ("kn6/KN6", False),
        ("kn6/KB6", False),
    ],
)
def test_too_little_material_is_a_draw(rows, drawn):
    match = chess_position(rows.replace("/", "/8/8/8/8/8/8/") + " w - - 0 1")
    assert outcome(match) == (((), "material") if drawn else None)


def test_stalemate_is_a_draw():
    assert outcome(play(chess_position("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1"), ["f1f7"])) == ((), "stalemate")


@pytest.mark.parametrize(
    ("quiet_turns", "move", "expected"),
    [(99, "a1a8", ((0,), "checkmate")), (99, "a1a2", ((), "no_progress")), (98, "a1a2", None)],
)
def test_the_hundredth_quiet_turn_draws_unless_it_mates(quiet_turns, move, expected):
    assert outcome(play(chess_position(f"7k/8/6K1/8/8/8/8/R7 w - - {quiet_turns} 80"), [move])) == expected


@pytest.mark.parametrize("fen", [CASTLES, "4k3/pppppppp/8/1P1P1P1P/8/8/8/4K3 b - - 0 1"])
def test_the_view_spells_each_position_as_python_chess_does(fen):
    for number in range(20):
        for match in random_walk(chess_position(fen), number, steps=30):
            view, board = match.view(None), match.game.board
            assert view["fen"] == board.fen()
            assert view["board"] == "".join(str(board.piece_at(cell) or ".") for cell in range(64))


@pytest.mark.parametrize(("resigning", "winners"), [(0, ()), (1, (0,))])
def test_resigning_against_a_lone_king_is_a_draw(resigning, winners):
    match = chess_position("4k3/8/8/8/8/8/8/R3K3 w - - 0 1")
    match.play(resigning, "resign")
    assert outcome(match) == (winners, "resigned")
