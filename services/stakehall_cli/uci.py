"""Chooses chess moves with a UCI engine. It imports python-chess, so only `stakehall engine` imports it."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import chess
import chess.engine

from stakehall.client import Client, Snapshot
from stakehall.client.bot import log
from stakehall.config import ConfigError, Problem

START_WITHIN_S = 10
TRIES = 3
"""For each move, each with a new process."""

_WAY_TO_THE_HALL_S = 0.2
_LONGEST_BANK_S, _LONGEST_INCREMENT_S = 600, 10
"""What the engine is told at most, so that it does not think for hours in a game over days."""
_GAMES_REMEMBERED = 1000


@dataclass
class _Process:
    transport: asyncio.SubprocessTransport
    engine: chess.engine.UciProtocol

    async def end(self) -> None:
        self.transport.close()
        await asyncio.shield(self.engine.returncode)


@dataclass
class _Position:
    board: chess.Board
    """With the moves that led to it, so that the engine sees repetitions coming."""
    increment_s: float


class UciPlayer:
    """Has a process for each position that is being thought about, and keeps them for later moves."""

    def __init__(self, program: str, options: Mapping[str, str], move_time_s: float) -> None:
        self._program = program
        self._options = options
        self._move_time_s = move_time_s
        self._idle: list[_Process] = []
        self._positions: OrderedDict[str, _Position] = OrderedDict()

    async def start(self) -> None:
        """Raises ConfigError if the program is no UCI engine, or refuses an option."""
        self._idle.append(await self._spawn())

    async def aclose(self) -> None:
        while self._idle:
            await self._idle.pop().end()

    async def choose(self, snapshot: Snapshot, client: Client, now_ms: Callable[[], int]) -> str:
        """If the engine gives no move in its tries, a legal one is played, to keep the game going."""
        position = await self._position(snapshot, client)
        for _ in range(TRIES):
            left_s = max(0.05, ((snapshot.deadline or 0) - now_ms()) / 1000 - _WAY_TO_THE_HALL_S)
            try:
                move = await self._think(
                    position.board, snapshot.match, *self._limits(snapshot, position, left_s)
                )
                break
            except (chess.engine.EngineError, ConfigError, TimeoutError) as error:
                log.warning(
                    "%s: the engine failed: %s", snapshot.match, str(error) or "it did not answer in time"
                )
        else:
            move = chess.Move.from_uci(snapshot.legal[0])
        position.board.push(move)
        return move.uci()

    def _limits(
        self, snapshot: Snapshot, position: _Position, left_s: float
    ) -> tuple[chess.engine.Limit, float]:
        """What the engine is told, and when it counts as stuck. Half its time is kept back for a retry."""
        if not snapshot.clocks:
            time_s = min(self._move_time_s, left_s / 2)
            return chess.engine.Limit(time=time_s), min(0.75 * left_s, time_s + START_WITHIN_S)
        own_s, rival_s = (
            min(each / 2, _LONGEST_BANK_S)
            for each in (left_s, snapshot.clocks[1 - snapshot.to_act[0]] / 1000)
        )
        white_s, black_s = (own_s, rival_s) if position.board.turn == chess.WHITE else (rival_s, own_s)
        increment_s = min(position.increment_s, own_s / 2, _LONGEST_INCREMENT_S)
        limit = chess.engine.Limit(
            white_clock=white_s, black_clock=black_s, white_inc=increment_s, black_inc=increment_s
        )
        return limit, 1.5 * own_s

    async def _think(
        self, board: chess.Board, match: str, limit: chess.engine.Limit, within_s: float
    ) -> chess.Move:
        process = self._idle.pop() if self._idle else await self._spawn()
        try:
            async with asyncio.timeout(within_s):
                played = await process.engine.play(board, limit, game=match)
            if not played.move:
                raise chess.engine.EngineError("it gave no move")
        except BaseException:
            await process.end()
            raise
        self._idle.append(process)
        return played.move

    async def _spawn(self) -> _Process:
        try:
            # In a process group of its own, so that Ctrl-C is not taken for a crash.
            process = _Process(*await chess.engine.UciProtocol.popen([self._program], setpgrp=True))
        except OSError as error:
            raise ConfigError(Problem("--uci", "", f"cannot run {self._program}: {error.strerror}")) from None
        try:
            await self._set_up(process.engine)
        except BaseException:
            await process.end()
            raise
        return process

    async def _set_up(self, engine: chess.engine.UciProtocol) -> None:
        try:
            async with asyncio.timeout(START_WITHIN_S):
                await engine.initialize()
        except (TimeoutError, chess.engine.EngineError):
            raise ConfigError(
                Problem("--uci", "", f"{self._program} does not answer as a UCI engine")
            ) from None
        try:
            await engine.configure(self._options)
        except chess.engine.EngineError as error:
            raise ConfigError(Problem("--option", "", str(error))) from None

    async def _position(self, snapshot: Snapshot, client: Client) -> _Position:
        if not (position := self._positions.pop(snapshot.match, None)):
            position = _Position(chess.Board(), await _increment_s(snapshot, client))
        position.board = followed(position.board, snapshot.view["fen"])
        self._positions[snapshot.match] = position
        if len(self._positions) > _GAMES_REMEMBERED:
            self._positions.popitem(last=False)
        return position


def followed(board: chess.Board, fen: str) -> chess.Board:
    """The board at that position, with its earlier moves if it is there already or one move away."""
    wanted = chess.Board(fen)
    if board.fen() == wanted.fen():
        return board
    for move in list(board.legal_moves):
        board.push(move)
        if board.occupied == wanted.occupied and board.fen() == wanted.fen():
            return board
        board.pop()
    return wanted


async def _increment_s(snapshot: Snapshot, client: Client) -> float:
    if not snapshot.clocks:
        return 0
    terms = await client.request("GET", f"/v1/matches/{snapshot.match}/terms")
    return float(terms["play"]["clock"]["increment_ms"]) / 1000
