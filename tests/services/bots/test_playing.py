"""Bots at real tables. Most play a small game whose bot.py does what each turn's word tells it."""

import pytest

from stakehall.client import Balance
from stakehall.messages.names import is_bot, level_of
from stakehall.messages.records.commits import Moved
from tests.support.audit import assert_clean_audit
from tests.support.folders import lay_out
from tests.support.hall import eventually, play_out, refusal_of, services_on
from tests.support.stored import commits_of

RULES = """
from dataclasses import dataclass
from stakehall.engine import Duration, Game, Rules

class OrdersRules(Rules):
    turn_time: Duration

@dataclass
class Said:
    seat: int
    word: str

class Orders(Game[OrdersRules]):
    def start(self):
        self.order = ""
        self.ask(0, 600_000)

    def legal(self, seat):
        return ["first", "second"]

    def accept(self, seat, move, legal):
        return move if seat == 0 or move.startswith("recall") else super().accept(seat, move, legal)

    def play(self, seat, move):
        self.emit(Said(seat, move))
        self.emit(Said(seat, "secret"), to=[0])
        if seat == 0:
            self.order = move
            self.ask((0, 1), self.rules.turn_time if move == "dawdle" else 600_000)
        else:
            self.ask(0, 600_000)

    def view(self, seat):
        return Said(seat, self.order)

    def bound_ms(self):
        return 10**8
"""
BOT = """
from stakehall.engine import Choice

def choose(sight):
    assert sight.view["seat"] == sight.seat == 1 and sight.rules == {"turn_time": 6000}
    heard = [event["word"] for event in sight.log if event["type"] == "said"]
    return {
        "wait": lambda: None,
        "pause": lambda: Choice("second", after_ms=300),
        "dawdle": lambda: Choice("second", after_ms=500_000),
        "raise": lambda: 1 / 0,
        "cheat": lambda: "third",
        "recall": lambda: "recall " + " ".join(heard),
    }.get(sight.view["word"], lambda: "second")()

def choose_easy(sight):
    return "recall nothing"
"""
CONFIG = "enabled: true\nmin_stake: 1\nmax_stake:\nfee_percent:\nturn_time: 6s"


class Duel:
    def __init__(self, services, host, match):
        self.services, self.host, self.match = services, host, match

    async def order(self, word):
        """Gives the snapshot in which the bot is asked."""
        return await self.host.move(self.match, word)

    async def reply_to(self, asked):
        async def moved():
            return await self.host.history(self.match, after=asked.version)

        return (await eventually(moved))[0]

    async def answer(self, word):
        return (await self.reply_to(await self.order(word))).events[0]["word"]

    async def bot_moves(self):
        commits = await commits_of(self.services.contexts["table"].connection, self.match)
        return [each.input for each in commits if isinstance(each.input, Moved) and is_bot(each.input.player)]


@pytest.fixture
async def duel(nats_url, tmp_path):
    files = {"orders/rules.py": RULES, "orders/bot.py": BOT, "orders/config.yml": CONFIG}
    async with services_on(nats_url, tmp_path, modules=lay_out(tmp_path / "modules", files)) as (
        services,
        hall,
    ):
        host = await hall.player()
        table = await host.seat_bots((await host.open_table("orders")).id)
        yield Duel(services, host, table.match)


async def test_a_bot_waits_when_told_and_as_long_as_told_but_never_past_the_deadline(duel, monkeypatch):
    monkeypatch.setattr("stakehall_bots.pace.MARGIN_MS", 3000)  # so that a busy machine cannot use it up
    assert await duel.answer("go") == "second"

    await duel.order("wait")
    asked = await duel.order("pause")
    assert (await duel.reply_to(asked)).at - asked.at >= 299

    asked = await duel.order("dawdle")
    reply = await duel.reply_to(asked)
    assert reply.events[0] == {"type": "said", "seat": 1, "word": "second"}
    assert asked.at + 1000 < reply.at < asked.deadline
    assert len(await duel.bot_moves()) == 3


async def test_a_bot_that_raises_or_cheats_makes_the_first_legal_move_and_plays_on(duel):
    assert [await duel.answer(word) for word in ("raise", "cheat", "go")] == ["first", "first", "second"]


async def test_a_replica_that_takes_over_recalls_what_the_seat_saw_and_doubles_nothing(duel):
    assert await duel.answer("one") == "second"
    await duel.services.stop("bots")
    await duel.order("two")
    asked = await duel.order("recall")
    await duel.services.start("bots:2", "bots:3")

    assert (await duel.reply_to(asked)).events[0]["word"] == "recall one second two recall"
    assert await duel.answer("go") == "second"
    assert [move.id for move in await duel.bot_moves()] == ["1-1", "1-3", "1-4"]


async def test_a_bot_plays_on_after_the_table_service_restarts(duel):
    await duel.services.stop("bots")
    await duel.order("go")
    await duel.services.stop("table")
    await duel.services.start("bots", "table")

    assert [move.move for move in await eventually(duel.bot_moves)] == ["second"]


async def test_bots_are_refused_at_a_staked_table_and_welcome_at_a_free_one(hall):
    host = await hall.player()
    staked = await host.open_table("tictactoe", 10)

    assert (await refusal_of(host.seat_bots(staked.id))).code == "forbidden"

    assert (await host.table(staked.id)).players == (host.username,)
    table = await host.seat_bots((await host.open_table("pick_a_card", seats=4)).id, 3)
    (ending,) = await play_out(table.match, [host])
    assert (ending.state, ending.bots) == ("ended", [1, 2, 3])
    assert await host.wallet() == Balance(available=1000, held=0)


async def test_the_house_stakes_a_bot_where_the_operator_allows_it(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, house_stakes_bots=True) as (_, hall):
        quitter, loser = await hall.players(2)
        for host in quitter, loser:
            table = await host.seat_bots((await host.open_table("four_in_a_row", 100)).id)
            if host is quitter:
                await host.move(table.match, "resign")
            (ending,) = await play_out(table.match, [host])
            assert (ending.result.payouts, ending.result.fee) == ([0, 190], 10)
            assert await host.wallet() == Balance(available=900, held=0)
        staked = await loser.open_table("four_in_a_row", 100)
        for asking in (
            loser.seat_bots(staked.id, level="easy"),
            loser.open_table("chess", 1, bots=1, level="easy"),
        ):
            assert "easy bot plays only at free tables" in str(await refusal_of(asking))
        await assert_clean_audit(nats_url, matches=2, live=0, held=0)


async def test_a_bot_plays_at_the_level_that_its_host_chose(duel):
    duel.match = (await duel.host.open_table("orders", bots=1, level="easy")).match
    assert await duel.answer("go") == "recall nothing"


async def test_levels_mix_at_a_table_and_one_that_the_game_lacks_is_refused_with_those_it_has(hall):
    host = await hall.player()
    table = await host.open_table("hot_potato", seats=5, bots=1, level="hard")
    await host.seat_bots(table.id, 2, level="easy")
    bots = (await host.seat_bots(table.id, 3)).players[1:]
    assert list(map(level_of, bots)) == ["hard", "easy", "normal"]
    assert len({bot.partition("-")[0] for bot in bots}) == 3

    assert "'easy', 'normal' or 'hard'" in str(await refusal_of(host.seat_bots(table.id, 4, level="expert")))
    refusal = await refusal_of(host.open_table("dice_duel", bots=1, level="hard"))
    assert refusal.code == "invalid" and "dice_duel has no hard bot; choose normal" in str(refusal)
    levels = {game["id"]: game["bot_levels"] for game in await host.games()}
    assert (levels["chess"], levels["dice_duel"]) == (["easy", "normal", "hard"], ["normal"])


async def test_a_bot_with_a_slow_pace_keeps_to_its_bank(nats_url, tmp_path):
    """It is given two seconds a move, where its pace asks for 24 or more."""
    async with services_on(nats_url, tmp_path, bot_pace="1m") as (_, hall):
        host = await hall.player()
        table = await host.open_table(
            "chess", bots=1, level="hard", options={"clock": "1m", "first": "rival"}
        )

        async def moved():
            return (seen := await host.match(table.match)).moves and seen

        seen = await eventually(moved)
        assert 36_000 < seen.clocks[seen.bots[0]] < 59_000
