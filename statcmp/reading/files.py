"""The files of a source, on disk or inside archives, which are unpacked in memory."""

import bz2
import gzip
import hashlib
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import IO, Any

from statcmp.errors import StatcmpError
from statcmp.reading.sources import ARCHIVE_SUFFIX, Entry, is_litter, printable

MAX_UNPACKED = 1 << 30
MAX_MEMBERS = 200_000
MAX_NESTING = 4
_HEAD = 4096
_CHUNK = 1 << 22
_DECOMPRESSORS: dict[re.Pattern[bytes], Callable[..., Any]] = {
    re.compile(rb"\x1f\x8b"): gzip.open,
    re.compile(rb"BZh\d1AY"): bz2.open,
    re.compile(rb"\xfd7zXZ"): lzma.open,
}
_TAR = re.compile(rb"(?s).{99}\0[ 0-7]{6}.{42}[ 0-7]{6}|.{257}ustar[\0 ]")
_DAMAGE = (
    *(tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, RuntimeError, ValueError, OverflowError),
)


@dataclass
class File:
    name: str  # an input's base name and the path inside it
    path: str  # absolute, and on through archives
    archive: str = ""  # the name of the innermost archive that holds it
    content: bytes | None = None  # None while it lies on disk
    sha256: str = ""  # known once it is read

    @classmethod
    def of(cls, entry: Entry) -> "File":
        return cls(entry.name, entry.path.replace(os.sep, "/"))

    @property
    def folder(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def base(self) -> str:
        return self.name.rpartition("/")[2]

    @cached_property
    def head(self) -> bytes:
        """The first bytes, less a UTF-8 byte order mark."""
        with self.open() as stream:
            return stream.read(_HEAD).removeprefix(b"\xef\xbb\xbf")

    def open(self) -> IO[bytes]:
        if self.content is not None:
            return io.BytesIO(self.content)
        try:
            return open(self.path, "rb", buffering=0)  # noqa: PTH123
        except OSError as error:
            raise StatcmpError(f"{self.name}: {error.strerror}. Check the path.") from None

    def read(self) -> bytes:
        with self.open() as stream:
            content = stream.read()
        if self.content is None:
            self.sha256 = hashlib.sha256(content).hexdigest()
        return content.removeprefix(b"\xef\xbb\xbf")


def decode(content: bytes) -> str:
    from charset_normalizer import from_bytes  # loggers write ASCII, and never need it

    encodings = ["ascii", "utf_8", "utf_16", "cp1252"]
    return str(from_bytes(content, cp_isolation=encodings, threshold=1).best() or "")


class Unpacker:
    """Opens one file's archives, nested ones too, within the limits."""

    def __init__(self) -> None:
        self.size = self.members = 0

    def files(self, file: File, depth: int = 0) -> list[File]:
        """Return the file itself or, for an archive, the files in it."""
        opener = next((o for magic, o in _DECOMPRESSORS.items() if magic.match(file.head)), None)
        is_zip = file.head.startswith(b"PK\x03\x04") and not is_workbook(file)
        if not (opener or is_zip or _TAR.match(file.head)):
            return [file]
        if depth == MAX_NESTING:
            raise StatcmpError(
                f"{file.name}: archives are nested more than {MAX_NESTING} deep. Unpack them first."
            )
        try:
            with io.BufferedReader(file.open(), 1 << 16) as stream:  # type: ignore[type-var]
                if file.content is None:
                    file.sha256 = hashlib.file_digest(stream, "sha256").hexdigest()
                    stream.seek(0)
                members = list(
                    self._unzip(file, stream)
                    if is_zip
                    else self._untar(file, opener(stream) if opener else stream)
                )
        except StatcmpError:
            raise
        except _DAMAGE as error:
            raise StatcmpError(
                f"{file.name}: the archive is damaged or locked ({str(error)[:100]}). "
                "Copy it again, or unpack what it still holds."
            ) from None
        members.sort(key=lambda member: member.name)
        return [inner for member in members for inner in self.files(member, depth + 1)]

    def _unzip(self, file: File, stream: IO[bytes]) -> Iterator[File]:
        with zipfile.ZipFile(stream) as archive:
            wanted = [
                info
                for info in archive.infolist()
                if self._admit(file, info.filename, info.file_size) and not info.is_dir()
            ]
            for info in wanted:
                with archive.open(info) as member:
                    yield _member(file, info.filename, member.read(info.file_size + 1))

    def _untar(self, file: File, stream: IO[bytes]) -> Iterator[File]:
        is_tar = _TAR.match(stream.read(512))
        stream.seek(0)
        if not is_tar:
            content = io.BytesIO()
            for chunk in iter(partial(stream.read, _CHUNK), b""):
                self._admit(file, "", len(chunk))
                content.write(chunk)
            name, path = (ARCHIVE_SUFFIX.sub("", text) for text in (file.name, file.path))
            yield File(name, path, file.archive, content.getvalue())
            return
        with tarfile.open(fileobj=stream, mode="r:") as archive:
            contents: dict[str, bytes] = {}
            for info in archive:
                if not self._admit(file, info.name, info.size):
                    continue
                if info.isfile():
                    contents[info.name] = archive.extractfile(info).read()  # type: ignore[union-attr]
                elif not info.isdir():  # tar stores a file that it meets again as a link
                    contents[info.name] = contents.get(info.linkname, b"")
            while stream.read(_CHUNK):  # the checksum comes last
                self._admit(file, "", _CHUNK)
        yield from (_member(file, name, content) for name, content in contents.items())

    def _admit(self, file: File, name: str, size: int) -> bool:
        self.size += size
        self.members += 1
        if self.size > MAX_UNPACKED or self.members > MAX_MEMBERS:
            raise StatcmpError(
                f"{file.name} unpacks to more than {MAX_UNPACKED >> 20} MiB or {MAX_MEMBERS:,} "
                "files, the limit for one archive. Unpack it and give the folder."
            )
        return not is_litter(_inner_path(name))


def is_workbook(file: File) -> bool:
    """Tell Excel and OpenDocument spreadsheets, most of which are zip files too."""
    if file.head.startswith(b"PK\x03\x04"):
        parts = rb"\[Content_Types\]\.xml|_rels/\.rels|docProps/|xl/|mimetypeapplication/vnd\.oasis"
        return bool(re.match(parts, file.head[30:]))
    return file.head.startswith(b"\xd0\xcf\x11\xe0")


def _inner_path(name: str) -> str:
    return "/".join(part for part in re.split(r"[/\\]", printable(name)) if part.strip("."))


def _member(archive: File, name: str, content: bytes) -> File:
    inner = _inner_path(name)
    return File(f"{archive.name}/{inner}", f"{archive.path}/{inner}", archive.name, content)
