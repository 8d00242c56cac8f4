"""Settings whose value depends on the problem: `4000*dimension`, or one value for each."""

import re
from collections.abc import Iterable
from typing import Any

from statcmp.errors import StatcmpError

_NUMBER = r"(\d+(?:\.\d*)?(?:e[+-]?\d{1,2})?)"
_BUDGET = re.compile(rf"(?:{_NUMBER}\*)?(?:dimension|dim|d)(?:(?:\^|\*\*)(\d))?(?:\*{_NUMBER})?")


def parse_budget(form: float | str) -> tuple[float, int]:
    """Return a budget's factor and the power of the dimension in it.

    >>> parse_budget("1e4 * dimension^2")
    (10000.0, 2)
    """
    if not isinstance(form, str):
        return float(form), 0
    match = _BUDGET.fullmatch(form.lower().replace(" ", ""))
    if match and (factor := float(match[1] or 1) * float(match[3] or 1)):
        return factor, int(match[2] or 1)
    raise StatcmpError(f'"{form}" is no budget. Give a positive number, or:  4000*dimension')


def resolve_budget(form: float | str, problem: str, dimension: int | None) -> float:
    factor, power = parse_budget(form)
    if power and dimension is None:
        raise StatcmpError(
            f'The budget "{form}" needs a dimension, and the logs give none for "{problem}". '
            "Give the budget as a number."
        )
    return factor * (dimension or 1) ** power


def for_problem(setting: Any, names: Iterable[str]) -> Any:
    """Return a setting's value for the problem that goes by these names, most exact first.

    >>> for_problem({"f1": 0, "default": 5}, ["f2 10-D", "f2"])
    5
    """
    if not isinstance(setting, dict):
        return setting
    return next((setting[name] for name in [*names, "default"] if name in setting), None)
