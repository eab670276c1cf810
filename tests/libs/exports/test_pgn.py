import io

import chess.pgn

from stakehall.exports.pgn import pgn_of
from stakehall.messages.records.commits import Stopped
from tests.support.paper import PaperHall


def start(number=0):
    paper = PaperHall(number)
    paper.watchers = ("",)
    referee = paper.open("chess")
    return paper, referee, paper.seen[referee.match_id, ""]


def read(steps):
    text = io.StringIO(pgn_of(steps))
    game = chess.pgn.read_game(text)
    assert not game.errors and chess.pgn.read_game(text) is None
    return game


def test_python_chess_reaches_the_same_position_and_sees_the_automatic_moves():
    paper, referee, steps = start()
    paper.finish(referee, time_outs=0.1)
    game = read(steps)
    assert game.end().board().board_fen() == steps[-1].view["fen"].split()[0]
    automatic = [step.events[0]["type"] == "automatic" for step in steps[1:]]
    assert [node.comments == ["automatic"] for node in game.mainline()] == automatic
    assert max(map(len, pgn_of(steps).splitlines())) < 80


def test_the_result_follows_the_colours_and_not_the_seats():
    whites = set()
    for number in range(8):
        paper, referee, steps = start(number)
        for move in ("f2f3", "e7e5", "g2g4", "d8h4"):
            paper.move(referee, referee.players[referee.match.to_act[0]], move)
        tags = read(steps).headers
        assert (tags["Result"], tags["Black"]) == ("0-1", referee.players[referee.result.winners[0]])
        whites.add(tags["White"])
    assert whites == {"ann", "bob"}


def test_a_game_that_is_live_or_called_off_has_no_result():
    paper, referee, steps = start()
    assert (read(steps).headers["Result"], read(steps).headers["Termination"]) == ("*", "unterminated")
    paper.commit(referee, Stopped(reason="outage"))
    assert (read(steps).headers["Result"], read(steps).headers["Termination"]) == ("*", "abandoned")


def test_a_name_stays_inside_its_tag():
    _, _, [step] = start()
    name = 'x"]\n[Result "1-0\\'
    game = read([step.model_copy(update={"players": [name, name]})])
    assert (game.headers["Result"], game.headers["White"]) == ("*", name.replace("\n", " "))


def test_the_tags_after_the_first_seven_are_in_ascii_order():
    paper, referee, steps = start()
    paper.commit(referee, Stopped(reason="outage"))
    tags = [line[1:].split()[0] for line in pgn_of(steps).splitlines() if line.startswith("[")]
    assert tags[:7] == list(chess.pgn.TAG_ROSTER)
    assert len(tags) > 8 and tags[7:] == sorted(tags[7:])


def test_moves_are_numbered_as_python_chess_exports_them():
    paper, referee, steps = start()
    paper.finish(referee, time_outs=0.1)
    theirs = read(steps).accept(chess.pgn.StringExporter(headers=False, columns=None))
    assert "... " in theirs
    assert pgn_of(steps).split("\n\n")[1].split() == theirs.replace("{ automatic }", "{automatic}").split()
