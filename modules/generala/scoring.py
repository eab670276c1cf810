"""What five dice pay in each row of a Generala scorecard."""

from collections.abc import Mapping, Sequence

ROWS = ("1", "2", "3", "4", "5", "6", "straight", "full", "poker", "generala", "double")
STRAIGHTS = ([1, 2, 3, 4, 5], [2, 3, 4, 5, 6], [1, 3, 4, 5, 6])
SERVED_BONUS = 5


def offers(dice: Sequence[int], card: Mapping[str, int], *, served: bool) -> dict[str, int]:
    """The points for each row that the card has free, in the card's order."""
    counts = [dice.count(face) for face in range(1, 7)]
    most, bonus = max(counts), SERVED_BONUS if served else 0
    points = {str(face): face * count for face, count in enumerate(counts, 1)} | {
        "straight": 20 + bonus if sorted(dice) in STRAIGHTS else 0,
        "full": 30 + bonus if most == 3 and 2 in counts else 0,
        "poker": 40 + bonus if most >= 4 else 0,
        "generala": 50 if most == 5 else 0,
        "double": 100 if most == 5 and card.get("generala") else 0,
    }
    return {row: points[row] for row in ROWS if row not in card}
