"""Deal a long table's rows into pieces of whole problems, which can be read one by one."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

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
from statcmp.reading.tables.table import BLOCK_CELLS, Loader, Table, joined, shelved
from statcmp.shelf import Shelf

MAX_NAMES = 5000
MAX_BATCHES = 200_000


def pieces_of(roles: Roles) -> Iterator[Roles]:
    """Yield the table in pieces, each with all the rows of its problems, in their order."""
    table, question = roles.sheet.table, (pieces_of, str(roles.columns))
    assert table
    if question not in table.answers:
        table.answers[question] = (
            _dealt(table, roles) if table.cells > BLOCK_CELLS else [table.loaders]
        )
    for parts in table.answers[question]:
        yield roles.on(replace(joined([load() for load in parts]), table=table))


def _dealt(table: Table, roles: Roles) -> list[list[Loader]]:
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
    return [pieces[number] for number in sorted(pieces)]


def excess(algorithms: int, batches: int) -> str:
    """Say what is wrong with a table that holds too much."""
    return (algorithms > MAX_NAMES or batches > MAX_BATCHES) * (
        f"a table may hold {MAX_NAMES:,} algorithms, and {MAX_BATCHES:,} pairs of an algorithm "
        "and a problem. Check `columns`, or split the table."
    )


def _census(table: Table, roles: Roles) -> Counter[ProblemKey]:
    """Count each problem's rows, and refuse a table that is too large before any is read."""
    sizes: Counter[ProblemKey] = Counter()
    problems_of = defaultdict(set)
    for block in table:
        problems, algorithms = Problems(roles.on(block)), role_labels(roles.on(block), "algorithm")
        sizes.update(dict(zip(problems.keys, np.bincount(problems.codes).tolist(), strict=True)))
        for row in first_rows(combine(problems.codes, algorithms.codes)):
            problems_of[algorithms[row]].add(problems.keys[problems.codes[row]])
        if message := excess(len(problems_of), sum(map(len, problems_of.values()))):
            raise roles.doubt(message)
    return sizes
