"""Open, by invitation and closed, with sign-up codes."""

import asyncio
from io import BytesIO

import httpx
import segno

from stakehall.client import Refusal
from stakehall.messages.records.registry import ACCOUNTS
from stakehall.store.registry import read_entries
from stakehall_gateway.accounts import sign_up_codes
from tests.support.desk import set_sign_up, trail_of, two_gateways
from tests.support.hall import ADMIN_TOKEN, eventually, refusal_of

CODES = "/v1/admin/sign-up-codes"
PASSWORD = "a password"


async def test_twenty_sign_ups_racing_for_a_last_use_over_two_gateways_make_one_account(
    nats_url, tmp_path, monkeypatch
):
    everyone_is_past_the_first_check = asyncio.Barrier(20)

    async def hashed(_, password):
        await everyone_is_past_the_first_check.wait()
        return password

    async with two_gateways(nats_url, tmp_path, sign_up="invite") as (_, *halls):
        code = (await halls[0].admin.make_sign_up_code(uses=2))["code"]
        await halls[1].client().sign_up("early", PASSWORD, sign_up_code=code)
        monkeypatch.setattr("stakehall_gateway.accounts.passwords.Passwords.hash", hashed)
        racers = [halls[n % 2].client().sign_up(f"racer{n}", PASSWORD, sign_up_code=code) for n in range(20)]

        outcomes = await asyncio.gather(*racers, return_exceptions=True)

        refused = [each.facts["cause"] for each in outcomes if isinstance(each, Refusal)]
        assert (outcomes.count(None), refused) == (1, ["code_used"] * 19)
        for hall in halls:
            names = [each["username"] for each in (await hall.admin.accounts())["accounts"]]
            assert sorted(names) == ["early", f"racer{outcomes.index(None)}"]
            assert [(each["used"], each["state"]) for each in await hall.admin.sign_up_codes()] == [
                (2, "used")
            ]


async def test_each_refusal_says_why_and_changes_nothing(nats_url, tmp_path):
    async with two_gateways(nats_url, tmp_path) as (services, first, second):
        good, used, revoked = [(await first.admin.make_sign_up_code())["code"] for _ in range(3)]
        lapsed = (await first.admin.make_sign_up_code(lifetime="1ms"))["code"]
        await first.client().sign_up("ann", PASSWORD, sign_up_code=used)
        await first.admin.revoke_sign_up_code(revoked.lower())

        def stored():
            return read_entries(services.contexts["gateway"].connection, ACCOUNTS)

        async def once_granted():
            entries = await stored()
            return all(getattr(entry, "granted", True) for entry in entries.values()) and entries

        async def answer_to(name, code):
            refusal = await refusal_of(second.client().sign_up(name, PASSWORD, sign_up_code=code))
            return refusal.code, refusal.facts.get("cause")

        before = await eventually(once_granted)
        await set_sign_up(first, "closed")
        assert await answer_to("bob", None) == await answer_to("bob", good) == ("forbidden", "sign_up_closed")
        await set_sign_up(first, "invite")
        assert await answer_to("bob", None) == await answer_to("ann", None) == ("code_needed", None)
        assert (
            await answer_to("bob", "nonsense") == await answer_to("ann", "ñ") == ("code_needed", "code_wrong")
        )
        assert await answer_to("bob", used) == ("code_needed", "code_used")
        assert await answer_to("bob", lapsed) == ("code_needed", "code_lapsed")
        assert await answer_to("bob", revoked) == ("code_needed", "code_revoked")
        assert await answer_to("ANN", good) == ("username_taken", None)
        assert await answer_to("admin", good) == ("name_not_allowed", "name_reserved")
        assert await stored() == before

        await services.stop("gateway")
        await services.start("gateway")
        assert await first.spectator.request("GET", "/v1/sign-up") == {"mode": "invite", "guests": False}
        assert [each["state"] for each in await first.admin.sign_up_codes()].count("usable") == 1
        await (bob := first.client()).sign_up("bob", PASSWORD, sign_up_code=good)
        assert (await bob.wallet()).available == 1000

        await set_sign_up(first, "closed")
        await second.client().log_in("ann", PASSWORD)
        assert await (await second.player()).wallet(), "the admin still makes accounts"


async def test_a_code_comes_as_a_link_and_a_qr_code_and_the_trail_does_not_give_it_away(hall):
    made = await hall.admin.request("POST", CODES)
    async with httpx.AsyncClient(
        headers={"Authorization": f"Bearer {ADMIN_TOKEN}"}, trust_env=False, verify=False
    ) as http:
        picture = await http.get(f"{hall.url}{CODES}/{made['code']}/qr")
    segno.make_qr(made["url"], error="m").save(drawn := BytesIO(), kind="svg", omitsize=True, light="white")

    assert made["url"] == f"{hall.url}/#/join/{made['code']}"
    assert (made["uses"], made["expires_at"] - made["created_at"]) == (1, 7 * 86_400_000)
    assert (picture.headers["content-type"], picture.content) == ("image/svg+xml", drawn.getvalue())
    assert [action["action"] for action in await trail_of(hall, code=made["code"][:4])] == ["create_code"]
    assert made["code"] not in str(await trail_of(hall))
    await hall.client().sign_up("by-the-link", PASSWORD, sign_up_code=made["url"])


async def test_bad_terms_for_a_code_are_refused_by_name(hall):
    for terms in ({"uses": 0}, {"uses": 10**6}, {"lifetime": "7"}, {"lifetime": 7}, {"lifetime": "31d"}):
        refusal = await refusal_of(hall.admin.request("POST", CODES, terms))
        assert (refusal.code, refusal.detail.partition(":")[0]) == ("invalid", *terms)


async def test_a_full_list_drops_a_spent_code_but_never_a_usable_one(nats_url, tmp_path, monkeypatch):
    monkeypatch.setattr(sign_up_codes, "MAX_CODES", 2)
    async with two_gateways(nats_url, tmp_path, public_url="https://hall.example.org/play/") as (_, hall, _):
        kept, spent = [await hall.admin.make_sign_up_code() for _ in range(2)]
        assert (await refusal_of(hall.admin.make_sign_up_code())).facts["cause"] == "too_many_codes"
        await hall.admin.revoke_sign_up_code(spent["code"])
        newest = await hall.admin.make_sign_up_code()

        assert await hall.admin.sign_up_codes() == [newest, kept]
        assert kept["url"].startswith("https://hall.example.org/play/#/join/")
