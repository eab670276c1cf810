from types import SimpleNamespace
from unittest.mock import AsyncMock

from stakehall.messages.names import room_id
from stakehall.messages.refusals import Refusal
from stakehall_gateway.rooms import Rooms


async def test_a_new_room_is_found_once_the_table_service_has_heard_of_it_too():
    unknown = Refusal("not_found", "there is no such room")
    call = AsyncMock(side_effect=[unknown, SimpleNamespace(is_open=True), unknown])
    context = SimpleNamespace(rooms={room_id("Macau"): "Macau"}, bus=SimpleNamespace(call=call))
    rooms = Rooms(context, SimpleNamespace(on_presence=[]), None)

    assert await rooms.find("Macau") == await rooms.find("Nowhere") == room_id("Macau")
    assert call.await_count == 3
