"""The WebSocket, frame by frame."""

import json
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect

from stakehall.client import Snapshot


class Socket:
    def __init__(self, connection):
        self.connection = connection

    async def send(self, **frame):
        await self.connection.send(json.dumps(frame))

    async def next(self):
        """Passes over news that was not asked for."""
        while (frame := json.loads(await self.connection.recv()))["type"] not in ANSWERS:
            pass
        return frame

    async def ask(self, **frame):
        await self.send(**frame)
        return await self.next()


ANSWERS = ("welcome", "state", "refused", "pong")


@asynccontextmanager
async def socket(hall, player=None, *, hello=True):
    async with connect(hall.url.replace("http", "ws") + "/v1/ws", proxy=None) as connection:
        opened = Socket(connection)
        if hello:
            token = {"token": player.token} if player else {}
            assert (await opened.ask(type="hello", **token))["type"] == "welcome"
        yield opened


async def test_a_move_is_acknowledged_once_to_its_maker_and_shown_to_everyone_else(hall):
    match, players = await hall.match()
    first = (await hall.spectator.match(match)).to_act[0]
    async with (
        socket(hall, players[first]) as mover,
        socket(hall, players[1 - first]) as rival,
        socket(hall) as spectator,
    ):
        everyone = (mover, rival, spectator)
        assert [(await each.ask(type="watch", match=match))["seat"] for each in everyone] == [
            first,
            1 - first,
            None,
        ]

        await mover.send(type="move", match=match, id="m1", move="d", colour="ignored")
        frames = [await each.next() for each in everyone]

        assert [(frame["version"], frame.get("ack")) for frame in frames] == [(2, "m1"), (2, None), (2, None)]
        assert [len(frame["legal"]) for frame in frames] == [0, 7, 0]
        assert set(frames[2]) == {"type", *Snapshot.model_validate(frames[2]).model_fields_set}
        assert (await mover.ask(type="ping"))["type"] == "pong"


async def test_after_unwatch_nothing_more_comes(hall):
    match, players = await hall.match()
    async with socket(hall) as left, socket(hall) as stayed:
        for each in (left, stayed):
            await each.ask(type="watch", match=match)
        await left.send(type="unwatch", match=match)
        await left.ask(type="ping")

        await players[0].move(match, "resign")

        assert (await stayed.next())["state"] == "ended"
        assert (await left.ask(type="ping"))["type"] == "pong"


async def test_bad_frames_are_refused_and_the_socket_stays_open(hall):
    match, _ = await hall.match()
    cases = [
        ("not json", None, "invalid"),
        (b"binary", None, "invalid"),
        ("[]", None, "invalid"),
        ('{"type": "dance"}', None, "invalid"),
        ('{"type": "watch", "match": "0-none"}', None, "not_found"),
        ('{"type": "watch", "match": "hall.view.>"}', None, "not_found"),
        ('{"type": "watch", "id": "w1"}', None, "invalid"),
        ('{"type": "move", "id": "m1"}', "m1", "invalid"),
        (json.dumps({"type": "move", "match": match, "id": "m2", "move": "a"}), "m2", "unauthorized"),
        (json.dumps({"type": "ping", "padding": "x" * 20_000}), None, "too_large"),
    ]
    async with socket(hall) as spectator:
        for text, move_id, code in cases:
            await spectator.connection.send(text)
            frame = await spectator.next()
            assert (frame["type"], frame["id"], frame["code"]) == ("refused", move_id, code), text
        for kind, subject in (("watch", "match"), ("listen", "chat"), ("watch_tournament", "tournament")):
            for key, code in (("k", "not_found"), ("k" * 65, "invalid")):
                frame = await spectator.ask(type=kind, key=key, **{subject: "0-none"})
                assert (frame["code"], frame[subject]) == (code, "0-none")
        assert (await spectator.ask(type="watch", match=match))["type"] == "state"


async def test_nothing_is_served_before_a_good_hello(hall):
    match, _ = await hall.match()
    async with socket(hall, hello=False) as stranger:
        early = await stranger.ask(type="watch", match=match)
        forged = await stranger.ask(type="hello", token="made-up")
        await stranger.connection.wait_closed()

    assert [(frame["id"], frame["code"]) for frame in (early, forged)] == [(None, "unauthorized")] * 2


async def test_a_hidden_throw_reaches_only_its_maker(hall):
    match, (ann, bob) = await hall.match("rock_paper_scissors")
    turn = (await bob.match(match)).turn
    async with socket(hall, bob) as rival, socket(hall) as spectator:
        for each in (rival, spectator):
            await each.ask(type="watch", match=match)

        own = await ann.move(match, "scissors")
        seen = [await rival.next(), await spectator.next(), (await bob.history(match))[-1].model_dump()]

    assert "scissors" in json.dumps([own.view, own.events])
    assert "scissors" not in json.dumps([[frame["view"], frame["events"]] for frame in seen])
    assert seen[0]["turn"] == turn


async def test_frames_sent_without_waiting_are_all_answered_in_turn(hall):
    match, (ann, _) = await hall.match()
    async with socket(hall, hello=False) as eager:
        await eager.send(type="hello", token=ann.token)
        for number in range(100):
            await eager.send(type="move", match=match, id=str(number), move="nowhere")
        answers = [await eager.next() for _ in range(101)]

    assert [answer.get("id") for answer in answers] == [None, *map(str, range(100))]


async def test_a_move_sent_right_behind_a_watch_is_shown_after_the_state_that_it_was_made_in(hall):
    match, mover = await hall.match_and_mover()
    async with socket(hall, mover) as eager:
        await eager.send(type="watch", match=match)
        await eager.send(type="move", match=match, id="m", move="d")
        states = [await eager.next(), await eager.next()]

    assert [(state["moves"], state.get("ack")) for state in states] == [(0, None), (1, "m")]


async def test_a_frame_may_come_in_fragments_and_a_ping_is_answered(hall):
    async with socket(hall) as spectator:
        await (await spectator.connection.ping())
        await spectator.connection.send(['{"type"', ': "pi', 'ng"}'])
        assert (await spectator.next())["type"] == "pong"


async def test_a_frame_far_too_large_closes_the_socket(hall):
    async with socket(hall) as spectator:
        await spectator.connection.send(" " * 70_000)
        await spectator.connection.wait_closed()
        assert spectator.connection.close_code in (1009, 1006)  # 1006 if the unread rest reset the connection
