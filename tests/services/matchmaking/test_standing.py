from stakehall.store.streams import ask_jetstream
from tests.support.hall import eventually, refusal_of, services_on
from tests.support.lobby import CORE, resign, state_is

STANDING = "/v1/admin/standing-tables"


async def test_a_standing_table_reopens_after_each_match_until_it_is_removed(hall):
    ann, bob = await hall.players(2)
    placed = await hall.admin.request("PUT", f"{STANDING}/corner", {"game": "gomoku", "stake": 20})
    table = placed["id"]
    await ann.join(table)
    assert (await ann.leave(table)).state == "open"

    await ann.join(table)
    first = (await bob.join(table)).match
    (listed,) = (await hall.spectator.tables(game="gomoku", standing=True)).tables
    assert (listed.state, listed.match) == ("playing", first)
    await resign(ann, first)
    assert (await eventually(lambda: state_is(ann.table(table), "open"))).players == ()

    await bob.join(table)
    second = (await ann.join(table)).match
    await hall.admin.request("DELETE", f"{STANDING}/corner")
    assert (await ann.table(table)).match == second != first
    await resign(ann, second)
    await eventually(lambda: state_is(ann.table(table), "closed"))


async def test_whoever_has_seen_the_match_end_is_seated_for_the_next(hall):
    ann, bob = await hall.players(2)
    table = (await hall.admin.request("PUT", f"{STANDING}/again", {"game": "gomoku", "stake": 1}))["id"]
    for _ in range(3):
        joined = await ann.join(table)
        assert (joined.state, joined.players) == ("open", (ann.username,))
        await resign(ann, (await bob.join(table)).match)
    await hall.admin.request("DELETE", f"{STANDING}/again")


async def test_new_terms_clear_the_seats_and_the_same_terms_do_not(hall):
    ann = await hall.player()

    async def place(stake):
        return await hall.admin.request("PUT", f"{STANDING}/terms", {"game": "reversi", "stake": stake})

    await ann.join((await place(10))["id"])
    assert (await place(10))["players"] == [ann.username]
    assert (await place(500))["players"] == []
    await hall.admin.request("DELETE", f"{STANDING}/terms")


async def test_only_the_admin_places_one_and_only_on_sound_terms(hall):
    terms = {"game": "chess", "stake": 0}
    assert (
        await refusal_of((await hall.player()).request("PUT", f"{STANDING}/x", terms))
    ).code == "forbidden"
    assert (await refusal_of(hall.admin.request("PUT", f"{STANDING}/a.b", terms))).code == "invalid"
    assert (
        "seats" in (await refusal_of(hall.admin.request("PUT", f"{STANDING}/x", terms | {"seats": 3}))).detail
    )


async def test_configured_and_placed_tables_outlive_a_restart_in_mid_match(nats_url, tmp_path):
    file = tmp_path / "hall.yml"
    file.write_text("standing_tables:\n  main: {game: chess, stake: 5}\n  typo: {game: chesss, stake: 5}\n")
    async with services_on(nats_url, tmp_path, CORE, config=file) as (services, hall):
        ann, bob = await hall.players(2)
        await hall.admin.request("PUT", f"{STANDING}/side", {"game": "ludo", "stake": 0, "seats": 4})
        await ann.join("standing-side")
        await ann.join("standing-main")
        match = (await bob.join("standing-main")).match

        await services.stop("matchmaking")
        async with services.context() as context:  # as when a table is older than the stream's seven days
            await ask_jetstream(
                context.connection, "STREAM.PURGE.LOBBY", {"filter": "lobby.standing-main", "keep": 2}
            )
        await resign(ann, match)
        await services.start("matchmaking")

        await eventually(lambda: state_is(ann.table("standing-main"), "open"))
        tables = (await ann.tables()).tables
        assert [(each.standing, each.players) for each in tables] == [("main", ()), ("side", (ann.username,))]
        main, side, typo = (await hall.admin.request("GET", STANDING))["tables"]
        assert (main["source"], main["problem"], side["source"]) == ("settings", None, "admin")
        assert "did you mean chess" in typo["problem"]
        assert (await refusal_of(hall.admin.request("DELETE", f"{STANDING}/main"))).code == "forbidden"
