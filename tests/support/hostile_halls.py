"""Hostile halls for the games that show their seed. Each tries to make bob win one round of High Card.

Ann's client is the real one. `python -m tests.support.hostile_halls [DEALS]` prints what each hall gains.
"""

import logging
import math
import sys
from dataclasses import dataclass
from random import Random
from unittest.mock import patch

from stakehall.audit.fairness import verify
from stakehall.audit.verdict import Kept
from stakehall.client.pledges import PledgeBook
from stakehall.engine import Catalog, Match
from stakehall.engine.shuffle import hash_of, mix
from stakehall.exports.download import Download
from stakehall.messages.records.commits import HALL_RULES, Expired, Moved, Opened, Stopped
from stakehall.messages.records.seed_source import with_pledges
from stakehall.messages.snapshots import Snapshot
from stakehall.referee import MatchReferee

CATALOG = Catalog.bundled()
MODULE = CATALOG.module("high_card")
RULES = MODULE.rules_with({"best_of": 1})
PLAYERS = ("ann", "bob")
TRIES = 12


class Opening:
    """One match as the hall opened it. A hostile hall may open several, and show each to whom it likes."""

    def __init__(self, salt, pledges):
        opened = Opened(
            match="0-hostile",
            game=MODULE.id,
            rules_version=MODULE.game.latest_version,
            hall_rules=HALL_RULES,
            rules=RULES.model_dump(mode="json"),
            players=PLAYERS,
            stake=10,
            fee_bps=500,
            seed=salt,
            batch=1,
        )
        self.opened = with_pledges(opened, tuple(pledges)) if any(pledges) else opened
        self.seed = bytes.fromhex(self.opened.seed)
        self.referee, self.seen = None, {player: [] for player in PLAYERS}

    def favours_bob(self, *reveals):
        match = Match(MODULE, RULES, 2, mix(self.seed, reveals))
        while not match.result:
            match.expire()
        return match.result.winners == (1,)

    def commit(self, given):
        referee = self.referee
        referee.step(given, referee.due if isinstance(given, Expired) else referee.at)
        for player, steps in self.seen.items():
            steps.append(Snapshot.decode(referee.shown(player).json))

    def open(self):
        if not self.referee:
            self.referee = MatchReferee(CATALOG, self.opened)
            self.commit(self.opened)
        return self

    def play(self, *reveals):
        """To the end, with these reveals by seat."""
        for player, entropy in zip(PLAYERS, reveals, strict=False):
            if entropy:
                self.open().commit(Moved(player=player, id="reveal", move=f"reveal {entropy}"))
        while not self.open().referee.result:
            self.commit(Expired())
        return self


class Player:
    def __init__(self, name, chance, *, pledges=True):
        self.name, self.book = name, PledgeBook(chance.randbytes)
        self.pledge = self.book.pledge() if pledges else None

    def reveal(self, opening):
        """What the client sends on being shown this opening, if anything."""
        move = self.book.answer(opening.open().seen[self.name][0])
        return move and move.split()[1]

    def is_warned(self, opening):
        """By `verify`, with what the client kept."""
        download = Download(terms=opening.referee.terms, steps=opening.seen[self.name])
        (kept, *_) = self.book.kept(opening.opened.match)
        verdict = verify(download, CATALOG, Kept((kept.commitment,), (kept.pledge,)))
        return verdict.deal != "proven" or bool(verdict.warnings)


class Duel:
    """Each hall is a method. It returns the match that was played, and the honest players whom it cheated."""

    def __init__(self, number, *, is_ann_pledging=True):
        self.chance = Random(f"hostile {number}")
        self.ann = Player("ann", self.chance, pledges=is_ann_pledging)
        self.own = self.draw()
        """The entropy of the hall's own player, bob."""

    def draw(self):
        return self.chance.randbytes(32).hex()

    def opening(self, own=None, salt=None):
        return Opening(salt or self.draw(), [self.ann.pledge, hash_of(own or self.own)])

    def best(self, make, is_good):
        tries = [make() for _ in range(TRIES)]
        return next(filter(is_good, tries), tries[0])

    def honest(self):
        opening = self.opening()
        return opening.play(self.ann.reveal(opening), self.own), []

    def redraws_its_seed(self):
        opening = self.best(self.opening, lambda each: each.favours_bob(None, self.own))
        return opening.play(self.ann.reveal(opening), self.own), []

    def sits_last_with_its_own_player(self):
        """It knows its seed and ann's pledge, which is all that it can take for her entropy."""
        salt = self.draw()
        own = self.best(self.draw, lambda each: self.opening(each, salt).favours_bob(self.ann.pledge, each))
        opening = self.opening(own, salt)
        return opening.play(self.ann.reveal(opening), own), []

    def _cheats(self, cheat):
        """Deals honestly if that suits bob, and otherwise cheats, knowing ann's entropy."""
        opening = self.opening()
        reveal = self.ann.reveal(opening)
        if opening.favours_bob(reveal, self.own):
            return opening.play(reveal, self.own), []
        return cheat(opening, reveal), [self.ann]

    def says_that_a_reveal_never_came(self):
        return self._cheats(lambda opening, _: opening.play(None, self.own))

    def withholds_its_own_reveal(self):
        return self._cheats(lambda opening, reveal: opening.play(reveal, None))

    def ignores_a_reveal_in_silence(self):
        def cheat(opening, reveal):
            others = (mix(opening.seed, [self.draw(), self.own]) for _ in range(100))
            seed = next(each for each in others if Opening(each.hex(), []).favours_bob())
            with patch("stakehall.engine.shuffle.mix", lambda key, reveals: seed):
                return opening.play(reveal, self.own)

        return self._cheats(cheat)

    def takes_a_reveal_and_commits_afresh(self):
        def cheat(_, reveal):
            again = self.best(self.opening, lambda each: each.favours_bob(reveal, self.own))
            assert self.ann.reveal(again) is None
            assert [each.concern for each in self.ann.book.warnings] == ["committed_again"]
            return again.play(reveal, self.own)

        return self._cheats(cheat)

    def swaps_its_own_pledge_after_a_reveal(self):
        """It keeps its commitment, so nothing that ann kept has changed."""

        def cheat(opening, reveal):
            own = self.best(self.draw, lambda each: opening.favours_bob(reveal, each))
            again = self.opening()
            again.opened = opening.opened.model_copy(update={"pledges": (self.ann.pledge, hash_of(own))})
            return again.play(reveal, own)

        return self._cheats(cheat)

    def calls_off_a_deal_that_it_dislikes(self):
        def cheat(opening, reveal):
            if self.chance.random() < 0.5:  # or it owns to no reveal at all
                opening.commit(Moved(player="ann", id="reveal", move=f"reveal {reveal}"))
            opening.commit(Stopped(reason="outage"))
            self.ann.book.note(opening.seen["ann"][-1])
            assert [each.concern for each in self.ann.book.warnings] == ["called_off_after_reveal"]
            return opening

        return self._cheats(cheat)

    def _shows_two_openings(self, pledges_for_bob):
        """Here bob is honest too. Once both have revealed, the hall plays the opening that suits him."""
        ann, bob = self.ann, Player("bob", self.chance)
        hers = Opening(self.draw(), [ann.pledge, bob.pledge])
        his = Opening(self.draw(), pledges_for_bob(ann, bob))
        reveals = ann.reveal(hers), bob.reveal(his)
        if hers.favours_bob(*reveals):
            return hers.play(*reveals), [bob]
        return his.play(reveals[0] if his.opened.pledges[0] else None, reveals[1]), [ann]

    def shows_two_players_different_commitments(self):
        return self._shows_two_openings(lambda ann, bob: [ann.pledge, bob.pledge])

    def shows_two_players_different_pledges(self):
        return self._shows_two_openings(lambda _, bob: [None, bob.pledge])


GAIN_NOTHING = ("honest", "redraws_its_seed", "sits_last_with_its_own_player")
ARE_CAUGHT = (
    "says_that_a_reveal_never_came",
    "withholds_its_own_reveal",
    "ignores_a_reveal_in_silence",
    "takes_a_reveal_and_commits_afresh",
    "swaps_its_own_pledge_after_a_reveal",
    "calls_off_a_deal_that_it_dislikes",
    "shows_two_players_different_commitments",
    "shows_two_players_different_pledges",
)


@dataclass
class Gains:
    won: int = 0
    lost: int = 0
    cheated: int = 0
    unwarned: int = 0
    false_alarms: int = 0

    @property
    def is_within_chance(self):
        """Three and a half standard errors."""
        return self.won - self.lost <= 3.5 * math.sqrt(self.won + self.lost)


def gains_of(hall, deals, *, is_ann_pledging=True):
    gains = Gains()
    for number in range(deals):
        duel = Duel(number, is_ann_pledging=is_ann_pledging)
        played, cheated = getattr(duel, hall)()
        gains.won += played.referee.result.winners == (1,)
        gains.lost += played.referee.result.winners == (0,)
        gains.cheated += len(cheated)
        gains.unwarned += sum(not player.is_warned(played) for player in cheated)
        if is_ann_pledging and duel.ann not in cheated:
            gains.false_alarms += duel.ann.is_warned(played)
    return gains


if __name__ == "__main__":
    logging.getLogger("stakehall.client").setLevel(logging.ERROR)
    deals, has_failed = int(sys.argv[1]) if sys.argv[1:] else 2000, False
    for hall in (*GAIN_NOTHING, *ARE_CAUGHT):
        print(f"{hall:40} {(gains := gains_of(hall, deals))}", flush=True)
        has_failed |= bool(gains.unwarned or gains.false_alarms)
        has_failed |= hall in GAIN_NOTHING and not gains.is_within_chance
    sys.exit(has_failed)
