"""Hand each file of a source to the reader that recognises it."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from types import ModuleType

from statcmp.errors import StatcmpError
from statcmp.reading.batch import Batch, Context, NoLogError
from statcmp.reading.files import File, Unpacker
from statcmp.reading.formats import FILE_FORMATS, TABLE_FORMATS
from statcmp.reading.packing import Parsed, pack, problem_order
from statcmp.reading.sources import Source
from statcmp.reading.tables.load import load_sheets


def parse(source: Source, context: Context) -> Parsed:
    if source.skipped:
        context.note(source.name, source.skipped, "skipped")
    on_disk = [File.of(entry) for entry in source.entries]
    try:
        files = [file for outer in on_disk for file in Unpacker().files(outer)]
        batches = read_files(files, context)
        batches.sort(key=lambda batch: problem_order(*batch.header.problem))
        runs, points = pack(batches)
    except MemoryError:
        raise StatcmpError(f"{source.name} does not fit in memory. Split it up.") from None
    return Parsed(
        headers=[batch.header for batch in batches],
        sizes=[len(batch.seed) for batch in batches],
        runs=runs,
        points=lambda rows: {name: column[rows] for name, column in points.items()},
        findings=context.findings,
        directions=context.directions,
        formats=sorted(context.formats),
        refusals=context.refusals,
        sha256=_checksum(source, on_disk),
    )


def read_files(files: list[File], context: Context) -> list[Batch]:
    context.journals = {file.name for file in files if file.name.endswith("-wal") and file.head}
    claimed: dict[ModuleType, list[File]] = defaultdict(list)
    batches: list[Batch] = []
    for file in files:
        try:
            if file.name.endswith("-wal"):
                continue
            if file.name.endswith(("~", ".bak")):
                raise NoLogError(file.name, "is a backup", "Give the original.")
            if not file.head:
                raise NoLogError(file.name, "is empty", "Check that the run wrote its log.")
            if reader := next((r for r in FILE_FORMATS if r.recognise(file)), None):
                claimed[reader].append(file)
            else:
                batches += _read_tables(file, context)
        except NoLogError as error:
            context.skip(error)
    for reader, own in claimed.items():
        if found := list(reader.read(own, context)):
            context.formats.add(reader.NAME)
            batches += found
    return batches


def _read_tables(file: File, context: Context) -> Iterator[Batch]:
    sheets = load_sheets(file, context)
    if not sheets:
        raise NoLogError.unknown(file.name)
    for sheet in sheets:
        try:
            reader = next((r for r in TABLE_FORMATS if r.recognise(sheet, context)), None)
            if not reader:
                raise NoLogError.unknown(sheet.name)
            yield from list(reader.read(sheet, context))
            context.formats.add(reader.NAME)
        except NoLogError as error:
            context.skip(error)


def _checksum(source: Source, files: list[File]) -> str:
    """Return one file's SHA-256, or that of the `sha256sum` listing of the files that were read."""
    if [file.name for file in files] == [source.name]:
        return files[0].sha256
    lines = [f"{f.sha256}  {f.name.removeprefix(source.name + '/')}\n" for f in files if f.sha256]
    return hashlib.sha256("".join(lines).encode()).hexdigest()
