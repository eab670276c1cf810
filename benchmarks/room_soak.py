"""Plays a room's hands at random, and checks after each that every chip is accounted for and that it replays.

python -m benchmarks.room_soak [--hands 10000] [--seed 0]
"""

import argparse

from tests.support.room_soak import Soak

SHOWN = ("hand_ended", "hand_voided", "sat", "left", "rebought", "went_away", "disconnected", "went_all_in")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--hands", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    happened = Soak(options.seed).run(options.hands)
    print(f"{options.hands} hands, seed {options.seed}: chips were conserved after each, and each replayed")
    print(*(f"{happened[kind]:8} {kind}" for kind in SHOWN), sep="\n")


if __name__ == "__main__":
    main()
