"""What an audit and an export make of sealed decks."""

from contextlib import ExitStack
from unittest.mock import patch

import pytest

from stakehall.audit.fairness import verify
from stakehall.messages.records.commits import Stopped
from stakehall.messages.records.room_inputs import Seeded
from stakehall.rules.seal import SealedDeck
from tests.libs.audit.test_live_secrets import exported
from tests.support.audit import assert_clean_audit, audit_of
from tests.support.paper import PaperHall
from tests.support.sealed_tables import CATALOG, Pledger


def short_of_aces():
    """A hall whose decks have a second deuce in place of the last card."""
    honest = SealedDeck.__init__
    stack = ExitStack()
    stack.enter_context(patch("stakehall.holdem.hand._check_deal"))
    stack.enter_context(
        patch.object(
            SealedDeck, "__init__", lambda deck, cards, random: honest(deck, [cards[0], *cards[:-1]], random)
        )
    )
    return stack


class PaperRoom:
    def __init__(self, paper):
        self.paper, self.referee = paper, paper.open_room()
        self.pledgers = {name: Pledger(name) for name in ("ann", "bob")}
        for name, pledger in self.pledgers.items():
            paper.move(self.referee, name, "sit", pledger.pledge())

    def seal(self):
        """Returns the deck's seed, once both have revealed."""
        self.paper.commit(self.referee, Seeded(seed=(seed := self.paper.chance.randbytes(32).hex())))
        for seat, (name, pledger) in enumerate(self.pledgers.items()):
            self.paper.move(self.referee, name, pledger.reveal(self.referee.room.shuffler.round, seat))
        return seed


@pytest.mark.parametrize("game", ["poker", "truco"])
@pytest.mark.parametrize("is_pledged", [True, False])
async def test_the_audit_finds_an_improper_deck_that_its_players_could_not(game, is_pledged):
    paper, pledger = PaperHall(), Pledger(0)
    paper.watchers = ("ann",)
    with short_of_aces():
        referee = paper.open(game, pledges=[pledger.pledge(), None] if is_pledged else None)
        if is_pledged:
            paper.move(referee, "ann", pledger.reveal(referee.match.game.shuffler.round, 0))
        paper.move(referee, "ann", "resign")
    assert not verify(paper.download(referee, "ann"), CATALOG, pledger.kept_for()).problems
    [problem] = (await audit_of(paper.journals)).problems
    assert (problem.commit, "not the proper deck" in problem.what) == (1, True)


async def test_the_audit_finds_a_rooms_improper_deck():
    room = PaperRoom(paper := PaperHall())
    with short_of_aces():
        room.seal()
        paper.play_hand(room.referee)
    assert "not the proper deck" in (await audit_of(paper.journals)).problems[0].what


async def test_the_audit_lists_a_rooms_deals_that_were_thrown_away_after_a_reveal():
    room = PaperRoom(paper := PaperHall())
    for is_dealt in True, False:
        room.seal()
        if is_dealt:
            paper.deal(room.referee)
        paper.commit(room.referee, Stopped(reason="restored"))
    report = await assert_clean_audit(paper.journals, shuffles=1, left_out=0)
    assert [each.what for each in report.discarded] == [
        "hand 1 was void after a reveal",
        "the deck for hand 2 was set aside after a reveal",
    ]


async def test_an_export_holds_a_decks_seed_only_once_its_hand_is_over_or_it_is_set_aside(tmp_path):
    room, file = PaperRoom(paper := PaperHall()), tmp_path / "hall.jsonl"

    async def holds(*seeds):
        await assert_clean_audit(await exported(paper.journals, file))
        return [seed in file.read_text() for seed in seeds]

    first = room.seal()
    assert await holds(first) == [False]
    paper.play_hand(room.referee)
    second = room.seal()
    assert await holds(first, second) == [True, False]
    paper.deal(room.referee)
    assert await holds(first, second) == [True, False]
    paper.play_hand(room.referee)
    third = room.seal()
    paper.move(room.referee, "bob", "stand")
    assert await holds(second, third) == [True, False]
    paper.deal(room.referee)
    assert await holds(third) == [True]
