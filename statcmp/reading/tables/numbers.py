"""Numbers as people write them: decimal commas, thousands separators, and marks for no value."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from statcmp.reading.blocks import MAX_COUNT, to_floats
from statcmp.reading.tables.sheet import Sheet, matches
from statcmp.study import Bools, Floats

MISSING = r"(?i)^(|[-–—?.]|--|n\.?/?a\.?|[+-]?nan|<na>|none|null|missing|#[a-z/0]+[!?]?)$"
_SPELLINGS = {"^'": "", "[−–]": "-", "∞": "inf", r"(\d)[\pZ'’_](\d{3})": r"\1\2"}
_NUMERAL = re.compile(r"(?i)'?[-+−]?([.,]?\d[\d.,\s'’]*(e[-+−]?\d+)?%?|inf|infinity|∞)")
_GROUPED = r"^[+-]?[1-9]\d{{0,2}}(\{0}\d{{3}})+(\{1}\d*)?$"
_AMBIGUOUS = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"


def read_numbers(sheet: Sheet, column: int, *, counts: bool = False) -> Floats:
    """Return a column's numbers, with NaN for each missing one. `counts` are not negative."""
    numbers, bad = try_numbers(sheet, column, counts=counts)
    if counts:
        bad = bad | (numbers < 0) | (numbers >= MAX_COUNT)
    if bad.any():
        row = int(bad.argmax())
        raise sheet.error(
            f'"{sheet.cell(column, row)[:40]}" in the column "{sheet.header[column]}" is no '
            f"{'count' if counts else 'number'}. Write a plain number, or leave the cell empty.",
            row,
        )
    return numbers


def try_numbers(sheet: Sheet, column: int, *, counts: bool = False) -> tuple[Floats, Bools]:
    """Return a column's numbers, and which cells hold something else than a number or a gap."""
    cells = sheet.columns[column]
    if cells.type != pa.string():
        numbers = cells.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
        return numbers, np.zeros(len(cells), bool)
    numbers, bad = to_floats(cells)
    dots_may_group = sheet.delimiter in (";", "\t") or (
        counts and (numbers > np.floor(numbers)).any()
    )
    if not bad.any() and not (dots_may_group and sheet.matches(column, _AMBIGUOUS).any()):
        return numbers, bad
    missing = np.zeros(len(cells), bool)
    missing[bad] = matches(cells.filter(bad), MISSING)
    if not dots_may_group and (missing == bad).all():
        return numbers, bad & ~missing
    for pattern, replacement in [*_SPELLINGS.items(), list(_SPELLINGS.items())[-1]]:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    percent = matches(cells, "%$")
    cells = pc.utf8_rtrim(cells, "% \xa0")
    decimal = _decimal_mark(sheet, column, cells, counts)
    for mark, other in (".,", ",."):
        grouped = matches(cells, _GROUPED.format(mark, other))
        if mark == decimal:
            grouped = grouped & ~matches(cells, _AMBIGUOUS)
        cells = pc.if_else(grouped, pc.replace_substring(cells, mark, ""), cells)
    numbers, bad = to_floats(pc.replace_substring(cells, ",", "."))
    return np.where(percent, numbers / 100, numbers), bad & ~missing


def is_numeral(cell: str) -> bool:
    return bool(_NUMERAL.fullmatch(cell))


def mostly_numbers(sheet: Sheet, column: int) -> bool:
    top = sheet.columns[column][:100].cast(pa.string()).fill_null("")
    cells = top.filter(~matches(top, MISSING)).to_pylist()
    return sum(map(is_numeral, cells)) >= len(cells) / 2


def is_empty(sheet: Sheet, column: int) -> bool:
    if len(sheet) and is_numeral(sheet.cell(column, 0)):
        return False
    return bool(len(sheet) and sheet.matches(column, MISSING).all())


def _decimal_mark(sheet: Sheet, column: int, cells: pa.Array, counts: bool) -> str:
    """Return the mark that is decimal in cells like 1,234 and 1.234, or "" if neither is."""
    doubtful = matches(cells, _AMBIGUOUS)
    if counts or not doubtful.any():
        whole = matches(cells, r"^\d+\.000$")
        return "." if whole.all() and sheet.delimiter != ";" else ""
    for evidence in ([cells], [sheet.text(index) for index in range(len(sheet.header))]):
        marks = [mark for mark in ".," if any(_proves(each, mark) for each in evidence)]
        if len(marks) == 1:
            return marks[0]
    commas = doubtful & matches(cells, ",")
    if not commas.any():
        return "."
    if sheet.delimiter == ";" and not marks:
        return ","
    row = int(commas.argmax())
    raise sheet.error(
        f'the comma in "{sheet.cell(column, row)}" may mark decimals or thousands. '
        "Save the table with decimal points and no thousands separators.",
        row,
    )


def _proves(cells: pa.Array, mark: str) -> bool:
    """Tell whether some cell can only be read with this decimal mark."""
    other = "," if mark == "." else "."
    decimal = matches(cells, rf"^[+-]?[\d{other}]*\{mark}\d+([eE][+-]?\d+)?$")
    return bool((decimal & ~matches(cells, _AMBIGUOUS)).any())


def read_flags(sheet: Sheet, column: int) -> Floats:
    """Return 1 for true, 0 for false and NaN for an empty cell."""
    true = sheet.matches(column, r"(?i)^(true|t|yes|y|1|1\.0|wahr|vrai|max)$")
    false = sheet.matches(column, r"(?i)^(false|f|no|n|0|0\.0|falsch|faux|min)$")
    if (bad := ~(true | false | sheet.matches(column, MISSING))).any():
        row = int(bad.argmax())
        message = f'"{sheet.cell(column, row)[:40]}" in the column "{sheet.header[column]}"'
        raise sheet.error(f"{message} is no flag. Write true or false.", row)
    return np.where(true | false, true, np.nan)
