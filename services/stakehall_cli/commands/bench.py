"""`stakehall bench`."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

from typer import BadParameter, Exit, Option

from stakehall_cli.files import written_whole
from stakehall_cli.garbage import with_short_pauses
from stakehall_cli.options import AsJson, Lang, Modules
from stakehall_cli.output import complain, say, say_json
from stakehall_cli.source import run_to_end

if TYPE_CHECKING:
    from stakehall.bench.hall import BenchHall
    from stakehall.bench.measure import BenchReport, Moves

_DAY_S = 86_400


def bench(
    game: Annotated[str, Option(help="One game, a mix parted by commas, or `all`.")] = "four_in_a_row",
    matches: Annotated[int, Option(min=1, max=100_000, help="How many are played at once.")] = 50,
    seconds: Annotated[float, Option(min=0.1, max=_DAY_S, help="How long to measure.")] = 8,
    warm_up: Annotated[float, Option(min=0, max=_DAY_S, help="Seconds of play before that.")] = 2,
    rate: Annotated[
        float | None,
        Option(
            min=0.1, max=1e6, help="Moves a second in all. Without it, each is made as soon as it may be."
        ),
    ] = None,
    spectators: Annotated[int, Option(min=0, max=100_000, help="Sockets that all watch one table.")] = 0,
    stake: Annotated[int, Option(min=0, help="Each player's, in each match.")] = 10,
    url: Annotated[
        str | None, Option(help="A running hall, instead of a new one. It keeps the accounts and matches.")
    ] = None,
    token: Annotated[
        str | None, Option(envvar="STAKEHALL_ADMIN_TOKEN", help="The admin token of the hall at --url.")
    ] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Write the latency plot as SVG too.")] = None,
    modules: Modules = None,
    lang: Lang = None,
    as_json: AsJson = False,
) -> None:
    """Play random legal moves over WebSockets, and report how many are stored a second and how quickly."""
    from stakehall.bench import measure
    from stakehall.bench.hall import own_hall
    from stakehall.bench.load import LoadPlan
    from stakehall.bench.plot import as_svg

    if any(number != number for number in (seconds, warm_up, rate)):
        raise BadParameter("--seconds, --warm-up and --rate take a number")
    plan = LoadPlan(tuple(each.strip() for each in game.split(",")), matches, rate, spectators, stake)
    given = None if url is None else _given_hall(url, token)
    folders = [f"--{flag}={path.absolute()}" for flag, path in (("modules", modules), ("lang", lang)) if path]

    async def run() -> "BenchReport":
        if given:
            return await measure.run(given, plan, seconds, warm_up)
        async with own_hall(*folders) as hall:
            return await measure.run(hall, plan, seconds, warm_up)

    with ExitStack() as stack:
        svg = plot and stack.enter_context(written_whole(plot, flag="--plot"))
        report = run_to_end(with_short_pauses(run()))
        if svg:
            svg.write(as_svg(report.latency_ms, f"Time to acknowledge a move: {_load(report)}").encode())
    if as_json:
        say_json(report)
    else:
        _print(report)
    if not report.moves:
        complain("no move was acknowledged; measure for longer, or try less load")
        raise Exit(1)


def _given_hall(url: str, token: str | None) -> "BenchHall":
    from stakehall.bench.hall import BenchHall

    try:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError
    except ValueError:
        raise BadParameter("write one like http://127.0.0.1:8000", param_hint="--url") from None
    if not (token and token.isascii() and token.isprintable()):
        raise BadParameter("needs that hall's admin token, in STAKEHALL_ADMIN_TOKEN", param_hint="--url")
    return BenchHall(url, token)


def _load(report: "BenchReport") -> str:
    pace = f"{report.plan.rate:g} moves/s" if report.plan.rate else "closed loop"
    return f"{report.plan.matches:,} matches, {report.sockets:,} sockets, {pace}"


def _print(report: "BenchReport") -> None:
    from stakehall.bench.plot import as_text

    say(f"{_load(report)}, for {report.seconds:g} s; {report.matches_ended:,} matches ended\n")
    say(f"{'Game':<20}{'Moves':>10}{'Moves/s':>10}{'p50 ms':>10}{'p99 ms':>10}{'Max ms':>10}")
    rows: dict[str, Moves] = {**report.games, **({"all": report} if len(report.games) > 1 else {})}
    for name, row in rows.items():
        times = "".join(f"{row.latency_ms[each]:>10.2f}" for each in ("p50", "p99", "p100") if row.moves)
        say(f"{name:<20}{row.moves:>10,}{row.moves_per_s:>10,.0f}{times}")
    if report.moves:
        say(f"\n{as_text(report.latency_ms)}\n\n{'Process':<20}{'CPU us/move':>12}{'Memory MB':>12}")
        for name, cost in report.processes.items():
            say(f"{name:<20}{cost.cpu_us_per_move:>12,}{cost.memory_mb:>12,}")
        say(f"{'this driver':<20}{report.driver_cpu_us_per_move:>12,}")
    if report.plan.spectators:
        say(f"\nSpectators were sent {report.spectator_frames:,} states.")
    if report.refusals:
        say("\nRefused: " + ", ".join(f"{count:,} {code}" for code, count in report.refusals.items()))
    if report.overdue:
        say(f"\nAt the end {report.overdue:,} moves were due and unsent; their waits are not counted above.")
