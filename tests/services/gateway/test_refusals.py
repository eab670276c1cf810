"""Every bad request gets its typed refusal, and changes nothing."""

import httpx
import pytest

from stakehall.client import Balance
from tests.support.hall import refusal_of

TABLE = {"game": "four_in_a_row", "stake": 10}


@pytest.fixture
async def http(shared_hall):
    async with httpx.AsyncClient(
        base_url=shared_hall.url, trust_env=False, verify=False, timeout=60
    ) as client:
        yield client


def bearing(player):
    return {"Authorization": f"Bearer {player.token}"}


def assert_problem(answer, status, code, naming=""):
    assert answer.headers["content-type"] == "application/problem+json"
    problem = answer.json()
    assert (answer.status_code, problem["status"], problem["code"]) == (status, status, code), problem
    assert naming in problem["detail"]


async def test_a_table_on_bad_terms_is_refused_with_the_field(hall, http):
    player = await hall.player()
    cases = [
        *(({"stake": stake}, 422, "invalid", "stake") for stake in (-1, 1.5, 10.0, "10", True, None, 10**13)),
        ({"stake": 1001}, 409, "insufficient_funds", "you have 1000"),
        ({"game": "four_in_a_rwo"}, 404, "not_found", "did you mean four_in_a_row"),
        ({"seats": 3}, 422, "invalid", "seats"),
        ({"seats": 1}, 422, "invalid", "seats"),
        ({"seat": 2}, 422, "invalid", "seat"),
        ({"options": {"turn_time": "15d"}}, 422, "invalid", "turn_time"),
        ({"game": "uno", "options": {"rules": ["chainabel"]}}, 422, "invalid", "chainable"),
        ({"game": "uno", "options": {"rules": [{"a": 1}]}}, 422, "invalid", "options"),
        ({"invite": ["nobody.>"]}, 404, "not_found", "nobody.>"),
        ({"id": "x" * 65}, 422, "invalid", "id"),
    ]
    for change, *expected in cases:
        assert_problem(await http.post("/v1/tables", json=TABLE | change, headers=bearing(player)), *expected)
    assert await player.wallet() == Balance(available=1000, held=0)


async def test_a_malformed_body_is_refused_with_its_cause(hall, http):
    player = await hall.player()
    cases = [
        (b"", 422, "invalid"),
        (b'{"game": ', 422, "invalid", "not JSON"),
        (b"[]", 422, "invalid"),
        (b"\xff\xfe", 422, "invalid", "not JSON"),
        (b'{"game": "\\ud800", "stake": 1}', 422, "invalid", "not JSON"),
        (b'{"game": "uno", "stake": NaN}', 422, "invalid", "not JSON"),
        (b'{"options": ' + b"[" * 20 + b"]" * 20 + b"}", 422, "invalid", "nested"),
        (b"[" * 10_000, 422, "invalid"),
        (b" " * 20_000, 413, "too_large", "16 KB"),
    ]
    for body, *expected in cases:
        assert_problem(await http.post("/v1/tables", content=body, headers=bearing(player)), *expected)


async def test_an_integer_past_64_bits_is_refused_like_any_wrong_value(hall, http):
    table = {"game": "uno", "stake": 0, "options": {"rules": 2**70}}
    answer = await http.post("/v1/tables", json=table, headers=bearing(await hall.player()))
    assert_problem(answer, 422, "invalid", "options")


async def test_a_body_of_unstated_length_is_cut_off_at_the_limit(http):
    async def chunks():
        for _ in range(5):
            yield b" " * 4096

    assert_problem(await http.post("/v1/tokens", content=chunks()), 413, "too_large")


async def test_a_body_is_json_whatever_its_type_says(hall, http):
    headers = bearing(await hall.player()) | {"Content-Type": "application/x-www-form-urlencoded"}
    answer = await http.post("/v1/tables", content=b'\xef\xbb\xbf{"game":"chess","stake":0}', headers=headers)
    assert answer.status_code == 201


@pytest.mark.parametrize(
    "unknown", ["0-0123456789abcdef", "63-abc", "99-a", "nope", "0-*", "%3E", "0-a%20b", "0-a.b"]
)
async def test_an_unknown_id_is_not_found(unknown, hall, http):
    headers = bearing(await hall.player())
    for path in (f"/v1/matches/{unknown}", f"/v1/matches/{unknown}/history", f"/v1/tables/{unknown}"):
        assert_problem(await http.get(path), 404, "not_found")
    assert_problem(await http.post(f"/v1/tables/{unknown}/join", headers=headers), 404, "not_found")
    move = await http.post(f"/v1/matches/{unknown}/moves", json={"id": "1", "move": "a"}, headers=headers)
    assert_problem(move, 404, "not_found")


async def test_an_unknown_path_or_method_is_a_problem_document_too(http):
    assert_problem(await http.get("/v1/nothing"), 404, "not_found")
    assert_problem(await http.put("/v1/wallet"), 405, "method_not_allowed")
    assert_problem(await http.post("/v1/tokens/"), 404, "not_found")  # a redirect would leave HTTPS


async def test_a_refused_move_changes_nothing_and_leaves_its_id_free(hall):
    match, players = await hall.match()
    before = await hall.spectator.match(match)
    mover, waiter = players[before.to_act[0]], players[1 - before.to_act[0]]
    refusals = [
        await refusal_of(mover.move(match, "z", id="m")),
        await refusal_of(mover.move(match, "a", id="m", turn=99)),
        await refusal_of(waiter.move(match, "a", id="m")),
        await refusal_of((await hall.player()).move(match, "a", id="m")),
        await refusal_of(hall.spectator.move(match, "a", id="m")),
        await refusal_of(mover.move(match, "a" * 201, id="m")),
    ]

    codes = ["illegal_move", "stale_turn", "not_your_turn", "not_seated", "unauthorized", "invalid"]
    assert [refusal.code for refusal in refusals] == codes
    assert await hall.spectator.match(match) == before
    assert (await mover.move(match, "a", id="m")).moves == 1
    assert (await waiter.move(match, "a", id="m")).moves == 2  # an id belongs to one player


async def test_after_the_end_a_new_move_is_refused_and_an_old_one_is_answered(hall):
    match, (ann, bob) = await hall.match()
    ending = await ann.move(match, "resign", id="last")

    assert (await refusal_of(bob.move(match, "a"))).code == "match_over"
    assert await ann.move(match, "resign", id="last") == ending


async def test_the_api_describes_itself_with_no_outside_request(http):
    page = (await http.get("/docs")).text
    assert "http" not in page
    assert (await http.get("/static-offline-docs/swagger-ui-bundle.js")).is_success
    paths = (await http.get("/openapi.json")).json()["paths"]
    assert paths["/v1/matches/{match}/moves"]["post"]["security"] == [{"token": []}]
