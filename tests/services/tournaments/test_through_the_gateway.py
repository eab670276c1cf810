"""Tournaments on a real hall, as the Python client sees them."""

import asyncio
from contextlib import aclosing

from typer.testing import CliRunner

from stakehall.client import Unavailable
from stakehall_cli.commands.admin import app
from tests.support.desk import FOR_A_MATCH
from tests.support.hall import eventually, refusal_of, services_on, variables


async def admin_says(hall, *arguments):
    ran = await asyncio.to_thread(CliRunner().invoke, app, [*arguments, "--url", hall.url], env=variables())
    assert ran.exit_code == 0, (ran.output, ran.exception)
    return ran.stdout


async def play_on(client, tournament, loses):
    """Follows the tournament on a socket, and resigns each match that `loses(rival)` says to."""
    async with client.live() as live, aclosing(client.tournaments.watch(live, tournament)) as seen:
        async for shown in seen:
            for pairing in shown.rounds[-1].pairings if shown.rounds else ():
                if pairing.state == "playing" and client.username in pairing.players:
                    (rival,) = set(pairing.players) - {client.username}
                    if loses(rival):
                        await client.move(pairing.match, "resign", id="once")
        return shown


async def test_a_swiss_runs_from_entry_to_prizes_and_their_reversal(hall):
    organiser, *players = await hall.players(6)
    names, before = [each.username for each in players], (await organiser.wallet()).available
    made = await organiser.tournaments.create(
        "Friday  blitz", "chess", "swiss", entry=50, prizes=[70, 30], rounds=3, round_pause="0s"
    )
    for player in players:
        await player.tournaments.join(made.id)
    assert (
        await refusal_of(hall.admin.request("DELETE", f"/v1/admin/accounts/{names[0]}"))
    ).code == "match_in_play"
    assert [each.id for each in (await players[0].engagements()).tournaments] == [made.id]
    await players[0].tournaments.say(made.id, "good luck")
    assert [line["text"] for line in await organiser.tournaments.chat(made.id)] == ["good luck"]

    started = await organiser.tournaments.start(made.id)
    first = await organiser.match(started.rounds[0].pairings[0].match)
    assert first.tournament.model_dump() == {"id": made.id, "name": "Friday blitz", "round": 1}
    ends = await asyncio.gather(
        *(play_on(each, made.id, names[:rank].__contains__) for rank, each in enumerate(players))
    )

    ended = await organiser.tournaments.get(made.id)
    assert ends == [ended] * 5
    assert (ended.state, ended.champions, len(ended.rounds)) == ("ended", (names[0],), 3)
    prizes = {each.player: each.prize for each in ended.standings}
    assert sum(prizes.values()) == ended.pool == 250 - int(250 * ended.fee_percent / 100)
    for player in players:
        wallet = await player.wallet()
        assert (wallet.available, wallet.held) == (before - 50 + prizes[player.username], 0)
    assert [each["id"] for each in (await players[0].export())["tournaments"]] == [made.id]

    assert f"{50:>+12}  {names[-1]}" in await admin_says(
        hall, "reverse-prizes", made.id, "--reason", "a dispute"
    )
    assert [(await player.wallet()).available for player in players] == [before] * 5
    lines = (await players[0].statement()).lines[:3]
    assert [(line.kind, line.chips, line.tournament.name) for line in lines] == [
        (kind, chips, "Friday blitz")
        for kind, chips in (
            ("prizes_reversed", 50 - prizes[names[0]]),
            ("pool_paid", prizes[names[0]]),
            ("entry_held", -50),
        )
    ]
    assert {each.tournament.id for each in (await organiser.past_matches(names[0])).matches} == {made.id}
    await organiser.tournaments.get(made.id)
    await players[0].rename(f"{names[0]}-2")
    assert (await organiser.tournaments.get(made.id)).champions == (f"{names[0]}-2",)
    trail = (await hall.admin.request("GET", "/v1/admin/trail"))["actions"]
    assert {"tournament": made.id, "reason": "a dispute"} in [each["facts"] for each in trail]


async def test_a_large_swiss_is_paired_in_another_process_and_a_banned_player_resigns(hall):
    organiser, *players = await hall.players(19)
    made = await organiser.tournaments.create("Open", "four_in_a_row", "swiss", entry=10)
    await asyncio.gather(*(player.tournaments.join(made.id) for player in players))
    await organiser.tournaments.start(made.id)

    async def rounds():
        return (await organiser.tournaments.get(made.id)).rounds

    async def first_is_decided():
        return (await rounds())[0].pairings[0].points

    banned, _ = (await eventually(rounds))[0].pairings[0].players
    await hall.admin.request("POST", "/v1/admin/bans", {"player": banned, "minutes": 1, "account_only": True})
    assert await eventually(first_is_decided) == (0, 1)

    await admin_says(hall, "call-off-tournament", made.id, "--reason", "a fire drill")
    assert "called off  Open (four_in_a_row, 18 players, entry 10)" in await admin_says(hall, "tournaments")
    off = await organiser.tournaments.get(made.id)
    assert (off.state, off.cause, off.note, off.withdrawn) == (
        "called_off",
        "admin",
        "a fire drill",
        (banned,),
    )
    assert {(await each.wallet()).held for each in players if each.username != banned} == {0}


async def test_an_invitation_is_declined_by_a_call_or_by_blocking_its_organiser(hall):
    olga, ann, bob = await hall.players(3)
    event = await olga.tournaments.create("Cup", "chess", "swiss", invite=[ann.username, bob.username])

    assert (await ann.tournaments.decline(event.id)).declined == (ann.username,)
    await bob.block(olga.username)
    assert (await olga.tournaments.get(event.id)).declined == (ann.username, bob.username)


async def test_the_hall_is_not_ready_until_its_tournaments_are(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, FOR_A_MATCH) as (services, hall):
        await services.stop("matchmaking")
        hall.spectator.patience_s = 0

        async def waits_for_tournaments():
            try:
                await hall.spectator.request("GET", "/readyz")
            except Unavailable as refusal:
                return "tournaments" in refusal.detail

        await eventually(waits_for_tournaments)
