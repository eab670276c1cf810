"""History, through the gateway."""

from datetime import datetime

from stakehall.messages.calls.history import FIRST_RATING
from tests.support.hall import eventually, refusal_of, services_on, start_match
from tests.support.lobby import CORE, beat, move_once_each, resign
from tests.support.nats import nats_server


async def all_answers(hall, players):
    answers = [await hall.spectator.leaderboard("four_in_a_row")]
    for player in players:
        name = player.username
        answers += [await player.past_matches(name), await player.scores(name), await player.statement()]
    return answers


async def test_a_match_is_in_both_histories_as_soon_as_it_has_ended(hall):
    ann, bob = await hall.players(2)
    match = await beat(ann, bob, stake=100)

    (won,) = (await hall.spectator.past_matches(ann.username.upper())).matches
    (lost,) = (await hall.spectator.past_matches(bob.username)).matches

    assert (won.match, won.players, won.winners) == (match, [ann.username, bob.username], [0])
    assert (won.outcome, won.net, lost.outcome, lost.net) == ("won", 90, "lost", -100)
    assert won.rating_change > 0 > lost.rating_change
    (score,) = (await hall.spectator.scores(ann.username)).scores
    assert (score.game, score.wins, score.losses, score.net) == ("four_in_a_row", 1, 0, 90)
    assert score.rating == FIRST_RATING + won.rating_change
    lines = [(line.kind, line.chips, line.balance, line.match) for line in (await ann.statement()).lines]
    assert lines == [
        ("match_ended", 190, 1090, match),
        ("match_proposed", -100, 900, match),
        ("granted", 1000, 1000, None),
    ]


async def test_a_page_is_not_shifted_by_a_match_that_ends_meanwhile(hall):
    ann, bob = await hall.players(2)
    played = [await beat(ann, bob, game) for game in ("chess", "tictactoe", "chess", "chess")]
    first = await ann.past_matches(ann.username, limit=2)
    await beat(ann, bob)
    second = await ann.past_matches(ann.username, limit=2, before=first.next)

    assert [each.match for each in first.matches + second.matches] == played[::-1]
    assert second.next is None
    assert [each.match for each in (await ann.past_matches(ann.username, game="tictactoe")).matches] == [
        played[1]
    ]


async def test_a_match_with_a_bot_is_counted_and_not_rated(hall):
    ann = await hall.player()
    table = await ann.seat_bots((await ann.open_table("chess")).id)
    await resign(ann, table.match)

    (score,) = (await ann.scores(ann.username)).scores
    assert (score.losses, score.rated, score.rating, score.rank) == (1, 0, FIRST_RATING, None)


async def test_a_table_that_the_host_made_unrated_is_counted_and_not_rated(hall):
    players = ann, bob = await hall.players(2)
    match = await start_match(players, options={"rated": "no"})
    await move_once_each(match, players)
    await resign(bob, match)

    assert [(score.wins, score.rated) for score in (await ann.scores(ann.username)).scores] == [(1, 0)]


async def test_bad_questions_are_refused_with_their_cause(hall):
    ann = await hall.player()
    assert (await refusal_of(ann.scores("nobody-at-all"))).code == "not_found"
    assert "chess" in (await refusal_of(ann.leaderboard("chesss"))).detail
    assert "limit" in (await refusal_of(ann.statement(limit=201))).detail
    assert "before" in (await refusal_of(ann.statement(before="9" * 30))).detail
    assert (await refusal_of(hall.spectator.statement())).code == "unauthorized"
    assert (await ann.past_matches(ann.username, game="' OR 1=1 --")).matches == []


async def test_a_deleted_or_damaged_file_and_a_second_replica_all_give_the_same_answers(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, CORE) as (services, hall):
        players = ann, bob, cat = await hall.players(3)
        for winner, loser in [(ann, bob), (ann, cat), (bob, cat)]:
            await beat(winner, loser, stake=50)
        await start_match([ann, cat])
        answers = await all_answers(hall, players)
        assert [each.player for each in answers[0].scores] == [player.username for player in players]

        file = tmp_path / "history.sqlite"

        def change_a_word():
            data = file.read_bytes()
            assert b"resigned" in data
            file.write_bytes(data.replace(b"resigned", b"resignee"))

        for harm in (lambda: None, file.unlink, change_a_word):
            await services.stop("history")
            harm()
            await services.start("history")
            assert await all_answers(hall, players) == answers

        await services.start("history:2")
        await eventually((tmp_path / "history-2.sqlite").exists)
        await services.stop("history")
        assert await all_answers(hall, players) == answers


async def test_a_replica_for_each_part_gives_the_answers_of_one_that_keeps_all(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, CORE) as (services, hall):
        players = ann, bob = await hall.players(2)
        await beat(ann, bob, stake=50)
        answers = await all_answers(hall, players)
        await services.stop("history")
        for part in ("statements", "scores"):
            services.settings = services.settings.model_copy(update={"history_part": part})
            await services.start(f"history:{part}")
            await eventually((tmp_path / f"history-{part}.sqlite").exists)

        assert await all_answers(hall, players) == answers


async def test_a_file_from_another_ledger_is_rebuilt(tmp_path):
    for name in ("first", "second"):
        (tmp_path / name).mkdir()
        with nats_server(tmp_path / name) as url:
            async with services_on(url, tmp_path / "data", CORE) as (_, hall):
                await beat(await hall.player(f"{name}-ann"), await hall.player(f"{name}-bob"))
                leaders = (await hall.spectator.leaderboard("four_in_a_row")).scores
                assert [each.player for each in leaders] == [f"{name}-ann", f"{name}-bob"]


async def test_a_board_takes_a_period_in_milliseconds_or_dates_and_refuses_a_wrong_one(hall):
    ann, bob = await hall.players(2)
    await beat(ann, bob, "gomoku", stake=100)
    at = (await ann.past_matches(ann.username)).matches[0].ended_at

    async def own(game, **period):
        scores = (await ann.leaderboard(game, limit=1, player=ann.username, **period)).scores
        return [(each.game, each.points, each.net) for each in scores if each.player == ann.username]

    assert await own("gomoku", since=at, until=at + 1) == [("gomoku", 1, 90)]
    assert (
        await own(None) == await own(None, since="2020-01-31", until=datetime(2999, 1, 1)) == [(None, 1, 90)]
    )
    assert await own("gomoku", since=at + 1) == await own(None, until=at) == await own("chess", since=0) == []
    for wrong in "tonight", "", "-5", "9" * 30, "2027-02-30":
        assert "since" in (await refusal_of(ann.leaderboard(since=wrong))).detail
    assert "before `since`" in (await refusal_of(ann.leaderboard(since=2, until=1))).detail
