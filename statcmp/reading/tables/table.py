"""A table of any length, as blocks of rows of which only one is in memory at a time."""

import pickle
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any

import numpy as np
import pyarrow as pa

from statcmp.memory import in_chunks
from statcmp.reading.tables.sheet import Sheet
from statcmp.shelf import Shelf

TOP_ROWS = 100
BLOCK_CELLS = 400_000
Loader = Callable[[], Sheet]


@dataclass(frozen=True)
class Table:
    head: Sheet  # the first block, of at least `TOP_ROWS` rows if the table has so many
    loaders: Sequence[Loader]
    cells: int
    answers: dict[Hashable, Any] = field(default_factory=dict)  # that took a pass over the blocks

    @classmethod
    def of(cls, blocks: Iterable[Sheet]) -> "Table":
        blocks = with_full_top(blocks)
        head, shelf = next(blocks), Shelf()
        loaders, rows = [lambda: head], len(head)
        for block in blocks:
            loaders.append(_shelved(block, shelf))
            rows += len(block)
        return cls(head, loaders, rows * len(head.columns))

    @property
    def top(self) -> Sheet:
        return replace(self.head, table=self)

    def __iter__(self) -> Iterator[Sheet]:
        return (replace(block, table=self) for load in self.loaders if len(block := load()))

    def __reversed__(self) -> Iterator[Sheet]:
        return (load() for load in reversed(self.loaders))

    def map(self, change: Callable[[Sheet], Sheet]) -> "Table":
        """Change each block whenever it is loaded."""
        loaders = [partial(lambda load: change(load()), load) for load in self.loaders]
        return Table(change(self.head), loaders, self.cells)

    def whole(self) -> Sheet:
        return joined([load() for load in self.loaders])


class LazyColumns(Sequence[pa.Array]):
    """Columns that are made when first used: most passes over a table need only one."""

    def __init__(self, make: Callable[[int], pa.Array], count: int) -> None:
        self._make, self._places = cache(make), range(count)

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, column: Any) -> Any:
        return self._make(self._places[column])


def _shelved(sheet: Sheet, shelf: Shelf) -> Loader:
    parts = [pickle.dumps(part, pickle.HIGHEST_PROTOCOL) for part in (sheet.lines, *sheet.columns)]
    slot, bounds = shelf.write([b"".join(parts)]), np.cumsum([0, *map(len, parts)])
    bare = replace(sheet, columns=[], lines=np.empty(0, np.int64), table=None)

    def part(place: int) -> Any:
        return pickle.loads(slot.read(bounds[place], bounds[place + 1] - bounds[place]))

    def load() -> Sheet:
        columns = LazyColumns(lambda column: part(column + 1), len(bounds) - 2)
        return replace(bare, columns=columns, lines=part(0))

    return load


def with_full_top(blocks: Iterable[Sheet]) -> Iterator[Sheet]:
    """Join the first blocks until they hold enough rows to tell what the table is."""
    blocks = iter(blocks)
    if first := next(in_chunks(blocks, len, TOP_ROWS), None):
        yield joined(first)
    yield from blocks


def joined(blocks: Sequence[Sheet]) -> Sheet:
    if len(blocks) == 1:
        return replace(blocks[0], table=None)
    columns = LazyColumns(
        lambda column: pa.concat_arrays([block.column(column) for block in blocks]),
        max(len(block.columns) for block in blocks),
    )
    lines = np.concatenate([block.lines for block in blocks])
    return replace(blocks[0], columns=columns, lines=lines, table=None)
