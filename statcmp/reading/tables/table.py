"""A table of any length, as blocks of rows of which only one is in memory at a time."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import pyarrow as pa

from statcmp.reading.tables.sheet import Sheet
from statcmp.shelf import Shelf

TOP_ROWS = 100
BLOCK_CELLS = 400_000


@dataclass(frozen=True)
class Table:
    head: Sheet  # the file's first block, of at least `TOP_ROWS` rows if it has so many
    loaders: list[Callable[[], Sheet]]
    cells: int
    origin: "Table | None" = None  # the same rows in the file's order, if these were dealt
    answers: dict[Hashable, bool] = field(default_factory=dict)  # see `Sheet.anywhere`

    @classmethod
    def of(cls, blocks: Iterable[Sheet]) -> "Table":
        blocks = with_full_top(blocks)
        head, shelf = next(blocks), Shelf()
        loaders, rows = [lambda: head], len(head)
        for block in blocks:
            loaders.append(shelved(block, shelf))
            rows += len(block)
        return cls(head, loaders, rows * len(head.columns))

    @property
    def top(self) -> Sheet:
        return replace(self.head, table=self.origin or self)

    def __iter__(self) -> Iterator[Sheet]:
        blocks = (load() for load in self.loaders)
        return (replace(block, table=self.origin or self) for block in blocks if len(block))

    def __reversed__(self) -> Iterator[Sheet]:
        return (load() for load in reversed(self.loaders))

    def map(self, change: Callable[[Sheet], Sheet]) -> "Table":
        """Change each block whenever it is loaded."""
        loaders = [partial(lambda load: change(load()), load) for load in self.loaders]
        return Table(change(self.head), list(loaders), self.cells)

    def whole(self) -> Sheet:
        return joined([load() for load in self.loaders])


def shelved(sheet: Sheet, shelf: Shelf) -> Callable[[], Sheet]:
    slot = shelf.put((sheet.columns, sheet.lines))
    bare = replace(sheet, columns=[], lines=np.empty(0, np.int64), table=None)

    def load() -> Sheet:
        columns, lines = slot.get()
        return replace(bare, columns=columns, lines=lines)

    return load


def with_full_top(blocks: Iterable[Sheet]) -> Iterator[Sheet]:
    """Join the first blocks until they hold enough rows to tell what the table is."""
    blocks, first = iter(blocks), []
    for block in blocks:
        first.append(block)
        if sum(map(len, first)) >= TOP_ROWS:
            break
    if first:
        yield joined(first)
    yield from blocks


def joined(blocks: Sequence[Sheet]) -> Sheet:
    if len(blocks) == 1:
        return replace(blocks[0], table=None)
    width = max(len(block.columns) for block in blocks)
    columns = zip(*(block.widened(width).columns for block in blocks), strict=True)
    lines = np.concatenate([block.lines for block in blocks])
    return replace(blocks[0], columns=list(map(pa.concat_arrays, columns)), lines=lines, table=None)
