"""Services keep off a store that is not ready, and release 1.0.0 is shut out of one that is."""

import asyncio
from functools import partial

import pytest
from nats.js.errors import APIError
from structlog.testing import capture_logs

from stakehall.engine import Catalog
from stakehall.format1 import layout
from stakehall.format1.gate import GATE, Stage, read_stage, set_stage, wait_until_ready
from stakehall.format1.migration import migrate
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.rebuild import lock
from stakehall.store.layout import journal_streams
from stakehall.store.streams import Stream
from tests.support.damage_sweep import serving
from tests.support.hall import eventually, refusal_of
from tests.support.old_hall import OldHall, store_in

OLD_SUBJECTS = ["stakes.match.0-a", "ledger", "matches.9.9-a", "lobby.a", "tickets", "trail", "chat.0-a"] + [
    f"$KV.{bucket}.a" for bucket in ("ACCOUNTS", "ADDRESSES", "FAILED_LOGINS", "LEASES", "LOGINS", "SETTINGS")
]

nothing = partial(asyncio.sleep, 0)


async def assert_shut_out(connection):
    """All that an old service does to a store: wait for the settings, append, and make a stream."""
    js = connection.client.jetstream()
    assert (await js.stream_info(GATE)).config.metadata["unfinished_restore"]
    for subject in OLD_SUBJECTS:
        with pytest.raises(APIError):
            await js.publish(subject, b"", headers={"KV-Operation": "DEL"})
    for name in ("STAKES", "MATCHES_9", "KV_LEASES"):
        with pytest.raises(APIError):
            await js.add_stream(name=name, subjects=[layout.subjects_of(name)])


async def test_a_fresh_store_is_closed_to_the_old_release(tmp_path):
    async with store_in(tmp_path) as (_, connection):
        await asyncio.gather(wait_until_ready(connection), wait_until_ready(connection))
        await assert_shut_out(connection)


async def test_a_service_waits_at_an_unmigrated_store_and_says_what_to_run(tmp_path, monkeypatch):
    old = OldHall(tmp_path, monkeypatch)
    async with store_in(old.data) as (url, connection), serving(url, old.data) as (_, hall):
        with capture_logs() as logs:
            await eventually(lambda: any("run `stakehall migrate`" in line["event"] for line in logs))
        ada = hall.client(old.facts["tokens"]["Ada"], patience_s=0)
        assert isinstance(await refusal_of(ada.wallet()), Unavailable)
        assert await journal_streams(connection) == []

        await migrate(connection, Catalog.bundled(), partial(assert_shut_out, connection))

        await assert_shut_out(connection)
        assert await layout.streams_present(connection) == [GATE]
        assert not (await Stream(connection, GATE, "").info()).state.messages
        ada.patience_s = 60
        assert (await ada.wallet()).available


@pytest.mark.parametrize(("stage", "command"), [(Stage.RESTORING, "restore"), (Stage.REPAIRING, "repair")])
async def test_nothing_starts_on_unfinished_work(tmp_path, stage, command):
    async with store_in(tmp_path) as (_, connection):
        await set_stage(connection, stage)
        with capture_logs() as logs:
            waiting = asyncio.create_task(wait_until_ready(connection))
            await eventually(lambda: any(f"`stakehall {command}` again" in line["event"] for line in logs))
        assert command in (await refusal_of(migrate(connection, Catalog.bundled(), nothing))).detail
        assert not waiting.done()
        await set_stage(connection, Stage.READY)
        await waiting


async def test_a_failed_copy_hands_the_store_back_as_it_was(tmp_path, monkeypatch):
    async def described():
        infos = [
            await Stream(connection, name, "").info() for name in await layout.lasting_streams(connection)
        ]
        return [(info.config, info.state.messages) for info in infos]

    async def fail():
        raise Unavailable("the disk is full")

    async with store_in(OldHall(tmp_path, monkeypatch).data) as (_, connection):
        before = await described()
        with pytest.raises(Unavailable):
            await migrate(connection, Catalog.bundled(), fail)
        assert await read_stage(connection) is Stage.FORMAT_1
        assert [(each.subjects, each.max_msg_size, count) for each, count in await described()] == [
            (each.subjects, each.max_msg_size, count) for each, count in before
        ]
        assert await journal_streams(connection) == []


async def test_a_write_that_is_stored_late_is_not_deleted_with_the_original(tmp_path, monkeypatch):
    async with store_in(OldHall(tmp_path, monkeypatch).data) as (_, connection):
        chat = Stream(connection, "CHAT", "")
        with pytest.raises(Unavailable, match="wrote to the store meanwhile"):
            await migrate(
                connection, Catalog.bundled(), partial(chat.append, "stakehall.format1.CHAT", b"late")
            )
        assert await read_stage(connection) is Stage.FORMAT_1


async def test_two_migrations_do_not_run_at_once(tmp_path, monkeypatch):
    async with store_in(tmp_path) as (_, connection), lock.StoreLock(connection).held():
        monkeypatch.setattr(lock, "_PATIENCE_S", 0.3)
        with pytest.raises(Refusal, match="another migration or repair"):
            await migrate(connection, Catalog.bundled(), nothing)
