"""Signing up, and the life of a token."""

from functools import partial

import pytest

from stakehall.client import Balance, Unavailable
from stakehall.messages.records.accounts import Account
from stakehall.messages.records.registry import ACCOUNTS
from stakehall.store.registry import Registry, RegistryReader, read_entries
from stakehall_gateway.accounts import logins
from tests.support.desk import FOR_A_MATCH
from tests.support.hall import eventually, refusal_of, services_on


@pytest.mark.parametrize("name", ["ab", "a" * 17, "an n", "añn", "an\nn", "a.b.c", "bot:Cog", "ann@libera"])
async def test_a_name_outside_the_rule_is_refused(name, hall):
    refusal = await refusal_of(hall.client().sign_up(name, "a password"))
    assert (refusal.code, refusal.detail) == (
        "invalid",
        "username: a name is 3 to 16 letters, digits, _ or -",
    )


async def test_a_wrong_password_and_an_unknown_name_are_refused_alike(hall):
    await hall.client().sign_up("Known", "the password")
    passwordless = await hall.player()

    attempts = [("known", "not the password"), ("Unknown", "the password"), (passwordless.username, "")]
    refusals = [await refusal_of(hall.client().log_in(*attempt)) for attempt in attempts]

    assert len({(refusal.code, refusal.detail) for refusal in refusals}) == 1
    assert refusals[0].code == "unauthorized"


async def test_a_password_may_be_typed_with_either_spelling_of_an_accent(hall):
    client = hall.client()
    await client.sign_up("Accented", "contrase\u00f1a")
    await client.log_in("accented", "contrasen\u0303a")
    assert client.username == "Accented"


async def test_neither_password_nor_token_is_stored(hall, shared_hall):
    client = hall.client()
    await client.sign_up("Secretive", "correct horse battery")

    stored = b"".join(path.read_bytes() for path in shared_hall.data.glob("jetstream/*/streams/*/msgs/*.blk"))

    assert b"Secretive" in stored
    assert b"$argon2id$" in stored
    assert b"correct horse" not in stored
    assert client.token.encode() not in stored


async def test_logging_out_ends_that_token_and_its_sockets_but_no_other(hall):
    here, elsewhere = hall.client(), hall.client()
    await here.sign_up("Leaver", "a password")
    await elsewhere.log_in("Leaver", "a password")
    old = hall.client(here.token)

    async with old.live() as live:
        await here.log_out()
        cut_off = await refusal_of(_drain(live.frames()))

    assert cut_off.code == (await refusal_of(old.wallet())).code == "unauthorized"
    assert (await elsewhere.wallet()).available == 1000


async def _drain(frames):
    async for _ in frames:
        pass


async def test_only_the_admin_makes_accounts_with_no_password(hall):
    callers = [hall.spectator, hall.client("made-up"), await hall.player()]
    calls = [caller.request("POST", "/v1/admin/accounts", {"username": "Unmade"}) for caller in callers]
    assert [(await refusal_of(call)).code for call in calls] == ["unauthorized", "unauthorized", "forbidden"]


async def test_a_token_expires(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, login_lifetime="1s") as (_, hall):
        player = await hall.player()

        async def is_refused():
            try:
                await player.wallet()
            except Exception as refusal:
                return refusal.code

        assert await eventually(is_refused) == "unauthorized"


async def test_a_bot_accounts_token_lasts_while_it_is_used(nats_url, tmp_path, monkeypatch):
    async with services_on(nats_url, tmp_path, FOR_A_MATCH) as (_, hall):
        person, bot, idle_bot = await hall.player(), await hall.player(bot=True), await hall.player(bot=True)
        now = logins.now_ms()
        for days in (20, 40):
            monkeypatch.setattr(logins, "now_ms", lambda days=days: now + days * 86_400_000)
            await bot.wallet()
            if days < 30:
                await person.wallet()

        assert [(await refusal_of(each.wallet())).code for each in (person, idle_bot)] == ["unauthorized"] * 2


async def test_one_login_too_many_ends_the_oldest(nats_url, tmp_path, monkeypatch):
    monkeypatch.setattr(logins, "MAX_LOGINS", 2)
    async with services_on(nats_url, tmp_path, FOR_A_MATCH) as (_, hall):
        oldest, *others = [hall.client(await hall.admin.bridge_token("net", "ann")) for _ in range(3)]

        assert (await refusal_of(oldest.wallet())).code == "unauthorized"
        assert [(await each.wallet()).available for each in others] == [1000, 1000]


async def test_the_grant_arrives_once_though_the_wallet_was_away_and_the_gateway_died(
    nats_url, tmp_path, monkeypatch
):
    async with services_on(nats_url, tmp_path, FOR_A_MATCH) as (services, hall):
        await services.stop("wallet")
        bus = services.contexts["gateway"].bus
        monkeypatch.setattr(bus, "call", partial(bus.call, timeout_s=0))
        player = await hall.player()
        await services.stop("gateway")
        await services.start("wallet", "gateway")

        async def is_granted():
            entries = await read_entries(services.contexts["gateway"].connection, ACCOUNTS)
            return [entry.granted for entry in entries.values() if isinstance(entry, Account)] == [True]

        await eventually(is_granted)
        assert await player.wallet() == Balance(available=1000, held=0)


async def test_an_authenticated_request_reads_nothing_from_the_accounts_store(
    nats_url, tmp_path, monkeypatch
):
    async def never(*_):
        raise Unavailable("the store was read")

    async with services_on(nats_url, tmp_path, FOR_A_MATCH) as (_, hall):
        ann, bob = await hall.players(2)
        ann.patience_s = bob.patience_s = 0
        monkeypatch.setattr(Registry, "catch_up", never)

        table = await bob.join((await ann.open_table("chess", 10)).id)

        assert (await ann.match(table.match)).players == [ann.username, bob.username]


async def test_a_gateway_whose_accounts_are_damaged_signs_nobody_up(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, FOR_A_MATCH) as (services, hall):
        cat = await hall.player("cat")
        await services.stop("gateway")
        await RegistryReader(services.contexts["wallet"].connection, ACCOUNTS).parts.erase(1)
        await services.start("gateway")
        damage = await services.contexts["gateway"].damage

        stranger, cat.patience_s = hall.client(patience_s=0), 0
        for call in (stranger.sign_up("cat", "a password"), cat.wallet(), stranger.request("GET", "/readyz")):
            refusal = await refusal_of(call)
            assert refusal.code == "unavailable" and "stakehall repair" in refusal.detail
        assert damage.store == ACCOUNTS
