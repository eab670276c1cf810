"""Rates and caps, on two gateways that every test here shares. Each test has addresses of its own."""

import asyncio
import json
from contextlib import asynccontextmanager
from itertools import count

import httpx
import pytest
import pytest_asyncio
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from stakehall.client import Refusal
from stakehall.service.context import now_ms
from stakehall_gateway.http import connections
from stakehall_gateway.rates import hall_rate, quotas
from stakehall_gateway.sockets import conversation, protocol
from tests.support.desk import coming_from, greeted, last_words, two_gateways
from tests.support.hall import ADMIN_TOKEN, eventually, play_out, refusal_of, start_match
from tests.support.nats import nats_server

pytestmark = pytest.mark.asyncio(loop_scope="module")

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: hall\r\n\r\n"
_hosts = count(1)


class Desk:
    def __init__(self, services, first, second):
        self.first, self.second = first, second
        self.url = first.url
        self.port = services.listener.getsockname()[1]
        self.contexts = services.contexts
        self.usual = services.settings

    def set(self, limits=None, **settings):
        """At the first gateway and the services beside it."""
        limits = self.usual.limits.model_copy(update=limits)
        for context in self.contexts.values():
            context.settings = self.usual.model_copy(update={"limits": limits, **settings})

    def visitor(self, address=None, token=None, at=None):
        client = (at or self.first).client(token, patience_s=0)
        return coming_from(address or new_address(), client)


def new_address():
    return f"2001:db8:{next(_hosts):x}::1"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def gateways(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    with nats_server(folder) as url:
        async with two_gateways(url, folder, rate_limits=True) as parts:
            yield Desk(*parts)


@pytest.fixture
def desk(gateways):
    yield gateways
    gateways.set()


async def outcome(call):
    try:
        await call
    except Refusal as refusal:
        assert refusal.code != "rate_limited" or refusal.facts["retry_after_ms"] > 0
        return refusal.code
    return "ok"


async def outcomes(calls):
    return sorted(await asyncio.gather(*map(outcome, calls)))


async def ask(socket, **frame):
    await socket.send(json.dumps(frame))
    while (answer := json.loads(await socket.recv()))["type"] not in ("state", "refused", "pong"):
        pass
    return answer


async def handshake(desk, address=None, **options):
    """The answer that refuses a socket, or None if one opens."""
    url, headers = f"ws://127.0.0.1:{desk.port}/v1/ws", {"X-Forwarded-For": address or new_address()}
    try:
        async with connect(url, additional_headers=headers, proxy=None, **options):
            return None
    except InvalidStatus as refused:
        return refused.response


@asynccontextmanager
async def raw(desk):
    reader, writer = await asyncio.open_connection("127.0.0.1", desk.port)
    try:
        yield reader, writer
    finally:
        writer.transport.abort()


async def last_answer(reader):
    """The status and code of what is said before the hall ends a connection."""
    head, _, body = (await reader.read()).rpartition(b"HTTP/1.1 ")[2].partition(b"\r\n\r\n")
    return int(head[:3]), json.loads(body)["code"]


async def test_the_defaults_let_a_class_sign_up_from_one_address_and_play_at_full_speed(desk):
    address = new_address()
    pupils = [desk.visitor(address) for _ in range(36)]
    await asyncio.gather(*(pupil.sign_up(f"pupil{n}", "a password") for n, pupil in enumerate(pupils)))
    match = await start_match(pupils[:2], "reversi")

    snapshot = await pupils[0].match(match)
    while snapshot.state == "playing":
        mover = pupils[snapshot.to_act[0]]
        snapshot = await mover.move(match, (await mover.match(match)).legal[0])
    assert snapshot.moves > 50


async def test_an_account_takes_ten_wrong_passwords_a_minute_at_once_and_from_anywhere(desk, monkeypatch):
    owner, bystander = desk.visitor(), desk.visitor()
    await owner.sign_up("guessed", "the right one")
    await bystander.sign_up("bystander", "the right one")
    halls = (desk.first, desk.second) * 7

    assert (
        await outcomes(desk.visitor(at=at).log_in("guessed", "the right one") for at in halls) == ["ok"] * 14
    )
    for name in ("GUESSED", "nobody-at-all"):
        wrong = await outcomes(desk.visitor(at=at).log_in(name, "a wrong one") for at in halls)
        assert wrong == ["rate_limited"] * 4 + ["unauthorized"] * 10

    locked = await refusal_of(desk.visitor().log_in("guessed", "the right one"))
    assert (await owner.wallet()).available == 1000
    await bystander.log_in("bystander", "the right one")
    monkeypatch.setattr(hall_rate, "now_ms", lambda: now_ms() + locked.facts["retry_after_ms"])
    await desk.visitor().log_in("guessed", "the right one")


async def test_sign_ups_logins_and_chat_count_for_the_whole_hall(desk):
    match, (ann, _) = await desk.first.match()
    halls, address = (desk.first, desk.second) * 5, new_address()
    chat = await outcomes(desk.visitor(token=ann.token, at=at).say(match, "hello") for at in halls)
    assert chat == ["ok"] * 5 + ["rate_limited"] * 5

    edits = {"limits.sign_ups_an_hour": 3, "limits.logins_a_minute": 4}
    await desk.first.admin.request("PATCH", "/v1/admin/settings/hall", {"set": edits})
    await desk.second.admin.request("GET", "/v1/admin/settings/hall")
    try:
        crowd = [desk.visitor(address, at=at) for at in halls]
        sign_ups = await outcomes(each.sign_up(f"crowd{n}", "a password") for n, each in enumerate(crowd))
        logins = await outcomes(each.log_in(f"nobody{n}", "a password") for n, each in enumerate(crowd))
    finally:
        for at in (desk.first, desk.second):
            await at.admin.request("DELETE", "/v1/admin/settings/hall")

    assert sign_ups == ["ok"] * 3 + ["rate_limited"] * 7
    assert logins == ["rate_limited"] * 6 + ["unauthorized"] * 4


async def test_a_halls_rate_lapses_hit_by_hit_and_outlasts_no_step_of_the_clock(desk, monkeypatch):
    rate = hall_rate.HallRate(desk.contexts["gateway"], "chat_lines_in_10s", 10, "too fast")

    async def count_at(ms):
        monkeypatch.setattr(hall_rate, "now_ms", lambda: 10**12 + ms)
        try:
            await rate.count("a caller")
        except Refusal as refusal:
            return refusal.facts["retry_after_ms"]

    assert [await count_at(ms) for ms in (0, 0, 3000, 3000, 6000, 7000, 9999)] == [None] * 5 + [3000, 1]
    assert [await count_at(10_000) for _ in range(3)] == [None, None, 3000]
    assert await count_at(-3_600_000) is None


@pytest.mark.parametrize("path", ["/v1/tokens", "/v1/admin/tokens"])
async def test_a_guesser_does_not_shut_out_the_owners_usual_address_or_device(desk, path):
    desk.set({"failed_logins_a_minute": 2})
    home, phone, right = new_address(), {"device": "0123456789abcdef"}, "the right one"
    who = {} if "admin" in path else {"username": "besieged"}
    if who:
        await desk.visitor(home).sign_up("besieged", right)
    else:
        await desk.visitor(home, ADMIN_TOKEN).request("PUT", "/v1/admin/password", {"password": right})

    def attempt(password, address=None, at=None, **device):
        return outcome(
            desk.visitor(address, at=at).request("POST", path, {**who, "password": password, **device})
        )

    async def exhaust(address=None, **device):
        assert "rate_limited" in [await attempt("a wrong one", address, **device) for _ in range(3)]
        assert await attempt(right, address, **device) == "rate_limited"

    assert await attempt(right, home, desk.second, **phone) == "ok"
    await exhaust()
    assert await attempt(right, device="not a known device") == "rate_limited"
    assert await attempt(right, home.replace("::1", "::2")) == "ok"
    await exhaust(home)
    assert await attempt(right, home, **phone) == await attempt(right, **phone) == "ok"
    await exhaust(**phone)


async def test_a_change_of_password_counts_wrong_passwords_apart_from_logins(desk):
    desk.set({"failed_logins_a_minute": 2})
    owner, change = desk.visitor(), {"current": "a wrong one", "new": "another one"}
    await owner.sign_up("changer", "the right one")

    logins = await outcomes(desk.visitor().log_in(name, "no") for name in ("changer", "changer ", " CHANGER"))
    changes = await outcomes(owner.request("PUT", "/v1/profile/password", change) for _ in range(3))

    assert logins == ["rate_limited", "unauthorized", "unauthorized"]
    assert changes == ["forbidden", "forbidden", "rate_limited"]


async def test_sign_ups_and_logins_are_counted_by_network_until_rates_are_lifted(desk):
    few = {"sign_ups_an_hour": 1, "logins_a_minute": 1}
    desk.set(few)
    home, neighbour = desk.visitor("2001:db8:ffff::1"), desk.visitor("2001:db8:ffff::2")
    for enter in ("sign_up", "log_in"):
        await getattr(home, enter)("at-home", "a password")
        assert await outcome(getattr(neighbour, enter)("next-door", "a password")) == "rate_limited"
        await getattr(desk.visitor(), enter)("far-away", "a password")

    desk.set(few, rate_limits=False)
    await neighbour.sign_up("next-door", "a password")
    await neighbour.log_in("next-door", "a password")


async def test_moves_by_socket_and_by_request_share_one_rate_and_a_refused_one_is_not_played(desk):
    match, players = await desk.first.match()
    first = (await players[0].match(match)).to_act[0]
    mover = desk.visitor(token=players[first].token)
    desk.set({"moves_in_10s": 1})
    async with greeted(desk.url, mover.token) as (socket, _):
        assert await outcome(mover.move(match, "nowhere")) == "illegal_move"
        refused = await ask(socket, type="move", match=match, id="m", move="a")
        assert await outcome(mover.move(match, "a")) == "rate_limited"
        assert await outcome(mover.request("POST", "/v1/rooms/any/moves", {"id": "r", "move": "sit"})) == (
            "rate_limited"
        )

    assert (refused["id"], refused["code"], refused["retry_after_ms"] > 0) == ("m", "rate_limited", True)
    assert (await mover.match(match)).moves == 0
    assert await outcome(players[1 - first].move(match, "a")) == "not_your_turn"


async def test_requests_are_counted_by_account_so_that_a_bridges_players_do_not_share(desk):
    address, players = new_address(), await desk.first.players(3)
    desk.set({"requests_in_10s": 1})
    for token in (None, *(player.token for player in players)):
        caller = desk.visitor(address, token)
        assert [await outcome(caller.games()) for _ in range(2)] == ["ok", "rate_limited"]
    assert await outcome(desk.visitor(address, "made-up").games()) == "rate_limited"
    assert (await handshake(desk, address)).status_code == 429
    assert await desk.visitor(address, desk.first.admin.token).request("GET", "/v1/admin/bans")


async def test_costly_reads_share_a_rate_and_are_shed_when_too_many_wait(desk, monkeypatch):
    match, (ann, bob) = await desk.first.match()
    reader = desk.visitor(token=ann.token)
    desk.set({"costly_reads_a_minute": 1})
    paths = [f"/v1/matches/{match}/{end}" for end in ("history", "download")]
    paths += [f"/v1/rooms/any/{end}" for end in ("hands", "hands/1", "log")] + ["/v1/wallet/statement.csv"]

    await reader.history(match)
    assert await outcomes(reader.request("GET", path) for path in paths) == ["rate_limited"] * 6
    assert await reader.match(match)
    monkeypatch.setattr(quotas, "MAX_COSTLY_READS_WAITING", -quotas.COSTLY_READS_AT_ONCE)
    assert await outcome(desk.visitor(token=bob.token).history(match)) == "unavailable"


async def test_open_tables_and_tickets_are_capped(desk):
    host = desk.visitor(token=(await desk.first.player()).token)
    desk.set({"open_tables": 2, "tickets": 2})
    tickets = (host.request("POST", "/v1/tickets", {"game": "chess", "stake": 10 * n}) for n in range(3))
    assert await outcomes(tickets) == ["ok", "ok", "rate_limited"]
    assert await outcomes(host.open_table("chess") for _ in range(4)) == ["ok"] * 2 + ["rate_limited"] * 2


async def test_sockets_are_capped_by_account_by_address_and_in_all(desk):
    ann, address = await desk.first.player(), new_address()
    caps = {"sockets_per_account": 1, "sockets_per_address": 1}
    desk.set(caps)

    async def is_welcome():
        if await handshake(desk, address):
            return False
        try:
            async with greeted(desk.url, ann.token, address) as (_, answer):
                return answer["type"] == "welcome"
        except InvalidStatus:  # the one just closed may still be counted
            return False

    async with greeted(desk.url, ann.token, address):
        refused = await handshake(desk, address)
        assert (refused.status_code, json.loads(refused.body)["code"]) == (429, "rate_limited")
        desk.set(caps, rate_limits=False)
        async with greeted(desk.url, ann.token, address) as (_, answer):
            assert (answer["code"], answer["retry_after_ms"]) == ("rate_limited", 10_000)
        desk.set({"sockets": 1})
        shed = await handshake(desk)
        assert (shed.status_code, shed.headers["Retry-After"]) == (503, "1")
        desk.set(caps)
    await eventually(is_welcome)


async def test_watches_are_capped_and_given_back_however_they_end(desk):
    (first, (ann, _)), (second, _) = await desk.first.match(), await desk.first.match()
    for cap, code in (
        ("_per_account", "rate_limited"),
        ("_per_address", "rate_limited"),
        ("", "unavailable"),
    ):
        desk.set({f"watches{cap}": 1})
        async with greeted(desk.url, ann.token, new_address()) as (socket, _):

            async def watch(match, socket=socket):
                return (await ask(socket, type="watch", match=match)).get("code", "ok")

            async def is_watching():
                return await watch(first) == "ok"

            await eventually(is_watching)  # once the socket before has gone
            assert [await watch(first), await watch(second)] == ["ok", code]
            await socket.send(json.dumps({"type": "unwatch", "match": first}))
            assert [await watch("0-0123456789abcdef"), await watch(second)] == ["not_found", "ok"]
    async with greeted(desk.url, ann.token) as (socket, _):
        await eventually(lambda: is_watching_on(socket, first))
        await ann.move(first, "resign")
        await eventually(lambda: is_watching_on(socket, second))


async def is_watching_on(socket, match):
    answer = await ask(socket, type="watch", match=match)
    return (answer["type"], answer["match"]) == ("state", match)


async def test_only_the_halls_own_pages_may_open_a_socket(desk):
    assert not await handshake(desk, origin=desk.url)
    refused = await handshake(desk, origin="https://play.example")
    assert (refused.status_code, json.loads(refused.body)["code"]) == (403, "forbidden")
    desk.set(public_url="https://play.example")
    assert not await handshake(desk, origin="https://play.example")


async def test_overload_is_shed_but_not_for_the_probes_or_the_admin(desk):
    desk.set({"requests_at_once": 0})
    async with httpx.AsyncClient(base_url=desk.url, trust_env=False, verify=False, timeout=60) as http:
        shed = await http.get("/v1/games")
        assert (shed.status_code, shed.headers["Retry-After"]) == (503, "1")
        assert (shed.json()["code"], shed.json()["retry_after_ms"]) == ("unavailable", 1000)
        assert (await http.get("/readyz")).is_success
        assert await desk.first.admin.request("GET", "/v1/admin/bans")

        desk.set({"requests_at_once": 1})
        assert [(await http.get(path)).status_code for path in ("/v1/games/none", "/v1/games")] == [404, 200]


async def test_connections_are_capped_by_address_unless_it_is_a_proxys_and_in_all(desk):
    async def is_served():
        async with raw(desk) as (reader, writer):
            writer.write(HEALTH)
            return b" 200 " in await reader.readline()

    desk.set({"connections_per_address": 1})
    async with raw(desk):
        assert await is_served()
    desk.set({"connections_per_address": 1}, trusted_proxies=())
    async with raw(desk) as (held, writer):
        writer.write(HEALTH)
        assert b" 200 " in await held.readline()
        async with raw(desk) as (reader, _):
            assert await last_answer(reader) == (429, "rate_limited")
        desk.set({"connections": 1})
        async with raw(desk) as (reader, _):
            assert await last_answer(reader) == (503, "unavailable")
        desk.set({"connections_per_address": 1}, trusted_proxies=())
    await eventually(is_served)


@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        (b"GET /healthz HTTP/1.1\r\nHost: ha", (408, "too_slow")),
        (HEALTH + b"GET /hea", (408, "too_slow")),
        (b"\r\n", (408, "too_slow")),
        (b"POST /v1/tokens HTTP/1.1\r\nContent-Length: 100\r\n\r\n{", (408, "too_slow")),
        (b"POST /v1/tokens HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n{\r\n", (408, "too_slow")),
        (b"GET / HTTP/1.1\r\nX: " + b"x" * 40_000 + b"\r\n\r\n", (413, "too_large")),
        (b"GET / HTTP/1.1\r\nX: " + b"x" * 400_000, (413, "too_large")),
        (b"good morning\r\n\r\n", (400, "malformed")),
    ],
    ids=lambda value: f"{len(value)} bytes" if isinstance(value, bytes) else value[1],
)
async def test_a_request_that_never_ends_is_refused(desk, monkeypatch, sent, answer):
    if answer[0] == 408:
        monkeypatch.setattr(connections, "REQUEST_WITHIN_S", 0.05)
    async with raw(desk) as (reader, writer):
        writer.write(sent)
        assert await last_answer(reader) == answer


async def is_cut_off(writer, data):
    """For a client that reads nothing, and so learns it only by writing."""
    if not writer.transport.is_closing():
        writer.write(data)
    return writer.transport.is_closing()


async def test_a_client_that_is_silent_or_takes_no_answers_is_cut_off(desk, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(connections, "IDLE_S", 0.05)
        async with raw(desk) as (reader, _):
            assert await reader.read() == b""
    async with raw(desk) as (_, writer):
        writer.write(HEALTH * (connections.MAX_PIPELINED + 2))
        await eventually(lambda: is_cut_off(writer, b"\r\n"), connections.REQUEST_WITHIN_S - 1)
    monkeypatch.setattr(connections, "STALLED_S", 0.05)
    monkeypatch.setattr(connections, "REQUEST_WITHIN_S", 600)
    async with raw(desk) as (_, writer):
        writer.transport.pause_reading()
        writer.write(b"GET /static-offline-docs/swagger-ui-bundle.js HTTP/1.1\r\n\r\n" * 20)
        await eventually(lambda: is_cut_off(writer, b"\r\n"), connections.IDLE_S - 1)


async def test_a_socket_that_never_says_hello_is_closed(desk, monkeypatch):
    monkeypatch.setattr(conversation, "HELLO_WITHIN_S", 0.05)
    async with connect(f"ws://127.0.0.1:{desk.port}/v1/ws", proxy=None) as socket:
        assert "no hello" in (await last_words(socket))["detail"]


async def test_a_socket_that_answers_no_ping_is_closed(desk, monkeypatch):
    monkeypatch.setattr(protocol, "SILENCE_S", 0.2)
    async with raw(desk) as (reader, writer):
        writer.write(
            b"GET /v1/ws HTTP/1.1\r\nHost: hall\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        assert (await reader.read()).endswith(b"\r\n\r\n\x89\x00")  # one ping, and no word of a hello


async def test_a_socket_that_never_reads_is_closed_and_holds_nobody_up(desk):
    match, players = await desk.first.match("tictactoe")
    echoed = json.dumps({"type": "move", "id": "x" * 16_000})
    async with greeted(desk.url) as (deaf, _):
        await ask(deaf, type="watch", match=match)
        deaf.transport.pause_reading()
        with pytest.raises(ConnectionClosed):
            for _ in range(100_000):
                await deaf.send(echoed)
                await asyncio.sleep(0)
        assert [last.state for last in await play_out(match, players)] == ["ended"] * 2


@pytest.mark.parametrize("pause_s", [0, 0.02])
async def test_a_request_that_offers_http_2_keeps_its_body(desk, pause_s):
    body = json.dumps({"username": "nobody-here", "password": "a password"}).encode()
    head = (
        f"POST /v1/tokens HTTP/1.1\r\nHost: hall\r\nX-Forwarded-For: {new_address()}\r\n"
        "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
        f"Content-Length: {len(body)}\r\n\r\n"
    ).encode()
    async with raw(desk) as (reader, writer):
        for part in (head, body) if pause_s else (head + body,):
            writer.write(part)
            await asyncio.sleep(pause_s)
        assert (await reader.readuntil(b"}")).startswith(b"HTTP/1.1 401")
        writer.write(HEALTH)
        assert (await reader.readuntil(b"}")).startswith(b"HTTP/1.1 200")


async def test_a_repeat_gives_its_tournament_past_the_rate(desk):
    organiser = await desk.first.player()
    organiser = desk.visitor(token=organiser.token)
    desk.set({"tournaments_an_hour": 1})

    def create(id):
        body = {"name": "Cup", "game": "chess", "format": "swiss", "id": id}
        return organiser.request("POST", "/v1/tournaments", body)

    assert (await create("one"))["id"] == (await create("one"))["id"]
    assert await outcome(create("two")) == "rate_limited"
