"""Bots in a room of a real hall."""

from tests.support.audit import assert_clean_audit, audit_of
from tests.support.hall import eventually
from tests.support.served_rooms import ROOM, hand_number, room_hall, until

ADMIN_BOTS = f"/v1/admin/rooms/{ROOM}/bots"


async def test_c24_bots_play_hand_after_hand_while_watched_and_give_their_stacks_back(
    nats_url, tmp_path, monkeypatch
):
    monkeypatch.setattr("stakehall_bots.player.wait_ms", lambda *_: 0)  # they would take seconds over a move
    # No turn runs out within the test's patience, so every move is a bot's own.
    async with room_hall(nats_url, tmp_path, bots=True, turn_time="600s") as (_, hall):
        for _ in range(3):
            await hall.admin.request("POST", ADMIN_BOTS, {})
        await until(hall.spectator, lambda seen: hand_number(seen) >= 3)

        await hall.admin.request("DELETE", f"{ADMIN_BOTS}/0")
        before = await until(hall.spectator, lambda seen: seen.players[0] is None)
        await hall.admin.request("POST", ADMIN_BOTS, {"seat": 0})
        await until(hall.spectator, lambda seen: hand_number(seen) >= hand_number(before) + 4)

        for seat in range(3):
            await hall.admin.request("DELETE", f"{ADMIN_BOTS}/{seat}")
        await until(hall.spectator, lambda seen: not any(seen.players))

        async def is_all_released():
            return (await audit_of(nats_url)).held == 0

        await eventually(is_all_released)
        await assert_clean_audit(nats_url, rooms=1, held=0)
