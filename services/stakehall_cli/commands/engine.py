"""`stakehall engine`: seats a UCI chess engine at a hall."""

import asyncio
import logging
import re
import signal
from contextlib import aclosing, suppress
from typing import TYPE_CHECKING, Annotated

from typer import Option

from stakehall.config import ConfigError, Problem
from stakehall.messages.refusals import Refusal
from stakehall_cli.desk import checked_url
from stakehall_cli.output import complain

if TYPE_CHECKING:
    from stakehall_cli.uci import UciPlayer

_PATIENCE_S = 3
_WRONG_TOKEN = Problem("--token", "", "the hall knows no such login; it may have expired")


def engine(
    uci: Annotated[str, Option(metavar="PROGRAM", help="The engine, such as /usr/games/stockfish.")],
    url: Annotated[str, Option(help="The hall, such as http://127.0.0.1:8000.")],
    token: Annotated[str, Option(envvar="STAKEHALL_BOT_TOKEN", help="A bot account's.")],
    option: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="A UCI option. May be repeated.")
    ] = None,
    matches: Annotated[int, Option(min=1, max=100, help="How many it plays at once.")] = 8,
    max_stake: Annotated[int | None, Option(min=0, help="Declines invitations with a higher stake.")] = None,
    move_time: Annotated[
        float, Option(min=0.001, max=3600, help="Seconds a move, in a game with no clock.")
    ] = 1,
) -> None:
    """Accept chess invitations, and play them with a UCI engine."""
    from stakehall.client.bot import log
    from stakehall_cli.uci import UciPlayer

    if not re.fullmatch(r"[!-~]+", token := token.strip()):
        raise ConfigError(_WRONG_TOKEN)
    log.addHandler(_Complaints())
    log.setLevel(logging.INFO)
    player = UciPlayer(uci, dict(map(_name_and_value, option or ())), move_time)
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_play(player, checked_url(url), token, matches, max_stake))


async def _play(player: "UciPlayer", url: str, token: str, matches: int, max_stake: int | None) -> None:
    from stakehall.client import Bot, Client, Snapshot

    async def choose(snapshot: Snapshot) -> str:
        return await player.choose(snapshot, client, bot.now_ms)

    task = asyncio.current_task()
    assert task
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    async with aclosing(player):
        await player.start()
        async with Client(url, token, patience_s=_PATIENCE_S) as client:
            bot = Bot(client, choose, ["chess"], matches_at_once=matches, max_stake=max_stake)
            try:
                await bot.run()
            except Refusal as refusal:
                raise _blamed(refusal) from None


def _blamed(refusal: Refusal) -> ConfigError:
    """Names the flag that a refusal is about."""
    if refusal.code == "unauthorized":
        return ConfigError(_WRONG_TOKEN)
    flag = "--token" if refusal.code in ("forbidden", "banned") else "--url"
    return ConfigError(Problem(flag, "", refusal.detail))


def _name_and_value(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ConfigError(Problem("--option", "", f"write NAME=VALUE, like Threads=2, not {text}"))
    return name.strip(), value.strip()


class _Complaints(logging.Handler):
    """Names and an engine's words must not steer the terminal."""

    def emit(self, record: logging.LogRecord) -> None:
        complain(self.format(record))
