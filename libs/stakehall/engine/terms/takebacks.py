"""Taking moves back, by playing the earlier ones again. So a game needs no code to undo a move."""

from typing import Any

from stakehall.engine.game import Game


def rewound(game: Game[Any], seed: bytes, kept: int) -> Game[Any]:
    """The game as it stood after its first `kept` moves, with a fresh turn that begins now."""
    assert game.standing_moves is not None
    again = type(game)(game.rules, game.seats, seed, game.version, game.clocks.origin_ms)
    again.play_terms, again.standing_moves, again.clocks.now_ms = game.play_terms, [], game.now_ms
    again.start()
    for seat, move in game.standing_moves[:kept]:
        _end_pauses(again)
        again.make(seat, move)
    _end_pauses(again)
    # What counts steps goes on, so that a move which was meant for an undone turn is stale.
    again.turns = [turn + 1 for turn in game.turns]
    again.moves, again.events, again.automatic_random = game.moves, game.events, game.automatic_random
    again.seats_that_moved = game.seats_that_moved
    return again


def _end_pauses(game: Game[Any]) -> None:
    while not game.to_act and (pause := game.clocks.phase) and pause.then:
        game.clocks.discard(pause)
        pause.then()
