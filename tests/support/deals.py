"""Matches on paper whose players pledge and reveal, and the shared vectors that are made of them."""

import gzip
from pathlib import Path

import orjson

from stakehall.audit.verdict import Kept
from stakehall.engine import Catalog
from stakehall.engine.shuffle import hash_of
from stakehall.messages.records.commits import Expired, OutageEnded
from tests.support.paper import NAMES, PaperHall

VECTORS = Path(__file__).parents[1] / "vectors/deals"
SEED_GAMES = [each.id for each in Catalog.bundled() if each.game.has_chance and not each.game.keeps_seed]
"""The games of chance that show their seed."""


class PledgedMatch:
    """Every seat has pledged, unless `pledging` names those that have."""

    def __init__(self, game, number=0, seats=2, *, pledging=None, paper=None, **options):
        self.paper = paper = paper or PaperHall(number)
        paper.watchers = ("", *NAMES[: seats + 1])
        self.entropy = [paper.chance.randbytes(32).hex() for _ in range(seats)]
        self.pledges = [
            hash_of(each) if pledging is None or seat in pledging else None
            for seat, each in enumerate(self.entropy)
        ]
        pledges = self.pledges if any(self.pledges) else None
        self.referee = paper.open(game, NAMES[:seats], pledges=pledges, **options)

    def reveal(self, *seats):
        """By default, every seat that is awaited."""
        shuffle = self.referee.match.game.shuffler.round
        for seat in seats or (shuffle.awaiting if shuffle else ()):
            self.move(seat, f"reveal {self.entropy[seat]}")
        return self

    def move(self, seat, move):
        self.paper.move(self.referee, NAMES[seat], move)
        return self

    def commit(self, given):
        self.paper.commit(self.referee, given)
        return self

    def play(self, steps, time_outs=0.08):
        """Random moves, a few of them time-outs, resignations, outages and moves that `legal` leaves out."""
        paper, referee, chance = self.paper, self.referee, self.paper.chance
        for _ in range(steps):
            if referee.result:
                break
            match, luck = referee.match, chance.random()
            unlisted = [(seat, move) for seat in match.to_act for move in match.game.unlisted(seat)]
            if referee.due <= paper.at + 1:
                self.commit(Expired())
            elif luck < 0.02:
                paper.at += 5000
                self.commit(OutageEnded(lost_ms=5000))
            elif luck < 0.04 and len(match.game.seats_in) > 2:
                self.move(chance.choice(match.game.seats_in), "resign")
            elif luck < 0.3 and unlisted:
                self.move(*chance.choice(unlisted))
            else:
                paper.step(referee, time_outs)
        return self

    def end(self):
        """The players resign, from the first seat on."""
        while not self.referee.result:
            if self.referee.due <= self.paper.at + 1:
                self.commit(Expired())
            else:
                self.move(self.referee.match.game.seats_in[0], "resign")
        return self

    def download(self, seat=1):
        return self.paper.download(self.referee, "" if seat is None else NAMES[seat])

    def kept(self, seat=1):
        return Kept((self.referee.commitment,), (self.pledges[seat],))


def vector_cases(game):
    """Each case of a game's vectors, with its changed download as JSON."""
    vectors = orjson.loads(gzip.decompress((VECTORS / f"{game}.json.gz").read_bytes()))
    for case in vectors["cases"]:
        download = orjson.loads(orjson.dumps(vectors["downloads"][case["download"]]))
        for (*way, last), value in case["changes"]:
            place = download
            for key in way:
                place = place[key]
            place[last] = value
        yield case, download
