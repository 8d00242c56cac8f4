"""A file of an input, on disk or out of an archive."""

import hashlib
import io
import re
from codecs import BOM_UTF8
from dataclasses import dataclass, field
from functools import cached_property
from typing import IO

from statcmp.errors import StatcmpError

_HEAD = 4096


@dataclass
class File:
    name: str  # an input's base name and the path inside it
    path: str  # absolute, and on through archives
    archive: str = ""  # the name of the innermost archive that holds it
    content: bytes | None = None  # None if it lies on disk
    size: int = 0  # on disk
    times: tuple[int, ...] = ()  # of the last write and the last change of any kind
    skipped: str = ""  # why it cannot be opened
    in_experiment: bool = False  # it lies in a logger's folder, and is no input itself
    sha256: str = field(default="", repr=False)  # known once it is read from disk

    @property
    def folder(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def base(self) -> str:
        return self.name.rpartition("/")[2]

    @cached_property
    def head(self) -> bytes:
        with self._open() as stream:
            return stream.read(_HEAD).removeprefix(BOM_UTF8)

    @property
    def is_workbook(self) -> bool:
        """Tell Excel and OpenDocument spreadsheets, most of which are zip files too."""
        parts = rb"\[Content_Types\]\.xml|_rels/\.rels|docProps/|xl/|mimetypeapplication/vnd\.oasis"
        return bool(re.match(rb"(?s)\xd0\xcf\x11\xe0|PK\x03\x04.{26}(%s)" % parts, self.head))

    def read(self) -> bytes:
        with self._open() as stream:
            content = stream.read()
        if self.content is None:
            self.sha256 = hashlib.sha256(content).hexdigest()
        return content.removeprefix(BOM_UTF8)

    def _open(self) -> IO[bytes]:
        try:
            return io.FileIO(self.path) if self.content is None else io.BytesIO(self.content)
        except OSError as error:
            raise StatcmpError(f"{self.name}: {error.strerror}. Check the path.") from None


def printable(name: str) -> str:
    """Replace what a name holds in no known encoding."""
    return name.encode(errors="replace").decode()


def as_utf8(content: bytes) -> bytes:
    """Recode text that Windows or a spreadsheet saved. What is no text gives nothing."""
    if content.isascii():
        return content
    from charset_normalizer import from_bytes  # loggers write ASCII, and never need it

    matches = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1)
    best = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    return str(best).encode() if best else b""
