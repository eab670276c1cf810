"""The shape of a knockout, which follows from the number of players and seats alone."""

from functools import lru_cache


def table_counts(players: int, seats: int) -> list[int]:
    """How many tables each round has. With two seats all the byes are in the first round."""
    left = 1 << (players - 1).bit_length() if seats == 2 else players
    counts = []
    while left > 1:
        left = -(-left // seats)
        counts.append(left)
    return counts


@lru_cache(maxsize=64)
def bracket(players: int, seats: int) -> tuple[tuple[tuple[int, ...], ...], ...]:
    """For each round and table, the seeds (from 0) that could sit there.

    Seeds are dealt to the tables in a snake, and a table's winner takes the place of its best seed.
    Tables that lead to the same next one stand side by side.
    """
    paths: list[list[int]] = [[seed] for seed in range(players)]
    counts = table_counts(players, seats)
    for tables in counts:
        for path in paths:
            lap, step = divmod(path[-1], tables)
            path.append(tables - 1 - step if lap % 2 else step)
    paths.sort(key=lambda path: path[::-1])
    rounds = []
    for depth in range(1, len(counts) + 1):
        seeds: dict[int, list[int]] = {}
        for path in paths:
            seeds.setdefault(path[depth], []).append(path[0])
        rounds.append(tuple(tuple(sorted(table)) for table in seeds.values()))
    return tuple(rounds)
