"""What an audit reports of halls in which nothing is wrong, and of the admin's corrections."""

import json
import multiprocessing

import pytest
from jsonschema import Draft202012Validator

from stakehall.audit.checkpoint import parse
from stakehall.audit.jsonl import write_jsonl
from stakehall.audit.schema import line_schema
from stakehall.books import reversal_of
from stakehall.engine import Catalog
from stakehall.messages.records.commits import JoinAsked, OutageEnded, Stopped
from stakehall.messages.records.ledger import Batch
from stakehall.messages.records.stakes import (
    Adjusted,
    Granted,
    ToppedUp,
    WalletRequest,
    account_subject,
    adjustment_subject,
    reversal_subject,
)
from stakehall.messages.refusals import Unavailable
from stakehall.store.streams import Stored
from tests.support.audit import assert_clean_audit, audit_of, evidence_of
from tests.support.folders import ROOT
from tests.support.paper import NAMES, Forgery, PaperHall

COIN = """
from dataclasses import dataclass
from stakehall.engine import Game, Rules

class CoinRules(Rules):
    pass

@dataclass(frozen=True)
class View:
    pass

class Coin(Game[CoinRules]):
    def start(self):
        {start}
        self.ask(0, 1000)
    def legal(self, seat): return ["toss"]
    def play(self, seat, move): self.finish([0], "heads")
    def view(self, seat): return View()
    def bound_ms(self): return 1000
"""


def coin_folder(folder, start="pass"):
    (folder / "coin").mkdir(parents=True)
    (folder / "coin/rules.py").write_text(COIN.format(start=start))
    (folder / "coin/config.yml").write_text("enabled: true\nmin_stake: 1\nmax_stake:\nfee_percent:\n")
    return folder


@pytest.fixture
def file(tmp_path):
    return tmp_path / "hall.jsonl"


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    """Every game begun, and every kind of input and request."""
    paper = PaperHall()
    games = [module.id for module in paper.catalog if module.id != "poker_room"]
    live = [paper.open(game) for game in games]
    room = paper.open_room()
    for command in ("sit 0 100", "addbot 4"):
        paper.move(room, "ida", command)
    for _ in range(8):
        paper.play_hand(room)
        live = [referee for referee in live if not paper.step(referee, time_outs=0.2).result]
    paper.commit(live[0], OutageEnded())
    paper.commit(live[0], Stopped(reason="admin", note="a test"))
    uno = paper.commit(paper.open("uno"), JoinAsked(player="cat"))
    assert uno.players == list(NAMES[:3])
    paper.reverse(paper.play(), "collusion")
    paper.request(adjustment_subject("a"), Adjusted(player="hal", chips=-1000, reason="all of it"))
    assert not paper.request(account_subject("hal"), ToppedUp(player="hal", chips=100)).declined
    held = sum(paper.books.position.held.values())
    expected = dict(matches=len(games) + 2, live=len(live), rooms=1, held=held, notes=[])
    return paper.export(tmp_path_factory.mktemp("varied") / "hall.jsonl"), expected


async def test_every_game_a_room_and_every_request_audit_clean_in_one_process_or_several(varied):
    file, expected = varied
    report = await assert_clean_audit(file, **expected)
    assert [(each.kind, each.reason) for each in report.corrections] == [
        ("called_off", "a test"),
        ("reversed", "collusion"),
        ("adjusted", "all of it"),
    ]
    progress = []
    assert await audit_of(file, processes=2, advance=progress.append) == report
    assert sum(progress) == len(file.read_bytes().splitlines()) - 1


async def test_an_audit_whose_workers_are_killed_says_so_and_leaves_none_behind(varied):
    others = set(multiprocessing.active_children())

    def kill_them(_):
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()

    with pytest.raises(Unavailable, match="has died"):
        await audit_of(varied[0], processes=2, advance=kill_them)
    assert set(multiprocessing.active_children()) == others


def test_every_line_fits_the_published_schema(varied):
    published = json.loads((ROOT / "docs/export.schema.json").read_text())
    assert undescribed(published) == undescribed(line_schema()), (
        "run: stakehall schema > docs/export.schema.json"
    )
    validator = Draft202012Validator(published)
    lines = {}
    for line in map(json.loads, varied[0].read_bytes().splitlines()):
        message = line.get("message", {})
        lines[
            line.get("stream", "")[:6], (message.get("input") or message.get("request") or {}).get("type")
        ] = line
    assert len(lines) > 18
    for line in lines.values():
        validator.validate(line)
    assert not validator.is_valid({**lines["MATCHE", "moved"], "stream": "LEDGER"})


def undescribed(schema):
    if isinstance(schema, dict):
        return {key: undescribed(value) for key, value in schema.items() if key != "description"}
    return schema


async def test_a_match_that_awaits_its_log_or_its_payout_is_no_problem(file):
    paper = PaperHall()
    unpaid = paper.open()
    paper.move(unpaid, "ann", "resign", settle=False)
    unopened = paper.log(paper.open(stake=7))[0]
    next(stream for stream in paper.streams.values() if unopened in stream).remove(unopened)
    report = await assert_clean_audit(paper.export(file), matches=1, live=0, held=34)
    assert [note.match for note in report.notes] == [unpaid.match_id]


@pytest.mark.parametrize("stream", ["MATCHES", "LEDGER"])
@pytest.mark.parametrize("is_exact", [True, False])
async def test_a_record_that_lost_its_place_is_skipped_and_reported(file, stream, is_exact):
    paper = PaperHall()
    paper.play()
    messages = next(messages for name, messages in paper.streams.items() if name.startswith(stream))
    lost = messages[-2]
    messages.append(Stored(len(messages) + 1, lost.subject, lost.data if is_exact else lost.data + b" "))
    report = await audit_of(paper.export(file))
    assert (len(report.notes), len(report.problems)) == (is_exact, not is_exact)
    assert (report.matches, report.live, report.held) == (1, 0, 0)


@pytest.mark.parametrize("odd", [b"\xff not\njson", b"", b'"quoted"', b"{" + b"\n" * 400_000], ids=len)
async def test_a_repeated_or_malformed_request_of_format_1_that_moved_nothing_is_a_note(file, odd):
    paper = PaperHall()
    grant = WalletRequest(v=1, n=1, at=paper.at, request=Granted(player="old", chips=5)).encode()
    for _ in range(2):
        paper.book(account_subject("old"), grant)
    paper.book("stakes.other", odd)
    paper.play()
    for place in paper.export(file), paper.journals:
        await assert_clean_audit(place, note_count=2, matches=1)


async def test_a_second_grant_is_a_problem_and_a_second_top_up_is_not(file):
    paper = PaperHall(chips=0)
    for day in range(2):
        paper.at += 86_400_000
        assert not paper.request(account_subject("ann"), ToppedUp(player="ann", chips=9)).declined
        paper.request(adjustment_subject(str(day)), Adjusted(player="ann", chips=-9, reason="spent"))
    await assert_clean_audit(paper.export(file), notes=[])
    paper.request(account_subject("ann"), Granted(player="ann", chips=1000))
    [problem] = (await audit_of(paper.export(file))).problems
    assert problem.what == "ann was given a new account's chips twice"


async def test_a_missing_game_is_a_problem_only_where_somebody_won(tmp_path, file):
    modules = coin_folder(tmp_path / "modules")
    paper = PaperHall(catalog=Catalog(modules))
    paper.commit(paper.open("coin"), Stopped(reason="outage"))
    paper.open("coin")
    assert len((await assert_clean_audit(paper.export(file), matches=2, live=1)).notes) == 2
    won = paper.play("coin")
    [problem] = (await audit_of(paper.export(file))).problems
    assert problem.match == won.match_id and "--modules" in problem.what
    await assert_clean_audit(file, modules, notes=[])


async def test_rules_that_threw_raise_no_alarm_even_once_they_are_mended(tmp_path, file):
    broken = coin_folder(tmp_path / "broken", start="1 / 0")
    paper = PaperHall(catalog=Catalog(broken))
    assert paper.open("coin").result.reason == "rules_error"
    await assert_clean_audit(paper.export(file), broken, held=0, notes=[])
    await assert_clean_audit(file, coin_folder(tmp_path / "mended"), held=0, note_count=1)


async def test_rules_that_can_no_longer_start_are_reported_with_their_error(tmp_path, file):
    paper = PaperHall(catalog=Catalog(coin_folder(tmp_path / "sound")))
    paper.play("coin")
    [problem] = (await audit_of(paper.export(file), coin_folder(tmp_path / "broken", start="1 / 0"))).problems
    assert problem.what.startswith("the rules cannot start: ZeroDivisionError at coin/rules.py:")
    assert "division by zero" in problem.what


async def test_a_reversal_must_match_its_settlement(file):
    paper = PaperHall()
    referee = paper.play()
    paper.reverse(referee, "too much", gains={"ann": -500, "bob": 499})
    [problem] = (await audit_of(paper.export(file))).problems
    assert problem.match == referee.match_id and "reversal's gains" in problem.what


@pytest.mark.parametrize("changes", [{}, {"hand": 1}, {"lent": {"ann": 10**6}}])
async def test_a_hands_reversal_must_match_that_hand(file, changes):
    paper = PaperHall(chips=10_000)
    room = paper.open_room()
    for player in ("ann", "bob"):
        paper.move(room, player, "sit")
    for _ in range(3):
        paper.play_hand(room)
    entries = (Batch.decode(stored.data).entries[0] for stored in paper.streams["LEDGER"])
    second = next(entry for entry in entries if getattr(entry.request, "hand", None) == 2)
    reversal = reversal_of(second, "dumping").model_copy(update=changes)
    assert not paper.request(reversal_subject(room.match_id, reversal.hand), reversal).declined
    assert len((await audit_of(paper.export(file))).problems) == len(changes)


async def test_a_reversal_happens_once(file):
    paper = PaperHall()
    paper.reverse(paper.play(), "once")
    reversal = paper.streams["STAKES"][-1]
    paper.open()
    assert not paper.book(reversal.subject, reversal.data).declined
    [problem] = (await audit_of(paper.export(file))).problems
    assert "carried out twice" in problem.what


async def test_a_checkpoint_proves_that_history_was_only_added_to(file):
    paper = PaperHall()
    referee = paper.play()
    kept = parse((await assert_clean_audit(paper.export(file))).checkpoint)
    paper.play()
    for checkpoint in (kept, parse(kept.hash.upper())):
        report = await audit_of(paper.export(file), checkpoint=checkpoint)
        assert report.extends_checkpoint and not report.problems

    # A rewrite that is sound in itself, in a commit: only the checkpoint can tell.
    forgery = Forgery(paper)
    forgery.commits(referee)[1]["input"]["id"] = "another"
    await assert_clean_audit(forgery.export(file))
    for rewritten in (file, PaperHall().export(file.with_name("shorter"))):
        report = await audit_of(rewritten, checkpoint=kept)
        assert report.extends_checkpoint is False and "checkpoint" in report.problems[0].what


async def test_an_export_of_chosen_matches_audits_clean_and_says_so(file):
    paper = PaperHall()
    chosen, _ = paper.play(), paper.play()
    async with evidence_of(paper.export(file)) as evidence:
        with (part := file.with_name("part")).open("wb") as out:
            await write_jsonl(evidence, out, {chosen.match_id})
    report = await assert_clean_audit(part, matches=1)
    assert "chosen matches" in report.notes[0].what
