"""One table in memory: columns of cells with their titles, and the line of each row."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from statcmp.errors import StatcmpError
from statcmp.model import Bools, Floats, Ints
from statcmp.reading.files import File
from statcmp.reading.questions import Answer, Question
from statcmp.reading.tables import numbers
from statcmp.reading.tables.groups import renamed
from statcmp.reading.tables.titles import plain, speaks_of

MAX_CELLS = 200_000_000
TOP_ROWS = 100  # enough to tell what a column holds


@dataclass(eq=False)
class Column:
    title: str
    cells: pa.Array  # trimmed text, or the numbers of a typed file
    delimiter: str = ""

    def __getitem__(self, rows: slice) -> list[str]:
        return Column("", self.cells[rows]).text.to_pylist()

    def speaks_of(self, words: str) -> bool:
        return speaks_of(words, self.title)

    def matches(self, pattern: str) -> Bools:
        return numbers.matches(self.text, pattern)

    @cached_property
    def key(self) -> str:
        return plain(self.title)

    @property
    def text(self) -> pa.Array:
        is_text = self.cells.type == pa.string()
        return self.cells if is_text else self.cells.cast(pa.string()).fill_null("")

    @property
    def filled(self) -> Bools:
        return np.asarray(pc.binary_length(self.text)) > 0

    @property
    def codes(self) -> Ints:
        """Number the distinct cells from 0."""
        return np.asarray(self.cells.dictionary_encode(null_encoding="encode").indices)

    @cached_property
    def levels(self) -> int:
        return len(self.cells.unique())

    @property
    def labels(self) -> pd.Categorical:
        encoded = self.text.dictionary_encode()
        labels = pd.Categorical.from_codes(encoded.indices, encoded.dictionary.to_pylist())
        return renamed(labels, partial(normalize, "NFC"))  # an accent may be one character or two

    @cached_property
    def parsed(self) -> tuple[Floats, Bools, Bools]:
        return numbers.parse_numbers(self.cells, self.delimiter, counts=False)

    @property
    def numbers(self) -> Floats:
        """The cells' numbers, and NaN for any other cell. `Sheet.numbers` is strict."""
        return self.parsed[0]

    @cached_property
    def has_fractions(self) -> bool:
        return bool((self.numbers > np.floor(self.numbers)).any())

    @property
    def is_counter(self) -> bool:
        """Whether its whole numbers rise evenly. The first may be a start, as in 1, 100, 200."""
        if len(self.cells) <= 5 or self.has_fractions or not np.isfinite(self.numbers).all():
            return False
        return bool((strides := np.diff(self.numbers)).min() > 0 and np.ptp(strides[1:]) == 0)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether most of the first cells that say anything are numbers."""
        others = [cell for cell in self[:TOP_ROWS] if not numbers.is_numeral(cell)]
        words = [c for c in others if not (numbers.is_missing(c) or re.match(numbers.FAILED, c))]
        return min(len(self.cells), TOP_ROWS) - len(others) >= len(words)

    @cached_property
    def is_empty(self) -> bool:
        return all(map(numbers.is_missing, self[:1])) and bool(self.matches(numbers.MISSING).all())


@dataclass(frozen=True)
class Sheet:
    file: File
    columns: list[Column]  # titled 1, 2, 3, ... where the table has no header
    lines: Ints
    header_line: int = 0  # 0 until it is found
    has_header: bool = True
    caption: str = ""  # the text above the header
    tab: str = ""  # its name in a workbook
    is_alone: bool = True  # the only sheet of its file
    is_printed: bool = False  # its numbers were written as text, and so may be rounded

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, title: str) -> Column:
        return self.find(title)[0]

    def find(self, title: str) -> list[Column]:
        """Return the columns with this title or, failing that, with it in any spelling."""
        exact, key = [column for column in self.columns if column.title == title], plain(title)
        return exact or [column for column in self.columns if key and column.key == key]

    def has(self, *titles: str) -> bool:
        return all(map(self.find, titles))

    @property
    def name(self) -> str:
        return self.file.name if self.is_alone else f"{self.file.name}/{self.tab}"

    @property
    def titles(self) -> list[str]:
        return [column.title for column in self.columns]

    def rows(self, keep: Bools | slice) -> "Sheet":
        if len(lines := self.lines[keep]) == len(self):
            return self
        at = keep if isinstance(keep, slice) else pa.array(keep)
        cells = [c.cells[at] if at is keep else c.cells.filter(at) for c in self.columns]
        columns = [replace(c, cells=own) for c, own in zip(self.columns, cells, strict=True)]
        return replace(self, columns=columns, lines=lines)

    def numbers(self, column: Column, *, counts: bool = False, but: Any = np.False_) -> Floats:
        """Return a column's numbers, and NaN for a gap. Text is refused, `but` where marked."""
        parse = partial(numbers.parse_numbers, column.cells, column.delimiter)
        found, bad, unclear = parse(counts=True) if counts else column.parsed
        # Other columns can raise a doubt about points, and never settle one.
        others = self.columns if column.delimiter == ";" else []
        commas = (numbers.proves(other.text[:TOP_ROWS], ",") for other in others)
        if unclear.any() and (column.matches(",")[unclear].any() or any(commas)):
            remedy = "Save the table with decimal points and no thousands separators."
            self.refuse(column, unclear, f"may mark decimals or thousands. {remedy}")
        bad = bad | (found < 0) | (found >= numbers.MAX_COUNT) if counts else bad
        kind = "count" if counts else "number"
        self.refuse(column, bad & ~but, f"is no {kind}. Write a plain number, or leave it empty.")
        return found

    def flags(self, column: Column) -> Floats:
        """Return 1 for true, 0 for false and NaN for an empty cell."""
        words, codes = Column("", column.text.unique()), column.codes
        true = words.matches(r"(?i)^(true|t|yes|y|1|1\.0|wahr|vrai|max)$")
        known = true | words.matches(r"(?i)^(false|f|no|n|0|0\.0|falsch|faux|min)$")
        bad = ~(known | words.matches(numbers.MISSING))
        self.refuse(column, bad[codes], "is no flag. Write true or false.")
        return np.where(known, true, np.nan)[codes]

    def refuse(self, column: Column, bad: Bools, fault: str) -> None:
        if bad.any():
            [cell] = column[(row := int(bad.argmax())) : row + 1]
            cell = f'"{" ".join(cell[:40].split())}"' if cell else "the empty cell"
            raise self.error(f'{cell} in the column "{column.title}" {fault}', row)

    def error(self, message: str, row: int | None = None) -> StatcmpError:
        line = self.header_line if row is None else self.lines[row]
        return StatcmpError(f"{self.name}, line {line}: {message}")

    def question(self, doubt: str, answers: list[Answer], row: int | None = None) -> Question:
        """Word a doubt, with the first rows below it."""
        rows = ["  "] * (self.has_header + min(len(self), 3))
        for column in self.columns[:50]:
            cells = [" ".join(c[:18].split()) for c in [column.title, *column[:3]][-len(rows) :]]
            width = max(map(len, cells), default=0)
            rows = [f"{row}  {cell:{width}}" for row, cell in zip(rows, cells, strict=False)]
        shown = "\n".join(row[:96] + " ..." if row[100:].strip() else row.rstrip() for row in rows)
        return Question(f"{self.error(doubt, row)}\n\n{shown}", answers)


def require_size(file: File, rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise StatcmpError(f"{file.name} has over {MAX_CELLS:,} cells. Split it up.")


def grid(file: File, cells: list[pa.Array], lines: Ints, delimiter: str = "") -> Sheet:
    """Make a sheet that has no header yet, of the rows of text that hold anything."""
    trimmed = (pc.utf8_trim_whitespace(cells.pop(0)) for _ in range(len(cells)))  # one copy at most
    columns = [Column("", own, delimiter) for own in trimmed]
    sheet = Sheet(file, columns, lines, is_printed=bool(delimiter))
    return sheet.rows(np.any([column.filled for column in columns], axis=0))
