"""An outage costs no player a turn, and a replica never spoils a match that it cannot read."""

import asyncio

import orjson

from stakehall.client import Balance
from stakehall.engine import Catalog
from stakehall.service.context import now_ms
from tests.support.folders import lay_out
from tests.support.hall import eventually, refusal_of, services_on
from tests.support.stored import commits_of, match_log

COIN_CONFIG = "enabled: true\nmin_stake: 1\nmax_stake:\nfee_percent:\n"
COIN_RULES = """
from dataclasses import dataclass
from stakehall.engine import Game, Rules

class CoinRules(Rules):
    pass

@dataclass(frozen=True)
class Said:
    word: str

class Coin(Game[CoinRules]):
    def start(self):
        self.ask(0, 60_000)
    def legal(self, seat):
        return ["heads", "tails"]
    def play(self, seat, move):
        self.emit(Said(move))
        self.ask(1 - seat, 60_000)
    def view(self, seat):
        return Said("nothing")
    def bound_ms(self):
        return 600_000
"""


def coin(root, rules=COIN_RULES):
    return lay_out(root, {"coin/config.yml": COIN_CONFIG, "coin/rules.py": rules})


def turn_time(tmp_path, time):
    return lay_out(tmp_path / "modules", {"four_in_a_row/config.yml": f"turn_time: {time}"})


async def until(time_ms):
    await asyncio.sleep(max(0, time_ms - now_ms()) / 1000)


async def test_after_the_table_was_away_the_turn_starts_afresh_under_the_same_number(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path) as (services, hall):
        match, mover = await hall.match_and_mover()
        before = await mover.match(match)

        await services.stop("table")
        await services.start("table")
        after = await mover.match(match)

        assert [event["type"] for event in after.events] == ["resumed"]
        assert (after.version, after.moves, after.turn) == (before.version + 1, 0, before.turn)
        assert after.deadline == after.at + 20_000 > before.deadline


async def test_a_deadline_that_the_clock_slept_through_moves_for_nobody(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, modules=turn_time(tmp_path, "500ms")) as (services, hall):
        await services.stop("clock")
        match, _ = await hall.match()
        seen = await hall.spectator.match(match)
        await until(seen.deadline + 2100)

        await services.start("clock")

        async def causes_up_to_a_move():
            steps = await hall.spectator.history(match, after=seen.version)
            causes = [step.events[0]["type"] for step in steps]
            return "automatic" in causes and causes

        assert (await eventually(causes_up_to_a_move))[0] == "resumed"


async def test_past_the_longest_outage_a_match_is_refunded(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, max_outage="100ms") as (services, hall):
        match, players = await hall.match(stake=100)
        started = await hall.spectator.match(match)
        await services.stop("table")
        await until(started.at + 200)
        await services.start("table")

        ending = await hall.spectator.match(match)

        assert (ending.state, ending.result.reason) == ("called_off", "outage")
        assert [await player.wallet() for player in players] == [Balance(available=1000, held=0)] * 2


async def test_a_started_match_keeps_the_rules_that_it_began_with(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path) as (services, hall):
        match, _ = await hall.match()
        await services.stop("table")
        services.catalog = Catalog(turn_time(tmp_path, "5m"))
        await services.start("table")

        old, new = await hall.spectator.match(match), await hall.spectator.match((await hall.match())[0])

        assert (old.deadline - old.at, new.deadline - new.at) == (20_000, 300_000)


async def test_a_replica_that_lacks_the_game_answers_503_and_writes_nothing(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, modules=coin(tmp_path / "modules")) as (services, hall):
        match, players = await hall.match("coin")
        await services.stop("table")
        whole, services.catalog = services.catalog, Catalog()
        await services.start("table")

        refusal = await refusal_of(hall.client(players[0].token, patience_s=0).move(match, "heads"))

        assert (refusal.code, "coin is not installed" in refusal.detail) == ("unavailable", True)
        assert len(await commits_of(services.contexts["table"].connection, match)) == 1
        await services.stop("table")
        services.catalog = whole
        await services.start("table")
        assert (await players[0].move(match, "heads")).moves == 1


async def test_a_commit_of_a_newer_format_answers_503_and_writes_nothing(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path) as (services, hall), services.context() as context:
        match, _ = await hall.match()
        await services.stop("table")
        log = match_log(context.connection, match)
        await log.load()
        await log.append(orjson.dumps({"v": 3, "n": 2, "something": "new"}))
        await services.start("table")

        refusal = await refusal_of(hall.client(patience_s=0).match(match))

        assert (refusal.code, "format version 3" in refusal.detail) == ("unavailable", True)
        assert (await log.stream.last(log.subject)).seq == log.seq


async def test_an_unfinished_log_that_replays_otherwise_is_refunded(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, modules=coin(tmp_path / "modules")) as (services, hall):
        match, players = await hall.match("coin", stake=100)
        await players[0].move(match, "heads")
        await services.stop("table")
        services.catalog = Catalog(
            coin(tmp_path / "edited", COIN_RULES.replace("Said(move)", "Said(move * 2)"))
        )
        await services.start("table")

        ending = await players[1].match(match)

        assert (ending.state, ending.result.reason, ending.legal) == ("called_off", "replay_mismatch", [])
        assert [await player.wallet() for player in players] == [Balance(available=1000, held=0)] * 2
