"""Put data aside until they are needed, so that memory does not grow with the study."""

import io
import pickle
import weakref
from collections.abc import Iterable
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile, gettempdir
from typing import IO, Any, Generic, TypeVar

from statcmp.errors import StatcmpError

_IN_MEMORY = 1 << 21
Item = TypeVar("Item")


class Shelf:
    """A temporary file, for one thread. It has no name, so not even a kill leaves it behind."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 - open while a slot lives
        weakref.finalize(self, self._file.close)
        self._size = 0

    def put(self, item: Item) -> "Slot[Item]":
        return self.write([pickle.dumps(item, pickle.HIGHEST_PROTOCOL)])

    def write(self, chunks: Iterable[bytes]) -> "Slot[Any]":
        start = self._size
        for chunk in chunks:
            try:
                self._file.seek(self._size)
                self._size += self._file.write(chunk)
                self._file.flush()
            except OSError as error:
                raise StatcmpError(
                    f"Cannot write a temporary file in {gettempdir()}: {error.strerror}. "
                    "Free some space there, or set TMPDIR to another folder."
                ) from None
        return Slot(self, start, self._size - start)

    def read(self, start: int, size: int) -> bytes:
        self._file.seek(start)
        return self._file.read(size)


@dataclass(frozen=True, slots=True)
class Slot(Generic[Item]):
    shelf: Shelf
    start: int
    size: int

    def get(self) -> Item:
        """Return the item that was put here."""
        return pickle.loads(self.read(0, self.size))

    def read(self, offset: int, size: int) -> bytes:
        return self.shelf.read(self.start + offset, max(min(size, self.size - offset), 0))

    def open(self) -> IO[bytes]:
        """Return the bytes that were written here, as a file."""
        return io.BufferedReader(_Window(self))


class _Window(io.RawIOBase):
    def __init__(self, slot: Slot[Any]) -> None:
        self._slot, self._offset = slot, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._offset = max(offset + (0, self._offset, self._slot.size)[whence], 0)
        return self._offset

    def readall(self) -> bytes:
        return self._take(self._slot.size)

    def readinto(self, buffer: Any) -> int:
        content = self._take(len(buffer))
        buffer[: len(content)] = content
        return len(content)

    def _take(self, size: int) -> bytes:
        content = self._slot.read(self._offset, size)
        self._offset += len(content)
        return content
