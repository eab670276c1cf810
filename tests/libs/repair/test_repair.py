"""A fixed few cases of the damage sweep, and what the command itself does."""

import asyncio
import gzip
import itertools
import re
import shutil
from random import Random

import pytest

from stakehall.client import Balance
from stakehall.format1.gate import Stage, read_stage
from stakehall.local.store_files import prepare_store
from stakehall.messages.records.accounts import LastVisit
from stakehall.messages.records.ledger import BATCH_KEY, Batch
from stakehall.messages.records.pages import LEDGER
from stakehall.service.health import keep_pulse
from stakehall.store.journal import Journal
from stakehall.store.layout import gateway_bucket, journal_streams
from stakehall.store.streams import Stream
from stakehall.transport.waiting import stop_task
from tests.support.audit import assert_clean_audit
from tests.support.damage_sweep import (
    PASSWORD,
    SoundHall,
    assert_repaired,
    block_of,
    harm,
    repair_store,
    serving,
    try_damage,
)
from tests.support.hall import refusal_of, stakehall, start_match
from tests.support.old_hall import store_in
from tests.support.rigging import cut_short, killed_after


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    return asyncio.run(SoundHall(tmp_path_factory.mktemp("sound")).fill())


@pytest.fixture
def data(sound, tmp_path):
    return shutil.copytree(sound.data, tmp_path / "data")


def cut(block, share_kept):
    block.write_bytes(block.read_bytes()[: int(block.stat().st_size * share_kept)])


def flip(block, place):
    data = bytearray(block.read_bytes())
    data[place] ^= 1
    block.write_bytes(data)


def partition_block(data, match):
    return block_of(data, f"JOURNAL_TABLE_{match.partition('-')[0]}")


def places_of_commits(block, match):
    stored, start = block.read_bytes(), f"\nmatch.{match} ".encode()
    return [at for at in range(len(stored)) if stored.startswith(start, at)]


async def grants_and_matches(connection):
    pages = [page async for pages in Journal(connection, LEDGER).read_on() for page in pages]
    batches = [Batch.decode(record.data) for page in pages for record in page.records_of(BATCH_KEY)]
    kinds = [entry.request.type for batch in batches for entry in batch.entries]
    return [kind for kind in kinds if kind in ("granted", "match_proposed")]


async def test_a_stranger_who_takes_a_lost_accounts_name_gets_none_of_its_chips(sound, data):
    cut(block_of(data, "ERASABLE_ACCOUNTS"), 0.6)

    assert await try_damage(sound, data) == "found by the hall"

    cat = next(player for player, name in sound.names.items() if name == "cat")
    assert any(f"account.{cat} was lost" in each.what for each in (await assert_clean_audit(data)).repairs)


@pytest.mark.parametrize("how", ["flip", "cut"])
async def test_a_staked_match_that_lost_its_end_is_refunded_and_not_played_again(sound, data, how):
    match = sound.live[-1] if how == "flip" else sound.live[0]
    places = places_of_commits(block := partition_block(data, match), match)
    flip(block, places[-1] + 40) if how == "flip" else cut(block, places[5] / block.stat().st_size)

    assert (await try_damage(sound, data)).startswith("found")

    repairs = (await assert_clean_audit(data, live=0)).repairs
    assert any(each.match == match and "every stake went back" in each.what for each in repairs)


async def test_payouts_that_a_cut_ledger_lost_are_booked_again_from_the_logs(sound, data):
    cut(block_of(data, "JOURNAL_LEDGER"), 0.05)

    assert await try_damage(sound, data) == "found by the hall"

    report = await assert_clean_audit(data)
    assert not [each for each in report.repairs if each.match]
    assert any("the house gave" in each.what for each in report.repairs), "their stakes came from lost gifts"


async def test_a_lost_ledger_gives_guests_no_chips_and_rates_none_of_their_matches(tmp_path):
    async with store_in(tmp_path) as (url, connection):
        async with serving(url, tmp_path) as (_, hall):
            await hall.spectator.request("GET", "/readyz")
            member, stays, signs_up, leaves = (hall.client() for _ in range(4))
            await member.sign_up("ann", PASSWORD)
            granted_on = await (ledger := Journal(connection, LEDGER).stream).end()
            for guest in (stays, signs_up, leaves):
                await guest.come_as_guest()
                await guest.move(await start_match([member, guest], stake=0), "resign")
            await signs_up.sign_up("bob", PASSWORD)
            await leaves.erase()
        before = await grants_and_matches(connection)
        await ledger.erase(granted_on)

        assert await repair_store(url, connection)

        assert (
            await grants_and_matches(connection) == before == ["granted", *["match_proposed"] * 3, "granted"]
        )


@pytest.mark.long
async def test_damage_in_the_middle_spares_the_matches_that_ended_before_or_after_it(sound, data):
    block = partition_block(data, sound.live[0])
    flip(block, places_of_commits(block, sound.live[0])[2] + 40)

    assert (await try_damage(sound, data)).startswith("found")

    named = {each.match for each in (await assert_clean_audit(data)).repairs}
    assert sound.live[0] in named
    assert named.isdisjoint(sound.ended)


async def test_a_bucket_with_a_flipped_bit_still_takes_every_key(data):
    stored = (block := block_of(data, "KV_LAST_VISITS")).read_bytes()
    subjects = list(re.finditer(rb"\$KV[^{]+", stored))
    flip(block, subjects[1].end() - 1)

    async with store_in(data) as (_, connection):
        visits = gateway_bucket(connection, "LAST_VISITS", LastVisit)
        for key in (keys := [each[0].decode().rpartition(".")[2] for each in subjects]):
            await visits.put(key, LastVisit(at=1))

        assert await visits.items() == dict.fromkeys(keys, LastVisit(at=1))


def test_a_page_whose_number_has_leapt_is_put_right(data):
    ledger, lobby = block_of(data, "JOURNAL_LEDGER"), block_of(data, "JOURNAL_LOBBY")
    sound_files = {file: file.read_bytes() for file in data.glob("jetstream/**/*.blk")}
    pages = [each.start() for each in re.finditer(rb"\x00journal\.ledger", sound_files[ledger])]
    flip(ledger, pages[2] - 12)  # bit 40 of its number
    flip(ledger, pages[-1] - 14)
    flip(lobby, 8)

    prepare_store(data, every_block=False)

    assert [file for file, before in sound_files.items() if file.read_bytes() != before] == []


async def test_a_payout_stands_when_its_log_is_lost(sound, data):
    partition_block(data, match := sound.ended[1]).unlink()
    async with store_in(data) as (url, connection):
        report = await repair_store(url, connection)
        assert f"{match}: its log was lost; what the ledger paid for it stands" in report
        async with serving(url, data) as (_, hall):
            assert "lost to damage" in (await refusal_of(hall.spectator.match(match))).detail
            then = sound.answers["cat", "/v1/wallet"][1]
            assert await hall.client(sound.tokens["cat"]).wallet() == Balance(
                available=sum(then.values()), held=0
            )


@pytest.mark.long
async def test_a_repaired_store_can_be_damaged_and_repaired_again(sound, data):
    matches = f"JOURNAL_TABLE_{sound.live[0].partition('-')[0]}"
    for stream in ("JOURNAL_LEDGER", "JOURNAL_LEDGER", matches, "JOURNAL_LOBBY", matches):
        harm(block_of(data, stream), "cut", Random(1))
        async with store_in(data) as (url, connection):
            assert await repair_store(url, connection)
            await assert_clean_audit(url)
    async with store_in(data) as (url, connection):
        await assert_repaired(sound, url, connection, data)


async def test_the_audit_is_clean_even_if_every_journal_is_cut(data):
    for block in sorted(data.glob("jetstream/*/streams/JOURNAL_*/msgs/*.blk")):
        if block.stat().st_size:
            harm(block, "cut", Random(block.parts[-3]))
    async with store_in(data) as (url, connection):
        assert await repair_store(url, connection)
        await assert_clean_audit(url, live=0)


async def test_a_repair_can_be_cut_short_all_along_its_way(sound, data):
    cut(partition_block(data, sound.live[0]), 0.5)
    async with store_in(data) as (url, connection):
        stages = []
        for requests in itertools.count(130, 53):
            if await cut_short(connection, requests, repair_store(url, connection)) is not None:
                break
            stages.append(await read_stage(connection))
        assert Stage.REPAIRING in stages
        await assert_repaired(sound, url, connection, data)


async def test_a_sound_store_is_left_as_it_is_and_a_running_hall_is_refused(data):
    async def states():
        names = await journal_streams(connection)
        infos = [await Stream(connection, name, "").info() for name in names]
        return names, [(info.created, info.state.last_seq) for info in infos]

    async with store_in(data) as (url, connection):
        before = await states()
        assert await repair_store(url, connection) == []
        assert await states() == before
        async with serving(url, data) as (context, _):
            pulse = asyncio.create_task(keep_pulse(context))
            refused = await asyncio.to_thread(stakehall, "repair", "--nats", url)
            await stop_task(pulse)
    assert (refused.returncode, "stop every service" in refused.stderr) == (1, True)


async def test_up_names_the_command_which_keeps_a_copy_and_survives_a_kill(sound, data):
    cut(partition_block(data, sound.live[0]), 0.5)

    def up():
        done = stakehall("up", "--data", data, "--port", 0, cwd=data)
        return done.returncode, done.stderr

    status, said = up()
    assert (status, "run `stakehall repair`" in said) == (1, True)
    assert killed_after(300, "repair", data)
    assert up() == (1, "a repair has not finished; if it was cut short, run `stakehall repair` again\n")
    assert "The store is repaired" in stakehall("repair", "--data", data).stdout

    audit = stakehall("audit", "--data", data)
    assert (audit.returncode, "Lost to damage, and repaired" in audit.stdout) == (0, True)
    copy = min(data.glob("before-repair-*.gz"))
    assert b"JOURNAL_LEDGER 1 journal.ledger " in gzip.decompress(copy.read_bytes())
    assert copy.stat().st_mode & 0o777 == 0o600
