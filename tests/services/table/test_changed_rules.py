"""A match outlives a change to its game, and a replica never spoils one that it cannot read."""

import pytest
from structlog.testing import capture_logs

from stakehall.messages.calls.clock import AskOverdue
from stakehall.messages.calls.table import CallOff
from stakehall.messages.names import room_id
from stakehall.messages.records.commits import MATCH_KEY
from stakehall.messages.records.pages import PageRecord
from stakehall.messages.snapshots import Snapshot
from tests.simulation.hall import MINUTE, SECOND, VirtualHall, refusal
from tests.simulation.store import MemoryJournal
from tests.support.folders import lay_out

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


def test_a_started_match_keeps_the_rules_that_it_began_with(virtual_hall):
    hall = virtual_hall
    match, _ = hall.match()
    hall.spectator.look(match)
    hall.edit("four_in_a_row", turn_time="5m")
    hall.restart("table")

    old, new = hall.spectator.look(match), hall.spectator.look(hall.match()[0])

    assert (old.deadline - old.at, new.deadline - new.at) == (20_000, 300_000)


@pytest.mark.parametrize(
    ("line", "is_shown"), [("", False), ("keeps_seed = False", True), ("reveals_seed = True", True)]
)
def test_a_game_shows_its_seed_at_the_end_only_if_it_says_so(tmp_path, line, is_shown):
    hall = VirtualHall(modules=coin(tmp_path, f"{COIN_RULES}    {line}\n")).start()
    match, players = hall.match("coin")
    players[0].move(match, "resign")

    assert bool(hall.spectator.look(match).result.seed) == is_shown


def coin_match_without_its_game(folder):
    hall = VirtualHall(modules=coin(folder)).start()
    match, players = hall.match("coin", 100)
    players[0].move(match, "heads")
    hall.install(None)
    with capture_logs() as log:
        hall.restart()
    return hall, match, players, log


def test_a_replica_that_lacks_the_game_answers_503_and_leaves_the_match_to_one_that_has_it(tmp_path):
    hall, match, players, _ = coin_match_without_its_game(tmp_path)

    refused = refusal(players[1].move, match, "heads")

    assert (refused.code, "coin is not installed" in refused.detail) == ("unavailable", True)
    assert len(hall.commits(match)) == 2
    hall.install(tmp_path)
    hall.restart()
    assert players[1].move(match, "heads").moves == 2


def test_a_missing_game_is_named_at_the_start_and_the_admin_can_free_its_stakes(tmp_path):
    hall, match, players, log = coin_match_without_its_game(tmp_path)
    assert [line["error"] for line in log if line.get("match") == match] == [
        "the game coin is not installed here"
    ]
    hall.wait(2 * MINUTE)
    assert [(each.match, each.chips) for each in hall.call(AskOverdue()).escrows] == [(match, 200)]

    ending = Snapshot.decode(hall.call(CallOff(match=match, reason="admin", note="gone")).json)

    assert (ending.state, ending.result.payouts) == ("called_off", [100, 100])
    assert [player.wallet() for player in players] == [(1000, 0)] * 2
    assert hall.call(AskOverdue()).escrows == []
    hall.restart()
    assert players[0].look(match).state == players[0].history(match)[-1].state == "called_off"


def test_the_admin_frees_the_stakes_of_a_match_whose_game_went_before_it_was_opened(tmp_path):
    hall = VirtualHall(modules=coin(tmp_path)).start("wallet", "matchmaking")
    match, players = hall.match("coin", 100)
    hall.stop()
    hall.install(None)
    hall.start()
    assert refusal(players[0].look, match).code == "unavailable"

    ending = Snapshot.decode(hall.call(CallOff(match=match, reason="admin")).json)

    assert ending.state == "called_off"
    assert [player.wallet() for player in players] == [(1000, 0)] * 2


def test_a_commit_of_a_newer_format_answers_503_and_nothing_is_written(virtual_hall):
    hall = virtual_hall
    match, _ = hall.match_and_mover()
    hall.stop("table")
    journal = MemoryJournal(hall.stream("table.0"))
    journal.read_on()
    page = journal.append(hall.now, [PageRecord(MATCH_KEY + match, 0, b'{"v":3,"n":2,"new":1}').encode()])
    hall.start("table")

    assert refusal(hall.spectator.look, match).code == "unavailable"
    assert "format version 3" in str(hall.shares["table", 0][0].failure)
    assert len(journal.stream.messages) == page.n


def test_an_unfinished_log_that_replays_otherwise_is_refunded(tmp_path):
    hall = VirtualHall(modules=coin(tmp_path / "modules")).start()
    match, players = hall.match("coin", 100)
    players[0].move(match, "heads")
    hall.install(coin(tmp_path / "edited", COIN_RULES.replace("Said(move)", "Said(move * 2)")))
    hall.restart("table")

    ending = players[1].look(match)

    assert (ending.state, ending.result.reason, ending.legal) == ("called_off", "replay_mismatch", [])
    assert [player.wallet() for player in players] == [(1000, 0)] * 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Said(move)", "Said(move * 2)", "the event `said` differs in `word`"),
        ("    word: str", "    word: str\n    loud: bool = False", "the event `said` has gained `loud`"),
        ("self.emit(Said(move))", "pass", "the rules emit nothing where the log has `said`"),
        ("self.emit(Said(move))", "{}[move]", "the rules refuse its input: KeyError at coin/rules.py:18"),
        ("self.ask(0, 60_000)", "1 / 0", "the rules cannot start: ZeroDivisionError at coin/rules.py:14"),
    ],
)
def test_the_halls_log_gives_the_cause_of_a_failed_replay_and_no_secret(tmp_path, old, new, cause):
    hall = VirtualHall(modules=coin(tmp_path / "modules")).start()
    match, players = hall.match("coin", 100)
    players[0].move(match, "heads")
    hall.install(coin(tmp_path / "edited", COIN_RULES.replace(old, new)))

    with capture_logs() as log:
        hall.restart("table")
        ending = players[1].look(match)

    assert [line["cause"][: len(cause)] for line in log if "cause" in line] == [cause]
    assert "heads" not in str(log)
    assert cause not in ending.model_dump_json()


def test_a_live_match_plays_on_once_its_game_has_a_new_config_key(tmp_path):
    hall = VirtualHall(modules=coin(tmp_path / "modules")).start()
    match, players = hall.match("coin", 100)
    players[0].move(match, "heads")
    edited = coin(tmp_path / "edited", COIN_RULES.replace("    pass", "    sides: int"))
    hall.install(lay_out(edited, {"coin/config.yml": COIN_CONFIG + "sides: 2"}))
    hall.restart("table")

    assert players[1].move(match, "tails").moves == 2


def test_a_room_that_went_off_the_list_while_the_hall_was_stopped_returns_its_stacks(virtual_hall):
    hall = virtual_hall
    ann = hall.player()
    ann.move(room_id("MonteCarlo"), "sit")
    hall.stop()
    hall.edit("poker_room", enabled="false")
    hall.start().wait(SECOND)

    assert ann.wallet() == (1000, 0)
