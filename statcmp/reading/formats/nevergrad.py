"""Nevergrad's benchmark table: a row is a whole run with one budget."""

import re
from collections.abc import Iterator

import numpy as np

from statcmp.chunks import grouped
from statcmp.reading.batch import Batch, Context, named_header
from statcmp.reading.tables.groups import combine, first_rows, renamed, tidy
from statcmp.reading.tables.sheet import Sheet
from statcmp.reading.tables.titles import is_titled

_OF_A_RUN = re.compile(r"optimizer_name|budget|loss|elapsed_\w+|seed|error|pseudotime|info/.*")
_NAMES = ("name", "function_name", "function_class")


def recognise(sheet: Sheet, context: Context) -> bool:
    return sheet.has("optimizer_name", "budget", "loss", "elapsed_budget")


def read(sheet: Sheet, context: Context) -> Iterator[Batch]:
    loss, budget = sheet.numbers(sheet["loss"]), sheet.numbers(sheet["budget"], counts=True)
    sheet.refuse(sheet["budget"], ~(budget > 0), "is no budget. Fill it in.")
    sheet.refuse(names := sheet["optimizer_name"], ~names.filled, "is no name. Fill it in.")
    seeds = sheet["seed"][:] if sheet.has("seed") else [""] * len(sheet)
    seeds = ["" if seed.startswith("-1") else seed.removesuffix(".0") for seed in seeds]
    failed = sheet["error"].filled if sheet.has("error") else np.zeros(len(sheet), bool)
    context.note_lines(sheet.name, sheet.lines[failed], "a run failed", "its loss counts, if any")
    keys = list(zip(names.labels, _problems(sheet, failed), strict=True))
    for (algorithm, items), rows in grouped(np.lexsort((loss, budget)), keys.__getitem__).items():
        traits = dict(items)
        name = next((traits.pop(title) for title in _NAMES if traits.get(title)), "")
        fields = {"algorithm": algorithm, "problem": name}
        if re.fullmatch("[0-9]{1,9}", traits.get("dimension", "")):
            fields["dimension"] = traits.pop("dimension")
        header = named_header(sheet.name, sheet.name, fields)
        header.traits, header.maximize, header.separate_budgets = traits, False, True
        run, labels = np.arange(len(rows)), [seeds[row] for row in rows]
        yield Batch(header, loss[rows], budget[rows], run=run, seed=labels)


def _problems(sheet: Sheet, failed: np.ndarray) -> list[frozenset[tuple[str, str]]]:
    """Describe each row's problem by its cells. A failed run leaves some empty."""
    titled = {re.sub(r"\s+", "_", c.title.lower()): c for c in sheet.columns if is_titled(c.title)}
    columns = {t: renamed(c.labels, tidy) for t, c in titled.items() if not _OF_A_RUN.fullmatch(t)}
    kinds = combine(len(sheet), failed, *(own.codes for own in columns.values()))
    rows = first_rows(kinds)
    found = [frozenset((title, own[row]) for title, own in columns.items()) for row in rows]
    sound = [traits for traits, row in zip(found, rows, strict=True) if not failed[row]]
    for kind in np.flatnonzero(failed[rows]):
        fitting = [own for own in sound if all(item in own for item in found[kind] if item[1])]
        found[kind] = min(fitting, key=lambda t: sum(v != "" for _, v in t), default=found[kind])
    return [found[kind] for kind in kinds]
