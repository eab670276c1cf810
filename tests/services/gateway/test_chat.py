import asyncio
from contextlib import aclosing

from stakehall.messages.records.chat import LINES_KEPT
from tests.support.desk import two_gateways
from tests.support.hall import refusal_of


async def test_c15_seated_players_write_and_everyone_reads(hall):
    match, (ann, bob) = await hall.match()
    await ann.say(match, "good\r\nluck \x1b👨‍👩‍👧")
    await bob.say(match, "oh s h í t")

    assert (await refusal_of((await hall.player()).say(match, "hello"))).code == "not_seated"
    assert (await refusal_of(hall.spectator.say(match, "hello"))).code == "unauthorized"
    assert (await refusal_of(ann.say("0-nothing", "hello"))).code == "not_found"
    assert [(line["player"], line["text"]) for line in await hall.spectator.chat(match)] == [
        (ann.username, "good luck 👨‍👩‍👧"),
        (bob.username, "oh * * * *"),
    ]


async def test_a_line_must_have_words_and_not_too_many(hall):
    match, (ann, _) = await hall.match()
    for text, cause in {"": "blank", " \n ": "blank", "x" * 201: "200 char", "x" * 1001: "1000 char"}.items():
        refusal = await refusal_of(ann.say(match, text))
        assert refusal.code == "invalid" and cause in refusal.detail
    assert (await ann.say(match, "🃏" * 200))["text"] == "🃏" * 200


async def test_a_line_sent_twice_is_said_once_and_only_the_latest_are_kept(hall):
    match, (ann, _) = await hall.match()
    for _ in range(2):
        await ann.request("POST", f"/v1/matches/{match}/chat", {"id": "one", "text": "first"})
    assert len(await ann.chat(match)) == 1

    await asyncio.gather(*(ann.say(match, "more") for _ in range(LINES_KEPT)))
    assert [line["text"] for line in await ann.chat(match)] == ["more"] * LINES_KEPT


async def test_lines_reach_a_listener_at_another_gateway_and_a_flood_is_stopped(nats_url, tmp_path):
    async with two_gateways(nats_url, tmp_path, rate_limits=True) as (_, first, second):
        match, (ann, bob) = await first.match()
        await ann.say(match, "before")
        async with (
            second.spectator.live() as live,
            aclosing(live.frames({"type": "listen", "chat": match})) as frames,
        ):
            recent = await anext(frames)
            await bob.say(match, "after")
            news = await anext(frames)

        assert (recent["recent"], [line["text"] for line in recent["lines"]]) == (True, ["before"])
        assert (news["recent"], [line["text"] for line in news["lines"]]) == (False, ["after"])

        ann.patience_s = 0
        flood = await asyncio.gather(*(ann.say(match, "!") for _ in range(6)), return_exceptions=True)
        assert {answer.code for answer in flood if isinstance(answer, Exception)} == {"rate_limited"}
        assert (await bob.say(match, "calm down"))["text"] == "calm down"
