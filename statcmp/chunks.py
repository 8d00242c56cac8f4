"""Put items into groups: of a bounded size, or by a key."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
Key = TypeVar("Key")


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


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    """Group items by a key, in the order in which the keys first appear.

    >>> grouped(["ab", "c", "de"], len)
    {2: ['ab', 'de'], 1: ['c']}
    """
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups
