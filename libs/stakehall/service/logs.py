"""Log lines: JSON on standard error, or plain words on a terminal."""

import logging
import sys
from contextlib import suppress

import structlog
from prometheus_client import Counter
from structlog.typing import EventDict, WrappedLogger

from stakehall.messages.errors import describe
from stakehall.transport.tracing import trace

_ERRORS = Counter("stakehall_errors", "Lines logged at the level of an error")


class _LossyLogger:
    """Drops a line that cannot be written, so that a log on a full disk stops nothing."""

    def msg(self, line: str) -> None:
        with suppress(OSError):
            sys.stderr.write(line + "\n")
            sys.stderr.flush()

    debug = info = warning = error = critical = msg


def configure_logs(level: str) -> None:
    stamps: list[structlog.typing.Processor] = [
        structlog.processors.add_log_level,
        _traced,
        structlog.processors.TimeStamper(fmt="iso", utc=True),
        _without_secrets,
    ]
    renderer = structlog.dev.ConsoleRenderer() if sys.stderr.isatty() else structlog.processors.JSONRenderer()
    structlog.configure(
        processors=[*stamps, renderer],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: _LossyLogger(),
    )
    # Libraries log through `logging`. Below a warning they would quote frames, and so tokens and cards.
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processor=renderer, foreign_pre_chain=stamps))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


def _traced(_logger: WrappedLogger, _method: str, line: EventDict) -> EventDict:
    if line["level"] in ("error", "critical"):
        _ERRORS.inc()
    return {**trace(), **line}


def _without_secrets(_logger: WrappedLogger, _method: str, line: EventDict) -> EventDict:
    """A library's exception is told by type and place, and its message by its first line."""
    if isinstance(raised := line.pop("exc_info", None), tuple):
        line["event"] = str(line["event"]).partition("\n")[0]
        line["error"] = describe(raised[1])
    return line
