"""This game's own tests. Run this file with Python, or with pytest."""

import unittest
from pathlib import Path

from stakehall.engine import Catalog, Match

FOLDER = Path(__file__).resolve().parent


def start() -> Match:
    return Match.start(
        FOLDER.name, seats=2, seed=bytes(32), options={"rounds": 1}, catalog=Catalog(FOLDER.parent)
    )


class RulesTest(unittest.TestCase):
    def test_a_seat_sees_only_its_own_die(self) -> None:
        own, rivals = start().view(0)["faces"]
        self.assertIn(own, range(1, 7))
        self.assertIsNone(rivals)

    def test_the_higher_die_wins(self) -> None:
        match = start()
        faces = [match.view(seat)["faces"][seat] for seat in (0, 1)]
        match.play(0, "keep")
        match.play(1, "keep")
        assert match.result
        self.assertEqual(match.result.winners, (faces.index(max(faces)),))


if __name__ == "__main__":
    unittest.main()
