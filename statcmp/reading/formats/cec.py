"""The CEC competitions' matrices of errors: checkpoints down, runs across, and no header."""

import re
from collections.abc import Iterator

import numpy as np

from statcmp.errors import StatcmpError
from statcmp.model import Floats
from statcmp.reading.batch import Batch, Context, Header
from statcmp.reading.files import File
from statcmp.reading.formats.blocks import read_matrix, starts_as_matrix
from statcmp.reading.layout import match_path
from statcmp.reading.tables.numbers import printed_precision

_NAME = re.compile(r"(?ai)(?:(.+)_f?|(.*\D))(\d{1,2})_d?([1-9]\d{0,3})d?\.(?:txt|dat|csv)")
_EDITIONS = {11: (2013,), 14: (2014, 2017), 16: (2020, 2021), 17: (2015, 2022)}  # by rows
_EARLY_SHARES = {  # of the budget at the checkpoints, by their number; then come the tenths
    11: (0.01,),
    14: (0.01, 0.02, 0.03, 0.05),
    17: (0.0001, 0.001, 0.01, 0.02, 0.03, 0.04, 0.05),
}
_BUDGETS = {2020: {5: 5e4, 10: 1e6, 15: 3e6, 20: 1e7}, 2021: {10: 2e5, 20: 1e6}}  # by dimension
_SOLVED = 1e-8


def recognise(file: File, context: Context) -> bool:
    if context.settings.shape or not starts_as_matrix(file):
        return False
    if _NAME.fullmatch(file.base):
        return True
    has_usual_runs = len(file.head.partition(b"\n")[0].split()) in (30, 51)
    return has_usual_runs and len(re.findall(rb"(?m)^\s*[^#\s]", file.read())) in _EDITIONS


def read(file: File, context: Context) -> Iterator[Batch]:
    (algorithm, function, dimension), (numbers, cells, _) = _names(file, context), read_matrix(file)
    places = np.arange(numbers.size).reshape(numbers.shape)
    if len(places := places if len(places) in _EDITIONS else places.T) not in _EDITIONS:
        raise StatcmpError(
            f"{file.name}: a matrix of {len(numbers)} by {len(places)} fits no CEC edition, which "
            "have 11, 14, 16 or 17 rows. Describe it with the settings `shape` and `layout`."
        )
    errors, printed = numbers.take(places), places[:16].ravel()  # a 17th row may hold counts
    transformed = re.fullmatch(r"(.+)_(\([01]{3}\))", algorithm) if len(errors) == 16 else None
    edition = 2021 if transformed else _edition(file, errors)
    algorithm, *transformation = transformed.groups() if transformed else [algorithm]
    family = " ".join([f"cec{edition} f{function}", *transformation])
    header = Header(file.name, algorithm, file.folder or file.name, family, function, dimension)
    header.maximize, header.optimum, header.shares = False, 0.0, True
    header.digits, header.decimals = printed_precision(cells.take(printed), numbers.take(printed))
    if edition < 2020:
        header.budget = 1e4 * dimension
        shares = np.append(_EARLY_SHARES[len(errors)], np.arange(1, 11) / 10)
    else:
        header.budget = _BUDGETS[min(edition, 2021)].get(dimension)
        shares = dimension ** (np.arange(16) / 5 - 3)
    counts, errors, size = errors[-1], errors[: len(shares)], errors.shape[1]
    _check(file, errors, context)
    # In 2022, a last row holds the count at which each run ended.
    solved = np.flatnonzero((errors[-1] <= _SOLVED) & (counts > 1) & (edition == 2022))
    run = np.append(np.arange(size).repeat(len(errors)), solved)
    costs = np.append(np.tile(shares, size), counts[solved])
    yield Batch(header, np.append(errors.T, errors[-1, solved]), costs, run=run)


def _names(file: File, context: Context) -> tuple[str, str, int]:
    """Return the algorithm, the function and the dimension."""
    fields = match_path(context.settings.layout, file.path)
    function = re.fullmatch(r"(?i)f?([0-9]{1,9})", fields.get("problem", ""))
    if function and "algorithm" in fields and int(fields.get("dimension", 0)):
        return fields["algorithm"], str(int(function[1])), int(fields["dimension"])
    if usual := _NAME.fullmatch(file.base):
        return usual[1] or usual[2], str(int(usual[3])), int(usual[4])
    raise StatcmpError(
        f"{file.name} looks like a CEC matrix, but is not named ALGORITHM_FUNCTION_DIMENSION.\n"
        "Give a pattern that fits its name, with * for any other text, such as:  "
        "layout: '{algorithm}_F{problem}_{dimension}_*'\n"
        "If it is another kind of table, describe it with the setting `shape`."
    )


def _edition(file: File, errors: Floats) -> int:
    editions, (before, last) = _EDITIONS[len(errors)], errors[-2:]
    named = [y for y in editions if re.search(rf"(?i)cec[-_ ]?{y}|(^|/){y}/", file.name)]
    differs = (last > before).any() or (len(last) == 30 and (last != before).any())
    are_counts = 2022 in editions and (last == np.floor(last)).all() and differs
    return named[0] if named else 2022 if are_counts else editions[0]


def _check(file: File, errors: Floats, context: Context) -> None:
    rising = int((errors[1:] > np.maximum(errors[:-1], _SOLVED)).any(axis=0).sum())
    if rising > errors.shape[1] / 2:
        raise StatcmpError(
            f"{file.name} is scrambled: the best-so-far error rises in {rising} of its runs. "
            "Write it with a row for each checkpoint and a column for each run."
        )
    if rising:
        context.note(file.name, f"the error rises in {rising} of its runs", "best value kept")
    if np.isnan(errors).any():
        context.note(file.name, "some errors are NaN", "values ignored")
    if (errors[-1] >= 1e300).any():
        context.note(file.name, "final errors of 1e300 look like placeholders", "kept")
