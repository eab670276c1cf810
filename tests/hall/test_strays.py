"""NATS stores a reply that is addressed to a log's subject. No reader may stumble over one."""

import io

import orjson

from stakehall.audit.jsonl import write_jsonl
from stakehall.backup.restore import restore_backup
from stakehall.backup.take import take_backup
from stakehall.client import Balance
from stakehall.messages.names import partition_of
from stakehall.messages.records.commits import commit_subject
from stakehall.store import layout
from stakehall.store.streams import ask_jetstream
from stakehall.transport.connection import Connection
from stakehall_cli.hosting import SERVICES
from tests.support.audit import archive_of, assert_clean_audit
from tests.support.desk import trail_of
from tests.support.hall import eventually, services_on
from tests.support.nats import nats_server


async def misdirect(stream, subject):
    """Leaves an acknowledgement on the subject, and then a chat line, which keeps its own."""
    connection = stream.connection

    async def stored_after(send):
        end = await stream.end()
        send()

        async def has_grown():
            return await stream.end() > end

        await eventually(has_grown)

    line = orjson.dumps({"v": 1, "player": "nobody", "text": "astray", "at": 0})
    await stored_after(lambda: link.send("said.0-astray", line, subject))
    if stream.name != "CHAT_LINES":
        await stored_after(lambda: link.send("$JS.API.CONSUMER.MSG.NEXT.CHAT_LINES.astray", b"1", subject))


async def test_a_hall_plays_pays_restarts_and_is_backed_up_with_strays_in_every_log(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path) as (services, hall), services.context() as context:
        connection = context.connection
        ann, bob = await hall.players(2)
        table = await ann.open_table("chess", 100)
        match = (await bob.join(table.id)).match
        await ann.say(match, "hello")
        config = {"name": "astray", "filter_subject": "said.0-astray", "inactive_threshold": 600 * 10**9}
        question = {"stream_name": "CHAT_LINES", "config": config | {"ack_policy": "none"}}
        await ask_jetstream(connection, "CONSUMER.CREATE.CHAT_LINES.astray", question)
        logs = [
            (layout.stakes(connection), f"stakes.match.{match}"),
            (layout.stakes(connection), "stakes.account.cat"),
            (layout.matches(connection, partition_of(match)), commit_subject(match)),
            (layout.lobby(connection), f"lobby.{table.id}"),
            (layout.tickets(connection), "tickets"),
            (layout.trail(connection), "trail"),
            (layout.chat(connection), f"said.{match}"),
            (layout.ledger(connection), "ledger"),
        ]
        for stream, subject in logs:
            await misdirect(stream, subject)
        await services.stop(*SERVICES)
        await services.start(*SERVICES)
        await misdirect(layout.ledger(connection), "ledger")

        await bob.move(match, "resign")

        assert await ann.wallet() == Balance(available=1090, held=0)
        assert await (await hall.player("cat")).wallet() == Balance(available=1000, held=0)
        for _ in range(5):  # more than a cut looks back over at first
            await misdirect(layout.ledger(connection), "ledger")
        assert [each.match for each in (await ann.past_matches(ann.username)).matches] == [match]
        assert [line["text"] for line in await ann.chat(match)] == ["hello"]
        assert len(await trail_of(hall)) == 3
        assert (await ann.take_ticket("chess")).state == "waiting"
        assert (await ann.rematch(match)).state == "open"

        async def has_ended():  # matchmaking learns it from the ledger
            return (await ann.table(table.id)).state == "ended"

        await eventually(has_ended)

        backup = io.BytesIO()
        await take_backup(connection, backup)

    with (export := tmp_path / "hall.jsonl").open("wb") as out:
        async with archive_of(nats_url) as archive:
            await write_jsonl(archive, out)
    lines = [orjson.loads(line) for line in export.read_bytes().splitlines()]
    assert all("prev" in line["message"] for line in lines if "message" in line)
    with nats_server(tmp_path) as restored:
        async with (connection := Connection([restored], "hall")).running():
            await connection.ready()
            await restore_backup(connection, backup)
        for place in (nats_url, export, restored):
            notes = (await assert_clean_audit(place, matches=1, live=0, held=0)).notes
            marks = ("of LEDGER", "of MATCHES_", "malformed")
            assert [sum(mark in note.what for note in notes) for mark in marks] == [14, 2, 4], notes
