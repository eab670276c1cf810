"""What must hold of a migrated hall. `facts` are those that tests/libs/format1/make_store.py gathers."""

import asyncio
import re
from contextlib import suppress
from random import Random

import httpx

from stakehall.client import Refusal
from tests.support.answers import changes_in
from tests.support.hall import ADMIN_TOKEN, eventually, refusal_of
from tests.support.old_hall import PASSWORD

IN_THE_CHANGELOG = "|".join(
    [
        r"\S+/scores \S+\.rank:",  # ratings are rebuilt
        r"/v1/players/(Ada|ben)/matches \.matches\[1\]\.rating_change: was \S+ is None",  # it was reversed
        r"\S+/terms \.guide\.win: was Checkmate",  # resigning in chess
        r"\S+/terms \.guide\.play:",  # a host may choose the time and who starts
        r"/v1/matches/{memory}/history \S+face\S*: was \d+, is None",  # a live game of Memory hides its tiles
        r"/v1/admin/(bans|trail)\S* \S+\.v: was 1, is 2",  # the format's version
        r"/v1/wallet/statement \.next: was \d+, is \d+",  # a cursor does not outlast the upgrade
        r"/v1/admin/rooms/\w+/players \S+\.stack:",  # it is the present one
    ]
)


def without_the_reversed_match(answer):
    """Release 1.0.0 counted it in the scores of its two players."""
    if "scores" not in answer:
        return answer
    changed = {("Ada", "four_in_a_row"), ("ben", "four_in_a_row")}
    return {"scores": [each for each in answer["scores"] if (each["player"], each["game"]) not in changed]}


async def assert_same_answers(facts, url):
    found = []
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=60) as http:
        for name, path, status, old in facts["answers"]:
            token = ADMIN_TOKEN if name == "admin" else facts["tokens"].get(name)
            headers = {"Authorization": f"Bearer {token}"} if token else {}

            async def answered(path=path, headers=headers):
                answer = await http.get(path, headers=headers)
                return answer.status_code != 503 and answer  # history is rebuilt first

            answer = await eventually(answered)
            assert answer.status_code == status, (path, answer.text)
            new = answer.json()
            if "actions" in old:  # the old hall recorded the last of these questions too
                new["actions"] = new["actions"][-len(old["actions"]) :]
            found += changes_in(path, *map(without_the_reversed_match, (old, new)))
    memory = next((match for match, game in facts["live"].items() if game == "memory"), "")
    found = [each for each in found if not re.match(IN_THE_CHANGELOG.format(memory=memory), each)]
    assert not found, "\n".join(found)


async def assert_logins_and_bans_hold(facts, hall, players):
    await hall.client().log_in("ada", PASSWORD)
    assert (await refusal_of(hall.client(facts["ended_login"]).wallet())).code == "unauthorized"
    assert (await refusal_of(hall.client().sign_up("ADA", PASSWORD))).code == "username_taken"
    assert (await refusal_of(players["ivy"].room_move("MonteCarlo", "sit"))).detail.endswith("cool off")
    desk = hall.client(facts["admin_login"])
    await desk.request("POST", "/v1/admin/tokens", {"password": "the admin's password"})
    again = {"chips": 77, "id": "gift", "reason": "a gift"}
    before = await players["cat"].wallet()
    await desk.request("POST", "/v1/admin/accounts/cat/adjustments", again)
    assert await players["cat"].wallet() == before


async def play_on(match, hall, players, moves, choose):
    """Returns the last snapshot."""
    while not (seen := await hall.spectator.match(match)).result and moves:
        mover = players[seen.players[seen.to_act[0]]] if seen.to_act else None
        if mover and (own := await mover.match(match)).legal:
            with suppress(Refusal):
                await mover.move(match, choose(own.legal), turn=own.turn)
                moves -= 1
    return seen


async def end_live_matches(facts, hall, players):
    async def end(match):
        terms = await hall.spectator.request("GET", f"/v1/matches/{match}/terms")
        assert (terms["rules_version"], terms["hall_rules"]) == (1, 1)
        if not (seen := await play_on(match, hall, players, 4, Random(match).choice)).result:
            with suppress(Refusal):
                await players[seen.players[0]].move(match, "resign")
        assert (await hall.spectator.match(match)).state == "ended", facts["live"][match]

    await asyncio.gather(*map(end, facts["live"]))
    await play_on(facts["room"], hall, players, 20, lambda legal: legal[1])
    hands = [
        each["hand"] for each in (await players["Gus"].request("GET", "/v1/rooms/MonteCarlo/hands"))["hands"]
    ]
    assert hands == list(range(len(hands), 0, -1))
    assert len(hands) > 11
