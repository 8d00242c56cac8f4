"""perprof's files: one for each solver, with a line for each problem: name, exit flag and cost."""

import re
from collections.abc import Iterator
from contextlib import suppress
from math import inf, nan
from typing import Any

import numpy as np
import yaml

from statcmp.errors import StatcmpError, library_errors
from statcmp.reading.batch import Batch, Context, Header
from statcmp.reading.files import File, as_utf8

_START = re.compile(
    rb"---\s*\n(.*\n)*?(algname|success|free_format|col_\w+|maxtime) *:|#Name \S"
    rb"|(\S+[ \t]+[cd][ \t]+[\d.]\S*.*\n){2}"
)
_PLACEHOLDER = 1e20  # for the time of a failed run
_NUMBERS = {"col_name": 1, "col_exit": 2, "col_time": 3, "mintime": 0, "maxtime": inf}


def recognise(file: File, context: Context) -> bool:
    return bool(_START.match(file.head))


def read(file: File, context: Context) -> Iterator[Batch]:
    lines = as_utf8(file.read()).decode().splitlines()
    remedy = 'Write "key: value" lines between two lines of ---.'
    with library_errors(f"{file.name}: the header cannot be read", remedy):
        options, start = _options(lines)
    if "subset" in options:
        context.note(file.name, "names a subset of problems", "all are read; see `problems`")
    runs: dict[str, tuple[bool, float]] = {}
    for number, line in enumerate(lines[start:], start + 1):
        if line.strip() and not line.startswith("#") and (fault := _add_run(line, options, runs)):
            raise StatcmpError(f"{file.name}, line {number}: {fault}")
    # A failed run need not state a time, since it ranks last anyway.
    limit = options["maxtime"] if options["maxtime"] < inf else None
    longest = limit or max((time for _, time in runs.values() if time < inf), default=1.0)
    algorithm = str(options.get("algname") or file.base.rsplit(".", 1)[0])
    for problem, (is_solved, time) in runs.items():
        header = Header(file.name, algorithm, file.name, problem, problem, time_budget=limit)
        header.maximize, header.time_unit, header.hitting_times = False, "time", True
        value, cost = np.array([[not is_solved], [time if time < inf else longest]], float)
        yield Batch(header, value, time=cost)


def _options(lines: list[str]) -> tuple[dict[str, Any], int]:
    """Return the header's options, and the number of its lines."""
    start = [line.strip() for line in lines].index("---", 1) + 1 if lines[0][:3] == "---" else 0
    options = yaml.load("\n".join(lines[1:start][:-1]), yaml.BaseLoader) or {}  # all stays text
    options |= {"algname": lines[0][5:].strip()} if lines[0].startswith("#Name") else {}
    options |= {key: float(options.get(key, default)) for key, default in _NUMBERS.items()}
    words = options.get("success", "c,converged,solved,success")
    options["success"] = list(map(str.strip, words.split(",") if isinstance(words, str) else words))
    if not 0 <= options["mintime"] < options["maxtime"]:
        raise ValueError("mintime must lie between 0 and maxtime")
    return options, start


def _add_run(line: str, options: dict[str, Any], runs: dict[str, tuple[bool, float]]) -> str:
    """Add whether a problem was solved, and at what cost if known. Or else return the fault."""
    cells = dict(enumerate(line.split(), 1))
    name, flag, cost = (cells.get(options[f"col_{key}"], "") for key in ("name", "exit", "time"))
    is_solved, time = flag in options["success"], nan
    with suppress(ValueError):
        time = float(cost)
    if not (name and flag) or (is_solved and not 0 <= time < _PLACEHOLDER):
        return "the line lacks a name, an exit flag or a time. Complete it, or remove it."
    if not (is_solved or flag == "d" or str(options.get("free_format")).lower() == "true"):
        return f'"{flag[:40]}" is no known exit flag. Add it to "success", or write d.'
    if name in runs:
        return f'"{name[:40]}" comes twice. Give each problem one line.'
    time = max(time, options["mintime"]) if 0 <= time < _PLACEHOLDER else inf
    runs[name] = is_solved and time < options["maxtime"], time
    return ""
