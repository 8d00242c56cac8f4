"""Which columns hold the values: one in a long table, or several whose titles are names."""

import re

from statcmp.errors import StatcmpError, suggest
from statcmp.phrases import listed
from statcmp.reading.layout import layout_answers, match_title
from statcmp.reading.questions import shaped
from statcmp.reading.tables import titles as words
from statcmp.reading.tables.answers import grid_answers, role_answers, value_answers, wide_answers
from statcmp.reading.tables.contents import no_runs
from statcmp.reading.tables.roles import Table, titles_of
from statcmp.reading.tables.sheet import Column
from statcmp.reading.tables.titles import EFFORTS, ROLE_TITLES, RUNS, STATISTIC, STEPS, key_of
from statcmp.reading.tables.wide import result_columns

_AXES = ("algorithm", "problem", "run", "step")
_NUMBERED = {  # titles such as run1, by what they name
    "run": r"(run|seed|trial|rep|repetition|experiment|exp)\W*_?\d+",
    "step": rf"({STEPS})\W*_?\d+",
    "problem": r"(f|func|function)\W*_?\d+(\W.*)?",
}
_NO_RESULT = rf"{EFFORTS}|{STEPS}|{RUNS}|x\d+|known|target|initial|mean|avg|worst"


def find_values(table: Table) -> None:
    """Give the role "value" to the columns of results, and say what their titles name."""
    across, chosen = _across(table)
    if not across:
        _choose_value(table)
        return
    table.roles["value"], table.across = chosen, {across: []}
    if "{" in across:
        found = {c: names for c in table.numeric if (names := match_title(across, c.title))}
        if not found:
            raise table.ask(f'no title fits "{across}", which `shape` gives for the columns.')
        table.roles["value"] = chosen = list(found)
        table.across = {role: [own[role] for own in found.values()] for role in found[chosen[0]]}
    if across != "metric":
        _name_rows(table)
    if across in table.across:
        if not chosen and across in ("run", "step"):
            chosen = _numbered(table, across) or _numbered(table, "")
        chosen = chosen or result_columns(table, across)
        if chosen[1:] and "algorithms" not in table.given and chosen[0].is_counter:
            answers = role_answers(table, chosen[:1])
            answers += [table.assigning("algorithms", *chosen)] if across == "algorithm" else []
            raise table.ask(f'the column "{chosen[0].title}" seems to count rows.', answers)
        table.roles["value"], table.across[across] = chosen, titles_of(chosen)
    if len(set(titles := titles_of(chosen))) < len(titles):
        raise table.sheet.error(f'two columns are called "{max(titles, key=titles.count)}".')


def require_algorithm(table: Table) -> None:
    """Ask what names the algorithms: columns, the sheets, or the path."""
    if "algorithm" in table or table.rows == "algorithm":
        return
    sheet, neighbours = table.sheet, table.context.neighbours
    answers = [table.assigning("algorithm", column) for column in table.textual[:2]]
    answers += [] if sheet.is_alone else [shaped(sheets="algorithm")]
    if factors := [c for c in table.spare if 1 < c.levels <= max(len(sheet) // 10, 2)]:
        answers.append(table.assigning("algorithm", *factors))
    answers += wide_answers(table)
    free = [role for role in ("problem", "dimension", "run") if role not in table]
    free = [role for role in free if role != table.rows or role == "run"]
    known = [column[:1][0] for column in table.having("problem", "dimension")]
    layouts = layout_answers(sheet.file, neighbours, free, known)
    answers = answers + layouts if table.textual or not sheet.is_alone else layouts + answers
    raise table.ask("nothing names the algorithms.", answers)


def _across(table: Table) -> tuple[str, list[Column]]:
    """Return what the titles of the values name, or "" for a long table, and any known columns."""
    sheet, given = table.sheet, table.context.settings.shape.get("columns", "")
    if given and "{" not in given and (given := given.lower()) not in _AXES:
        raise StatcmpError(f'"shape.columns" cannot be "{given}". {suggest(given, _AXES)}')
    if not given and (indicators := _indicators(table)):
        return "metric", indicators
    if "algorithms" in table:
        return "algorithm", table.roles.pop("algorithms")
    if _lists_problems(table):
        return "problem", table.roles.pop("problem")
    if (is_long := "value" in table.given or key_of(table.title("value")) == "value") or given:
        return "" if is_long else given, []
    if (bare := _numbered(table, "")) or not sheet.has_header or sheet.titles == ["0"]:
        if len(table.numeric) != 1 or not table.rows:
            doubt = "the titles are numbers" if sheet.has_header else "the table has no header"
            answers = grid_answers(table, bare or table.numeric)
            raise table.ask(f"{doubt}, so it is unclear what its rows and columns are.", answers)
        table.roles["value"], table.given = table.numeric, table.given | {"value"}
    for role in (role for role in _NUMBERED if role not in table.roles and _numbered(table, role)):
        if role != "problem" or "value" not in table:
            return role, []
    results = [column for column in table.numeric if not column.speaks_of(EFFORTS)]
    is_long = any(role in table for role in ("algorithm", "value", "solved"))
    if len(results) == 1:
        is_long |= _is_value(results[0]) or len(table.textual) + ("problem" in table) > 1
    is_long |= "step" in table and all(re.match(STATISTIC, column.title) for column in results)
    return "" if is_long or not (results or table.numeric[1:]) else "algorithm", []


def _indicators(table: Table) -> list[Column]:
    """Return the columns of results, if they are several well-known indicators side by side."""
    if "algorithm" not in table or "metric" in table or table.given & {"value", "algorithms"}:
        return []
    columns = table.in_order(table.numeric + table.having("value"))
    found = [column for column in columns if words.usual_direction(column.title) is not None]
    # An "epsilon" of a few levels is a parameter.
    found = [column for column in found if column.levels > min(len(table.sheet) / 2, 20)]
    return found if found[1:] and not any(_is_value(c) for c in columns if c not in found) else []


def _lists_problems(table: Table) -> bool:
    """Tell whether the columns given as `problem` hold its results, as no other column can."""
    others = table.roles.keys() & {"value", "time", "evaluations"}
    is_listed = "problem" in table.given and len(table.roles["problem"]) > 1
    has_values = table.spare != table.textual or not others <= table.given & {"evaluations"}
    return is_listed and "algorithm" in table and not has_values


def _numbered(table: Table, role: str) -> list[Column]:
    """Return the columns titled like `run1` and `run2`, or by bare numbers, if many are."""
    pattern, spare = re.compile(_NUMBERED.get(role, r"\d+(\.0)?"), re.I), table.spare
    found = [column for column in spare if pattern.fullmatch(column.title)]
    return found if len(found) >= max(2, len(spare) / 3) else []


def _name_rows(table: Table) -> None:
    """Take a first column of text for the rows' names, whatever its title."""
    first = table.sheet.columns[0]
    is_index = table.rows == "problem" and not words.is_titled(first.title)
    if first in table.having(*table.roles) or (first.is_numeric and not is_index):
        return
    numbered = [r for r in ("run", "problem") if first.matches(f"(?i)^{_NUMBERED[r]}$").all()]
    role = table.rows or [*numbered, "problem" if "algorithm" in table else "algorithm"][0]
    if role == "step":
        table.roles.setdefault("unused", []).append(first)
    elif role not in (table.roles if table.rows else table):
        table.roles[role] = [first]


def _choose_value(table: Table) -> None:
    """Make sure of a long table's one column of values."""
    if "value" in table.given or key_of(table.title("value")) in ROLE_TITLES["value"][:3]:
        return
    if "run" not in table and table.sheet.has("mean", "std"):
        raise no_runs(table.sheet, "means and deviations")
    costs, wide = table.having("time", "evaluations"), wide_answers(table)
    if "value" in table and (rivals := [c for c in table.numeric if _may_be_result(table, c)]):
        rivals = sorted([*rivals, table["value"]], key=lambda column: column.key in ("x", "y"))
        answers = [table.assigning("value", column) for column in rivals[:4]]
        raise table.ask(f'{listed(titles_of(rivals))} could each be the "value".', answers + wide)
    is_timed = "solved" in table and costs and not any(map(_is_value, table.numeric))
    if "value" not in table and not is_timed:
        answers = value_answers(table) + [table.assigning("value", cost) for cost in costs[:1]]
        is_wide = "algorithm" in table and all(column.has_fractions for column in table.numeric)
        doubt = 'no column of numbers is called "value", and `columns` names none.'
        raise table.ask(doubt, wide + answers if is_wide else answers + wide)


def _is_value(column: Column) -> bool:
    return words.names_result(column.title) or words.role_of(column.title) == "value"


def _may_be_result(table: Table, column: Column) -> bool:
    if "run" in table and column.speaks_of("mean|avg|average|median|worst"):  # of a population
        return False
    if _is_value(column) or column.speaks_of(_NO_RESULT) or not column.has_fractions:
        return _is_value(column)
    return column.levels > len(table.sheet) / 2 or table["value"].key == "y"
