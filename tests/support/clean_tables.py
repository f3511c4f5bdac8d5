"""Clean tables of the kinds in which a total or a code for missing is most easily imagined."""

import math


def _columns(rng, count):
    """Makers of one column each."""
    sizes = [rng.lognormvariate(3, 1.5) for _ in range(count)]
    rows = range(count)
    return {
        "small counts": lambda: [rng.randint(0, 9) for _ in rows],
        "whole numbers": lambda: [rng.randint(1, 200) for _ in rows],
        "answers from 1 to 5": lambda: [rng.randint(1, 5) for _ in rows],
        "indicator": lambda: [rng.randint(0, 1) for _ in rows],
        "plus or minus one": lambda: [rng.choice([-1, 1]) for _ in rows],
        "counter": lambda: [row + 1 for row in rows],
        "exact line": lambda: [2 * row + 3 for row in rows],
        "doubling": lambda: [2 ** (row % 20) for row in rows],
        "doses": lambda: [rng.choice([0, 1, 10, 100, 1000]) for _ in rows],
        "normal": lambda: [round(rng.gauss(0, 10), 1) for _ in rows],
        "temperatures": lambda: [round(rng.gauss(8, 6)) for _ in rows],
        "heavy tails": lambda: [round(rng.gauss(0, 5) / rng.uniform(0.02, 1)) for _ in rows],
        "by size": lambda: [round(size * rng.uniform(0.8, 1.2)) for size in sizes],
        "sorted by size": lambda: [round(size * rng.uniform(0.8, 1.2)) for size in sorted(sizes)],
        "zero-inflated": lambda: [rng.choice([0, 0, round(rng.gauss(900, 40), 2)]) for _ in rows],
        "top-coded at 99": lambda: [min(99, round(rng.gauss(80, 20))) for _ in rows],
        "top-coded at 999": lambda: [min(999, round(math.exp(rng.gauss(6, 1)))) for _ in rows],
        "prices": lambda: [rng.choice([19, 29, 49, 99, 149, 999]) for _ in rows],
    }


def coincidence(rng, count):
    """The text of a clean table with this many rows."""
    makers = _columns(rng, count)
    kinds = rng.choices(list(makers), k=rng.choice([1, 2, 2, 2, 3, 5]))
    columns = {f"v{at}": makers[kind]() for at, kind in enumerate(kinds)}
    if len(kinds) == 1 or rng.random() < 0.5:
        labels = rng.choice(
            [
                [f"site {row}" for row in range(count)],
                [f"{'abcd'[row % 4]}-group" for row in range(count)],
                rng.choices(["oak", "elm", "ash", "yew"], [8, 8, 2, 1], k=count),
            ]
        )
        columns = {"label": labels} | columns
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)
