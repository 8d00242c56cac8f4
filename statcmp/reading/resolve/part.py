"""One batch of a parsed source, on its way into the study."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from statcmp.reading.batch import Header
from statcmp.reading.packing import Parsed
from statcmp.study import Ints

Key = TypeVar("Key", bound=Hashable)


@dataclass(eq=False)
class Part:
    header: Header
    source: Parsed
    rows: slice  # of the source's runs
    algorithm: str  # these two change as names are resolved
    origin: str

    def __getitem__(self, column: str) -> np.ndarray:
        return self.source.runs[column][self.rows]

    def __len__(self) -> int:
        return self.rows.stop - self.rows.start


def parts_of(source: Parsed) -> Iterator[Part]:
    start = 0
    for header, size in zip(source.headers, source.sizes, strict=True):
        yield Part(header, source, slice(start, start + size), header.algorithm, header.origin)
        start += size


def group(parts: Iterable[Part], key: Callable[[Part], Key]) -> dict[Key, list[Part]]:
    groups = defaultdict(list)
    for part in parts:
        groups[key(part)].append(part)
    return dict(groups)


def gather(parts: Iterable[Part], column: str) -> np.ndarray:
    return np.concatenate([part[column] for part in parts])


def owners(parts: list[Part]) -> Ints:
    """Return the index of each run's part, in the order of `gather`."""
    return np.repeat(np.arange(len(parts)), list(map(len, parts)))
