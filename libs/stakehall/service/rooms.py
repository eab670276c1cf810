"""The rooms that the config in force lists."""

from dataclasses import dataclass

from stakehall.engine import RoomRules
from stakehall.messages.names import room_id
from stakehall.service.context import Context


@dataclass(frozen=True)
class ListedRoom:
    game: str
    name: str


def listed_rooms(context: Context) -> dict[str, ListedRoom]:
    """By match id, the default room first. A name that is listed twice counts once."""
    rooms: dict[str, ListedRoom] = {}
    for module in context.catalog:
        if module.is_room and (config := context.config(module.id)).terms.enabled:
            assert isinstance(config.rules, RoomRules)
            for name in (config.rules.default_room, *config.rules.rooms):
                rooms.setdefault(room_id(name), ListedRoom(module.id, name))
    return rooms
