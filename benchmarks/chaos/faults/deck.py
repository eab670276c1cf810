"""Every fault by its name, and the order that they strike in. Each ends with everything running again."""

import random
import signal
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from benchmarks.chaos.faults import disks, network, processes
from benchmarks.chaos.faults.target import Target
from stakehall.local import LocalError


@dataclass(frozen=True)
class Fault:
    name: str
    strike: Callable[[Target], Awaitable[float | None]]
    """Gives how long the victims' work took to move, if any. Raises LocalError if the fault did not bite."""
    needs_sandbox: bool = False


def every_fault(services: Sequence[str], *, together: bool = False) -> list[Fault]:
    """`together` strikes all the services at once, and leaves out variants, to save time."""
    kill, end = partial(processes.stop, signal.SIGKILL), partial(processes.stop, signal.SIGTERM)
    kinds = [
        Fault("kill -9 a node", processes.kill_node),
        Fault("cut players off", processes.cut_players_off),
        Fault("rolling restart of services", processes.roll_services),
        Fault("network: split a node from nodes", network.split_node, needs_sandbox=True),
        Fault("network: services one way", network.services_one_way, needs_sandbox=True),
        Fault("network: reset connections", network.reset_connections, needs_sandbox=True),
        Fault("disk: empty", disks.empty),
        Fault("disk: damaged streams", disks.damage_streams),
        Fault("disk: full", disks.fill, needs_sandbox=True),
    ]
    if together:
        return [
            Fault("kill -9 one of each service", partial(kill, services)),
            Fault("freeze table and wallet", partial(processes.freeze, ["table", "wallet"])),
            *kinds,
        ]
    return [
        *(Fault(f"kill -9 {name}", partial(kill, [name])) for name in services),
        *(Fault(f"SIGTERM {name}", partial(end, [name])) for name in services),
        *(Fault(f"freeze {name}", partial(processes.freeze, [name])) for name in ("table", "wallet")),
        *kinds,
        Fault("disk: damaged anywhere", disks.damage_anything),
        Fault("freeze a node", processes.freeze_node),
        Fault("rolling restart of nodes", processes.roll_nodes),
        Fault("kill -9 everything", processes.kill_all),
        Fault("network: cut a node off", network.cut_node_off, needs_sandbox=True),
        Fault("network: split two nodes", network.split_two_nodes, needs_sandbox=True),
        Fault("network: a node one way", network.node_one_way, needs_sandbox=True),
        Fault("network: split services off", network.split_services, needs_sandbox=True),
    ]


def chosen(deck: list[Fault], texts: Sequence[str]) -> list[Fault]:
    """Those with any of the texts in their name; with no text, all."""
    for text in texts:
        if not any(text in fault.name for fault in deck):
            raise LocalError(f"no fault has {text!r} in its name: {', '.join(each.name for each in deck)}")
    return [fault for fault in deck if not texts or any(text in fault.name for text in texts)]


def dealt(deck: list[Fault], seconds: float, chance: random.Random) -> Iterator[Fault]:
    """Every one at least once, and then more until the time is up."""
    end = time.monotonic() + seconds
    yield from chance.sample(deck, len(deck))
    while time.monotonic() < end:
        for fault in chance.sample(deck, len(deck)):
            if time.monotonic() < end:
                yield fault
