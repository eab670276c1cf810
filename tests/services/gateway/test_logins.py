"""Signing up, and the life of a token."""

from functools import partial

import pytest

from stakehall.client import Balance, Unavailable
from stakehall.store.streams import Stream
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

    stored = b"".join(
        path.read_bytes() for path in shared_hall.data.glob("jetstream/*/streams/KV_*/msgs/*.blk")
    )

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


async def test_a_login_makes_up_for_a_grant_that_a_crash_cut_off(nats_url, tmp_path, monkeypatch):
    append = Stream.append

    async def without_stakes(stream, *arguments, **keywords):
        if stream.name == "STAKES":
            raise Unavailable("the power is off")
        return await append(stream, *arguments, **keywords)

    async with services_on(nats_url, tmp_path) as (_, hall):
        client = hall.client(patience_s=0)
        with monkeypatch.context() as patch:
            patch.setattr(Stream, "append", without_stakes)
            assert (await refusal_of(client.sign_up("Unlucky", "a password"))).code == "unavailable"

        for _ in range(2):
            await client.log_in("Unlucky", "a password")
            assert await client.wallet() == Balance(available=1000, held=0)


async def test_a_sign_up_stands_while_the_wallet_is_away(nats_url, tmp_path, monkeypatch):
    async with services_on(nats_url, tmp_path) as (services, hall):
        await services.stop("wallet")
        bus = services.contexts["gateway"].bus
        with monkeypatch.context() as patch:
            patch.setattr(bus, "call", partial(bus.call, timeout_s=0))
            player = await hall.player()
        await services.start("wallet")
        assert await player.wallet() == Balance(available=1000, held=0)
