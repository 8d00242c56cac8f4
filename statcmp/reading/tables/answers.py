"""The likely answers to a question about a table. They only order what the user chooses from."""

from collections import Counter
from dataclasses import replace
from functools import reduce
from operator import add

import numpy as np
import pandas as pd

from statcmp.reading.questions import Answer, shaped
from statcmp.reading.tables import titles as words
from statcmp.reading.tables.groups import is_distinct, splits
from statcmp.reading.tables.roles import Table
from statcmp.reading.tables.sheet import Column

_SAMPLE = ("algorithm", "problem", "dimension", "metric")
_FEW_SIZES = 5  # more levels that rise are rather steps


def role_answers(table: Table, columns: list[Column]) -> list[Answer]:
    """Give each column its likeliest role, and then the chief ones each other role."""
    likely = likely_roles(table, columns)
    chief = likely.get("problem") or likely.get("run") or columns
    singles = [role for role in ("run", "instance") if role not in table][:1]
    singles += ["step"] if "step" not in table and rises(table, chief[-1]) else []
    answers = [reduce(add, (table.assigning(role, *own) for role, own in likely.items()))]
    answers += [table.assigning(role, *chief) for role in ("problem", "algorithm")]
    answers += [table.assigning(role, chief[-1]) for role in singles]
    answers.append(table.assigning("unused", *columns))
    return [answer for place, answer in enumerate(answers) if answer not in answers[:place]]


def likely_roles(table: Table, columns: list[Column]) -> dict[str, list[Column]]:
    likely: dict[str, list[Column]] = {}
    for column in columns:  # each is judged as if those before it had their roles
        roles = table.roles | {role: table.having(role) + own for role, own in likely.items()}
        likely.setdefault(_likely_role(replace(table, roles=roles), column), []).append(column)
    return likely


def _likely_role(table: Table, column: Column) -> str:
    sample, cost = table.groups(*_SAMPLE), words.cost_named(column.title)
    if column.matches(words.STATISTIC).all() and "metric" not in table:
        return "metric"
    if column.is_counter and table.rows in ("problem", "run"):
        return table.rows
    is_step = column.is_counter or column.key == "evaluation"
    is_step |= "run" in table and bool(cost or column.levels > _FEW_SIZES) and rises(table, column)
    if is_step and not table.having("evaluations", "time", "step", "budget"):
        return cost or "step"
    if not splits(column.codes, sample) or _is_outcome(table, column):
        return "unused"
    is_label = column in table.numeric and not column.has_fractions and "problem" in table
    is_label = column.speaks_of(words.RUNS) or (is_label and is_distinct(column.codes, sample))
    return "run" if is_label and "run" not in table else "problem"


def _is_outcome(table: Table, column: Column) -> bool:
    """Tell what came of each run from what was chosen for it."""
    is_late = table.follows_values(column)
    if column.speaks_of(f"{words.OUTCOMES}|{words.COMPARISONS}"):
        is_measured = words.names_result(column.title) or column.has_fractions
        return is_late or is_measured or bool(table.across)
    if "run" in table:
        return is_late and not splits(column.codes, table.groups(*_SAMPLE, "run"))
    return is_late and "problem" in table and not column.speaks_of(words.RUNS)


def rises(table: Table, column: Column) -> bool:
    """Tell whether a column's numbers rise from row to row in each run."""
    runs = table.groups(*_SAMPLE, "instance", "run")
    moves = pd.Series(column.numbers).groupby(runs).diff().dropna()
    return len(moves) > 0 and bool((moves > 0).all())


def value_answers(table: Table) -> list[Answer]:
    """Offer as the value the columns that are called like a result, then those that vary most."""
    levels = Counter({column: column.levels for column in table.numeric})
    named = [c for c in levels if words.names_result(c.title) or c.key == "min"]
    varied = [column for column, n in levels.most_common() if n > max(levels.values()) / 3]
    return [table.assigning("value", column) for column in dict.fromkeys(named + varied)][:3]


def wide_answers(table: Table) -> list[Answer]:
    """Offer to read the spare numbers of what seemed a long table as a wide one."""
    columns = [column for column in table.numeric if not column.speaks_of(words.OUTCOMES)]
    if len(columns) < 2 or table.across or not table.sheet.has_header:
        return []
    if "algorithm" not in table:
        return [table.assigning("algorithms", *columns)]
    is_free = "value" not in table and columns == table.numeric
    return [shaped(columns=role) for role in ("problem", "run") if role not in table and is_free]


def grid_answers(table: Table, columns: list[Column]) -> list[Answer]:
    """Offer the shapes of a grid of numbers. Where they only fall or rise, steps are likeliest."""
    kinds = [("problem", "run"), ("run", "problem"), ("run", "algorithm")]
    kinds = kinds if table.sheet.is_alone else kinds[:2]
    if not columns[1:] or table.having("problem", "algorithm"):
        kinds = [("", "run"), ("", "problem")] if columns[1:] else [("run", ""), ("problem", "")]
    values = np.array([column.numbers[:1000] for column in columns[:1000]], ndmin=2)
    down = values[1:] if columns[1:] and columns[0].is_counter else values
    for own, kind in [(values.T, ("run", "step")), (down, ("step", "run" if columns[1:] else ""))]:
        is_curve = (own[:, 1:] > own[:, :-1]).any() != (own[:, 1:] < own[:, :-1]).any()
        kinds.insert(0 if is_curve and own.shape[1] > 5 else len(kinds), kind)
    answers = [shaped(rows=rows, columns=across) for rows, across in kinds]
    is_log = len(columns) in (2, 3) and not columns[0].has_fractions
    if is_log and (values[0, 1:] > values[0, :-1]).all():
        log = table.assigning("evaluations", columns[0]) + table.assigning("value", columns[-1])
        answers.insert(0, log)
    return answers
