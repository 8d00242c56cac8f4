"""Stage 6: put the parts together, and only then let the new report replace the old."""

import json
import os
import shutil
from collections import ChainMap
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zlib import crc32

from statcmp.pipeline.files import remove, whole
from statcmp.pipeline.job import tell
from statcmp.pipeline.workspace import MARKER, Workspace
from statcmp.report.text_files import FIGURE_COLUMNS, to_csv


def publish(
    parts: Sequence[str], workspace: Workspace, *, seal: str, current: Collection[str]
) -> None:
    """Publish the report, write its `seal`, and remove all results but the `current` ones."""
    staged = workspace.next_report
    remove(staged)
    try:
        manifest = _assemble(list(map(Path, parts)), staged)
        _rescue_users_files(workspace, staged, manifest)
        remove(workspace.previous_report)
        report = workspace.report.resolve()
        if report.exists():
            report.rename(workspace.previous_report)
        staged.rename(report)
    finally:
        remove(staged)
    remove(workspace.previous_report)

    results = Path(seal).resolve().parent
    outdated = [path for path in results.parent.iterdir() if path != results]
    for path in outdated + [path for path in results.iterdir() if path.name not in current]:
        remove(path)
    with whole(seal) as partial:
        partial.write_text(workspace.seal())


def _assemble(parts: list[Path], staged: Path) -> dict[str, int]:
    """Copy, and do not link: a user may edit the report. Return each file's checksum."""

    def write(name: str, content: bytes) -> int:
        with open(f"{staged}/{name}", "wb") as file:  # noqa: PTH123 - thousands of files
            file.write(content)
        return crc32(content)

    def copy(part: Path) -> dict[str, int]:
        checksums: dict[str, int] = {}
        files = part / "files"
        for folder, names in _walk(files):
            (staged / folder).mkdir(parents=True, exist_ok=True)
            checksums |= {name: write(name, _read(files, name)) for name in names}
        return checksums

    with ThreadPoolExecutor(2) as pool:
        manifest = dict(ChainMap(*pool.map(copy, parts)))
    figures = [row for part in parts for row in json.loads((part / "figures.json").read_bytes())]
    listing = to_csv([FIGURE_COLUMNS, *figures]).encode()
    manifest["tables/figures.csv"] = write("tables/figures.csv", listing)
    (staged / MARKER).write_text(json.dumps(manifest, sort_keys=True))
    return manifest


def _rescue_users_files(workspace: Workspace, staged: Path, new: dict[str, int]) -> None:
    """Carry over files that a user added. Set aside, in `kept/`, those that a user edited."""
    report, old = workspace.report, workspace.manifest()
    for _, names in _walk(report):
        for name in set(names) - {MARKER}:
            if name in old and crc32(_read(report, name)) == old[name]:
                continue
            destination = staged / name
            if name in old or name in new:
                destination = workspace.output / "kept" / f"{crc32(_read(report, name)):08x}" / name
                tell(f"{name} was edited. Your version is now {destination}")
            destination.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(report / name, destination, follow_symlinks=name in old)


def _walk(root: Path) -> Iterator[tuple[str, list[str]]]:
    """Yield each folder with its files and links, all named from the root."""
    for path, folders, files in os.walk(root):
        folder = Path(path).relative_to(root).as_posix()
        links = [name for name in folders if Path(path, name).is_symlink()]
        yield folder, [f"{folder}/{name}".removeprefix("./") for name in files + links]


def _read(root: Path, name: str) -> bytes:
    with open(f"{root}/{name}", "rb", buffering=0) as file:  # noqa: PTH123
        return file.read()
