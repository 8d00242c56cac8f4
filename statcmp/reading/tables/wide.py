"""Tell a wide table's columns of results from those that describe its rows."""

import re
from itertools import takewhile

import numpy as np

from statcmp.chunks import grouped
from statcmp.phrases import listed
from statcmp.reading.questions import Answer, shaped
from statcmp.reading.tables import titles as words
from statcmp.reading.tables.answers import likely_roles, role_answers, value_answers
from statcmp.reading.tables.contents import no_runs
from statcmp.reading.tables.groups import is_distinct, is_numbering, splits
from statcmp.reading.tables.header import TITLE_JOINT
from statcmp.reading.tables.roles import Table, titles_of
from statcmp.reading.tables.sheet import Column

_SIZE = r"n|m|d|id|no|nr|size|nodes|edges|evaluation|year|pop(ulation)?(size)?"
_COMPOUNDS = (rf"(.+?)({TITLE_JOINT})(.+)", r"(.+)([_ .])(.+)", r"(.+?)([_ .])(.+)")
_CONTESTANTS = "model|approach|variant|strategy|technique|classifier|config|configuration"
_FUNCTIONS = "sphere|ackley|rastrigin|rosenbrock|griewank|schwefel"


def result_columns(table: Table, across: str) -> list[Column]:
    """Take the columns without a role, unless one may describe the rows instead."""
    sheet, first = table.sheet, table.sheet.columns[0]
    if not all(sheet.titles[1:]):
        raise table.ask(f"a column has no title. Give each the name of its {across}.")
    aside = [column for column in table.spare if _is_aside(table, column)]
    columns = [column for column in table.spare if column not in aside]
    if not any(column.is_numeric for column in columns):
        raise no_runs(sheet, "statistics or text")
    is_guessed = across == "algorithm" and "columns" not in table.context.settings.shape
    if across == "algorithm":
        _require_simple_titles(table, columns)
        _require_problems_down(table, columns)
    doubtful = [c for c in columns if not c.is_numeric or _has_other_title(table, c)]
    doubtful = table.in_order(doubtful + _describing(table, columns) if is_guessed else doubtful)
    is_numeric = all(column.is_numeric for column in columns)
    if doubtful and (doubtful != columns or not is_numeric):
        answers = role_answers(table, doubtful)
        if across == "algorithm" and (results := [c for c in columns if c not in doubtful]):
            every = [table.assigning("algorithms", *columns)] if is_numeric else []
            roles = likely_roles(table, doubtful).items()
            named = (table.assigning(role, *own) for role, own in roles if role != "unused")
            answers = [sum(named, table.assigning("algorithms", *results)), *every]
            answers[:0] = [] if is_numeric else value_answers(table)[:2]  # it may be a long table
        raise table.ask(f"{listed(titles_of(doubtful))} may describe the rows.", answers)
    is_plain = words.is_titled(first.title) or is_numbering(first.numbers)
    is_named = len(table.roles) > 1 or table.fixed or table.rows
    if is_guessed and not (is_named or (is_plain and sheet.file.name == table.context.input)):
        kinds = [("run", "algorithm"), ("problem", "algorithm"), ("run", "problem")]
        answers = [shaped(rows=rows, columns=kind) for rows, kind in kinds]
        raise table.ask("no column names a problem or a run, or is called algorithm.", answers)
    if aside:
        finding = f"statistics, reference values or text in {listed(titles_of(aside))}"
        table.context.note(sheet.name, finding, "left out", sheet.header_line)
    return columns


def _is_aside(table: Table, column: Column) -> bool:
    """Tell a statistic of each row, or text or a reference value that describes each problem."""
    if "problem" in table.roles and (not column.is_numeric or words.is_reference(column.title)):
        return not splits(column.codes, table.groups("problem", "dimension"))
    return bool(re.match(words.STATISTIC, column.title))


def _has_other_title(table: Table, column: Column) -> bool:
    is_lettered = len(column.key) == 1 and table.sheet.has("c", chr(ord(column.key) - 1))  # C, D
    is_other = column.speaks_of(f"{words.EFFORTS}|{words.COMPARISONS}")
    is_size = bool(re.fullmatch(_SIZE, column.key)) and not is_lettered
    return is_size or is_other or words.is_reference(column.title)


def _describing(table: Table, columns: list[Column]) -> list[Column]:
    """Return the columns whose numbers look like sizes, labels of runs, or levels of a factor."""
    problem = table.groups("problem", "dimension")
    sample = table.groups("problem", "dimension", "evaluations")

    def is_size(own: Column) -> bool:  # unlike the results in kind, in scale, or in being repeated
        others, sizes = [column for column in columns if column is not own], own.numbers
        if len(others) < 2 or problem.max() < 2 or sizes.min() <= 0 or splits(sizes, problem):
            return False
        usual = abs(max(others[::-1], key=lambda column: column.levels).numbers)
        is_apart = (sizes * 4 < usual).all() or (sizes / 4 > usual).all()
        repeats = 2 * own.levels <= len(set(usual))
        return bool(is_apart or repeats) or all(column.has_fractions for column in others)

    def labels_runs(own: Column) -> bool:  # all problems use the same few, each once
        largest = np.bincount(sample).max()
        is_counted = is_numbering(np.unique(own.numbers)) and own.levels <= largest + 1
        is_shared = own is columns[0] and sample.any() and own.levels == largest
        are_few = largest >= 3 and (is_counted or is_shared)
        return own.speaks_of(words.RUNS) or bool(are_few and is_distinct(own.codes, sample))

    whole = [c for c in columns if not (c.has_fractions or np.isnan(c.numbers).any())]
    found = [c for c in whole if is_size(c) or ("run" not in table.roles and labels_runs(c))]
    factors = takewhile(lambda c: c.levels > 1 and np.bincount(c.codes).min() > 1, columns[:-1])
    return found if len(table.roles) > 1 else [*found, *factors]


def _require_problems_down(table: Table, columns: list[Column]) -> None:
    """Ask where the column that was taken for the problems may hold algorithms, or results."""
    for role in sorted({"problem", "function"} & table.roles.keys() - table.given):
        named, every = table[role], table.in_order([*columns, table[role]])
        if named is not every[0] and named.key != role and named.is_numeric:
            answers = [table.assigning("algorithms", *own) for own in (every, columns)]
            raise table.ask(f'"{named.title}" may name the {role}, or be an algorithm.', answers)
        is_turned = named.speaks_of(_CONTESTANTS) or any(c.speaks_of(_FUNCTIONS) for c in columns)
        if is_turned and named is table.sheet.columns[0] and not table.context.settings.shape:
            answers = [shaped(rows="algorithm", columns="problem"), shaped(rows="problem")]
            raise table.ask("the algorithms may be the rows, or the columns.", answers)


def _require_simple_titles(table: Table, columns: list[Column]) -> None:
    """Ask about titles in two parts, such as `DE_time` or `f1_DE`, where both parts recur."""
    titles, measures = titles_of(columns), f"{words.RESULTS}|{words.EFFORTS}|{words.STEPS}|mean|avg"
    for pattern in _COMPOUNDS:
        parts = [match.groups() for title in titles if (match := re.fullmatch(pattern, title))]
        starts, joint = grouped(parts, lambda part: part[0]), parts[-1][1] if parts else ""
        ends = [e for e, own in grouped(parts, lambda p: p[2]).items() if len(own) == len(starts)]
        is_bare = set(starts) <= set(titles)  # as in DE, DE_time, GA, GA_time
        if (len(starts) > 1 and len(ends) + is_bare > 1) or joint == TITLE_JOINT:
            break
    else:
        return
    kinds = [("{problem}", "{algorithm}"), ("{algorithm}", "{problem}")]
    if is_bare or any(words.speaks_of(measures, end) for end in ends):
        ends.sort(key=lambda e: (words.speaks_of(words.EFFORTS, e), not words.names_result(e)))
        kinds = [("{algorithm}", end) for end in ends[:3]]
    elif any(words.speaks_of(measures, start) for start in starts):
        kinds = [(start, "{algorithm}") for start in starts][:3]
    elif all(re.fullmatch(rf"(?i)({words.RUNS})?\W*\d+", end) for end in ends):
        kinds[0] = "{algorithm}", "{run}"
    patterns = [joint.join(kind) for kind in kinds]
    answers = [Answer(f"titles like {own}", {"shape": {"columns": own}}) for own in patterns]
    if is_bare:
        answers.insert(0, table.assigning("algorithms", *(table.sheet[title] for title in starts)))
    answers.append(table.assigning("algorithms", *columns))
    raise table.ask("the titles have two parts, so a column may not be an algorithm.", answers)
