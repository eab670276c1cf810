"""Guests: free games with no sign-up."""

import asyncio

from stakehall.client import Balance
from stakehall_gateway.accounts import guests, logins
from stakehall_gateway.accounts.passwords import Passwords
from stakehall_gateway.gateway import Gateway
from tests.support.desk import coming_from, greeted, last_words, two_gateways
from tests.support.hall import eventually, play_out, refusal_of, services_on, start_match

PASSWORD = "a password"
HALL_SETTINGS = "/v1/admin/settings/hall"
DAY_MS = 86_400_000


async def guest_of(hall, address="127.0.0.1"):
    await (guest := coming_from(address, hall.client())).come_as_guest()
    return guest


async def test_a_guest_plays_a_bot_and_a_friend_and_keeps_both_matches_by_signing_up(hall):
    guest, friend = await guest_of(hall), await hall.player()
    against_bot = (await guest.open_table("tictactoe", bots=1)).match
    await play_out(against_bot, [guest])
    against_friend = await start_match([friend, guest], stake=0)
    old = hall.client(guest.token)
    assert (await guest.request("GET", "/v1/profile"))["guest"]

    await guest.sign_up("was-a-guest", PASSWORD)
    ended = await guest.move(against_friend, "resign")

    async def both_matches():
        past = (await guest.past_matches("was-a-guest")).matches
        return len(past) == 2 and past

    assert [each.match for each in await eventually(both_matches)] == [against_friend, against_bot]
    assert sorted(ended.players) == sorted(["was-a-guest", friend.username])
    assert await guest.wallet() == Balance(available=1000, held=0)
    assert not (await guest.request("GET", "/v1/profile"))["guest"]
    assert (await refusal_of(old.wallet())).code == "unauthorized"
    await hall.client().log_in("was-a-guest", PASSWORD)


async def test_no_match_that_began_with_a_guest_is_rated(hall):
    guest, member = await guest_of(hall), await hall.player()

    async def rated_once_played(match, count):
        for _ in range(2):
            now = await member.match(match)
            await (member if now.legal else guest).move(match, "a")
        await guest.move(match, "resign")

        async def scored():
            scores = (await member.scores(member.username)).scores
            return scores and scores[0].wins == count and scores[0]

        return (await eventually(scored)).rated

    assert await rated_once_played(await start_match([guest, member], stake=0), 1) == 0
    begun = await start_match([member, guest], stake=0)
    await guest.sign_up("rated-at-last", PASSWORD)
    assert await rated_once_played(begun, 2) == 0
    assert await rated_once_played(await start_match([member, guest], stake=0), 3) == 1


async def test_a_guest_has_no_way_to_get_a_chip(hall):
    guest, member = await guest_of(hall), await hall.player()
    room, staked = (await guest.room("MonteCarlo")).match, await member.open_table("chess", 10)
    account, gift = f"/v1/admin/accounts/{guest.username}", {"id": "g", "chips": 5, "reason": "a gift"}

    async with guest.live() as live:
        for call in (
            guest.request("POST", "/v1/wallet/top-up"),
            guest.room_move("MonteCarlo", "sit 0"),
            guest.move(room, "sit 0"),
            live.move(room, "sit 0"),
            guest.take_ticket("chess"),
        ):
            refusal = await refusal_of(call)
            assert (refusal.code, refusal.facts["cause"]) == ("forbidden", "guest")
    for call in (guest.join(staked.id), guest.open_table("chess", 10)):
        assert (await refusal_of(call)).code == "insufficient_funds"
    for path, body in (("adjustments", gift), ("password", None)):
        assert (await refusal_of(hall.admin.request("POST", f"{account}/{path}", body))).facts[
            "cause"
        ] == "is_a_guest"

    assert await guest.wallet() == Balance(available=0, held=0)
    assert not (await guest.request("GET", "/v1/wallet/top-up"))["claimable"]
    await member.leave(staked.id)


async def test_a_members_token_or_a_dead_one_changes_nothing_about_a_sign_up(hall):
    member = await hall.player()
    await hall.client(member.token).sign_up("a-second-one", PASSWORD)
    await hall.client("lapsed").sign_up("a-third-one", PASSWORD)
    assert (await member.request("GET", "/v1/profile"))["username"] == member.username


async def test_a_guest_stays_one_after_a_refused_sign_up(hall):
    guest, member = await guest_of(hall), await hall.player()
    assert (await refusal_of(guest.sign_up(member.username, PASSWORD))).code == "username_taken"
    profile = await guest.request("GET", "/v1/profile")
    assert (profile["username"], profile["guest"]) == (guest.username, True)


async def test_a_guest_who_is_erased_while_signing_up_stays_erased(nats_url, tmp_path, monkeypatch):
    async with services_on(nats_url, tmp_path) as (_, hall):
        guest = await guest_of(hall)

        async def erase_meanwhile(_, password):
            await hall.admin.request("DELETE", f"/v1/admin/accounts/{guest.username}")
            return password

        monkeypatch.setattr(Passwords, "hash", erase_meanwhile)
        assert (await refusal_of(guest.sign_up("too-late", PASSWORD))).code == "unauthorized"
        assert (await hall.admin.accounts())["accounts"] == []


async def test_guests_are_limited_and_can_be_banned(nats_url, tmp_path):
    limits = {"rate_limits": True, "limits_guests_an_hour": 2, "limits_guests": 3}
    async with two_gateways(nats_url, tmp_path, **limits) as (_, first, second):
        rude, _ = await guest_of(first, "203.0.113.7"), await guest_of(second, "203.0.113.7")
        assert (
            await refusal_of(coming_from("203.0.113.7", first.client(patience_s=0)).come_as_guest())
        ).code == "rate_limited"
        await guest_of(first, "203.0.113.8")
        assert (await refusal_of(guest_of(second, "203.0.113.9"))).facts["cause"] == "too_many_guests"

        await first.admin.request("POST", "/v1/admin/bans", {"player": rude.username, "minutes": 0})

        coming_from("203.0.113.10", rude)
        for call in (
            rude.open_table("chess"),
            rude.sign_up("reformed", PASSWORD),
            guest_of(first, "203.0.113.7"),
        ):
            assert (await refusal_of(call)).code == "banned"


async def test_a_hall_that_is_not_open_to_all_has_no_guests(nats_url, tmp_path):
    async with two_gateways(nats_url, tmp_path) as (_, first, second):
        guest = await guest_of(second)

        async def lobby_is_empty():
            return not (await member.tables()).tables

        member = await first.player("member")
        for edit, code in (
            ({"visibility": "members"}, "forbidden"),
            ({"sign_up": "closed"}, "forbidden"),
            ({"sign_up": "invite"}, "code_needed"),
        ):
            await first.admin.request("DELETE", HALL_SETTINGS)
            await guest.open_table("chess")
            async with greeted(second.url, guest.token) as (socket, _):
                await first.admin.request("PATCH", HALL_SETTINGS, {"set": edit})
                assert (await last_words(socket))["code"] == "unauthorized"
            assert (await refusal_of(guest_of(second))).code == code
            assert (await refusal_of(guest.open_table("chess"))).code == "unauthorized"
            await eventually(lobby_is_empty)

        assert (await refusal_of(guest.sign_up("invited", PASSWORD))).code == "code_needed"
        await guest.sign_up("invited", PASSWORD, sign_up_code=(await first.admin.make_sign_up_code())["code"])
        assert [each["username"] for each in (await first.admin.accounts())["accounts"]] == [
            "member",
            "invited",
        ]


async def test_a_guest_lapses_only_when_unused_and_their_matches_stay(nats_url, tmp_path, monkeypatch):
    gateways, make, real_now = [], Gateway.__init__, logins.now_ms
    monkeypatch.setattr(
        Gateway, "__init__", lambda self, context: gateways.append(self) or make(self, context)
    )

    async def sweep_on_day(day):
        for module in (guests, logins):
            monkeypatch.setattr(module, "now_ms", lambda: real_now() + day * DAY_MS)
        await gateways[0].forget_lapsed()
        return {each["username"] for each in (await hall.admin.accounts(guest=True))["accounts"]}

    async with services_on(nats_url, tmp_path) as (_, hall):
        idle, regular = await asyncio.gather(guest_of(hall), guest_of(hall))
        friend = await hall.player()
        match = await start_match([friend, idle], stake=0)
        await idle.move(match, "resign")

        assert await sweep_on_day(6) == {idle.username, regular.username}
        await regular.wallet()
        assert await sweep_on_day(12) == {regular.username}
        assert (await refusal_of(idle.wallet())).code == "unauthorized"
        assert await sweep_on_day(14) == set()

        players = (await friend.history(match))[-1].players
        assert friend.username in players
        assert idle.username not in players
