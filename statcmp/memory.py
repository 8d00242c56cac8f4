"""Work in pieces of a fixed size, and spare the cost of fresh memory for each."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def in_chunks(
    items: Iterable[Item], size_of: Callable[[Item], int], enough: int
) -> Iterator[list[Item]]:
    """Group items, and close each group as soon as it is large enough.

    >>> list(in_chunks(["ab", "c", "de", "fgh", "i"], len, 3))
    [['ab', 'c'], ['de', 'fgh'], ['i']]
    """
    chunk, size = [], 0
    for item in items:
        chunk.append(item)
        if (size := size + size_of(item)) >= enough:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def reuse_freed_memory() -> None:
    """Have glibc keep freed blocks, where it would hand each back to the system.

    It does so for blocks up to the size of the largest that it has seen freed, so show it a large
    one. The block is never touched, and costs nothing. Elsewhere this has no effect.
    """
    bytes(30 << 20)
