"""What tournaments leave behind: their files, the audit of them, and a backup or a repair of their store."""

import asyncio
import csv
import io
import shutil
from collections import defaultdict
from contextlib import aclosing
from types import SimpleNamespace

import chess.pgn
import pytest
from py4swiss.trf import TrfParser

from stakehall.audit.evidence import LEDGER, MATCHES, STAKES, TOURNAMENTS
from stakehall.audit.jsonl import write_jsonl
from stakehall.audit.listing import MatchFilter
from stakehall.audit.statements import write_statements
from stakehall.backup.restore import restore_backup
from stakehall.messages.records.commits import commit_subject
from tests.support.audit import assert_clean_audit, audit_of, evidence_of
from tests.support.backups import backup_of
from tests.support.club_night import NAMES, SWISS_NAME, ClubNight, play_to_the_end
from tests.support.damage_sweep import PASSWORD, block_of, repair_store, serving
from tests.support.hall import refusal_of
from tests.support.old_hall import store_in
from tests.support.paper import Forgery


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    return asyncio.run(ClubNight(tmp_path_factory.mktemp("night")).fill())


@pytest.fixture(scope="module")
def export(night, tmp_path_factory):
    """Its `path`, and its `streams` as a Forgery takes them."""

    async def read(path, streams):
        async with evidence_of(night.data) as evidence:
            with path.open("wb") as out:
                await write_jsonl(evidence, out, live_secrets=True)
            for name in (STAKES, LEDGER, TOURNAMENTS, *(f"{MATCHES}{each}" for each in evidence.partitions)):
                async with aclosing(evidence.messages(name)) as messages:
                    streams[name] = [stored async for stored in messages]
        return SimpleNamespace(path=path, streams=streams)

    return asyncio.run(read(tmp_path_factory.mktemp("export") / "hall.jsonl", defaultdict(list)))


@pytest.fixture
def data(night, tmp_path):
    return shutil.copytree(night.data, tmp_path / "data")


def games_in(answer):
    text = io.StringIO(answer.text)
    return list(iter(lambda: chess.pgn.read_game(text), None))


def rows_in(answer):
    return list(csv.DictReader(io.StringIO(answer.text)))


def test_py4swiss_reads_the_report_of_a_swiss_back(night, tmp_path):
    (path := tmp_path / "swiss.trf").write_bytes(night.files["swiss", "trf"].content)
    swiss, report = night.shown["swiss"], TrfParser.parse(path, strict=True)

    assert report.tournament_section.tournament_name == SWISS_NAME
    assert tuple(section.name for section in report.player_sections) == swiss.players
    by_rank = sorted(report.player_sections, key=lambda section: section.rank)
    assert [(each.name, each.points_times_ten / 10) for each in by_rank] == [
        (row.player, row.score) for row in swiss.standings
    ]
    assert {len(section.results) for section in by_rank} == {3}

    path.write_bytes(night.files["open", "trf"].content)
    assert [section.name for section in TrfParser.parse(path, strict=True).player_sections] == ["ann", "bob"]


def test_python_chess_reads_every_game_of_an_event_back(night):
    games = games_in(night.files["swiss", "pgn"])

    assert [(game.headers["Round"], game.headers["White"], game.headers["Black"]) for game in games] == [
        (f"{number}.{board}", *pairing.players)
        for number, each in enumerate(night.shown["swiss"].rounds, 1)
        for board, pairing in enumerate(each.pairings, 1)
        if pairing.match
    ]
    assert all(not game.errors and game.end().board().is_checkmate() for game in games)
    assert {game.headers["Result"] for game in games} == {"0-1"}
    assert [game.headers["Result"] for game in games_in(night.files["live", "pgn"])] == ["*", "*"]


def test_the_csv_has_the_standings_and_no_name_in_it_is_a_formula(night):
    rows = rows_in(night.files["swiss", "csv"])

    assert [(int(row["place"]), row["player"], float(row["score"]), int(row["prize"])) for row in rows] == [
        (row.place, row.player.replace("-", "'-"), row.score, row.prize)
        for row in night.shown["swiss"].standings
    ]
    assert all(sum(float(row[f"round_{n}_points"]) for n in (1, 2, 3)) == float(row["score"]) for row in rows)
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]


def test_a_private_tournament_has_no_files_without_its_key_and_a_format_must_fit(night):
    forms = ("csv", "trf", "pgn")

    assert [night.files["knockout", form].status_code for form in forms] == [404, 404, 404]
    assert [night.files["with the key", form].status_code for form in forms] == [200, 422, 422]


@pytest.mark.parametrize("form", ["trf", "pgn", "csv"])
def test_an_erased_name_is_in_no_file(night, form):
    before, after = night.files["swiss", form].text, night.files["after an erasure", form].text

    assert "-eve" in before
    assert "-eve" not in after
    assert after.count("\n") == before.count("\n")


async def test_the_audit_of_an_honest_export_is_clean_and_lists_the_reversal(night, export):
    report = await assert_clean_audit(export.path, tournaments=5, held=4 * 20 + 2 * 30, notes=[])

    assert night.shown["knockout"].rounds[0].pairings[0].decided_by == "lot"
    assert [(each.kind, each.match) for each in report.corrections] == [
        ("reversed", night.shown["knockout"].id)
    ]


async def test_an_exported_statement_names_the_tournament_of_an_entry_and_a_prize(night, export):
    async with evidence_of(export.path) as evidence:
        await write_statements(evidence, MatchFilter(), out := io.BytesIO())

    rows = [
        row
        for row in csv.DictReader(io.StringIO(out.getvalue().decode()))
        if row["match"] == night.shown["swiss"].id
    ]
    assert {(row["kind"], row["reason"]) for row in rows} == {
        ("entry_held", f"'{SWISS_NAME}"),
        ("pool_paid", f"'{SWISS_NAME}"),
    }


class Forger:
    """Changes one tournament in an export, whose every hash is then made to fit."""

    def __init__(self, export, tournament):
        self.forgery = Forgery(export)
        self.log = self.forgery.subjects[f"tournaments.{tournament}"]

    def changes(self, kind):
        return [record["change"] for record in self.log if record["change"]["type"] == kind]

    def keep_only(self, is_kept):
        stream = self.forgery.streams[TOURNAMENTS]
        dropped = [id(record) for record in self.log if not is_kept(record)]
        stream[:] = [(subject, record) for subject, record in stream if id(record) not in dropped]
        for n, record in enumerate((record for record in self.log if id(record) not in dropped), 1):
            record["n"] = n


def move_a_chip(forger):
    rows = forger.changes("ended")[0]["standings"]
    rows[0]["prize"] -= 1
    rows[-1]["prize"] += 1


def turn_a_result(forger):
    forger.changes("match_finished")[0]["ended"] |= {"winners": [0], "places": [1, 2]}


def pair_again(forger):
    first, second, *_ = forger.changes("round_paired")
    second["pairings"] = first["pairings"]


def leave_out_the_bye(forger):
    forger.changes("round_paired")[0]["pairings"].pop()


def swap_colours(forger):
    forger.changes("round_paired")[0]["pairings"][0].reverse()


def end_early(forger):
    last_round = next(record["n"] for record in forger.log if record["change"].get("round") == 3)
    forger.keep_only(lambda record: record["n"] < last_round or record["change"]["type"] == "ended")


def pick_the_lot(forger):
    forger.changes("lot_drawn")[0]["share"] = forger.changes("lot_drawn")[0]["share"].upper()


def raise_the_fee(forger):
    forger.changes("announced")[0]["terms"]["fee_bps"] += 1000


def lower_the_entry(forger):
    forger.changes("announced")[0]["terms"]["entry"] -= 1


def seed_by_favour(forger):
    forger.changes("started")[0]["players"].reverse()


def break_the_bracket(forger):
    (one, other), (third, fourth) = forger.changes("round_paired")[0]["pairings"]
    forger.changes("round_paired")[0]["pairings"] = [[one, third], [other, fourth]]


def seat_nobody(forger):
    forger.changes("announced")[0]["terms"]["seats"] = 1


def hide_the_reversal(forger):
    forger.keep_only(lambda record: record["change"]["type"] != "reversed")


def hide_a_match(forger):
    forger.keep_only(lambda record: record is not forger.log[-1])


def hide_it_all(forger):
    forger.keep_only(lambda record: False)


@pytest.mark.parametrize(
    ("word", "forge", "complaint"),
    [
        ("swiss", move_a_chip, "standings: stored"),
        ("swiss", turn_a_result, "the end of match"),
        ("swiss", pair_again, "meet again"),
        ("swiss", leave_out_the_bye, "is left out"),
        ("swiss", swap_colours, "the players of match"),
        ("swiss", end_early, "it ends with play still due"),
        ("swiss", raise_the_fee, "standings: stored"),
        ("swiss", lower_the_entry, "its request: stored"),
        ("swiss", seed_by_favour, "players: stored"),
        ("league", pair_again, "round 2 is not legal"),
        ("league", hide_it_all, "it has no log"),
        ("knockout", pick_the_lot, "the lot: stored"),
        ("knockout", hide_the_reversal, "no record made request"),
        ("live", break_the_bracket, "not those of the bracket"),
        ("live", seat_nobody, "seats: "),
        ("live", hide_a_match, "is not in its log"),
    ],
)
async def test_the_audit_finds_a_forged_tournament(night, export, tmp_path, word, forge, complaint):
    forge(forger := Forger(export, night.shown[word].id))

    [problem] = (await audit_of(forger.forgery.export(tmp_path / "forged.jsonl"))).problems

    assert problem.tournament == night.shown[word].id
    assert complaint in problem.what


async def test_a_lot_does_not_fit_a_match_with_other_moves(night, export, tmp_path):
    forgery, match = Forgery(export), night.shown["knockout"].rounds[0].pairings[0].match
    forgery.subjects[commit_subject(match)][1]["input"]["move"] = "c3"

    problems = (await audit_of(forgery.export(tmp_path / "forged.jsonl"))).problems

    assert any(problem.match == match and "the lot" in problem.what for problem in problems)


async def assert_all_goes_on(night, url, data):
    """The tournaments are as they were, and the live one is played to its prizes."""
    async with serving(url, data) as (_, hall):
        await hall.spectator.request("GET", "/readyz")
        players = {name: hall.client() for name in NAMES[:4]}
        for name, player in players.items():
            await player.log_in(name, PASSWORD)
        for shown in night.shown.values():
            now = await hall.admin.tournaments.get(shown.id)
            assert (now.state, now.pool, now.reversed) == (shown.state, shown.pool, shown.reversed)
        await hall.admin.tournaments.cancel(night.shown["open"].id)
        live = await hall.admin.tournaments.get(night.shown["live"].id)
        assert (await play_to_the_end(live, players, ["resign"])).state == "ended"
    return await assert_clean_audit(url, tournaments=5, held=0)


async def test_tournaments_go_on_after_a_restore(night, data, tmp_path):
    async with store_in(data) as (url, _):
        backup = await backup_of(url)
    async with store_in(restored := tmp_path / "restored") as (url, connection):
        await restore_backup(connection, backup)
        await assert_all_goes_on(night, url, restored)


async def test_entries_and_prizes_that_a_cut_ledger_lost_are_booked_again_from_the_logs(night, data):
    for _ in range(2):  # the second time, from the journals that a repair wrote
        block = block_of(data, "JOURNAL_LEDGER")
        block.write_bytes(block.read_bytes()[: block.stat().st_size // 10])
        async with store_in(data) as (url, connection):
            assert not [line for line in await repair_store(url, connection) if line.startswith("t-")]
    async with store_in(data) as (url, _):
        await assert_all_goes_on(night, url, data)


async def test_a_tournament_that_lost_part_of_its_log_returns_its_entries_or_keeps_its_payout(night, data):
    block, ids = block_of(data, "JOURNAL_TOURNAMENTS"), {word: each.id for word, each in night.shown.items()}
    stored = bytearray(block.read_bytes())
    for word in ("swiss", "live"):
        stored[stored.index(b'"round_paired"', stored.index(ids[word].encode()))] ^= 1
    block.write_bytes(stored)

    async with store_in(data) as (url, connection):
        report = await repair_store(url, connection)
        assert f"{ids['swiss']}: its log was lost; the prizes that the ledger paid stand" in report
        assert await repair_store(url, connection) == []
        async with serving(url, data) as (_, hall):
            tournaments = hall.admin.tournaments
            assert (await refusal_of(tournaments.get(ids["swiss"]))).code == "not_found"
            states = [
                (await tournaments.get(ids[word])).state for word in ("knockout", "league", "live", "open")
            ]
            assert states == ["ended", "ended", "called_off", "open"]
        repairs = (await assert_clean_audit(url, held=2 * 30)).repairs

    assert {each.tournament for each in repairs} == {None, ids["swiss"], ids["live"]}
