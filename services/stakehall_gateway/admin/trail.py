"""TEMPORARY: replaced by the accounts helper."""

from stakehall.messages.records.admin import AdminAction
from stakehall.store.journal import Journal
from stakehall.transport.connection import Connection


class Trail:
    def __init__(self, connection: Connection) -> None:
        self.stream = Journal(connection, "trail").stream

    async def record(self, admin: str, action: str, /, **facts: object) -> None:
        pass

    async def page(self, before: int | None, limit: int) -> list[AdminAction]:
        return []
