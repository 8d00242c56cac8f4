"""Deal a long table's rows into pieces of whole problems, which can be read one by one."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial

import numpy as np

from statcmp.memory import in_chunks
from statcmp.reading.packing import problem_order
from statcmp.reading.tables.labels import (
    ProblemKey,
    Problems,
    combine,
    first_rows,
    groups,
    role_labels,
)
from statcmp.reading.tables.roles import Roles
from statcmp.reading.tables.sheet import Sheet
from statcmp.reading.tables.table import BLOCK_CELLS, Table, joined, shelved
from statcmp.shelf import Shelf

MAX_NAMES = 5000
MAX_BATCHES = 200_000


def by_problem(table: Table, roles: Roles) -> Table:
    """Return the table with each problem's rows in one block, and in the order that they had."""
    if table.cells <= BLOCK_CELLS:
        return Table.of([table.whole()])
    sizes = _census(table, roles)
    ordered = sorted(sizes, key=lambda key: problem_order(f"{key[0]} {key[2]}", key[1]))
    chunks = in_chunks(ordered, sizes.__getitem__, BLOCK_CELLS // len(table.head.columns))
    piece_of = {key: number for number, keys in enumerate(chunks) for key in keys}

    shelf, pieces = Shelf(), defaultdict(list)
    for block in table:
        problems = Problems(roles.on(block))
        numbers = np.array([piece_of[key] for key in problems.keys])[problems.codes]
        for number, rows in enumerate(groups(numbers)):
            if len(rows):
                pieces[number].append(shelved(block.take(rows), shelf))
    loaders = [partial(_loaded, pieces[number]) for number in sorted(pieces)]
    return Table(table.head, list(loaders), table.cells, origin=table)


def require_size(sheet: Sheet, algorithms: int, batches: int) -> None:
    if algorithms > MAX_NAMES or batches > MAX_BATCHES:
        raise sheet.error(
            f"a table may hold {MAX_NAMES:,} algorithms, and {MAX_BATCHES:,} pairs of an algorithm "
            "and a problem. Check `columns`, or split the table."
        )


def _loaded(parts: list[Callable[[], Sheet]]) -> Sheet:
    return joined([load() for load in parts])


def _census(table: Table, roles: Roles) -> Counter[ProblemKey]:
    """Count each problem's rows, and refuse a table that is too large before any is read."""
    sizes: Counter[ProblemKey] = Counter()
    problems_of = defaultdict(set)
    for block in table:
        problems, algorithms = Problems(roles.on(block)), role_labels(roles.on(block), "algorithm")
        sizes.update(dict(zip(problems.keys, np.bincount(problems.codes).tolist(), strict=True)))
        for row in first_rows(combine(problems.codes, algorithms.codes)):
            problems_of[algorithms[row]].add(problems.keys[problems.codes[row]])
        require_size(block, len(problems_of), sum(map(len, problems_of.values())))
    return sizes
