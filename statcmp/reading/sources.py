"""Find the files under the inputs without opening any, and group them into units of caching."""

import hashlib
import os
import re
import stat
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from statcmp.chunks import grouped
from statcmp.errors import StatcmpError
from statcmp.reading.coco_archive import fetch_entry
from statcmp.reading.files import File, printable
from statcmp.settings.schema import COCO_PREFIX, absolute

ARCHIVE_SUFFIX = re.compile(r"(\.tar)?\.(zip|tar|tgz|tbz2?|txz|gz|bz2|xz)$", re.I)
_INDEX, _DATA = (".info", ".json"), (".dat", ".tdat", ".cdat", ".idat")
_LOGGER_INDEX = re.compile(r"(_f\d+[^/]*|_hyp)\.info$|/IOHprofiler_f[^/]*\.json$")
_HIDDEN = re.compile(r"\.[^.].*|~\$.*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini", re.I)
_NO_LOG = re.compile(
    r"(?i)(readme|licen[cs]e)(\.\w+)?$|.*(-shm|\.(rdat|mdat|md|rst|ya?ml|toml|ini|cfg|py|pyc|ipynb"
    r"|m|r|sh|c|h|cpp|java|png|jpe?g|gif|svg|pdf|eps|tex|html|css|js))$"
)
_OWN_FOLDERS = ("report", "work", "kept")
_MANY_FILES, _SMALL_FILE = 64, 1 << 20


@dataclass(frozen=True)
class Source:
    """Files that are read and cached together."""

    name: str
    input: str  # the name of the input that holds it
    files: list[File]
    whole: bool  # false where the user picked some of a folder's indexes


def find_sources(inputs: Sequence[str | Path], *, exclude: Path | None = None) -> list[Source]:
    """List what the inputs hold, less the folders that statcmp writes in `exclude`."""
    if not inputs:
        raise StatcmpError("No inputs. Name the folders, archives or files:  inputs: [exdata]")
    paths = sorted(map(_local_path, inputs))
    indexes = [path for path in paths if path.suffix in _INDEX and path.is_file()]
    roots = [path for path in paths if path not in indexes]
    picked = sorted({path.parent for path in indexes} - set(roots))
    names = _short_names([*roots, *picked])
    excluded = {os.path.realpath(exclude / own) for own in _OWN_FOLDERS if exclude}
    seen: dict[str, str] = {}
    sources = []
    for root in sorted(roots, key=lambda root: (len(root.resolve().parts), names[root])) + picked:
        only = (*map(str, [root, *indexes]), str(root / "data")) if root in picked else ()
        files = sorted(_walk(str(root), names[root], only, excluded, seen), key=lambda f: f.name)
        if not files:
            raise StatcmpError(f"{root} holds no logs. Give the folder that the runs wrote.")
        mark_experiments(files, given={path.as_posix() for path in paths})
        sources += [Source(name, names[root], own, not only) for name, own in _units(files).items()]
    return sorted(sources, key=lambda source: source.name)


def fingerprint(sources: Sequence[Source]) -> str:
    """Return text that changes whenever a file of the sources does."""
    return hashlib.sha256(ascii(list(sources)).encode()).hexdigest()


def is_litter(path: str) -> bool:
    """Tell hidden files, documents, figures, code and unused companions of logs by their names."""
    parts = path.split("/")
    return any(map(_HIDDEN.fullmatch, parts)) or bool(_NO_LOG.match(parts[-1]))


def mark_experiments(files: list[File], given: Container[str] = ()) -> None:
    """Mark the files in or below a folder with an index of COCO or IOHprofiler."""
    folders = {file.folder for file in files if _LOGGER_INDEX.search(file.name)}
    inside = tuple(f"{folder}/" for folder in folders)
    for file in files:
        file.in_experiment |= file.name.startswith(inside) and file.path not in given


def _nearest(name: str, folders: Container[str]) -> str:
    """Return the innermost of the folders that holds this file."""
    while (name := name.rpartition("/")[0]) and name not in folders:
        pass
    return name


def _local_path(given: str | Path) -> Path:
    path = absolute(given)
    if path.startswith(COCO_PREFIX):
        path = fetch_entry(path.removeprefix(COCO_PREFIX))
    if not (os.path.isdir(path) or os.path.isfile(path)):  # noqa: PTH112, PTH113
        cause = "is no regular file or folder" if os.path.lexists(path) else "does not exist"
        raise StatcmpError(f"{path} {cause}. Check the path in the inputs.")
    return Path(path)


def _short_names(paths: list[Path]) -> dict[Path, str]:
    """Name each path by its base name, and by as many parents as tell it from the others."""
    names: dict[Path, str] = {}
    for depth in range(1, max(len(path.parts) for path in paths) + 1):
        tails = {path: "/".join(path.parts[1:][-depth:]) for path in paths if path not in names}
        counts = Counter(tails.values())
        names |= {path: printable(tail) for path, tail in tails.items() if counts[tail] == 1}
    return names


def _walk(
    root: str, name: str, only: tuple[str, ...], excluded: set[str], seen: dict[str, str]
) -> Iterator[File]:
    """Visit each file once, however many links and inputs lead to it. `seen` has their names."""
    ends = ["", "-wal"] if os.path.isfile(f"{root}-wal") else [""]  # noqa: PTH113
    pending = [(root + end, os.path.realpath(root) + end, name + end) for end in ends]
    while pending:
        path, real, name = pending.pop()
        file = File(name, path.replace(os.sep, "/"))
        if only and path not in only and not path.startswith(only[-1]):
            continue
        try:
            status = os.stat(path)  # noqa: PTH116
            if real in seen:
                file.skipped = f"is {seen[real]} again"
            elif stat.S_ISDIR(status.st_mode):
                seen[real] = name
                pending += [] if real in excluded else _children(path, real, name)
                continue
            elif not stat.S_ISREG(status.st_mode):
                file.skipped = "is no regular file"
            seen.setdefault(real, name)
            if not file.skipped:
                file.size, file.times = status.st_size, (status.st_mtime_ns, status.st_ctime_ns)
        except PermissionError:
            raise StatcmpError(f"{path}: permission denied. Make it readable.") from None
        except OSError as error:
            file.skipped = f"cannot be opened ({error.strerror})"
        yield file


def _children(path: str, real: str, name: str) -> Iterator[tuple[str, str, str]]:
    children = sorted(os.scandir(path), key=lambda c: (c.is_symlink(), c.name), reverse=True)
    for child in [] if any(child.name == ".statcmp" for child in children) else children:
        if not (_HIDDEN.fullmatch(child.name) or (_NO_LOG.match(child.name) and child.is_file())):
            target = os.path.realpath(child) if child.is_symlink() else real + os.sep + child.name
            yield child.path, target, f"{name}/{printable(child.name)}"


def _units(files: list[File]) -> dict[str, list[File]]:
    """Keep indexes with their data, SQLite with its `-wal`, and many small files together."""
    indexed = {file.folder for file in files if file.name.endswith(_INDEX)}
    journaled = {file.name.removesuffix("-wal") for file in files if file.name.endswith("-wal")}
    are_many = sum(not file.name.endswith(_INDEX + _DATA) for file in files) > _MANY_FILES

    def unit(file: File) -> str:
        name = file.name.removesuffix("-wal")
        if name.endswith(_INDEX + _DATA):
            return _nearest(name, indexed) or file.folder or name
        is_apart = file.size >= _SMALL_FILE or name in journaled or ARCHIVE_SUFFIX.search(name)
        return file.folder if are_many and not is_apart else name

    return grouped(files, unit)
