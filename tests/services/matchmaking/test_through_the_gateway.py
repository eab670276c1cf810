"""What the lobby does together with a real gateway, its sockets and history."""

from tests.support.hall import eventually, refusal_of, services_on, start_match
from tests.support.lobby import CORE, beat, listening, resign, state_is

STANDING = "/v1/admin/standing-tables"


async def test_a_mistyped_invitee_is_named(hall):
    refusal = await refusal_of((await hall.player()).open_table("chess", invite=["nobody-at-all"]))
    assert (refusal.code, refusal.facts) == (
        "not_found",
        {"cause": "no_such_player", "name": "nobody-at-all"},
    )


async def test_only_the_admin_places_one_and_only_on_sound_terms(hall):
    terms = {"game": "chess", "stake": 0}
    assert (
        await refusal_of((await hall.player()).request("PUT", f"{STANDING}/x", terms))
    ).code == "forbidden"
    assert (await refusal_of(hall.admin.request("PUT", f"{STANDING}/a.b", terms))).code == "invalid"
    assert (
        "seats" in (await refusal_of(hall.admin.request("PUT", f"{STANDING}/x", terms | {"seats": 3}))).detail
    )


async def test_the_lobby_and_the_players_hear_a_match_from_its_table_to_its_end(hall):
    ann, bob, cat = await hall.players(3)
    async with (
        listening(hall.spectator, to_lobby=True) as public,
        listening(ann) as own,
        listening(cat) as others,
    ):
        private = await ann.open_table("chess", invite=[bob.username])
        table = await ann.open_table("chess", 10)
        match = (await bob.join(table.id)).match
        for heard in (public, own):
            started = await heard.frame("match_started", lambda frame: frame["match"] == match)
            assert (started["game"], started["players"]) == ("chess", [ann.username, bob.username])
        assert [each.match for each in (await ann.engagements()).matches] == [match]
        assert (await hall.spectator.live_matches(game="chess")).matches[0].match == match
        await hall.match("chess")
        assert [each.match for each in (await hall.spectator.live_matches(match=match)).matches] == [match]

        await resign(bob, match)
        for heard in (public, own):
            assert (await heard.frame("match_ended", lambda frame: frame["match"] == match))["winners"] == [0]
        assert (await ann.engagements()).matches == []

    tables = [frame["table"] for frame in public if frame["type"] == "table"]
    assert [each["state"] for each in tables if each["id"] == table.id] == ["open", "playing"]
    assert private.id not in str(public)
    assert table.id not in str(others)


async def test_two_tickets_become_one_match_and_both_players_are_told(hall):
    ann, bob = await hall.players(2)
    async with listening(ann) as heard:
        ticket = await ann.take_ticket("checkers", 41, id="mine")
        assert (await ann.engagements()).tickets == [ticket]
        await bob.take_ticket("checkers", 41)
        match = (await heard.frame("ticket", lambda frame: frame["ticket"]["match"]))["ticket"]["match"]
        assert (await heard.frame("match_started"))["match"] == match

    assert set((await ann.match(match)).players) == {ann.username, bob.username}
    assert (await ann.take_ticket("checkers", 41, id="mine")).match == match
    assert (await refusal_of(ann.cancel_ticket(ticket.id))).code == "already_matched"


async def test_a_ticket_carries_its_holders_rating_at_that_game(hall):
    ann, bob = await hall.players(2)
    await beat(ann, bob, "reversi")
    (score,) = (await ann.scores(ann.username)).scores
    assert (await ann.take_ticket("reversi", 44)).rating == score.rating > 1000
    assert (await ann.take_ticket("gomoku", 44)).rating == 1000


async def test_the_other_is_told_and_an_offer_turned_down_can_be_made_again(hall):
    ann, bob = await hall.players(2)
    match = await beat(ann, bob)
    async with listening(bob) as heard:
        table = await ann.rematch(match)
        assert (await heard.frame("rematch_offered"))["table"]["id"] == table.id
    assert (await bob.decline(table.id)).state == "closed"

    again = await bob.rematch(match)
    assert (again.state, again.host, again.invited) == ("open", bob.username, (ann.username,))
    assert (await ann.join(again.id)).match


async def test_whatever_ends_a_players_login_withdraws_their_tickets_and_seats(hall):
    host, *leavers = await hall.players(4)
    shared = await host.open_table("ludo", 400, seats=4)
    ann, bob, cat = leavers
    ban = {"player": cat.username, "account_only": True, "minutes": 1}
    for player, leave in [
        (ann, ann.log_out),
        (bob, lambda: hall.admin.request("POST", f"/v1/admin/accounts/{bob.username}/password")),
        (cat, lambda: hall.admin.request("POST", "/v1/admin/bans", ban)),
    ]:
        own = await player.open_table("chess", 400)
        await player.join(shared.id)
        await player.take_ticket("chess", 503)
        await leave()
        assert (await host.table(own.id)).state == "closed"
        assert (await host.table(shared.id)).players == (host.username,)
        assert 503 not in [queue["stake"] for queue in (await host.request("GET", "/v1/lobby"))["queues"]]
    await host.leave(shared.id)


async def test_tables_and_tickets_outlive_a_restart_and_sockets_are_brought_up_to_date(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, CORE) as (services, hall):
        ann, bob, cat = await hall.players(3)
        table, ticket = await ann.open_table("chess", 10), await cat.take_ticket("ludo", 10)
        async with listening(ann, to_lobby=True) as heard:
            await services.stop("matchmaking")
            heard.clear()
            await services.start("matchmaking")
            await heard.frame("refresh")
            overview = await heard.frame("lobby")
        assert [each["id"] for each in overview["tables"]] == [table.id]
        assert overview["queues"] == [{"game": "ludo", "stake": 10, "seats": 2, "tickets": 1}]
        assert (await bob.join(table.id)).match
        assert (await bob.take_ticket("ludo", 10)).state == "waiting"
        await eventually(lambda: state_is(cat.ticket(ticket.id), "matched"))


async def test_a_lobby_with_too_much_news_sends_an_overview_instead(nats_url, tmp_path, monkeypatch):
    monkeypatch.setattr("stakehall_gateway.sockets.lobby.MOST_NEWS_A_SECOND", 0)
    async with services_on(nats_url, tmp_path, CORE) as (_, hall):
        ann, bob = await hall.players(2)
        async with listening(ann, to_lobby=True) as onlooker, listening(bob) as host:
            await bob.open_table("chess", 10)
            await onlooker.frame("lobby", lambda frame: frame["tables"])
            await host.frame("table")
        assert "table" not in [frame["type"] for frame in onlooker]


async def test_a_gateway_tells_the_lobby_whose_socket_has_gone(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, CORE, away_after="900ms") as (_, hall):
        ann, bob = await hall.players(2)
        async with listening(ann):
            table = await ann.open_table("chess", 400)

        async def away():
            return (await bob.table(table.id)).away

        assert await eventually(away) == (ann.username,)
        assert (await bob.join(table.id)).state == "open"
        async with listening(ann):
            await eventually(lambda: state_is(bob.table(table.id), "playing"))


async def test_a_players_matches_say_whose_turn_it_is_and_until_when(hall):
    ann, bob = await hall.players(2)
    match = await start_match([ann, bob], options={"turn_time": "3d", "first": "host"})
    for mover, waiter in ((ann, bob), (bob, ann)):
        deadline = (await mover.match(match)).deadline
        own = [(await player.engagements()).matches[0] for player in (mover, waiter)]
        assert [(each.your_turn, each.deadline) for each in own] == [(True, deadline), (False, deadline)]
        await mover.move(match, "d")


async def test_a_logout_keeps_an_invitation_to_a_game_over_days(hall):
    ann, bob = await hall.players(2)
    await ann.open_table("chess", invite=[bob.username])
    kept = await ann.open_table("chess", invite=[bob.username], options={"turn_time": "1d"})
    await ann.log_out()
    assert [table.id for table in (await bob.engagements()).invitations] == [kept.id]
    assert (await bob.join(kept.id)).match
