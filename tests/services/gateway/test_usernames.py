import asyncio
from itertools import combinations

import pytest

from stakehall.client import Refusal
from stakehall.messages.records.accounts import Account
from stakehall.settings import Settings
from stakehall_cli.choosing import choice_of
from stakehall_gateway.accounts.passwords import Passwords
from stakehall_gateway.accounts.usernames import look_alike, refuse_banned, refuse_reserved
from tests.support.desk import store_entries, two_gateways
from tests.support.hall import refusal_of, stakehall

BANNED = (*Settings().banned_words, "ass")
PASSWORD = "a password"


def check(name):
    refuse_reserved(name)
    refuse_banned(name, BANNED)


@pytest.mark.parametrize(
    "pair",
    [
        "Alice AIice",
        "Alice A1ice",
        "alice Al1ce",
        "ALICE ALlCE",
        "Bob B0b",
        "Paul Pau1",
        "Tom Torn",
        "bob10 bob1O",
    ],
)
def test_names_that_could_be_taken_for_each_other_look_alike(pair):
    one, other = pair.split()
    assert look_alike(one, other) and look_alike(other, one)


def test_ordinary_numbered_and_hex_names_do_not_look_alike():
    numbered = [f"{stem}{n}" for stem in ("p", "pl", "po", "pi") for n in range(22)]
    hexes = [f"b-{n:x}" for n in range(0x120)]
    names = [*numbered, *hexes, "Mali", "Mail", "ann_b", "ann-b"]
    assert [pair for pair in combinations(names, 2) if look_alike(*pair)] == []


@pytest.mark.parametrize(
    "name",
    [
        "admin",
        "Moderator",
        "system",
        "Stakehall",
        "Adm1n",
        "admln",
        "a_d_m_i_n",
        "TheAdmin",
        "admin_2",
        "System99",
        "Stake-Hall",
        "shit",
        "sh1t",
        "BigShit99",
        "f_u_c_k",
        "99puta",
        "la_puta",
    ],
)
def test_a_reserved_or_banned_word_is_not_allowed(name):
    with pytest.raises(Refusal) as refused:
        check(name)
    assert refused.value.code == "name_not_allowed"


def test_innocent_names_are_allowed():
    for name in [
        "Scunthorpe",
        "computador",
        "badminton",
        "SolarSystem",
        "Cassandra",
        "ClassAct",
        "Yamashita",
        "a55",
        "p455",
        "___",
    ]:
        check(name)


async def test_a_name_is_trimmed_wherever_it_is_typed(hall):
    client, host = hall.client(), await hall.player()
    await client.sign_up(" Spacey\u00a0", PASSWORD)
    await client.log_in("spacey \u200b", PASSWORD)
    assert client.username == "Spacey"
    table = await host.open_table("chess", invite=["Spacey "])
    assert table.invited == ("Spacey",)
    await host.leave(table.id)
    reset = await hall.admin.request("POST", "/v1/admin/accounts/%20Spacey%20/password")
    assert reset["username"] == "Spacey"


async def test_a_reserved_or_banned_word_is_refused_as_a_name_or_an_avatar(hall):
    player = await hall.player()
    calls = [
        hall.client().sign_up("Moderator", PASSWORD),
        hall.client().sign_up("mierda", PASSWORD),
        hall.client().sign_up("Polite", PASSWORD, avatar="mierda"),
        player.request("PATCH", "/v1/profile", {"avatar": "sh1t"}),
        hall.admin.bridge_token("net", "~shit.3f9c01d2"),
    ]
    assert [(await refusal_of(call)).code for call in calls] == ["name_not_allowed"] * 5


async def test_of_look_alikes_only_one_is_taken_and_older_accounts_stay(nats_url, tmp_path):
    async with two_gateways(nats_url, tmp_path) as (services, first, second):
        halls = (first, second) * 2
        calls = [at.player(name) for at, name in zip(halls, ("Polo", "PoIo", "P0lo", "Po1o"), strict=True)]
        answers = await asyncio.gather(*calls, return_exceptions=True)
        assert [each.code for each in answers if isinstance(each, Refusal)] == ["username_taken"] * 3

        hashed, older = await Passwords().hash(PASSWORD), ("Alice", "AIice", "admin")
        accounts = [Account(id=name, name=name, created_at=0, password_hash=hashed) for name in older]
        await store_entries(services, {Account.key(each.id): each for each in accounts})

        assert (await refusal_of(first.client().sign_up("A1ice", PASSWORD))).code == "username_taken"
        for name in older:
            await first.client().log_in(name, PASSWORD)


async def test_the_commands_trim_names_too(hall):
    player = await hall.player()
    assert choice_of(f"{player.username} ", None, None, None).player == player.username
    for command in (["ban", "--minutes", "1", "--account-only"], ["unban"]):
        arguments = ["admin", *command, f" {player.username} ", "--url", hall.url]
        done = await asyncio.to_thread(stakehall, *arguments)
        assert done.returncode == 0, done.stderr
