"""A player's clock starts as the move before is decided, but they see that move only once it is stored."""

from collections.abc import Callable
from functools import partial

from stakehall.core.base import Core

SLOW_MS = 250
_POLL_MS = 10


class StoreWatch:
    """Follows the latest step of one match on a clock."""

    def __init__(self, core: Core, on_stored_late: Callable[[], None]) -> None:
        self._core = core
        self._on_stored_late = on_stored_late
        self._page = 0

    @property
    def is_waiting(self) -> bool:
        return not self._core.is_stored(self._page)

    def note_step(self) -> None:
        if self._page != self._core.page:
            self._page = self._core.page
            self._core.after(SLOW_MS, partial(self._check, self._page, is_late=False))

    def _check(self, page: int, *, is_late: bool) -> None:
        if page == self._page and self.is_waiting:
            self._core.after(_POLL_MS, partial(self._check, page, is_late=True))
        elif page == self._page and is_late:
            self._on_stored_late()
