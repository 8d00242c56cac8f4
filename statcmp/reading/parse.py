"""Hand each file and sheet of a source to the reader that recognises it."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from statcmp.errors import StatcmpError
from statcmp.model import Input
from statcmp.reading.archives import Unpacker
from statcmp.reading.batch import Batch, Context, NoLogError
from statcmp.reading.files import File
from statcmp.reading.formats import FILE_FORMATS, TABLE_FORMATS
from statcmp.reading.layout import guess_pattern, is_ignored, match_path
from statcmp.reading.questions import Question, ignoring
from statcmp.reading.sources import Source, mark_experiments
from statcmp.reading.store import store
from statcmp.reading.tables.contents import looks_like_results, results_only, sheets_to_read
from statcmp.reading.tables.sheet import Sheet


def parse(source: Source, context: Context) -> None:
    """Read a source into its context."""
    for file in filter(lambda file: file.skipped, source.files):
        context.note(file.name, file.skipped, "skipped")
    on_disk = [replace(file) for file in source.files if not file.skipped]
    formats: set[str] = set()
    try:
        files = [file for outer in on_disk for file in Unpacker().files(outer)]
        mark_experiments([file for file in files if file.archive])
        context.headers = store(_batches(files, formats, context))
    except MemoryError:
        raise StatcmpError(f"{source.name} does not fit in memory. Split it up.") from None
    # Several files have the checksum of their `sha256sum` listing.
    lines = [f"{f.sha256}  {f.name[len(source.name) + 1 :]}\n" for f in on_disk if f.sha256]
    is_one = [file.name for file in on_disk] == [source.name]
    sha256 = on_disk[0].sha256 if is_one else hashlib.sha256("".join(lines).encode()).hexdigest()
    context.inputs = [Input(source.name, tuple(sorted(formats)), sha256)] if formats else []


def _batches(files: list[File], formats: set[str], context: Context) -> Iterator[Batch]:
    claimed = defaultdict(list)
    journals = {file.name for file in files if file.name.endswith("-wal") and file.head}
    for file in (file for file in files if not file.name.endswith("-wal")):
        try:
            if is_ignored(file.name, context.settings.ignore):
                raise NoLogError(file.name, "is named by `ignore`", "Check that setting.")
            if file.name.endswith(("~", ".bak")):
                raise NoLogError(file.name, "is a backup", "Give the original.")
            if f"{file.name}-wal" in journals:
                raise StatcmpError(
                    f"{file.name}: its latest trials are still in {file.base}-wal. Let the study "
                    f"end, or run:  sqlite3 {file.base} 'PRAGMA wal_checkpoint(TRUNCATE)'"
                )
            if form := next((f for f in FILE_FORMATS if f.recognise(file, context)), None):
                claimed[form].append(file)
            elif not file.head:
                raise NoLogError(file.name, "is empty", "Check that the run wrote its log.")
            elif file.in_experiment:  # mostly the user's own summary of the same runs
                action = "skipped; to read it as a table, name it as an input"
                context.note(file.name, "lies in a logger's folder, and is no log", action)
            else:
                yield from _tables(file, formats, context)
        except NoLogError as error:
            context.skip(error)
    for form, own in claimed.items():
        for given in [own] if form.reads_all else own:
            try:
                for batch in form.read(given, context):
                    formats.add(form.name)
                    yield batch
            except NoLogError as error:
                context.skip(error)


def _tables(file: File, formats: set[str], context: Context) -> list[Batch]:
    """Read a file's sheets at once, so that their cells are freed before the batches are stored."""
    found: list[Batch] = []
    for sheet in sheets_to_read(file, context):
        form = next(form for form in TABLE_FORMATS if form.recognise(sheet, context))
        try:
            found += form.read(results_only(sheet, context), context)
            formats.add(form.name)
            context.column_uses.setdefault(sheet.name, [(title, "") for title in sheet.titles])
        except NoLogError as error:
            context.skip(error)
        except Question as question:
            if sheet.is_alone and not file.archive and len(context.neighbours) < 2:
                raise
            _skip_or_ask(sheet, question, context)
    return found


def _skip_or_ask(sheet: Sheet, question: Question, context: Context) -> None:
    """Beside other tables, a doubtful one may be a mere note, or the user may leave it out."""
    pattern = guess_pattern(sheet.file, context.neighbours) if sheet.is_alone else sheet.tab
    if looks_like_results(sheet, is_one_of_many="*" in pattern):
        misfits = (layout := context.settings.layout) and not match_path(layout, sheet.file.path)
        question.answers.insert(0 if misfits else len(question.answers), ignoring([pattern]))
        question.table = sheet.name
        raise question
    context.skip(NoLogError(sheet.name, "is no table of results"), str(question))
