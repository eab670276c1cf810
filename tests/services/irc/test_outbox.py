import asyncio
import time

from hypothesis import given, settings
from hypothesis import strategies as st

from stakehall_irc.allowance import CommandAllowance
from stakehall_irc.outbox import MAX_TEXT_BYTES, FloodQueue, split
from stakehall_irc.people import People
from tests.support.hall import eventually


async def drain(outbox, sent, count):
    sending = asyncio.create_task(outbox.run())
    await eventually(lambda: len(sent) >= count)
    sending.cancel()


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.tuples(st.sampled_from(["a", "ñ", "🂡", " ", ". ", "\r\n", "\x01"]), st.integers(1, 400))))
def test_a_text_is_cut_into_lines_that_fit_and_loses_only_its_controls(runs):
    text = "".join(piece * count for piece, count in runs)

    lines = list(split(text))

    assert all(0 < len(line.encode()) <= MAX_TEXT_BYTES and line.isprintable() for line in lines)
    assert "".join(lines).replace(" ", "") == "".join(text.replace("\x01", "").split())


async def test_past_its_burst_the_bot_sends_no_faster_than_its_interval():
    sent, began = [], time.monotonic()
    outbox = FloodQueue(lambda _: sent.append(time.monotonic() - began), CommandAllowance(2, 0.05))
    for number in range(6):
        outbox.say("#uno", str(number))

    await drain(outbox, sent, 6)

    assert all(at >= 0.049 * (number - 1) for number, at in enumerate(sent))


async def test_a_waiting_hand_follows_a_change_of_nick_and_is_dropped_if_its_player_has_gone():
    sent = []
    outbox = FloodQueue(sent.append, CommandAllowance(1, 0))
    people = People(str.lower, outbox.command)
    ann, bob = people.enter("ann", "#uno"), people.enter("bob", "#uno")
    outbox.whisper(bob.address, "[g2]")
    outbox.whisper(ann.address, "[r1]")
    people.rename(ann, "annie")
    people.leave(bob, "#uno")
    people.enter("ann", "#uno")
    people.enter("bob", "#uno")

    await drain(outbox, sent, 1)

    assert sent == ["NOTICE annie :[r1]"]
