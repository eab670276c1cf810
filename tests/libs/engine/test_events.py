from dataclasses import dataclass

from stakehall.engine import Event, since


@dataclass(frozen=True)
class PieceMoved:
    square: str
    piece: str = since(2)


def test_an_event_leaves_out_the_fields_of_later_rules_versions():
    moved = PieceMoved("e4", "pawn")
    assert Event.of(moved, version=1).data == {"type": "piece_moved", "square": "e4"}
    assert Event.of(moved, version=2).data == {"type": "piece_moved", "square": "e4", "piece": "pawn"}
