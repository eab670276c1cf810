"""What `legal` lists is accepted, and anything else is refused and changes nothing."""

import copy
from random import Random
from typing import Any

from stakehall.conformance.subject import Broken, Subject
from stakehall.conformance.walks import everything, random_walk
from stakehall.engine import IllegalMove, Match

_JUNK: list[Any] = [
    *("", " ", "pass pass", "z99", "a0", "bid 0 0", "raise -1", "throw 99", "pl", "é", "\0", "{0}"),
    *("a" * 9999, "raise ²", "raise " + "9" * 150, "throw ١", None, 3),
]


def legal_moves_are_legal(subject: Subject) -> None:
    chance = Random(0)
    for match in subject.positions(every=2):
        for seat in match.to_act:
            legal = match.legal(seat)
            _check_list(match, seat, legal)
            for move in subject.timed(chance.sample(legal, min(len(legal), 4))):
                typed = "".join(letter.upper() if letter.isascii() else letter for letter in move)
                copy.deepcopy(match).play(seat, f" {typed.replace(' ', '  ')} ")


def _check_list(match: Match, seat: int, legal: list[str]) -> None:
    if not legal:
        raise Broken(f"seat {seat} is to act, and `legal` lists no move for it")
    if len(set(legal)) < len(legal):
        raise Broken(f"`legal` lists {next(move for move in legal if legal.count(move) > 1)!r} twice")
    for move in legal:
        if move == "resign":
            raise Broken("`legal` lists 'resign', which the hall offers by itself")
        if move != " ".join(move.lower().split()):
            raise Broken(f"`legal` lists {move!r}; write moves in lower case, with single spaces")
        if (spelt := match.game.accept(seat, move, legal)) != move:
            raise Broken(f"`legal` lists {move!r}, and `accept` spells it {spelt!r}")


def other_moves_change_nothing(subject: Subject) -> None:
    for match in subject.positions(every=3):
        untouched = copy.deepcopy(match)
        others_moves = [move for seat in match.to_act for move in match.legal(seat)[:2]]
        for seat in (-1, *range(match.seats + 1)):
            for move in _JUNK + ([] if seat in match.to_act else others_moves):
                try:
                    spelt = match.accept(seat, move)
                except IllegalMove:
                    continue
                if seat in match.to_act and spelt not in (*match.legal(seat), *match.game.unlisted(seat)):
                    subject.note(
                        "`accept` takes moves that are not in `unlisted`, so `verify` cannot follow them."
                    )
                    copy.deepcopy(match).play(seat, move)
        # Playing on shows that the random streams did not move either.
        for one, other in zip(random_walk(match, 1, 8), random_walk(untouched, 1, 8), strict=False):
            if everything(one) != everything(other):
                raise Broken("a refused move changed the match; `accept` and `legal` must change nothing")
