"""A room that ran under version 1 of the rules, and the books that it left."""

import json
from pathlib import Path

from stakehall.books import Books
from stakehall.messages.records.ledger import HOUSE
from stakehall.referee import Replayer
from tests.support.rooms import CATALOG, Cardroom


def replays(room):
    replayer = Replayer(CATALOG)
    return not any(replayer.take(*stored).mismatch for stored in zip(room.commits, room.log, strict=True))


def test_a_live_hand_ends_under_the_old_rules_and_the_next_has_the_new():
    room = Cardroom.dealt(3, version=1)
    room.version = 2
    room.connect("ann", False)
    assert room.actor == "bob"
    room.connect("ann")
    room.next_hand()
    room.connect(actor := room.actor, False)
    assert (room.actor, room.referee.checkpoint.rules_version, replays(room)) == (actor, 2, True)


def test_an_idle_room_takes_the_new_rules_at_once_and_an_old_grant_is_not_taken_back():
    room = Cardroom(version=1)
    room.do("ann", "sit")
    room.version = 2
    room.catch_up()
    assert room.view("ann")["own"]["lent"] == 0
    room.do("ann", "stand")
    room.do("bob", "sit")
    room.do("bob", "stand")
    assert (room.wallet("ann"), room.wallet("bob"), room.wallet(HOUSE)) == (1000, 0, -1000)


def test_an_old_seat_rebuys_for_no_more_than_it_had_at_the_upgrade():
    room = Cardroom.dealt(3, [20, 1000, 1000], version=1)
    room.version = 2
    room.play("fold", "fold")
    room.next_hand()
    assert [room.view(each)["own"]["rebuy"] for each in ("ann", "bob", "cat")] == [20, 995, 1000]


def test_an_old_seat_that_has_just_lost_its_stack_is_stood_up_and_not_rebought():
    room = Cardroom.dealt(2, [20, 20], version=1)
    room.version = 2
    room.play("allin", "call")
    room.next_hand()
    [left] = room.said("left")
    assert (left["reason"], room.wallet(left["player"]), replays(room)) == ("stack_lost", 980, True)


def test_the_books_decide_old_requests_as_they_did():
    """Each line is a request that release 1900857 stored, and what its books did about it."""
    books = Books()
    for line in Path(__file__).with_name("books.v1.jsonl").read_bytes().splitlines():
        subject, request, postings, declined = json.loads(line)
        entry = books.enter(0, subject, request.encode())
        assert ([list(each) for each in entry.postings], entry.declined) == (postings, declined)
    assert (books.position.lent, books.position.free_stacks) == ({}, {})
