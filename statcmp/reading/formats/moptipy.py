"""moptipy: a text file for each run, or a table of end results with a row for each."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf

import numpy as np

from statcmp.chunks import in_chunks
from statcmp.errors import StatcmpError
from statcmp.reading.batch import Batch, Context, NoLogError, named_header
from statcmp.reading.files import File
from statcmp.reading.formats.blocks import CHUNK, Blocks, read_blocks
from statcmp.reading.layout import above_layout, match_path
from statcmp.reading.tables.batches import batches
from statcmp.reading.tables.groups import renamed
from statcmp.reading.tables.numbers import MAX_COUNT
from statcmp.reading.tables.points import find_points
from statcmp.reading.tables.roles import Table
from statcmp.reading.tables.sheet import Sheet

_USUAL_PATH = re.compile(r"/([^/]+)/([^/]+)/\1_\2_(0x[0-9a-f]+)\.txt$")
_KEY = re.compile(r"\n(total\w+|bestFs?|[paf]\.\w+): *([^\r\n]*?) *(?=[\r\n])")
_TITLES = {"algorithm": "algorithm", "problem": "instance", "run": "randSeed", "value": "bestF"}
_MORE = {"metric": "objective", "budget": "maxFEs", "time_budget": "maxTimeMillis", "goal": "goalF"}


def recognise(file: File, context: Context) -> bool:
    return file.head.startswith((b"BEGIN_PROGRESS", b"BEGIN_STATE"))


def read(files: list[File], context: Context) -> Iterator[Batch]:
    for chunk in in_chunks(_logs(files, context), lambda log: len(log[0][1]), CHUNK):
        texts, keys = zip(*chunk, strict=True)
        yield from map(_run, read_blocks(texts, (0, 1, 2), b"f", context), keys)


def _logs(files: list[File], context: Context) -> Iterator[tuple]:
    """Yield each log's section PROGRESS, and the keys of those after it with the run's names."""
    for file in files:
        content, progress = file.read(), b""
        if content.startswith(b"BEGIN_PROGRESS"):
            progress, _, content = content.partition(b"END_PROGRESS")
            progress = b"".join(progress.partition(b"\n")[1:])
        keys = dict(_KEY.findall(text := content.decode(errors="replace")))
        if "bestFs" in keys or progress[:20].lstrip().startswith(b"fes;timeMS;f;"):
            raise StatcmpError(
                f"{file.name} is a moptipy log of several objectives, which statcmp does not read. "
                "Save each run's archive as a table with a column for each objective."
            )
        if not (names := _names(file, keys, context))["algorithm"]:
            remedy = "Take the names from its path:  layout: '{problem}/{algorithm}.txt'"
            context.skip(NoLogError(file.name, "ends before it names its algorithm", remedy))
            continue
        if (error := re.search(r"\nBEGIN_(ERROR_\w+)", text)) or "END_SETUP" not in text:
            finding = f"the run failed ({error[1]})" if error else "the log is cut short"
            context.note(file.name, finding, "read as far as it goes")
        yield (file, progress.replace(b";", b" ")), keys | names


def _names(file: File, keys: dict[str, str], context: Context) -> dict[str, str]:
    """Only the path is sure to name the problem: `f.name` may be just "makespan"."""
    name, problem, seed = (keys.get(key, "") for key in ("a.name", "f.name", "p.randSeed"))
    names = {"algorithm": name, "problem": problem, "run": seed}
    if usual := _USUAL_PATH.search(file.path):
        return {
            "algorithm": name or usual[1],
            "problem": usual[2],
            "run": seed or _decimal(usual[3]),
        }
    moved = re.fullmatch(rf"{re.escape(name)}_(?P<problem>.+)_0x[0-9a-f]+\.txt", file.base)
    return names | (moved.groupdict() if moved else match_path(context.settings.layout, file.path))


def _run(progress: Blocks, keys: dict[str, str]) -> Batch:
    def number(key: str, low: float = 0, high: float = MAX_COUNT) -> float | None:
        with suppress(KeyError, ValueError):
            return found if low < (found := float(keys[key])) <= high else None
        return None

    file, (evaluations, time, value) = progress.file, progress.columns
    origin = above_layout("*/*/*" if _USUAL_PATH.search(file.path) else "*", file.name)
    header = named_header(file.name, origin, keys)
    header.maximize, header.goal = False, number("p.goalF", -inf, inf)
    header.traits = {"objective": keys["f.name"]} if "f.name" in keys else {}
    header.budget, header.time_budget = number("p.maxFEs"), number("p.maxTimeMillis")
    best = np.array(number("bestF", -inf, inf), float)
    batch = Batch(header, np.append(value, best), seed=keys["run"])
    if len(time):
        batch.evaluations = np.append(evaluations, evaluations.max(initial=number("totalFEs") or 0))
        batch.time = np.append(time, time.max(initial=number("totalTimeMillis") or 0))
    return batch


def is_results(sheet: Sheet, context: Context) -> bool:
    return sheet.has(*_TITLES.values())


def read_results(sheet: Sheet, context: Context) -> Iterator[Batch]:
    roles = {role: [sheet[t]] for role, t in (_TITLES | _MORE).items() if sheet.has(t)}
    points = find_points(Table(replace(sheet, is_printed=False), context, roles))  # none is rounded
    points.names["run"], points.run = renamed(points.names["run"], _decimal), points.row
    for batch in batches(points, points.row >= 0, maximize=False, time_unit="ms"):
        header = batch.header  # its metric kept the objectives apart
        header.traits, header.metric = {"objective": header.metric} if header.metric else {}, ""
        yield batch


def _decimal(seed: str) -> str:
    """Write a seed as the run's own log does."""
    return str(int(seed, 16)) if re.fullmatch("(?i)0x[0-9a-f]{1,30}", seed) else seed
