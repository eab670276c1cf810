"""What the clock is asked."""

from stakehall.messages.base import Call, Message

ADDRESS = "clock"


class Overdue(Message):
    match: str
    game: str
    chips: int
    cause: str
    overdue_ms: int


class OverdueEscrows(Message):
    escrows: list[Overdue]


class AskOverdue(Call[OverdueEscrows]):
    """Lists the escrows whose ticks have failed for a minute."""

    @property
    def address(self) -> str:
        return ADDRESS
