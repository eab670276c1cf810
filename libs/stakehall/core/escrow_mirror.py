"""A copy of the open escrows, fetched from the wallet and then kept up from its news."""

from collections import deque
from collections.abc import Callable

from stakehall.core.outputs import Resume
from stakehall.messages.calls.wallet import AskEscrows, EscrowNews, OpenEscrows
from stakehall.messages.names import is_bot
from stakehall.messages.open_escrows import Escrows
from stakehall.messages.refusals import Refusal

_NEWS_KEPT_WHILE_ASKING = 2000


class EscrowMirror:
    """The wallet repeats its batch number every second, so a lost notice leads to a fresh fetch."""

    def __init__(
        self,
        call: Callable[[AskEscrows, Resume], object],
        on_news: Callable[[EscrowNews], object],
        on_fetched: Callable[[], object],
        *,
        with_bots: bool = False,
    ) -> None:
        """`on_news` follows each batch, and `on_fetched` each fetch, in which anything may have changed.

        `with_bots` keeps only the escrows in which a bot has a seat.
        """
        self._with_bots = with_bots
        self.open = Escrows()
        self.batch = -1
        """The last ledger batch that `open` includes; below zero until it is first fetched."""
        self._call, self._on_news, self._on_fetched = call, on_news, on_fetched
        self._early: deque[EscrowNews] | None = None

    def fetch(self) -> None:
        if self._early is None:
            self._early = deque(maxlen=_NEWS_KEPT_WHILE_ASKING)
            self._call(AskEscrows(with_bots=self._with_bots), self._on_answer)

    def hear(self, news: EscrowNews) -> None:
        if news.batch > self.batch != news.after:
            self.fetch()
        if self._early is not None:
            self._early.append(news)
        elif news.batch > self.batch:
            for match, escrow in news.escrows.items():
                if escrow and (not self._with_bots or any(map(is_bot, escrow.holds))):
                    self.open[match] = escrow
                else:
                    self.open.discard(match)
            self.batch = news.batch
            self._on_news(news)

    def _on_answer(self, answer: OpenEscrows | Refusal) -> None:
        early, self._early = self._early or (), None
        if isinstance(answer, OpenEscrows) and answer.batch > self.batch:
            self.open, self.batch = answer.escrows, answer.batch
            self._on_fetched()
            for news in early:
                self.hear(news)
