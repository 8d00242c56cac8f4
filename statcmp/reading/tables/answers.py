"""The likely answers to a question about a table. They only order what the user chooses from."""

from collections import Counter
from dataclasses import replace
from functools import reduce
from operator import add

import numpy as np
import pandas as pd

from statcmp.model import Ints
from statcmp.reading.questions import Answer, shaped
from statcmp.reading.tables.groups import is_distinct, splits
from statcmp.reading.tables.roles import Table
from statcmp.reading.tables.sheet import Column
from statcmp.reading.tables.titles import OUTCOMES, RUNS, STATISTIC, cost_named, names_result


def role_answers(table: Table, columns: list[Column]) -> list[Answer]:
    """Give each column its likeliest role, and then all of them each other role."""
    likely = likely_roles(table, columns)
    answers = [reduce(add, (table.assigning(role, *own) for role, own in likely.items()))]
    factors = likely.get("problem", columns)
    answers += [table.assigning(role, *factors) for role in ("problem", "algorithm")]
    answers += [table.assigning(r, columns[-1]) for r in ("run", "instance") if r not in table][:1]
    answers.append(table.assigning("unused", *columns))
    return [answer for place, answer in enumerate(answers) if answer not in answers[:place]]


def likely_roles(table: Table, columns: list[Column]) -> dict[str, list[Column]]:
    likely: dict[str, list[Column]] = {}
    for column in columns:  # each is judged as if those before it had their roles
        roles = table.roles | {role: table.having(role) + own for role, own in likely.items()}
        likely.setdefault(_likely_role(replace(table, roles=roles), column), []).append(column)
    return likely


def _likely_role(table: Table, column: Column) -> str:
    sample, cost = table.groups("algorithm", "problem", "dimension"), cost_named(column.title)
    runs = table.groups("algorithm", "problem", "dimension", "run")
    if column.matches(STATISTIC).all() and "metric" not in table:
        return "metric"
    if column.is_counter and table.rows in ("problem", "run"):
        return table.rows
    is_step = column.is_counter or column.key == "evaluation"
    has_cost = table.having("evaluations", "time", "step", "budget")
    if not has_cost and (is_step or ("run" in table and rises(column, runs))):
        return cost or "step"
    is_label = column.is_numeric and not column.has_fractions and is_distinct(column.codes, sample)
    if "run" not in table and (column.speaks_of(RUNS) or ("problem" in table and is_label)):
        return "run" if splits(column.codes, sample) else "unused"
    # Parameters mostly stand before the values, and outcomes after them.
    is_late = column is not table.in_order([column, *table.having("value")[-1:]])[0]
    is_own = "problem" in table and ("run" not in table or not splits(column.codes, runs))
    is_outcome = (column.speaks_of(OUTCOMES) and (is_late or table.across)) or (is_late and is_own)
    return "problem" if splits(column.codes, sample) and not is_outcome else "unused"


def rises(column: Column, groups: Ints) -> bool:
    moves = pd.Series(column.numbers).groupby(groups).diff().dropna()
    return len(moves) > 0 and bool((moves > 0).all())


def value_answers(table: Table) -> list[Answer]:
    """Offer as the value the columns that are called like a result, then those that vary most."""
    levels = Counter({column: column.levels for column in table.numeric})
    named = [column for column in levels if names_result(column.title) or column.key == "min"]
    varied = [column for column, n in levels.most_common() if n > max(levels.values()) / 3]
    return [table.assigning("value", column) for column in dict.fromkeys(named + varied)][:3]


def wide_answers(table: Table) -> list[Answer]:
    """Offer to read the spare numbers of what seemed a long table as a wide one."""
    columns = [column for column in table.numeric if not column.speaks_of(OUTCOMES)]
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
