"""Unpack archives, nested ones too, in memory: no member's name ever becomes a path."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
from collections.abc import Iterator
from typing import Any

from statcmp.errors import StatcmpError, library_errors
from statcmp.reading.files import File, printable
from statcmp.reading.sources import ARCHIVE_SUFFIX, is_litter

MAX_UNPACKED, MAX_MEMBERS, MAX_NESTING = 1 << 30, 200_000, 4
_COMPRESSED = re.compile(rb"(\x1f\x8b)|(BZh\d1AY)|(\xfd7zXZ)")
_CODECS: dict[Any, Any] = {1: gzip, 2: bz2, 3: lzma}  # by the group that matches
_TAR = re.compile(rb"(?s).{99}\0[ 0-7]{6}.{42}[ 0-7]{6}|.{257}ustar[\0 ]")


class Unpacker:
    """Opens one file's archives within the limits."""

    def __init__(self) -> None:
        self.size = self.members = 0

    def files(self, file: File, depth: int = 0) -> list[File]:
        """Return the file itself or, for an archive, the files in it."""
        codec = (magic := _COMPRESSED.match(file.head)) and _CODECS[magic.lastindex]
        is_zip = file.head.startswith(b"PK\x03\x04") and not file.is_workbook
        if not (codec or is_zip or _TAR.match(file.head)):
            return [file]
        if depth == MAX_NESTING:
            message = f"archives are nested more than {MAX_NESTING} deep. Unpack them first."
            raise StatcmpError(f"{file.name}: {message}")
        if file.size > MAX_UNPACKED:
            self._admit(file, "", file.size)
        stream = codec.open(io.BytesIO(file.read())) if codec else io.BytesIO(file.read())
        remedy = "Copy it again, or unpack what it still holds."
        with library_errors(f"{file.name}: the archive is damaged or locked", remedy):
            members = (self._unzip if is_zip else self._untar)(file, stream)
            found = sorted(members, key=lambda member: member.name)
        return [inner for member in found for inner in self.files(member, depth + 1)]

    def _unzip(self, file: File, stream: Any) -> Iterator[File]:
        archive = zipfile.ZipFile(stream)
        for info in [i for i in archive.infolist() if self._admit(file, i.filename, i.file_size)]:
            if not info.is_dir():
                yield _member(file, info.filename, archive.open(info).read(info.file_size + 1))

    def _untar(self, file: File, stream: Any) -> Iterator[File]:
        is_tar, contents = _TAR.match(stream.read(512)), dict[str, bytes]()
        stream.seek(0)
        archive: Any = tarfile.TarFile(fileobj=stream) if is_tar else []
        for info in archive:
            if self._admit(file, info.name, info.size) and not info.isdir():
                linked = contents.get(info.linkname, b"")  # tar stores a file only once
                contents[info.name] = archive.extractfile(info).read() if info.isfile() else linked
        rest = stream.read(MAX_UNPACKED + 1)  # after a tar file, it only brings the checksum
        self._admit(file, "", len(rest))
        yield from (_member(file, name, content) for name, content in contents.items())
        if not is_tar:
            name, path = (ARCHIVE_SUFFIX.sub("", text) for text in (file.name, file.path))
            yield File(name, path, file.archive, rest)

    def _admit(self, file: File, name: str, size: int) -> bool:
        self.size, self.members = self.size + size, self.members + 1
        if self.size > MAX_UNPACKED or self.members > MAX_MEMBERS:
            raise StatcmpError(
                f"{file.name} unpacks to more than {MAX_UNPACKED >> 20} MiB or {MAX_MEMBERS:,} "
                "files, the limit for one archive. Unpack it and give the folder."
            )
        return not is_litter(_inner_path(name))


def _inner_path(name: str) -> str:
    return "/".join(part for part in re.split(r"[/\\]", printable(name)) if part.strip("."))


def _member(archive: File, name: str, content: bytes) -> File:
    inner = _inner_path(name)
    return File(f"{archive.name}/{inner}", f"{archive.path}/{inner}", archive.name, content)
