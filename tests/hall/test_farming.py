"""A farm is flagged, and undone in one step."""

import asyncio

import pytest

from stakehall.client import Balance
from tests.support.audit import assert_clean_audit
from tests.support.desk import trail_of
from tests.support.hall import eventually, refusal_of, services_on, stakehall, start_match
from tests.support.lobby import CORE, beat
from tests.support.served_rooms import ROOM, room_config, until

GAME = "four_in_a_row"


@pytest.fixture
async def own_hall(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, CORE, modules=room_config(tmp_path)) as (_, hall):
        yield hall


async def standing_of(hall, players):
    own = [(await player.wallet(), await player.scores(player.username)) for player in players]
    return await hall.spectator.leaderboard(GAME), own


def admin_says(hall, *words):
    return asyncio.to_thread(lambda: stakehall("admin", *words, "--url", hall.url).stdout)


async def test_ten_new_accounts_are_flagged_and_one_step_restores_the_chips_and_the_boards(
    own_hall, nats_url
):
    hall, admin = own_hall, own_hall.admin
    everybody = farmer, best, other, *throwaways = await hall.players(13)
    for winner, loser in [(best, farmer), (best, other), (other, farmer)]:
        await beat(winner, loser, stake=10)
    before = await standing_of(hall, everybody)
    assert (await admin.flags()).flags == []
    farmed = [await beat(farmer, each, stake=500 * (n % 2)) for n, each in enumerate(throwaways)]
    assert (await hall.spectator.leaderboard(GAME)).scores[0].player == farmer.username

    flags = {flag.kind: flag for flag in (await admin.flags()).flags}
    flag = flags["new_accounts"]
    assert flags.keys() == {"new_accounts", "quick_resignations"}
    assert flag.players == [farmer.username, *(each.username for each in throwaways[::-1])]
    assert [each.match for each in flag.matches] == farmed[::-1]
    listed = {each["username"]: each["flags"] for each in (await admin.accounts())["accounts"]}
    assert (listed[farmer.username], listed[best.username]) == (sorted(flags), [])
    printed = await admin_says(hall, "flags")
    assert f"{flag.id}  new_accounts: {farmer.username} won 2500 chips" in printed and farmed[0] in printed

    parked = await start_match([farmer, best], stake=1000)
    refusal = await refusal_of(admin.reverse_flag(flag.id, "farming"))
    assert (refusal.code, refusal.facts["name"]) == ("match_in_play", farmer.username)
    assert {each.total for each in (await admin.flags()).flags} == {10}
    await admin.request("POST", f"/v1/admin/matches/{parked}/call-off", {"reason": "farming"})

    done, _ = await asyncio.gather(*(admin.reverse_flag(flag.id, "farming") for _ in range(2)))

    assert await standing_of(hall, everybody) == before
    assert (await admin.flags()).flags == []
    assert "reversed: 0" in await admin_says(hall, "reverse-flag", flag.id, "--reason", "farming")
    assert (done.left, done.covered) == (0, [])
    assert (await trail_of(hall, flag=flag.id))[0]["facts"]["player"] == farmer.username
    report = await assert_clean_audit(nats_url, held=0)
    assert [each.kind for each in report.corrections].count("reversed") == 10


async def test_a_farm_through_a_tournaments_pool_is_flagged_and_undone(own_hall, nats_url):
    hall, admin = own_hall, own_hall.admin
    everybody = farmer, *throwaways = await hall.players(4)
    wallets = [await each.wallet() for each in everybody]
    terms = {"entry": wallets[0].available, "prizes": [99, 1], "round_pause": "0s"}
    event = (await farmer.tournaments.create("Farm", GAME, "knockout", **terms)).id
    for each in everybody:
        await each.tournaments.join(event)
    status = await asyncio.to_thread(stakehall, "status", "--nats", nats_url)
    assert f"Tournaments: holding {4 * terms['entry']:,} chips" in status.stdout
    by_name = {each.username: each for each in throwaways}
    await farmer.tournaments.start(event)

    async def give_up():
        found = await farmer.tournaments.get(event)
        for pairing in found.rounds[-1].pairings if found.rounds else ():
            if pairing.match and not (await farmer.match(pairing.match)).result:
                await by_name[max(by_name.keys() & pairing.players)].move(pairing.match, "resign")
        return found.state == "ended"

    await eventually(give_up)

    (flag,) = (await admin.flags()).flags
    assert (flag.kind, flag.players[0]) == ("new_accounts", farmer.username)
    assert (flag.matches[0].match, flag.matches[0].tournament) == (None, event)
    assert f"tournament {event}" in await admin_says(hall, "flags")
    won = await farmer.wallet()

    done = await admin.reverse_flag(flag.id, "farming")

    assert dict(done.postings)[farmer.username] == wallets[0].available - won.available
    assert [await each.wallet() for each in everybody] == wallets
    assert (await admin.flags()).flags == []
    await assert_clean_audit(nats_url, held=0)


async def test_chips_that_are_dumped_in_the_room_are_taken_back_from_a_winner_who_still_sits(
    own_hall, nats_url
):
    hall = own_hall
    everybody = farmer, *givers = await hall.players(4)
    await farmer.room_move(ROOM, "sit")
    for giver in givers:
        await dump_chips(giver, farmer)

    (flag,) = (await hall.admin.flags()).flags
    assert (flag.kind, flag.players[0], flag.chips > 2000) == ("new_accounts", farmer.username, True)
    done = await hall.admin.reverse_flag(flag.id, "dumping")

    assert done.reversed >= 3 and done.covered == []
    assert [await each.wallet() for each in everybody] == [Balance(available=1000, held=0)] * 4
    await assert_clean_audit(nats_url, held=0)


async def dump_chips(giver, farmer):
    """The giver bets nearly all, is raised, and leaves."""
    await giver.room_move(ROOM, "sit")
    seen = await until(giver, lambda snapshot: snapshot.to_act)
    if not seen.legal:
        await farmer.room_move(ROOM, "call")
    await giver.room_move(ROOM, "raise 900")
    await farmer.room_move(ROOM, "allin")
    await giver.room_move(ROOM, "stand")


async def test_a_dismissed_flag_and_a_banned_player_leave_their_lists(own_hall):
    hall, admin = own_hall, own_hall.admin
    ann, bob = await hall.players(2)
    for _ in range(5):
        await beat(ann, bob)
    (flag,) = (await admin.flags()).flags
    assert "dismissed" in await admin_says(hall, "dismiss-flag", flag.id)
    assert (await admin.flags()).flags == []
    assert (await refusal_of(admin.reverse_flag("0" * 12, "why"))).facts["cause"] == "no_such_flag"

    async def ranks():
        return [(each.player, each.rank) for each in (await bob.leaderboard(GAME)).scores]

    await admin.request(
        "POST", "/v1/admin/bans", {"player": ann.username, "minutes": 0, "account_only": True}
    )
    assert await ranks() == [(bob.username, 1)]
    assert [(await bob.scores(each.username)).scores[0].rank for each in (ann, bob)] == [None, 1]
    await admin.request("DELETE", f"/v1/admin/bans/players/{ann.username}")
    assert await ranks() == [(ann.username, 1), (bob.username, 2)]
