"""Where the machine's time goes under `stakehall up`, in a closed loop of Four in a Row. Linux only.

Processor time is measured first. Then py-spy samples the hall, which needs the right to trace a process,
and the event loop's time is shared out by the function that each sample was in. Other threads are only
timed: sampling would count their waits for a core as work.
"""

import asyncio
import re
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from stakehall.bench.hall import own_hall
from stakehall.bench.load import Load, LoadPlan
from stakehall.bench.measure import measure
from stakehall.bench.usage import HALL, NATS

WARM_UP_S = 3

# A call into compiled code shows as its caller, so the callers that do nothing else are named here.
PARTS = {
    "pydantic, orjson and hashing": r"\(pydantic|\b(encode|decode|after|head) \(.*(messages/|engine/events)",
    "writing to sockets": r"^(\w+\.)?(flush \(.*/outbox|write(lines)? \(asyncio/streams)",
    "Python's collector": r"\(stakehall_cli/garbage",
    "FastAPI, uvicorn and websockets": r"\((fastapi|starlette|uvicorn|websockets)",
    "ours: rules, engine and referee": r"\(stakehall/(engine|rules|referee)|four_in_a_row",
    "nats-py": r"\(nats/",
    "ours: shell, transport, store and messages": r"\(stakehall/(core|messages|service|store|transport)",
    "ours: gateway": r"\(stakehall_gateway",
    "ours: other services": r"\(stakehall",
    "event loop, socket reads and other libraries": "",
}


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--matches", type=int, default=50, help="at once")
    parser.add_argument("--seconds", type=int, default=20, help="of each of the two parts")
    parser.add_argument("--functions", type=int, default=10, help="how many of the dearest to list")


async def run(options: Namespace) -> None:
    async with own_hall() as hall:
        pid = hall.pid or 0
        load = Load(hall.url, hall.admin_token, LoadPlan(matches=options.matches))
        async with load.running():
            await asyncio.sleep(WARM_UP_S)
            before_s = _loop_cpu_s(pid)
            report = await measure(load, options.seconds, pid)
            loop_us = 1e6 * (_loop_cpu_s(pid) - before_s) / report.moves
            functions = await _sample(pid, options.seconds)
    parts = Counter[str]()
    for function, samples in functions.items():
        parts[next(part for part, pattern in PARTS.items() if re.search(pattern, function))] += samples
    hall_us, total = report.processes[HALL].cpu_us_per_move or 0, functions.total()
    print(f"{report.moves_per_s:,.0f} moves a second. Microseconds a move:")
    print(f"{report.driver_cpu_us_per_move:6}  the load driver")
    print(f"{report.processes[NATS].cpu_us_per_move:6}  {NATS}")
    print(f"{hall_us - loop_us:6.0f}  the hall's other threads: SQLite and ratings")
    print(f"{loop_us:6.0f}  the hall's event loop, of which")
    for part, samples in parts.most_common():
        print(f"{loop_us * samples / total:12.0f}  {part}")
    print(f"\nThe dearest functions, of {total:,} samples:")
    for function, samples in functions.most_common(options.functions):
        print(f"{samples / total:6.1%}  {function}")


def _loop_cpu_s(pid: int) -> float:
    return int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 1e9


async def _sample(pid: int, seconds: int) -> Counter[str]:
    """Samples by innermost function. A generated one, like a dataclass's __init__, counts as its caller."""
    with tempfile.NamedTemporaryFile("r") as file:
        spy = await asyncio.create_subprocess_exec(
            *(Path(sys.executable).with_name("py-spy"), "record", f"--pid={pid}", f"--duration={seconds}"),
            *("--format=raw", "--function", "--threads", "--rate=200", f"--output={file.name}"),
            stdout=asyncio.subprocess.DEVNULL,
        )
        if await spy.wait():
            raise SystemExit("py-spy could not sample the hall; see what it said above")
        functions = Counter[str]()
        for line in file:
            stack, _, samples = line.rpartition(" ")
            thread, *written = (frame for frame in stack.split(";") if "(<string>" not in frame)
            if written and "MainThread" in thread:
                functions[written[-1]] += int(samples)
    return functions
