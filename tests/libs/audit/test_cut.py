from stakehall.audit.whole import audit
from stakehall.store.streams import Stream
from stakehall.messages.records.commits import JoinAsked
from tests.support.audit import archive_of, assert_clean_audit, audit_of
from tests.support.paper import PaperHall


async def test_a_store_that_was_never_used_is_clean(nats_url):
    await assert_clean_audit(nats_url, matches=0, held=0, checkpoint=None)


async def test_what_happens_while_the_cut_is_taken_is_left_out_from_the_first_later_batch_on(
    nats_url, monkeypatch
):
    paper = PaperHall(1)
    ending, joined = paper.open(), paper.open("uno")
    await paper.copy_to(nats_url)
    checkpoint = (await assert_clean_audit(nats_url, commits=2)).checkpoint
    end = Stream.end

    async def end_once_the_hall_has_gone_on(stream):
        if stream.name == "MATCHES_0":
            monkeypatch.undo()
            paper.move(ending, "ann", "resign")
            paper.step(paper.commit(joined, JoinAsked(player="cat")))
            paper.play()
            await paper.copy_to(nats_url)
        return await end(stream)

    monkeypatch.setattr(Stream, "end", end_once_the_hall_has_gone_on)
    async with archive_of(nats_url) as archive:
        report = await audit(archive)
        assert [commit.input.type async for _, commit, _ in archive.commits([joined.match_id])] == [
            "opened",
            "join_asked",
        ]
    assert not report.problems
    assert (report.matches, report.live, report.held, report.checkpoint) == (2, 1, 40, checkpoint)
    await assert_clean_audit(nats_url, matches=3, live=1, held=30, notes=[])


async def test_a_ledger_that_has_lost_its_end_is_not_taken_for_an_earlier_cut(nats_url):
    paper = PaperHall()
    referee = paper.open()
    paper.streams["LEDGER"].pop()
    await paper.copy_to(nats_url)
    [problem] = (await audit_of(nats_url)).problems
    assert (problem.match, problem.what) == (referee.match_id, "the ledger never held its stakes")
