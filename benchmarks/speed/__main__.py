"""The speed targets that `stakehall bench` cannot measure alone.

    python -m benchmarks.speed NAME [--help]

Halls are made under TMPDIR. Keep that on a real disk: in memory, a synced write costs nothing.
"""

import argparse

from benchmarks.speed import (
    alone,
    cores,
    deadlines,
    page,
    peers,
    profile,
    shuffle,
    soak,
    swiss,
    waiting,
    wallet,
)
from stakehall_cli.garbage import with_short_pauses
from stakehall_cli.source import run_to_end


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    choices = parser.add_subparsers(required=True)
    for module in (peers, alone, deadlines, waiting, wallet, soak, cores, shuffle, swiss, page, profile):
        choice = choices.add_parser(
            module.__name__.rpartition(".")[2],
            help=module.__doc__.partition("\n")[0],
            description=module.__doc__,
            formatter_class=argparse.ArgumentDefaultsHelpFormatter,
        )
        module.declare(choice)
        choice.set_defaults(run=module.run)
    options = parser.parse_args()
    raise SystemExit(run_to_end(with_short_pauses(options.run(options))))


if __name__ == "__main__":
    main()
