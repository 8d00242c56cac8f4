"""What COCO and IOHprofiler share: an index of runs, and data files with a block for each run."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from math import nan

import numpy as np

from statcmp.chunks import grouped, in_chunks
from statcmp.phrases import counted
from statcmp.reading.batch import Batch, Context, Header
from statcmp.reading.files import File
from statcmp.reading.formats.blocks import CHUNK, Blocks, read_blocks

Describe = Callable[[File, dict[str, str]], Header]  # makes a header of the keys in an index
_KEY = re.compile(r"""(\w+)\s*=\s*(?:'(.*?)'(?=\s*(?:,|$))|"(.*?)"(?=\s*(?:,|$))|([^,]*))""")
_ENTRY = re.compile(r",\s*(\d{1,18})(?::(\d{1,18})\|[^,]*|:\d*)?\s*(?=,|$)|,")  # or damaged
_BIOBJECTIVE = re.compile(r"function =\s*(\d+), dim =\s*(\d+),\s*(.*)")
_TARGET_STEP = 1.6  # COCO logs at least five targets a decade


@dataclass
class Listing:
    """The runs that an index lists for one data file."""

    header: Header  # its `file` is the index
    path: str  # of the data file, from the index's folder
    instances: list[str] = field(default_factory=list)
    lengths: list[float] = field(default_factory=list)  # 0 where unknown
    bests: list[tuple[float, float]] = field(default_factory=list)  # count and value, if exact
    line: int | None = None
    to_the_end: tuple[str, ...] = (".tdat",)  # the data files that log each run's last evaluation


def read_info(file: File, describe: Describe, context: Context) -> Iterator[Listing]:
    """Read an `.info` index."""
    keys: dict[str, str] = {}
    for number, line in enumerate(file.read().decode(errors="replace").splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("%"):
            continue
        if "funcId" in line or "indicator = " in line:
            keys = {key: "".join(values).strip() for key, *values in _KEY.findall(line)}
            continue
        if record := _BIOBJECTIVE.match(line):  # one line of keys serves several of these
            keys |= {"funcId": record[1], "DIM": record[2]}
            line = f"{keys.get('folder', '.')}/{record[3]}"
        path, runs = line.partition(",")[0], _ENTRY.findall(line.rstrip(", "))
        is_sound = all(re.fullmatch("[0-9]{1,9}", keys.get(key, "")) for key in ("funcId", "DIM"))
        if not (is_sound and path.strip().endswith("dat")):
            context.note(file.name, "an index line is damaged", "line skipped", number)
            continue
        if unfinished := sum(not length for _, length in runs):
            finding = f"{counted(unfinished, 'run')} without a length, as after a crash"
            context.note(file.name, finding, "read as far as the data go", number)
        instances, lengths = [run[0] for run in runs], [float(run[1] or 0) for run in runs]
        yield Listing(describe(file, keys), path.strip(), instances, lengths, line=number)
        del keys["funcId"]  # the next record's own keys may be damaged


def read_listed(
    listings: Iterable[Listing],
    data: list[File],
    columns: Callable[[File, Header], tuple[int, ...]],  # which to read; the last holds values
    values: Callable[[Listing, Blocks, Context], Blocks],  # turns those into counts and values
    guess: Callable[[File, list[Header]], Header | None],  # describes a file that no index lists
    context: Context,
) -> Iterator[Batch]:
    files = grouped(sorted(data, key=lambda f: not f.name.endswith(".dat")), lambda f: stem(f.name))
    found = _with_data(listings, files, guess, context)
    forms = grouped(found, lambda each: (columns(each[1][0], each[0].header), each[1][0].head[:1]))
    for form, alike in forms.items():
        loaded = ((listing, [(file, file.read()) for file in own]) for listing, own in alike)
        for chunk in in_chunks(loaded, lambda each: sum(len(text) for _, text in each[1]), CHUNK):
            blocks = iter(read_blocks([text for _, own in chunk for text in own], *form, context))
            for listing, own in chunk:
                if rows := _joined(listing, [next(blocks) for _ in own], context):
                    yield _batch(listing, values(listing, rows, context))


def stem(name: str) -> str:
    return name.rpartition(".")[0]


def _with_data(
    listings: Iterable[Listing], files: dict[str, list[File]], guess: Callable, context: Context
) -> Iterator[tuple[Listing, list[File]]]:
    """Yield one listing for each set of data files that is to be read, with the files."""

    def data_of(listing: Listing) -> str:
        path = posixpath.join(listing.header.file, "..", listing.path.replace("\\", "/"))
        return stem(posixpath.normpath(path))

    by_stem = grouped(listings, data_of)
    for name, (first, *others) in by_stem.items():
        for other in others:
            first.instances += other.instances
            first.lengths += other.lengths
            first.bests += other.bests
        if name in files:
            yield first, files[name]
        elif first.instances:
            finding, runs = f"the data file {first.path} is missing", len(first.instances)
            context.note(first.header.file, finding, f"{counted(runs, 'run')} left out", first.line)
    for name in sorted(files.keys() - by_stem.keys()) if context.whole else []:
        if header := guess(file := files[name][0], [own[0].header for own in by_stem.values()]):
            header.file, header.unlisted = file.name, True
            yield Listing(header, file.base), files[name]
        else:
            context.note(file.name, "no index lists this data file", "skipped")


def _joined(listing: Listing, files: list[Blocks], context: Context) -> Blocks | None:
    """Merge block k of each data file, and keep the index's entries that belong to them."""
    main, *others = sorted(files, key=lambda blocks: not len(blocks.block))
    files = [main, *(other for other in others if _agrees(main, other, context))]
    run = np.concatenate([blocks.block for blocks in files])
    columns = list(map(np.concatenate, zip(*(blocks.columns for blocks in files), strict=True)))
    size, entries = int(run.max(initial=-1)) + 1, len(listing.instances)
    size = max(size, entries) if entries == main.size and all(listing.lengths[size:]) else size
    if not size:
        context.note(main.file.name, "holds no rows", "skipped")
        return None
    if entries == size:
        _note_lost_ends(listing, files, context)
    elif not listing.header.unlisted:
        # With a run missing from the middle, later entries would lend their lengths to other runs.
        whole = min(entries, size) - (entries > size)
        ends = [columns[0][run == number].max(initial=0) for number in range(whole)]
        is_aligned = ends == listing.lengths[:whole]
        action = "the runs in the data are read" + ("" if is_aligned else ", without the index")
        finding = f"holds {counted(size, 'run')}, and its index lists {entries}"
        context.note(main.file.name, finding, action)
        for own in (listing.instances, listing.lengths, listing.bests):
            del own[whole if is_aligned else 0 :]
    return Blocks(main.file, size, run, columns)


def _batch(listing: Listing, rows: Blocks) -> Batch:
    """Give each run a last point without a value, at its length."""
    (counts, value), ends = rows.columns, np.ones(rows.size)
    ends[: len(listing.lengths)] = np.maximum(listing.lengths, 1)
    np.maximum.at(ends, rows.block, counts)
    instances = listing.instances + [""] * (rows.size - len(listing.instances))
    value = np.concatenate([value, np.full((rows.size, *value.shape[1:]), np.nan)])
    run = np.append(rows.block, np.arange(rows.size))
    return Batch(listing.header, value, np.append(counts, ends), run=run, instance=instances)


@np.errstate(all="ignore")
def _agrees(main: Blocks, other: Blocks, context: Context) -> bool:
    """Tell whether two files agree on each run's first value or, if one lacks a run, on all."""
    mine, theirs = (part.columns[-1][part.columns[0] == 1] for part in (main, other))
    if main.size == other.size and mine.tolist() == theirs.tolist():
        return True
    keys = [part.columns[0] * (main.size + other.size) + part.block for part in (main, other)]
    _, here, there = np.intersect1d(keys[0], keys[1], return_indices=True)
    is_compared = (main.columns[0][here] == 1) | (main.size != other.size)
    mine, theirs = main.columns[-1][here], other.columns[-1][there]
    if differs := (is_compared & (abs(mine - theirs) > 1e-4 * abs(mine))).any():
        context.note(other.file.name, f"its runs are not those of {main.file.name}", "skipped")
    elif other.size != main.size:
        finding = f"holds {counted(other.size, 'run')}, and {main.file.name} holds {main.size}"
        context.note(other.file.name, finding, "each run is read from the files that hold it")
    return not differs


def _note_lost_ends(listing: Listing, files: list[Blocks], context: Context) -> None:
    """Note each file whose last run stops before the index, or the other file, says it should."""
    last, length = len(listing.lengths) - 1, listing.lengths[-1]
    reaches = [blocks.block[-1:].tolist() == [last] for blocks in files]
    ends = [[c[-1] for c in b.columns] if reaches[n] else [0, nan] for n, b in enumerate(files)]
    for blocks, (count, *_, value) in zip(files, ends, strict=True):
        is_behind = any(value > _TARGET_STEP * max(end[-1], 1e-8) for end in ends)
        is_behind = any(end[-1] > value for end in ends) if listing.header.maximize else is_behind
        is_due = is_behind or not count or blocks.file.name.endswith(listing.to_the_end)
        if count < length and blocks.size > last and is_due:  # a missing run has been noted
            fault = f"its last run ends at evaluation {count:.0f}, and the index says {length:.0f}"
            context.note(blocks.file.name, fault, "read as far as the data go")
