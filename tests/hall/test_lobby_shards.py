"""A hall that has data is given more shards, and every command that reads the store takes them all in."""

import pytest

from stakehall.messages.names import shard_of
from tests.support.audit import assert_clean_audit
from tests.support.damage_sweep import block_of
from tests.support.hall import HallProcess, Visitors, eventually, stakehall
from tests.support.lobby import state_is


def done(*arguments):
    run = stakehall(*arguments)
    assert run.returncode == 0, (run.stdout, run.stderr)
    return run.stdout


@pytest.mark.long
async def test_shards_are_added_archived_restored_and_repaired(tmp_path):
    process, open_tables = HallProcess(tmp_path), {}
    with process:
        hall = Visitors(process.url)
        ann = await hall.player()
        ticket = await ann.take_ticket("chess", 10)

    sharded = HallProcess(tmp_path, lobby_shards=3)
    sharded.port, data = process.port, process.data
    with sharded:
        while len(open_tables) < 3:
            table = await (host := await hall.player()).open_table("ludo", 10)
            open_tables[shard_of(table.id)] = host, table.id
        bob, _ = open_tables[2]
        closed = await bob.leave((await bob.open_table("gomoku", 0)).id)
        await bob.take_ticket("chess", 10)
        matched = await eventually(lambda: state_is(ann.ticket(ticket.id), "matched"))
        await bob.move(matched.match, "resign")
        listed = (await ann.tables()).tables

        def is_each_archived():
            """A page stays until its journal's mark has passed it."""
            done("archive", "--data", data, "--older-than", "0s")
            return {path.name for path in data.glob("archive/*/lobby*")} == {"lobby", "lobby.1", "lobby.2"}

        await eventually(is_each_archived)

    with process:  # without the setting
        assert ((await ann.tables()).tables, await bob.table(closed.id)) == (listed, closed)
        await open_tables[1][0].open_table("chess", 0)
    done("backup", "--data", data, "--out", tmp_path / "backup")
    done("restore", tmp_path / "backup", "--data", tmp_path / "restored" / "data")
    await assert_clean_audit(tmp_path / "restored" / "data", matches=1)

    block_of(data, "JOURNAL_LOBBY_1").write_bytes(b"")
    assert "lobby.1" in done("repair", "--data", data)
    with process:
        states = [(await ann.table(open_tables[shard][1])).state for shard in range(3)]
        assert states == ["open", "closed", "open"]
        assert (await ann.join(open_tables[2][1])).match
        await hall.close()
    await assert_clean_audit(data)
