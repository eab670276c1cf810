"""`stakehall simulate`."""

import secrets
import traceback
from contextlib import suppress
from enum import StrEnum
from typing import Annotated

from typer import Argument, Exit, Option

from stakehall.config import ConfigError, Problem
from stakehall.engine import Catalog, Json, Module
from stakehall.engine.bot import Brain
from stakehall.engine.selfplay import at_random
from stakehall.settings import load_settings
from stakehall_cli.options import AsJson, Config, Modules
from stakehall_cli.output import complain, say, say_json, spell_count
from stakehall_cli.simulation import Simulation

MAX_MATCHES = 1_000_000
MAX_SEED = 2**53 - 1
"""The most that every JSON reader takes exactly."""


class Opponents(StrEnum):
    BOT = "bot"
    RANDOM = "random"


def simulate(
    game: Annotated[str, Argument(help="An id from `stakehall games`.")],
    matches: Annotated[int, Option(min=1, max=MAX_MATCHES, help="How many to play.")] = 100,
    seats: Annotated[int, Option(help="The size of the table.")] = 2,
    opponents: Annotated[
        Opponents, Option(case_sensitive=False, help="Who plays against the bot in seat 0.")
    ] = Opponents.BOT,
    seed: Annotated[int | None, Option(min=0, max=MAX_SEED, help="Repeats an earlier run.")] = None,
    modules: Modules = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Play many matches between bots, with no server. Ctrl-C reports on those played so far."""
    module = Catalog(load_settings({"modules": modules, "config": config}).modules).module(game.lower())
    seed = secrets.randbelow(10**6) if seed is None else seed
    simulation = Simulation(module, _brains(module, seats, opponents), seed)
    try:
        _play(simulation, module.id, matches)
    except Exception as error:
        # The fault is in the game's own code, so its author is given the place.
        complain("".join(traceback.format_exception(error, limit=-3)).rstrip())
        complain(f"{module.id} failed in match {len(simulation.results) + 1}; --seed {seed} repeats it")
        raise Exit(1) from None
    if simulation.results and as_json:
        say_json(simulation.report())
    elif simulation.results:
        say(_in_words(simulation.report()))
    raise Exit(0 if len(simulation.results) == matches else 130)


def _brains(module: Module, seats: int, opponents: Opponents) -> list[Brain]:
    """A game with no bot.py is played at random."""
    counts = module.config.rules.seat_counts
    if module.is_room:
        raise ConfigError(Problem(module.id, "", "is a room and has no matches to simulate"))
    if seats not in counts:
        raise ConfigError(Problem("--seats", "", f"{module.id} takes {', '.join(map(str, counts))}"))
    bot = module.brain or at_random
    return [bot] + [at_random if opponents is Opponents.RANDOM else bot] * (seats - 1)


def _play(simulation: Simulation, game: str, matches: int) -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with suppress(KeyboardInterrupt), bar:
        for _ in bar.track(range(matches), description=game):
            simulation.play_one()


def _in_words(report: Json) -> str:
    count = report["matches"]
    lines = [
        f"{report['game']}: {spell_count(count, 'match', 'matches')}, seed {report['seed']}",
        "",
        "seat  player     wins   losses  win rate",
        *(
            "{seat:>4}  {player:6}  {wins:>7,}  {losses:>7,}  {0:>8.1%}".format(seat["wins"] / count, **seat)
            for seat in report["seats"]
        ),
        "",
        "undecided  {draws:,} drawn, {called_off:,} called off".format(**report),
        "ended by   " + ", ".join(f"{reason} {times:,}" for reason, times in report["reasons"].items()),
        "length     {min:,} to {max:,} moves; median {median:g}, mean {mean:g}".format(**report["moves"]),
        "speed      {moves_per_second:,} moves a second; "
        "{moves_per_second_without_thinking:,} without the bots' thinking".format(**report),
    ]
    return "\n".join(lines)
