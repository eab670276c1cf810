"""A registry on a real NATS: races, erasure, strays and damage."""

import asyncio
from contextlib import aclosing

import pytest

from stakehall.messages.records.accounts import Account, Login
from stakehall.messages.records.admin import TrailLine
from stakehall.messages.records.pages import Damaged
from stakehall.messages.records.registry import ACCOUNTS, TRAIL
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.store.journal import Journal
from stakehall.store.registry import (
    Registry,
    for_a_restored_hall,
    live,
    read_entries,
    salvage_entries,
    write_entries,
)
from stakehall.store.streams import jetstream
from stakehall.transport.bus import Bus
from stakehall.transport.waiting import stop_task
from stakehall_gateway.admin.trail import Trail
from tests.support.hall import eventually


@pytest.fixture
async def open_registry(connection):
    """Each is as another process's."""
    bus, damage = Bus(connection), []

    def open_registry():
        return Registry(connection, bus, ACCOUNTS, damage.append)

    open_registry.damage = damage
    await open_registry().ensure()
    return open_registry


def account(player, name, **fields):
    return {Account.key(player): Account(id=player, data_key="00" * 32, name=name, created_at=0, **fields)}


async def put(registry, changes):
    await registry.write(lambda: changes)


async def stored(stream):
    async with aclosing(stream.read()) as batches:
        return b"\n".join([each.data async for messages in batches for each in messages])


async def test_racing_writers_each_decide_on_all_that_is_stored(open_registry):
    registries = [open_registry() for _ in range(3)]

    async def claim(registry, player, name):
        def decide():
            if any(each.name == name for each in registry.of(Account).values()):
                raise Refusal("username_taken", name)
            return account(player, name)

        await registry.write(decide, lock=name)

    claims = [claim(registries[n % 3], f"id.{n}", f"name{n % 10}") for n in range(60)]
    outcomes = await asyncio.gather(*claims, return_exceptions=True)

    assert sorted(str(each and each.code) for each in outcomes) == ["None"] * 10 + ["username_taken"] * 50
    await (reader := open_registry()).catch_up()
    assert sorted(each.name for each in reader.of(Account).values()) == [f"name{n}" for n in range(10)]

    async def has_no_losers_part():
        return (await reader.parts.info()).state.messages == 10

    await eventually(has_no_losers_part)


async def test_writes_share_a_page_unless_they_change_one_entry(open_registry):
    registry = open_registry()
    await asyncio.gather(*(put(registry, account(f"id.{n}", f"name{n}")) for n in range(30)))
    assert registry.journal.chain.head.n == 1

    def raise_epoch():
        return account("id.0", "name0", epoch=registry.of(Account)["id.0"].epoch + 1)

    await asyncio.gather(*(registry.write(raise_epoch) for _ in range(5)))
    assert registry.of(Account)["id.0"].epoch == 5


async def test_a_follower_hears_of_each_change_without_asking(open_registry):
    follower, changes = open_registry(), []
    follower.follow(Account, lambda _, old, new: changes.append((old and old.name, new and new.name)))
    running = asyncio.create_task(follower.run())
    for count, change in enumerate((account("id.1", "ann"), account("id.1", "anna"), {"account.id.1": None})):
        await put(open_registry(), change)
        await eventually(lambda count=count: len(changes) > count)
    await stop_task(running)

    assert changes == [(None, "ann"), ("ann", "anna"), ("anna", None)]


async def test_what_is_replaced_or_deleted_is_erased_and_was_never_in_the_journal(open_registry):
    registry, behind = open_registry(), open_registry()
    await put(registry, account("id.1", "Annabel", password_hash="first") | account("id.2", "Bobby"))
    await behind.catch_up()
    await put(registry, account("id.1", "Annabel", password_hash="second") | {"account.id.2": None})
    await put(registry, account("id.1", "Annabel", password_hash="second", granted=True))
    await behind.catch_up()

    parts, journal = await stored(registry.parts), await stored(registry.journal.stream)
    assert [word in parts for word in (b"Annabel", b"second", b"first", b"Bobby")] == [
        True,
        True,
        False,
        False,
    ]
    assert not [word for word in (b"Annabel", b"second", b"first", b"Bobby") if word in journal]
    assert behind.entries() == account("id.1", "Annabel", password_hash="second", granted=True)


async def test_a_part_that_is_replaced_while_it_is_being_read_is_no_damage(open_registry, monkeypatch):
    writer, reader = open_registry(), open_registry()
    await put(writer, account("id.1", "ann"))
    get = reader.parts.get

    async def get_late(seq):
        await put(writer, account("id.1", "anna"))
        return await get(seq)

    monkeypatch.setattr(reader.parts, "get", get_late)
    await reader.catch_up()

    assert reader.entries() == account("id.1", "anna")


async def test_a_sweep_erases_what_a_crash_left_and_spares_a_slow_writers_entry(open_registry, monkeypatch):
    crashed, slow, sweeper = open_registry(), open_registry(), open_registry()

    async def fail(*_):
        raise Unavailable("the power is off")

    async def append_late(*arguments):
        monkeypatch.undo()
        await sweeper.sweep()
        return await slow.journal.append(*arguments)

    monkeypatch.setattr(crashed.journal, "append", fail)
    monkeypatch.setattr(slow.journal, "append", append_late)
    with pytest.raises(Unavailable):
        await put(crashed, account("id.1", "Unmade"))
    assert b"Unmade" in await stored(sweeper.parts)
    await put(slow, account("id.2", "Slow"))

    assert b"Unmade" not in await stored(sweeper.parts)
    await sweeper.catch_up()
    assert sweeper.entries() == account("id.2", "Slow")


async def test_a_stray_erases_nothing(open_registry, connection):
    registry = open_registry()
    await put(registry, account("id.1", "ann"))
    for stream in registry.streams:
        for stray in (b"", b'{"stream":"X","seq":1}', b'{"v":2}'):
            await stream.append(stream.subjects, stray)
    await put(registry, account("id.2", "bob"))

    assert await read_entries(connection, ACCOUNTS) == account("id.1", "ann") | account("id.2", "bob")


async def fill_and_stop(registry):
    """Three pages of an account each, and a clean stop."""
    registry.loaded.set()
    maintaining = asyncio.create_task(registry.maintain())
    for n in (1, 2, 3):
        await put(registry, account(f"id.{n}", f"name{n}"))
    maintaining.cancel()
    await asyncio.wait([maintaining])


@pytest.mark.parametrize(
    ("stream", "seq", "saved"),
    [(0, 1, "123"), (0, 3, "123"), (0, None, "123"), (1, 2, "13"), (1, None, "")],
    ids=["first page", "last page", "the journal", "one part", "every part"],
)
async def test_a_loss_is_damage_and_the_rest_can_be_salvaged(open_registry, connection, stream, seq, saved):
    await fill_and_stop(open_registry())
    registry = open_registry()
    with jetstream(connection) as js:
        name = registry.streams[stream].name
        await (js.delete_msg(name, seq) if seq else js.delete_stream(name))
    await registry.ensure()

    with pytest.raises(Unavailable, match="stakehall repair"):
        await put(registry, account("id.4", "name3"))

    assert ([each.store for each in open_registry.damage], registry.entries()) == ([ACCOUNTS], {})
    entries, lost = await salvage_entries(connection, ACCOUNTS)
    assert sorted(each.name for each in entries.values()) == [f"name{n}" for n in saved]
    assert len(entries) + len(lost) == 3


async def test_a_part_that_is_changed_is_damage(open_registry, connection):
    await put(registry := open_registry(), account("id.1", "ann"))
    forged = (await registry.parts.get(1)).data.replace(b"ann", b"eve")
    with jetstream(connection) as js:
        await js.delete_stream(registry.parts.name)
    await registry.ensure()
    await registry.parts.append(registry.parts.subjects, forged)

    with pytest.raises(Damaged):
        await read_entries(connection, ACCOUNTS)


async def test_a_journal_that_gets_shorter_under_a_running_process_is_damage(open_registry, connection):
    await put(registry := open_registry(), account("id.1", "ann"))
    with jetstream(connection) as js:
        await js.delete_stream(registry.journal.stream.name)

    with pytest.raises(Unavailable, match="stakehall repair"):
        await registry.catch_up()


async def test_a_process_that_is_behind_does_not_set_the_mark_back(open_registry, connection):
    await put(behind := open_registry(), account("id.0", "name0"))
    await fill_and_stop(open_registry())
    behind.loaded.set()
    maintaining = asyncio.create_task(behind.maintain())
    await asyncio.sleep(0)
    maintaining.cancel()
    await asyncio.wait([maintaining])

    assert (await Journal(connection, ACCOUNTS).checked_mark()).head.n == 4


async def test_callers_who_wait_for_a_store_that_is_away_share_one_try(open_registry, monkeypatch):
    registry, tries = open_registry(), []

    async def away():
        tries.append(await asyncio.sleep(0))
        raise Unavailable("the store did not answer")

    monkeypatch.setattr(registry.journal.stream, "end", away)
    outcomes = await asyncio.gather(*(registry.catch_up() for _ in range(20)), return_exceptions=True)

    assert {type(each) for each in outcomes} == {Unavailable}
    assert len(tries) <= 2


async def test_entries_are_written_in_bulk_only_into_an_empty_registry(connection):
    entries = {
        key: entry for n in range(300) for key, entry in account(f"id.{n}", f"p{n}", granted=True).items()
    }
    entries[Login.key("a")] = Login(player="id.1", epoch=0, expires_at=1)
    lines = {TrailLine.key("1"): TrailLine(n=1, at=0, prev="", admin="token", action="log_out")}

    await write_entries(connection, ACCOUNTS, for_a_restored_hall(entries))
    await write_entries(connection, TRAIL, lines)

    restored = await read_entries(connection, ACCOUNTS)
    assert [(each.name, each.granted) for each in restored.values()] == [(f"p{n}", False) for n in range(300)]
    assert await read_entries(connection, TRAIL) == lines
    with pytest.raises(Refusal, match="holds data"):
        await write_entries(connection, ACCOUNTS, entries)


async def test_a_start_reads_the_saved_records_and_the_tail(open_registry, monkeypatch):
    monkeypatch.setattr(live, "SAVE_EVERY", 4)
    first = open_registry()
    for number in range(6):
        await put(first, account("id.1", f"ann{number}"))
    await put(first, account("id.2", "bob"))
    await first.save_if_due()
    await put(first, account("id.2", "rob") | account("id.3", "cat"))
    await first.journal.stream.erase(2)  # a reader of the whole journal would stop here

    second = open_registry()
    await second.catch_up()
    assert {each.name for each in second.of(Account).values()} == {"ann5", "rob", "cat"}
    assert second.addresses == first.addresses


async def test_actions_that_come_together_share_a_page_of_the_trail(connection):
    registry = Registry(connection, Bus(connection), TRAIL, pytest.fail)
    await registry.ensure()
    trail = Trail(registry, registry)

    await asyncio.gather(*(trail.record("token", "ban", turn=turn) for turn in range(20)))

    lines = list((await read_entries(connection, TRAIL)).values())
    assert [(line.n, line.facts["turn"]) for line in lines] == [(turn + 1, turn) for turn in range(20)]
    assert [line.prev for line in lines] == ["", *(line.hash for line in lines[:-1])]
    assert await registry.journal.stream.end() == 1
