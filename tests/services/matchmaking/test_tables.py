"""Open tables, invitations and the lists, through the gateway."""

import asyncio

from tests.support.hall import eventually, refusal_of, services_on, start_match
from tests.support.lobby import CORE, listening, resign, state_is


async def test_tables_are_listed_newest_first_by_filter_and_private_ones_never(hall):
    ann, bob = await hall.players(2)
    low, high = await ann.open_table("ludo", 771, seats=3), await ann.open_table("chess", 779)
    await ann.open_table("chess", 775, invite=[bob.username])

    async def listed(**filters):
        found = await hall.spectator.tables(**{"min_stake": 771, "max_stake": 779} | filters)
        return [table.id for table in found.tables], found.total

    assert await listed() == ([high.id, low.id], 2)
    assert await listed(limit=1) == ([high.id], 2)
    assert await listed(game="ludo") == await listed(seats=3) == await listed(max_stake=778) == ([low.id], 1)
    assert await listed(standing=True) == ([], 0)
    assert (await ann.leave(high.id)).state == "closed"
    assert await listed() == ([low.id], 1)


async def test_of_many_who_reach_for_the_last_seat_one_gets_it(hall):
    host, *others = await hall.players(5)
    table = await host.open_table("chess", 10)
    answers = await asyncio.gather(*(each.join(table.id) for each in others), return_exceptions=True)
    assert sorted(getattr(answer, "code", "seated") for answer in answers) == ["seated", *["table_full"] * 3]


async def test_only_the_host_starts_early_and_only_with_enough_players(hall):
    ann, bob = await hall.players(2)
    table = await ann.open_table("ludo", seats=4)
    assert (await refusal_of(ann.start(table.id))).code == "too_few_players"
    await bob.join(table.id)
    assert (await refusal_of(bob.start(table.id))).code == "forbidden"
    assert (await ann.match((await ann.start(table.id)).match)).players == [ann.username, bob.username]


async def test_a_player_who_has_spent_the_stake_is_unseated_and_the_table_reopens(hall):
    ann, bob, cat, dan = await hall.players(4)
    table = await ann.open_table("ludo", 600, seats=3)
    await bob.join(table.id)
    await start_match([bob, dan], stake=600)
    table = await cat.join(table.id)
    assert (table.state, table.players) == ("open", (ann.username, cat.username))


async def test_the_invited_are_told_and_a_table_closes_when_too_few_are_left(hall):
    ann, bob, cat, dan = await hall.players(4)
    async with listening(ann) as ann_heard, listening(bob) as bob_heard:
        table = await ann.open_table("ludo", seats=3, invite=[bob.username, cat.username])
        assert (await bob_heard.frame("invited"))["table"]["id"] == table.id
        assert (await bob.engagements()).invitations == (await ann.engagements()).tables == [table]
        assert (await refusal_of(dan.join(table.id))).code == "forbidden"
        assert (await refusal_of(dan.decline(table.id))).code == "forbidden"

        assert (await bob.decline(table.id)).state == "open"
        await ann_heard.frame("table", lambda frame: frame["table"]["declined"] == [bob.username])
        assert (await bob.engagements()).invitations == []
        assert (await cat.decline(table.id)).state == (await cat.decline(table.id)).state == "closed"
        refusal = await refusal_of(bob.join(table.id))
        assert (refusal.code, refusal.facts["cause"]) == ("table_closed", "table_declined")


async def test_a_table_opens_with_its_bots_or_not_at_all(hall):
    ann = await hall.player()
    assert (await refusal_of(ann.open_table("chess", bots=2))).code == "table_full"
    assert (await refusal_of(ann.open_table("chess", 10, bots=1))).code == "forbidden"
    assert (await ann.engagements()).tables == []
    table = await ann.open_table("ludo", seats=3, bots=2, id="once")
    assert table.state == "playing"
    assert (await ann.open_table("ludo", seats=3, bots=2, id="once")).match == table.match


async def test_a_mistyped_invitee_is_named(hall):
    refusal = await refusal_of((await hall.player()).open_table("chess", invite=["nobody-at-all"]))
    assert (refusal.code, refusal.facts) == (
        "not_found",
        {"cause": "no_such_player", "name": "nobody-at-all"},
    )


async def test_a_seat_is_refused_on_terms_that_have_changed_since_the_player_looked(hall):
    ann, path = await hall.player(), "/v1/admin/standing-tables/repriced"
    await hall.admin.request("PUT", path, {"game": "chess", "stake": 10})
    seen = await ann.table("standing-repriced")
    await hall.admin.request("PUT", path, {"game": "chess", "stake": 400})

    assert (await refusal_of(ann.join(seen.id, revision=seen.revision))).code == "terms_changed"
    now = await ann.table(seen.id)
    assert (now.stake, now.players) == (400, ())
    assert (await ann.join(now.id, revision=now.revision)).players == (ann.username,)
    await hall.admin.request("DELETE", path)


async def test_a_late_join_checks_the_revision_too(hall):
    ann, bob, cat = await hall.players(3)
    table = await ann.open_table("uno", 5, seats=3)
    await bob.join(table.id)
    await ann.start(table.id)
    assert (await refusal_of(cat.join(table.id, revision="another"))).code == "terms_changed"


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


async def test_tables_invitations_and_tickets_expire(nats_url, tmp_path):
    lifetimes = dict.fromkeys(
        ["table_lifetime", "invitation_lifetime", "quick_match_ticket_lifetime"], "50ms"
    )
    async with services_on(nats_url, tmp_path, CORE, **lifetimes) as (_, hall):
        ann, bob = await hall.players(2)
        ticket = await ann.take_ticket("chess")
        await hall.admin.request("PUT", "/v1/admin/standing-tables/always", {"game": "chess", "stake": 0})
        assert (await ann.join("standing-always")).players == (ann.username,)
        for table in [await ann.open_table("chess"), await ann.open_table("chess", invite=[bob.username])]:
            await eventually(lambda table=table: state_is(ann.table(table.id), "closed"))
        await eventually(lambda: state_is(ann.ticket(ticket.id), "expired"))

        async def only_the_empty_standing_table():
            return [(each.id, each.players) for each in (await ann.tables()).tables] == [
                ("standing-always", ())
            ]

        await eventually(only_the_empty_standing_table)
