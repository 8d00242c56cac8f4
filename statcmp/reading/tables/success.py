"""What tells a solved run from a failed one: a column, or a mark in place of its value."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from statcmp.model import Bools, Floats
from statcmp.phrases import listed
from statcmp.reading.questions import Answer
from statcmp.reading.tables.groups import renamed, tidy
from statcmp.reading.tables.numbers import FAILED, is_missing, is_numeral, to_floats
from statcmp.reading.tables.roles import Table
from statcmp.reading.tables.sheet import TOP_ROWS, Column
from statcmp.reading.tables.titles import is_reference, names_result, plain, speaks_of

_SOLVED = re.compile(
    r"(locally|global)?(opt|optimal|optimum|optimality|solved)(solution)?(found|proven)?|converged|"
    r"success(ful|ed)?|succeeded|ok|found|sat|unsat|(un)?satisfiable|firstorder|completed?|done"
)
_FLAGS = {"true": "1", "yes": "1", "1": "1", "false": "0", "no": "0", "0": "0"}
_GOOD_TITLES = "solved|success|successful|found|converged|optimal|feasible|valid|ok|hit|reached"
_BAD_TITLES = "timeout|timedout|timed|failed|fail|failure|unsolved|crashed|censored|infeasible"
_CODE_TITLES = "status|state|exit|exitflag|exitcode|flag|termination|outcome|returncode"
_FAULTS = r"(total|max|n|num)?(constraints?)?violations?|err(or)?(message|msg)|exception|traceback"
_MOST_WORDS = 20


def read_values(table: Table, columns: list[Column]) -> tuple[Floats, Bools]:
    """Return the columns' numbers, and which cells tell of a failure, as "timeout" does."""
    marks = pa.array(map(str, table.context.settings.failed_as or []), pa.string())
    failed = np.array([c.matches(FAILED) if c.parsed[1].any() else c.parsed[1] for c in columns])
    for own, column in zip(failed, columns, strict=True) if len(marks) else ():
        own |= np.asarray(pc.is_in(column.text, marks))
        own |= np.isin(column.numbers, to_floats(marks)[0])
    values = np.array([table.sheet.numbers(c, but=failed[n]) for n, c in enumerate(columns)])
    values[failed] = np.nan
    table.note(failed.any(axis=0), "a word for a failure", "no value")
    return values, failed


def require_no_marks(table: Table) -> None:
    """Ask about cells that may stand for a failure: -1 would win, and a dash would not count."""
    if table.context.settings.failed_as is not None or table.is_exported or "solved" in table:
        return
    pattern = "^(>.*|[*xX]|[-–—]+)$" if "algorithm" in table.across else "^(>.*|[*xX])$"
    gapped = [column for column in table.roles["value"] if np.isnan(column.numbers).any()]
    marks = sorted({m for c in gapped for m in c.text.filter(c.matches(pattern)).to_pylist()})
    negatives = {n for c in table.roles["value"] for n in np.unique(c.numbers[c.numbers < 0])[:2]}
    marks += [mark for mark in (-1, -999, -9999) if negatives == {mark}]  # else a value like others
    if quoted := listed(f'"{mark}"' for mark in marks):
        failures = Answer(f"{quoted} for a failed run, which ranks last", {"failed_as": marks})
        none = Answer("no failures: a dash is a run not made, a number a value", {"failed_as": []})
        raise table.ask(f"{quoted} may stand for a failed run.", [failures, none])


def require_no_status(table: Table) -> None:
    """Ask about a column that may tell failures, since a quick failure would win on time."""
    is_timed = "time" in table and "value" in table.roles.keys() - table.given
    coded = []  # a "result" with a few codes beside times, as SAT solvers' 10, 20 and 0
    if is_timed and table["value"].key == "result" and len(table.sheet) > 6:
        coded = [column for column in table.having("value") if column.levels <= 3]
    for column in [] if "solved" in table else table.spare + coded:
        if _is_status(column, is_coded=column in coded):
            words, answers = _words(column), _answers(column)
            timed = [each + table.assigning("value", table["time"]) for each in answers if is_timed]
            answers = timed if column in coded else answers + timed
            # A result that is merely not proven to be optimal is a result all the same.
            has_results = "value" in table or any(names_result(c.title) for c in table.numeric)
            has_failures = _tells_faults(column) or False in [_outcome(column, w) for w in words]
            other = table.assigning("value" if column in coded else "unused", column)
            answers.insert(len(answers) if has_failures or coded or not has_results else 0, other)
            quoted = listed(f'"{word[:30]}"' for word in words)
            raise table.ask(f'"{column.title}" may tell which runs failed: {quoted}.', answers)


def read_solved(table: Table) -> Bools:
    """Return whether each row tells of success."""
    column, listing = table["solved"], table.context.settings.solved_as
    words, wanted = _words(column), {_normal(str(word)) for word in listing or []}
    good = [w for w in words if (_normal(w) in wanted if listing else _outcome(column, w))]
    unknown = [word for word in words if _outcome(column, word) is None and not is_missing(word)]
    if not listing and (unknown or column.speaks_of(_BAD_TITLES)):
        doubt = f'it is unclear whether {listed(unknown or words)} in "{column.title}"'
        raise table.ask(f"{doubt} means success.", _answers(column))
    if not good:
        finding = f'no run is solved: "{column.title}" holds only {listed(words)}'
        table.context.note(table.sheet.name, finding, "all count as failures; check `solved_as`")
    return renamed(column.labels, tidy).isin(good)


def _is_status(column: Column, *, is_coded: bool) -> bool:
    if len(set(column[:TOP_ROWS])) > _MOST_WORDS or column.levels > _MOST_WORDS:
        return _tells_faults(column)
    if len(words := _words(column)) == 1:  # it tells nothing, unless all runs failed
        is_failure = _outcome(column, words[0]) is False and not is_reference(column.title)
        words = words if is_failure else []
    is_worded = any(_SOLVED.fullmatch(plain(word)) or re.match(FAILED, word) for word in words)
    is_flag = all(word.lower() in _FLAGS for word in filter(None, words))
    is_titled = column.speaks_of(
        f"{_CODE_TITLES}|{_GOOD_TITLES}|{_BAD_TITLES}" if is_flag else _CODE_TITLES
    )
    is_worded = is_worded and not any(map(is_numeral, words))  # else the words stand for results
    return bool(words) and (is_coded or is_titled or is_worded or _tells_faults(column))


def _tells_faults(column: Column) -> bool:
    """Tell a column of violations or error messages that some rows have, and others do not."""
    is_titled = bool(re.fullmatch(_FAULTS, column.key))
    if (is_titled or column.key == "error") and column.parsed[1].any():
        return not column.filled.all()
    return is_titled and 0 in column.numbers and bool((column.numbers > 0).any())


def _words(column: Column) -> list[str]:
    return sorted(set(map(tidy, column.labels.categories)))


def _normal(word: str) -> str:
    return _FLAGS.get(word := tidy(word).casefold(), word)


def _outcome(column: Column, word: str) -> bool | None:
    """Return whether a word means success. A status of 0 does for some solvers, 1 for others."""
    if word.lower() in _FLAGS and not (word.isdecimal() and column.speaks_of(_CODE_TITLES)):
        return (_normal(word) == "1") != column.speaks_of(_BAD_TITLES)
    return True if _SOLVED.fullmatch(plain(word)) else False if re.match(FAILED, word) else None


def _answers(column: Column) -> list[Answer]:
    words = _words(column)
    good = [word for word in words if _outcome(column, word)]
    good = good or [word for word in words if speaks_of("optimal|solved", word)]
    others = [w for w in words if _outcome(column, w) is None and not (w in good or is_missing(w))]
    choices = [good] if good else [[word] for word in others[:3]] or [["True"]]
    choices += [good + others] if good and others and len(good + others) < len(words) else []
    choices[:0] = [words[1:]] if not good and len(words) > 2 and words[0] == "0" else []
    if _tells_faults(column):
        choices = [[word for word in words if re.fullmatch(r"|0(\.0*)?(e\+0+)?", word)]]
    solved = f"solved where {column.title} is "
    settings = [{"columns": {"solved": column.title}, "solved_as": own} for own in choices]
    return [Answer(solved + (" or ".join(own["solved_as"]) or "empty"), own) for own in settings]
