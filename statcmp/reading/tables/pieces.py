"""Deal a long table's rows into pieces of whole problems, which can be read one by one."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from statcmp.memory import in_chunks
from statcmp.reading.packing import problem_order
from statcmp.reading.tables.labels import (
    ProblemKey,
    Problems,
    combine,
    first_rows,
    role_labels,
)
from statcmp.reading.tables.roles import Roles
from statcmp.reading.tables.sheet import Sheet
from statcmp.reading.tables.table import BLOCK_CELLS, LazyColumns, Loader, Table
from statcmp.shelf import Shelf

MAX_NAMES = 5000
MAX_BATCHES = 200_000


def pieces_of(roles: Roles) -> Iterator[Roles]:
    """Yield the table in pieces, each with all the rows of its problems, in their order."""
    table, question = roles.sheet.table, (pieces_of, str(roles.columns))
    assert table
    several = roles.columns.keys() & {"problem", "function", "dimension"}
    if table.cells <= BLOCK_CELLS or not several:
        yield roles.on(replace(table.whole(), table=table))
        return
    if question not in table.answers:
        table.answers[question] = _dealt(table, roles)
    for load in table.answers[question]:
        yield roles.on(replace(load(), table=table))


def _dealt(table: Table, roles: Roles) -> list[Loader]:
    sizes = _census(table, roles)
    ordered = sorted(sizes, key=lambda key: problem_order(f"{key[0]} {key[2]}", key[1]))
    chunks = in_chunks(ordered, sizes.__getitem__, BLOCK_CELLS // len(table.head.columns))
    piece_of = {key: number for number, keys in enumerate(chunks) for key in keys}

    # In a shuffled table each block has a slice for each piece, so a slice must cost little.
    shelf, places = Shelf(), [array("q") for _ in set(piece_of.values())]
    for block in table:
        problems = Problems(roles.on(block))
        numbers = np.array([piece_of[key] for key in problems.keys])[problems.codes]
        rows = _as_batch(block).take(np.argsort(numbers, kind="stable"))
        counts = np.bincount(numbers)
        for number, end in zip(np.flatnonzero(counts), np.cumsum(counts)[counts > 0], strict=True):
            slot = shelf.write([rows[end - counts[number] : end].serialize()])
            places[number].extend((slot.start, slot.size))
    return [partial(_gathered, table.head, shelf, own) for own in places]


def _as_batch(block: Sheet) -> pa.RecordBatch:
    return pa.record_batch([*block.columns, block.lines], names=[""] * (len(block.columns) + 1))


def _gathered(head: Sheet, shelf: Shelf, places: Sequence[int]) -> Sheet:
    schema = _as_batch(head).schema
    slices = map(shelf.read, places[::2], places[1::2])
    rows = pa.Table.from_batches(pa.ipc.read_record_batch(pa.py_buffer(s), schema) for s in slices)
    columns = LazyColumns(lambda column: rows.column(column).combine_chunks(), len(head.columns))
    return replace(head, columns=columns, lines=rows.column(len(columns)).to_numpy())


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
