"""NATS stores a reply that is addressed to a stream's subject. No reader may stumble over one."""

import orjson

from stakehall.audit.jsonl import write_jsonl
from stakehall.backup.restore import restore_backup
from stakehall.client import Balance
from stakehall.messages.names import partition_of
from stakehall.messages.records.pages import LEDGER, LOBBY, table_journal
from stakehall.messages.records.registry import ACCOUNTS, REGISTRIES
from stakehall.store import layout
from stakehall.store.journal import Journal
from stakehall.store.registry import RegistryReader
from stakehall_cli.hosting import SERVICES
from tests.support.audit import assert_clean_audit, evidence_of
from tests.support.backups import backup_of, connected
from tests.support.desk import trail_of
from tests.support.hall import eventually, services_on
from tests.support.nats import nats_server


async def misdirect(stream, subject=None):
    """Leaves an acknowledgement on the subject, and then a chat line, which keeps its own."""
    client, chat = stream.connection.client, layout.chat(stream.connection)
    subject = subject or stream.subjects

    async def send(to, data):
        end = await stream.end()
        await client.publish(to, data, subject)

        async def has_grown():
            return await stream.end() > end

        await eventually(has_grown)

    line = orjson.dumps({"v": 2, "player": "nobody", "text": "astray", "at": 0})
    await send(chat.subjects.replace("*", "0-astray"), line)
    if stream.name != chat.name:
        await send(f"$JS.API.CONSUMER.MSG.NEXT.{chat.name}.astray", b"1")


async def test_a_hall_plays_pays_restarts_and_is_backed_up_with_strays_in_every_stream(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path) as (services, hall), connected(nats_url) as connection:
        ann, bob = await hall.players(2)
        table = await ann.open_table("chess", 100)
        match = (await bob.join(table.id)).match
        await ann.say(match, "hello")
        chat, ledger = layout.chat(connection), Journal(connection, LEDGER).stream
        astray = chat.subjects.replace("*", "0-astray")
        await connection.client.jetstream().add_consumer(
            chat.name, name="astray", filter_subject=astray, ack_policy="none", inactive_threshold=600
        )
        journals = (LEDGER, LOBBY, table_journal(partition_of(match)), *REGISTRIES)
        for name in journals:
            await misdirect(Journal(connection, name).stream)
        await misdirect(RegistryReader(connection, ACCOUNTS).parts)
        await misdirect(chat, chat.subjects.replace("*", match))
        await services.stop(*SERVICES)
        await services.start(*SERVICES)
        await misdirect(ledger)

        await bob.move(match, "resign")

        async def has_ended():  # matchmaking learns it from the wallet
            return (await ann.table(table.id)).state == "ended"

        await eventually(has_ended)
        assert await ann.wallet() == Balance(available=1090, held=0)
        assert await (await hall.player("cat")).wallet() == Balance(available=1000, held=0)
        for _ in range(2):  # more than an audit looks back over at first
            await misdirect(ledger)
        assert [each.match for each in (await ann.past_matches(ann.username)).matches] == [match]
        assert [line["text"] for line in await ann.chat(match)] == ["hello"]
        assert len(await trail_of(hall)) == 3
        assert (await ann.take_ticket("chess")).state == "waiting"
        assert (await ann.rematch(match)).state == "open"
        backup = await backup_of(nats_url)

    report = await assert_clean_audit(nats_url, matches=1, live=0, held=0)
    strays = [sum(f"of the {name} journal" in note.what for note in report.notes) for name in journals]
    assert strays == [8, 2, 2, 2, 2, 2], report.notes
    with (export := tmp_path / "hall.jsonl").open("wb") as out:
        async with evidence_of(nats_url) as evidence:
            await write_jsonl(evidence, out)
    assert b"astray" not in export.read_bytes()
    with nats_server(tmp_path) as restored:
        async with connected(restored) as connection:
            await restore_backup(connection, backup)
        for place in (export, restored):
            await assert_clean_audit(place, matches=1, live=0, checkpoint=report.checkpoint)
