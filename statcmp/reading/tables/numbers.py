"""Numbers as people write them: decimal commas, thousands separators, and marks for no value."""

import re
from math import inf

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from statcmp.model import Bools, Floats

MAX_COUNT = 2.0**63
MISSING = r"(?i)^(|[-–—?.]|--|n\.?/?a\.?|[+-]?nan|<na>|none|null|missing|#[a-z/0]+[!?]?)$"
FAILED = (
    r"(?i)^(time.?(d?.?out|limit.*)|t\.?[ol]\.?|mem(ory)?.?(out|limit)|oom|fail(ed|ure)?|dnf|error|"
    r"crash(ed)?|diverged|stalled|unsolved|not.?(solved|converged)|max.?(iter|time|eval).*|"
    r"iteration.?limit|killed|abort(ed)?|unknown)$"
)
_PLAIN = r"(?i)^[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf|infinity|nan)$"
_WRAPPED = r"^(?:np\.\w+\(|tensor\(|\[)([^ ,]+)[)\]]$"  # as Python prints an array of one number
_NUMERAL = re.compile(r"(?i)'?[-+−]?([.,]?\d[\d.,\s'’]*(e[-+−]?\d+)?%?|inf|infinity|∞)")
_THOUSANDS = (r"(\d)[\pZ'’_](\d{3})", r"\1\2")  # its matches overlap, so it comes twice
_SPELLINGS = [(_WRAPPED, r"\1"), ("^'", ""), ("[−–]", "-"), ("∞", "inf"), _THOUSANDS, _THOUSANDS]
_AMBIGUOUS = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"


def matches(cells: pa.Array, pattern: str) -> Bools:
    return np.asarray(pc.match_substring_regex(cells, pattern))


def is_numeral(cell: str) -> bool:
    return bool(_NUMERAL.fullmatch(cell) or _NUMERAL.fullmatch(re.sub(_WRAPPED, r"\1", cell)))


def is_missing(cell: str) -> bool:
    return bool(re.match(MISSING, cell))


def to_floats(cells: pa.Array) -> tuple[Floats, Bools]:
    """Return the numbers of cells as programs write them, and which hold none; those give NaN."""
    try:
        return np.asarray(cells.cast(pa.float64(), safe=False)), np.zeros(len(cells), bool)
    except pa.ArrowInvalid:
        is_sound = matches(cells.cast(pa.large_binary()), _PLAIN)
        return np.asarray(pc.if_else(is_sound, cells, None).cast(pa.float64())), ~is_sound


def parse_numbers(cells: pa.Array, delimiter: str, *, counts: bool) -> tuple[Floats, Bools, Bools]:
    """Return the numbers, which cells hold other text, and which may have either decimal mark."""
    numbers, bad = to_floats(cells)
    unclear = np.zeros_like(bad)
    dots_may_group = delimiter == ";" or (counts and (numbers > np.floor(numbers)).any())
    is_doubtful = dots_may_group and cells.type == pa.string() and matches(cells, _AMBIGUOUS).any()
    if not is_doubtful and (not bad.any() or matches(cells.filter(bad), MISSING).all()):
        return numbers, unclear, unclear
    missing = matches(cells, MISSING)
    for pattern, replacement in _SPELLINGS:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    percent, cells = matches(cells, "%$"), pc.utf8_rtrim(cells, "% \xa0")
    ambiguous, proven = matches(cells, _AMBIGUOUS), [mark for mark in ".," if proves(cells, mark)]
    commas = ambiguous & matches(cells, ",")
    if counts:
        decimal = "." if delimiter != ";" and matches(cells, r"^\d+\.000$").all() else ""
    elif len(proven) == 1 or (commas.any() and delimiter == ";" and not proven):
        decimal = [*proven, ","][0]
    else:
        decimal, unclear = ".", commas if commas.any() else ambiguous
    for mark, other in (".,", ",."):
        grouped = matches(cells, rf"^[+-]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+(\{other}\d*)?$")
        grouped = grouped & ~ambiguous if mark == decimal else grouped
        cells = pc.if_else(grouped, pc.replace_substring(cells, mark, ""), cells)
    numbers, bad = to_floats(pc.replace_substring(cells, ",", "."))
    return np.where(percent, numbers / 100, numbers), bad & ~missing, unclear


def proves(cells: pa.Array, mark: str) -> bool:
    """Tell whether some cell can only be read with this decimal mark."""
    decimal = matches(cells, rf"^[+-]?[\d{'.,'.replace(mark, '')}]*\{mark}\d+([eE][+-]?\d+)?$")
    return bool((decimal & ~matches(cells, _AMBIGUOUS)).any())


def printed_precision(cells: pa.Array, values: Floats) -> tuple[float, float]:
    """Return the most significant digits, and the most decimals, in cells with these values.

    Both are inf for whole numbers, and for under 10 distinct ones, which may be short by chance.
    """
    finite = np.isfinite(values)
    if not any(len(np.unique(values[:n][finite[:n]])) >= 10 for n in (1000, len(values))):
        return inf, inf
    pieces = [slice(start, start + (1 << 18)) for start in range(0, len(values), 1 << 18)]
    digits, decimals, is_rounded = np.max([_printed(cells[p], values[p]) for p in pieces], axis=0)
    return (float(digits), float(decimals)) if is_rounded else (inf, inf)


def _printed(cells: pa.Array, values: Floats) -> tuple[float, float, bool]:
    telling = np.isfinite(values) & (values != 0)
    text = pc.ascii_lower(pc.ascii_ltrim(cells.filter(telling), " \t+-0.,"))
    values, exponent_at = values[telling], np.asarray(pc.find_substring(text, "e"))
    length = np.asarray(pc.binary_length(pc.ascii_rtrim(text, " \t%")))
    marks = sum(np.asarray(pc.count_substring(text, mark)) for mark in ".,")
    digits = np.where(exponent_at < 0, length, exponent_at) - marks
    decimals = digits - 1 - np.floor(np.log10(abs(values)))
    is_fractional = bool((exponent_at >= 0).any() or (values % 1).any())
    return digits.max(initial=0), decimals.max(initial=-inf), is_fractional
