"""Erasing an account: what goes, what stays, and what a crash or a restore does to it."""

import asyncio
import gzip
import re

from stakehall.client import Balance
from stakehall.messages.calls.wallet import AskBalance, BookOnce
from stakehall.messages.records.accounts import Account, ErasedAccount
from stakehall.messages.records.chat import CHAT_SUBJECT, LINES_KEPT
from stakehall.messages.records.ledger import HOUSE
from stakehall.messages.records.registry import ACCOUNTS
from stakehall.messages.records.stakes import AccountClosed, account_subject
from stakehall.store import layout
from stakehall.store.registry import read_entries
from stakehall_gateway.accounts import erasure
from tests.support.audit import assert_clean_audit
from tests.support.desk import coming_from, greeted, store_entries, trail_of, two_gateways
from tests.support.hall import HallProcess, Visitors, eventually, play_out, refusal_of, stakehall, start_match
from tests.support.old_hall import PASSWORD, OldHall
from tests.support.served_rooms import ROOM, room_hall
from tests.support.stored import entries_of

NEUTRAL = re.compile(r"former\.[0-9a-f]{6}")


def files_with(folder, *texts):
    """Each text that some file holds, in any letter case, with those files."""
    contents = {file: file.read_bytes().lower() for file in folder.rglob("*") if file.is_file()}
    found = {
        text: [file for file, data in contents.items() if text.lower().encode() in data] for text in texts
    }
    return {text: files for text, files in found.items() if files}


def secrets_in(folder, name):
    """An account's key and password hash, as its files hold them."""
    data = b"".join(file.read_bytes() for file in folder.rglob("*.blk"))
    [fields] = set(
        re.findall(rb'"data_key":"(\w+)"[^}]*"name":"%b","password_hash":"([^"]+)"' % name.encode(), data)
    )
    return [field.decode() for field in fields]


async def test_nothing_of_an_erased_member_is_in_the_folder_or_a_later_backup_or_export(tmp_path):
    with HallProcess(tmp_path, trusted_proxies="127.0.0.1", lease_time="5s") as process:
        hall = Visitors(process.url)
        admin, zoe, bob = hall.admin.request, hall.client(), await hall.player("bob")
        await refusal_of(admin("POST", f"/v1/admin/rooms/{ROOM}/kicks", {"player": "zenobia"}))
        await coming_from("203.0.113.71", zoe).sign_up("Zephyrine", "her first secret")
        await coming_from("203.0.113.72", zoe).rename("Zenobia")
        await zoe.request("PUT", "/v1/profile/password", {"current": "her first secret", "new": PASSWORD})
        await admin("POST", "/v1/admin/bans", {"player": "Zenobia", "minutes": 1, "reason": "Zenobia spat"})
        await admin("DELETE", "/v1/admin/bans/players/Zenobia")
        match = await start_match([zoe, bob])
        await zoe.say(match, "a line that the next hundred push out")
        await asyncio.gather(*(zoe.say(match, "a line that is kept") for _ in range(LINES_KEPT)))
        await bob.say(match, "well played")
        await play_out(match, [zoe, bob])
        assert len((await bob.leaderboard("four_in_a_row")).scores) == 2
        await bob.block("Zenobia")
        gone = ["Zephyrine", "Zenobia", "a line that", "203.0.113.7", *secrets_in(process.data, "Zenobia")]

        assert (await refusal_of(zoe.erase("her first secret"))).code == "forbidden"
        assert (await refusal_of(zoe.erase())).code == "forbidden"
        async with greeted(hall.url, token := zoe.token) as (socket, _):
            await zoe.erase(PASSWORD)
            await socket.wait_closed()

        assert not files_with(process.data, *gone)
        assert files_with(process.data, '"name":"bob"')
        assert (await refusal_of(hall.client(token).wallet())).code == "unauthorized"
        assert (await refusal_of(zoe.log_in("Zenobia", PASSWORD))).code == "unauthorized"
        process.kill()
        process.start()
        [neutral] = {step.players[0] for step in await bob.history(match)}
        assert NEUTRAL.fullmatch(neutral)
        assert [score.player for score in (await bob.leaderboard("four_in_a_row")).scores] == ["bob"]
        assert [line["text"] for line in await bob.chat(match)] == ["well played"]
        assert [each["action"] for each in await trail_of(hall, player=neutral)] == ["ban", "unban"]
        assert (await refusal_of(bob.rematch(match))).facts["cause"] == "no_rematch"
        await hall.close()

    (later := tmp_path / "later").mkdir()
    for command in ("backup", "export"):
        assert stakehall(command, "--data", process.data, "--out", later / command).returncode == 0
    (later / "backup").write_bytes(gzip.decompress((later / "backup").read_bytes()))
    assert not files_with(process.data, *gone) | files_with(later, *gone)
    assert len(files_with(later, "bob")["bob"]) == 2
    assert files_with(later, neutral)
    await assert_clean_audit(process.data, matches=1)


async def test_a_member_with_chips_held_is_refused_and_then_leaves_the_lobby_and_no_heir(nats_url, tmp_path):
    async with room_hall(nats_url, tmp_path) as (services, hall):
        ann, bob = await hall.player("ann"), await hall.player("bob")
        staked, free = await start_match([ann, bob]), await start_match([ann, bob], stake=0)
        ticket, hosted = await ann.take_ticket("chess", 10), await ann.open_table("chess", 10)
        invitation = await bob.open_table("chess", invite=["ann"])
        await ann.room_move(ROOM, "sit 3 400")
        await bob.block("ann")
        await ann.say(staked, "good luck")

        assert (await refusal_of(ann.erase())).code == "match_in_play"
        await bob.move(staked, "resign")
        assert (
            await refusal_of(hall.admin.request("DELETE", "/v1/admin/accounts/ann"))
        ).code == "match_in_play"
        assert (await ann.ticket(ticket.id)).state == "waiting"
        await ann.room_move(ROOM, "stand")
        player, chips = await services.player_id("ann"), (await ann.wallet()).available
        done = await asyncio.to_thread(stakehall, "admin", "erase", "ANN", "--yes", "--url", hall.url)
        assert done.returncode == 0, done.stderr

        entries = await entries_of(connection := services.contexts["gateway"].connection)
        assert not await layout.chat(connection).last(CHAT_SUBJECT + staked)
        assert [each.postings for each in entries if isinstance(each.request, AccountClosed)] == [
            ((player, -chips), (HOUSE, chips))
        ]
        assert [(await bob.table(each.id)).cause for each in (hosted, invitation)] == [
            "host_left",
            "declined",
        ]
        assert (await bob.request("GET", "/v1/lobby"))["queues"] == []
        assert NEUTRAL.fullmatch((await bob.move(free, "resign")).players[0])

        heir = await hall.player("ann")
        await hall.admin.request("POST", f"/v1/admin/matches/{staked}/reverse", {"reason": "a dispute"})
        assert await heir.wallet() == await bob.wallet() == Balance(available=1000, held=0)
        assert (await heir.match(free)).seat is None
        assert await heir.open_table("chess", invite=["bob"])
        await assert_clean_audit(nats_url, held=0)


async def test_a_gateway_finishes_what_a_crash_a_restore_or_a_long_chat_left_of_an_erasure(
    nats_url, tmp_path, monkeypatch
):
    monkeypatch.setattr(erasure, "LOOK_EVERY_S", 0.05)
    monkeypatch.setattr(erasure, "CHAT_WITHIN_S", 0)
    async with two_gateways(nats_url, tmp_path) as (services, first, _):
        await first.player("crashed"), await first.player("restored")
        match, (talker, _) = await first.match(stake=0)
        await talker.say(match, "more than there is time to delete")
        await talker.erase()
        crashed, restored = await services.player_id("crashed"), await services.player_id("restored")
        context = services.contexts["gateway"]

        await context.bus.call(
            BookOnce(subject=account_subject(crashed), request=AccountClosed(player=crashed))
        )
        await store_entries(
            services, {Account.key(restored): None, ErasedAccount.key(restored): ErasedAccount(at=1)}
        )

        async def is_all_done():
            entries = await read_entries(context.connection, ACCOUNTS)
            balance = await context.bus.call(AskBalance(player=restored))
            lines = (await layout.chat(context.connection).info()).state.messages
            return Account.key(crashed) not in entries and not balance.available and not lines

        await eventually(is_all_done)
        assert not files_with(tmp_path, "crashed", '"name":"restored"')


async def test_of_an_account_from_format_1_only_the_id_stays_and_its_name_passes_on_nothing(
    tmp_path, monkeypatch
):
    old = OldHall(tmp_path, monkeypatch)
    with HallProcess(tmp_path) as process:
        hall = Visitors(process.url)
        players, match = old.players(hall), old.facts["chat"]
        name, rival = (await hall.spectator.match(match)).players
        gone = [f"good luck from {name}", f'"name":"{name}"', *secrets_in(old.data, name)]
        for live in (await players[name].engagements()).matches:
            await hall.admin.request(
                "POST", f"/v1/admin/matches/{live.match}/call-off", {"reason": "leaving"}
            )

        await players[name].erase(PASSWORD)

        assert not files_with(old.data, *gone)
        heir = await hall.player(name)
        assert (await heir.past_matches(name)).matches == (await heir.scores(name)).scores == []
        assert await heir.wallet() == Balance(available=1000, held=0)
        seen = await heir.match(match)
        assert seen.seat is None and NEUTRAL.fullmatch(seen.players[0])
        assert [line["player"] for line in await heir.chat(match)] == [rival]
        await hall.close()
    assert match not in stakehall("matches", "--data", old.data, "--player", name).stdout
    assert match in stakehall("matches", "--data", old.data, "--player", seen.players[0]).stdout
