"""The warnings that the client gives from hand to hand in a room."""

from stakehall.client.pledges import PledgeBook
from stakehall.client.revealer import has_a_place
from stakehall.messages.records.commits import Stopped
from stakehall.messages.snapshots import Snapshot
from tests.support.sealed_tables import SealedRoom


class AnnsRoom(SealedRoom):
    """Ann's client is the real one. She is shown every version, unless the hall `hides` them."""

    def __init__(self):
        self.book, self.hides, self._reveal = PledgeBook(), False, None
        super().__init__(watchers=())
        self.grant("ann", 1000)
        self.do("ann", "sit", pledge=self.book.pledge())
        self.pledging("bob")

    @property
    def warnings(self):
        return [(each.deck, each.concern) for each in self.book.warnings]

    def catch_up(self):
        super().catch_up()
        if reveal := self._reveal:
            self.do("ann", reveal)

    def _commit(self, given):
        super()._commit(given)
        if not self.hides:
            self._reveal = self.book.answer(Snapshot.decode(self.referee.shown("ann").json))


def test_honest_hands_and_hands_that_she_sits_out_bring_no_warning():
    room = AnnsRoom()
    room.pledging("cat")
    room.next_hand()
    room.do("ann", "away")
    room.next_hand()
    room.do("ann", "back post")
    room.next_hand()
    assert ([each.deck for each in room.book.kept(room.match)], room.warnings) == ([1, 2, 4], [])


def test_a_deck_that_is_set_aside_brings_one_warning_whether_or_not_the_hall_says_so():
    for hides in False, True:
        room = AnnsRoom()
        room.finish_hand()
        room.hides = hides
        room.do("bob", "stand")
        room.wait(4000)
        room.hides = False
        room.pledging("bob")
        assert room.warnings == [(2, "set_aside_after_reveal")]


def test_a_hand_that_she_revealed_for_and_was_never_shown_brings_a_warning():
    room = AnnsRoom()
    room.finish_hand()
    room.hides = True
    room.wait(4000)
    room.give(Stopped(reason="outage"))
    room.hides = False
    room.do("bob", "blinds 5 10")
    assert room.warnings == [(2, "set_aside_after_reveal")]


def test_a_player_who_waits_for_a_bots_seat_is_followed_as_a_seated_one_is():
    room = SealedRoom()
    room.do(None, "addbot 0")
    room.pledging("ann")
    room.pledging("bob", "sit 0")
    seen = {name: Snapshot.decode(room.referee.shown(name).json) for name in ("ann", "bob", "cat")}
    assert (seen["bob"].seat, [has_a_place(each, name) for name, each in seen.items()]) == (
        None,
        [True, True, False],
    )
