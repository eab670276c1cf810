import pytest

from stakehall.client import Refusal
from stakehall.messages.records.accounts import Account, Login
from stakehall.messages.records.admin import AdminLogin, Ban
from stakehall.messages.records.registry import ACCOUNTS
from stakehall.service.context import now_ms
from stakehall.store.registry import read_entries
from stakehall_gateway.http.addresses import Addresses
from tests.support.desk import coming_from, greeted, last_words, store_entries, trail_of, two_gateways
from tests.support.hall import eventually, refusal_of

BANS = "/v1/admin/bans"
HOME, AWAY = "203.0.113.7", "2001:db8::9"


@pytest.fixture
async def gateways(nats_url, tmp_path):
    async with two_gateways(nats_url, tmp_path) as parts:
        yield parts


async def is_served(client):
    try:
        return bool(await client.games())
    except Refusal as refusal:
        assert refusal.code == "banned"
        return False


async def test_c12_a_ban_refuses_the_account_and_its_address_at_every_gateway(gateways):
    services, first, second = gateways
    ann, bystander = coming_from(HOME, first.client()), await first.player()
    await ann.sign_up("ann", "her password")
    await (at_the_club := coming_from(HOME, first.client())).log_in("ann", "her password")

    async with (
        greeted(second.url, ann.token, HOME) as (own, _),
        greeted(second.url, None, HOME) as (watching, _),
    ):
        ban = await first.admin.request("POST", BANS, {"player": "ANN", "minutes": 10, "reason": "rude"})
        assert [(await last_words(socket))["code"] for socket in (own, watching)] == ["banned"] * 2
    await services.stop("gateway")
    await services.start("gateway")

    assert (ban["player"], ban["address"], ban["until"] - ban["at"]) == ("ann", HOME, 600_000)
    for hall in (first, second):
        moved = coming_from(AWAY, hall.client(ann.token))
        anew = coming_from(HOME, hall.client()).sign_up("ann2", "her password")
        for call in (moved.wallet(), moved.games(), moved.log_in("ann", "her password"), anew):
            refusal = await refusal_of(call)
            assert (refusal.code, refusal.facts["reason"]) == ("banned", "rude")
            assert 0 < refusal.facts["left_ms"] <= 600_000
        async with greeted(hall.url, ann.token, AWAY) as (_, answer):
            assert answer["code"] == "banned"
    assert await bystander.wallet()
    assert await ann.request("GET", "/healthz")
    await at_the_club.request("DELETE", "/v1/tokens/current")

    await coming_from(HOME, first.admin).request("DELETE", f"{BANS}/players/ann")
    assert await ann.wallet()
    assert (await refusal_of(at_the_club.wallet())).code == "unauthorized"
    await eventually(lambda: is_served(coming_from(HOME, second.spectator)))
    assert [action["action"] for action in await trail_of(first, player="ann")] == ["ban", "unban"]


async def test_c12_a_ban_stands_a_player_up_and_an_unban_lifts_a_kick_block_too(gateways):
    _, hall, _ = gateways
    ann, room = await hall.player("ann"), "/v1/rooms/MonteCarlo"

    def sit(move_id):
        return ann.request("POST", f"{room}/moves", {"id": move_id, "move": "sit 0"})

    match = (await sit("first"))["match"]
    await ann.say(match, "hello, room")
    await hall.admin.request("POST", BANS, {"player": "ann", "minutes": 0, "account_only": True})
    assert "ann" not in (await hall.spectator.request("GET", room))["players"]
    await hall.admin.request("DELETE", f"{BANS}/players/ann")
    assert (await refusal_of(ann.say(match, "back"))).code == "not_seated"

    await sit("second")
    await hall.admin.request(
        "POST", "/v1/admin/rooms/MonteCarlo/kicks", {"player": "ann", "message": "cool off"}
    )
    assert "cool off" in (await refusal_of(sit("third"))).detail
    await hall.admin.request("DELETE", f"{BANS}/players/ann")
    assert (await sit("third"))["seat"] == 0


async def test_a_ban_withdraws_the_players_tables_seats_and_tickets(hall):
    ann, bob = await hall.players(2)
    hosted, joined = await ann.open_table("chess"), await bob.open_table("ludo", seats=3)
    await ann.join(joined.id)
    ticket = await ann.take_ticket("escoba", 77)

    await hall.admin.request("POST", BANS, {"player": ann.username, "minutes": 1, "account_only": True})

    assert (await bob.table(hosted.id)).state == "closed"
    assert (await bob.table(joined.id)).players == (bob.username,)
    await hall.admin.request("DELETE", f"{BANS}/players/{ann.username}")
    assert (await ann.ticket(ticket.id)).state == "cancelled"
    await bob.leave(joined.id)


async def test_bans_are_listed_searched_and_lifted_and_lapse_by_themselves(gateways):
    _, hall, _ = gateways
    ann = coming_from(HOME, await hall.player("ann"))
    await ann.wallet()

    async def listed(**query):
        bans = (await hall.admin.request("GET", BANS, query=query))["bans"]
        return [(ban["player"], ban["address"]) for ban in bans]

    await hall.admin.request("POST", BANS, {"player": "ann", "minutes": 0, "spare_own_address": True})
    await hall.admin.request("POST", BANS, {"address": "2001:DB8:0::9", "minutes": 5})
    assert await listed() == [(None, "2001:db8::/64"), ("ann", HOME)]
    assert await listed(search="AN") == await listed(search="113.") == [("ann", HOME)]
    assert (await refusal_of(ann.wallet())).facts == {"reason": "", "until": None, "left_ms": None}

    for address in (AWAY, HOME):
        await hall.admin.request("DELETE", f"{BANS}/addresses/{address}")
    assert await listed() == [("ann", None)]

    await hall.admin.request("POST", BANS, {"player": "ann", "minutes": 0.005})
    await eventually(lambda: is_served(ann))
    assert await listed() == []


async def test_a_ban_covers_a_whole_ipv6_subscriber_or_a_named_network(gateways):
    _, hall, other = gateways
    await coming_from("2001:db8:1:2::10", hall.client()).sign_up("ann", "her password")

    async def served(*addresses):
        return [await is_served(coming_from(address, hall.spectator)) for address in addresses]

    ban = await hall.admin.request("POST", BANS, {"player": "ann ", "minutes": 1})
    assert ban["address"] == "2001:db8:1:2::/64"
    again = coming_from("2001:db8:1:2::11", hall.client()).sign_up("ann2", "her password")
    assert (await refusal_of(again)).code == "banned"
    assert await served("2001:db8:1:3::10") == [True]

    async with greeted(other.url, None, HOME) as (socket, _):
        await hall.admin.request("POST", BANS, {"address": "203.0.113.99/24", "minutes": 1})
        assert (await last_words(socket))["code"] == "banned"
    assert await served(HOME, "203.0.114.7") == [False, True]
    found = await hall.admin.request("GET", BANS, query={"search": HOME})
    assert [ban["address"] for ban in found["bans"]] == ["203.0.113.0/24"]
    in_part = await refusal_of(hall.admin.request("DELETE", f"{BANS}/addresses/{HOME}"))
    assert "203.0.113.0/24" in in_part.detail
    await hall.admin.request("DELETE", f"{BANS}/addresses/203.0.113.0%2F24")
    assert await served(HOME) == [True]


async def test_a_stored_ban_of_one_ipv6_address_covers_its_subscriber_and_can_be_lifted(gateways):
    services, hall, _ = gateways
    neighbour = coming_from("2001:db8::10", hall.spectator)
    await store_entries(services, {"ban.old": Ban(v=1, address=AWAY, reason="", at=0)})
    await hall.admin.request("GET", BANS)

    assert not await is_served(neighbour)
    await hall.admin.request("DELETE", f"{BANS}/addresses/{AWAY}")
    assert await is_served(neighbour)


async def test_lapsed_bans_and_logins_are_erased_and_no_others(gateways):
    services, hall, _ = gateways
    await hall.player("ann")
    ann, later = await services.player_id("ann"), now_ms() + 10**9
    lapsed = {
        "ban.lapsed": Ban(address=HOME, reason="", at=0, until=1),
        "login.expired": Login(player=ann, epoch=0, expires_at=1),
        "login.ended": Login(player=ann, epoch=-1, expires_at=later),
        "admin_login.ended": AdminLogin(epoch=0, expires_at=later),
    }
    await store_entries(services, lapsed | {"ban.standing": Ban(address=AWAY, reason="", at=0, until=later)})
    before = (await read_entries(services.contexts["gateway"].connection, ACCOUNTS)).keys()

    await services.stop("gateway")
    await services.start("gateway")

    async def is_swept():
        entries = await read_entries(services.contexts["gateway"].connection, ACCOUNTS)
        return entries.keys() == before - lapsed.keys()

    await eventually(is_swept)


async def test_an_address_is_stored_only_when_it_changes(gateways):
    services, first, second = gateways
    ann, context = await first.player("ann"), services.contexts["gateway"]
    await (accounts := context.registry(ACCOUNTS)).catch_up()
    addresses = Addresses(context, accounts.of(Account))
    for hall, address in ((first, HOME), (second, AWAY), (first, HOME)):
        client = coming_from(address, hall.client(ann.token))

        async def is_noted(client=client, address=address):
            await client.wallet()
            return await addresses.of(await services.player_id("ann")) == address

        await eventually(is_noted)
        await client.wallet()
    assert await addresses.bucket.stream.end() == 3


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"minutes": 1}, "invalid"),
        ({"address": "here", "minutes": 1}, "invalid"),
        ({"address": "0.0.0.0/0", "minutes": 1}, "invalid"),
        ({"address": HOME, "minutes": -1}, "invalid"),
        ({"player": "no.such.*", "minutes": 1}, "not_found"),
    ],
)
async def test_a_ban_that_makes_no_sense_is_refused(hall, body, code):
    assert (await refusal_of(hall.admin.request("POST", BANS, body))).code == code
