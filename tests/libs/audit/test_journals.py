"""Auditing journals: one moment of a busy hall, and damage anywhere."""

import asyncio
import copy
import io
from urllib.parse import urlsplit

import pytest

from stakehall.audit.jsonl import write_jsonl
from stakehall.audit.whole import audit
from stakehall.messages.names import partition_of
from stakehall.messages.records.accounts import Account
from stakehall.messages.records.commits import JoinAsked
from stakehall.messages.records.notes import DAMAGE_KEY, ORIGINS_KEY, DamageNote, Origins
from stakehall.messages.records.pages import LEDGER, LOBBY, Damaged, Page, PageRecord, table_journal
from stakehall.messages.records.registry import ACCOUNTS
from stakehall.store.registry import RegistryReader, write_entries
from stakehall.transport.connection import Connection
from tests.support.audit import assert_clean_audit, audit_of, evidence_of
from tests.support.memory_journals import MemoryJournals
from tests.support.paper import PaperHall

REPAIR = "`stakehall repair`"


def journal_of(referee):
    return table_journal(partition_of(referee.match_id))


def rewritten(journals, name, change):
    """With every page of one journal changed, and its chain and mark made to fit."""
    pages = [Page.parse(name, seq, data) for seq, data in enumerate(journals.stored[name], 1)]
    forged = MemoryJournals({**journals.stored, name: []}, journals.marked)
    for page in pages:
        records = [record._replace(data=change(record.data)) for record in page.records()]
        forged.append(name, page.at, records, page.batch)
    return forged


async def test_a_store_that_was_never_used_is_clean(nats_url):
    await assert_clean_audit(nats_url, matches=0, held=0, checkpoint=None)


async def test_journals_give_the_streams_and_the_audit_that_their_export_does(tmp_path):
    paper = PaperHall()
    paper.reverse(paper.play(), "why not")
    paper.commit(paper.open("uno"), JoinAsked(player="cat"))
    async with evidence_of(paper.journals) as evidence:
        derived = {name: [each async for each in evidence.messages(name)] for name in evidence.sizes}
    assert derived == paper.streams
    report = await assert_clean_audit(paper.journals, matches=2, live=1, notes=[])
    assert report == await audit_of(paper.export(tmp_path / "hall.jsonl"))


async def test_several_processes_share_one_partition():
    paper = PaperHall()
    paper.partitions = 1
    for _ in range(8):
        paper.play("tictactoe")
    paper.journals.stored["table.0"].append(b"a stray")
    report = await assert_clean_audit(paper.journals, matches=8, note_count=1)
    assert await audit_of(paper.journals, processes=2) == report


async def test_what_happens_while_the_moment_is_taken_is_left_out_from_the_first_later_batch_on():
    paper = PaperHall(1)
    ending, joined = paper.open(), paper.open("uno")
    checkpoint = (await assert_clean_audit(paper.journals, commits=2)).checkpoint

    async def list_once_the_hall_has_gone_on():
        del paper.journals.journals
        paper.move(ending, "ann", "resign")
        paper.step(paper.commit(joined, JoinAsked(player="cat"), settle=False))
        paper.play()
        return await paper.journals.journals()

    paper.journals.journals = list_once_the_hall_has_gone_on
    async with evidence_of(paper.journals) as evidence:
        report = await audit(evidence)
    assert not report.problems
    assert (report.matches, report.live, report.held, report.checkpoint) == (2, 1, 40, checkpoint)
    await assert_clean_audit(paper.journals, matches=3, live=1, held=30, notes=[])


async def test_any_page_that_is_changed_or_lost_and_any_cut_is_damage():
    paper = PaperHall()
    paper.move(paper.step(paper.open()), "ann", "resign")
    paper.journals.append("another", paper.at, [PageRecord("key", 0, b"{}")])
    for name, pages in paper.journals.stored.items():
        for at, data in enumerate(pages):
            place = paper.chance.randrange(len(data))
            flipped = data[:place] + bytes([data[place] ^ 1 << paper.chance.randrange(8)]) + data[place + 1 :]
            before, after = pages[:at], pages[at + 1 :]
            for damaged in ([*before, flipped, *after], [*before, None, *after], before):
                report = await audit_of(
                    MemoryJournals({**paper.journals.stored, name: damaged}, paper.journals.marked)
                )
                assert any(REPAIR in problem.what for problem in report.problems), (name, at, report.problems)


@pytest.mark.parametrize("name", [LEDGER, LOBBY, "table.0"])
async def test_a_journal_that_is_gone_with_its_mark_is_missed_by_the_others(name):
    paper = PaperHall()
    paper.partitions = 1
    paper.play()
    del paper.journals.stored[name], paper.journals.marked[name]
    problems = (await audit_of(paper.journals)).problems
    assert any(f"the {name} store is damaged" in problem.what for problem in problems), problems


async def test_a_damaged_journal_is_not_exported():
    paper = PaperHall()
    paper.journals.stored[journal_of(paper.play())].pop()
    with pytest.raises(Damaged, match="missing or changed"):
        async with evidence_of(paper.journals) as evidence:
            await write_jsonl(evidence, io.BytesIO())


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        (LOBBY, b'"stake":10', b'"stake":11', "its request 1 is not the one that the ledger booked"),
        (LOBBY, b'"batch":10', b'"batch":9', "its receipt for request 1 is not the one"),
        (LOBBY, b'"through":1', b'"through":2', "it lacks request 2 of lobby"),
        (LEDGER, b'["lobby",1]', b'["lobby",0]', "request 0 of lobby, where number 1 was due"),
    ],
)
async def test_a_sender_must_agree_with_the_ledger(name, old, new, complaint):
    paper = PaperHall()
    paper.play()
    report = await audit_of(rewritten(paper.journals, name, lambda data: data.replace(old, new)))
    assert any(complaint in problem.what for problem in report.problems), report.problems


async def test_numbers_from_before_a_repair_are_not_compared():
    paper = PaperHall()
    paper.play()
    journals = copy.deepcopy(paper.journals)
    del journals.stored[LOBBY], journals.marked[LOBBY]
    note = PageRecord(ORIGINS_KEY, 0, Origins(numbers={LOBBY: 1}).encode())
    journals.append(LEDGER, paper.at, [note])
    await assert_clean_audit(journals, matches=1)


async def test_damage_that_a_service_has_noted_is_a_problem():
    paper = PaperHall()
    note = DamageNote(store=LOBBY, what="it has lost its request 7")
    paper.journals.append(LEDGER, paper.at, [PageRecord(DAMAGE_KEY, 0, note.encode())])
    [problem] = (await audit_of(paper.journals)).problems
    assert "request 7" in problem.what and REPAIR in problem.what


async def test_an_account_that_has_lost_its_name_is_damage(nats_url):
    await PaperHall().copy_to(nats_url)
    async with (connection := Connection([nats_url], "hall")).running():
        await write_entries(connection, ACCOUNTS, {"account.a": Account(id="a", name="ann", created_at=0)})
        await assert_clean_audit(nats_url)
        await RegistryReader(connection, ACCOUNTS).parts.erase(1)
    [problem] = (await audit_of(nats_url)).problems
    assert "the accounts store is damaged" in problem.what


async def test_a_store_that_goes_away_and_then_answers_slowly_is_waited_for(nats_url):
    paper = PaperHall()
    paper.partitions = 1
    paper.play("tictactoe")
    await paper.copy_to(nats_url)
    mishaps = ["slow", "gone"]

    async def pipe(reader, writer):
        while data := await reader.read(2**16):
            if mishaps and b"stream_msg_get_response" in data:
                if mishaps.pop() == "gone":
                    break
                await asyncio.sleep(2.2)  # longer than a service waits
            writer.write(data)
        writer.close()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", urlsplit(nats_url).port)
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer), return_exceptions=True)

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as proxy:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("stakehall.audit.journals.source.ANSWER_WAIT_S", 3)
            url = f"{nats_url.rpartition(':')[0]}:{proxy.sockets[0].getsockname()[1]}"
            await assert_clean_audit(url, matches=1)
    assert not mishaps
