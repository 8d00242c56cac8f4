"""What a reader is given, and what it returns: batches of runs, as they were logged."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf, nan
from typing import Any

from statcmp.errors import StatcmpError
from statcmp.model import Finding, Floats, Input, Ints
from statcmp.phrases import counted
from statcmp.reading.files import File
from statcmp.settings.stages import ReadSettings

UNNAMED = "problem"  # where nothing names it
COSTS = ("evaluations", "time")
RUN_FACTS = ("budget", "time_budget", "digits", "decimals")
KNOWN = (
    "statcmp reads COCO, IOHprofiler, moptipy, Optuna, Nevergrad, CEC, PlatEMO and jMetal logs, "
    "and tables with columns such as: algorithm, problem, run, evaluations, value."
)


class NoLogError(StatcmpError):
    """A file that holds no runs. It is skipped if its input holds some elsewhere."""

    def __init__(self, file: str, cause: str = "is in no known format", remedy: str = KNOWN):
        super().__init__(f"{file} {cause}. {remedy}")
        self.file, self.cause = file, cause


@dataclass(eq=False)
class Header:
    """What the logs say of one algorithm's runs on one problem."""

    file: str
    algorithm: str
    origin: str  # the experiment: namesakes from two origins may be two algorithms
    family: str  # with the dimension, the problem's identity
    function: str
    dimension: int | None = None
    label: str = ""  # the problem's name in a table
    alias: str = ""  # one more name for the function
    traits: dict[str, str] = field(default_factory=dict)  # tell problems of one name apart
    variant: str = ""  # what else the logs say of the algorithm
    home: str = ""  # for experiments named after their folder: the archive or folder round them
    archive: str = ""
    metric: str = ""
    objectives: Sequence[str] = ()  # their names, if there are several
    empty: bool = False  # a front without points, so its number of objectives is unknown
    of_sets: bool = False  # the metric is an indicator that statcmp computed from such runs
    maximize: bool | None = None
    maximize_each: Sequence[bool] = ()  # for several objectives
    flag: bool | None = None  # IOHprofiler's `maximization`, which speaks of transformed values
    direction_shown: bool = False  # the rows bear `maximize` out, so it beats a mere `flag`
    hint: str = ""  # why larger values may be better, where the logs do not say
    optimum: float | None = None
    goal: float | None = None  # a bound, and the optimum if a run reaches it
    budget: float | None = None
    time_budget: float | None = None
    time_unit: str = "ms"
    digits: float = inf  # the significant digits to which values were printed
    decimals: float = inf  # the decimal places likewise
    made_up_seeds: bool = False  # they only pair the runs in one row of a table
    unlisted: bool = False  # from a data file that no index lists
    shares: bool = False  # costs up to 1 are shares of the budget
    separate_budgets: bool = False
    raw_instances: bool = False  # instances may differ in scale
    hitting_times: bool = False  # a run is one point: its cost, and 0 if it solved, else 1
    in_steps: bool = False  # its evaluations count steps, such as generations
    counts: str = ""  # the title of a table's evaluations, if they may be only the runs' lengths
    # The rest is filled in when the runs are stored.
    store: Any = None  # a function that opens the tables of runs and of points
    first_run: int = 0
    runs: int = 0
    points: int = 0
    shortest: int = 0  # the fewest points in a run
    costs: Sequence[str] = ()  # those that all points have
    lowest: float = nan
    highest: float = nan
    is_odd: bool = False  # a value is infinite, or a run has none
    rises: int = 0  # from one point of a run to the next
    falls: int = 0

    @property
    def problem(self) -> tuple[str, int | None]:
        return self.family, self.dimension


def named_header(file: str, origin: str, names: dict[str, str]) -> Header:
    """Make a header of the fields of a layout."""
    problem = names.get("problem") or UNNAMED
    dimension = int(names["dimension"]) if names.get("dimension") else None
    return Header(file, names["algorithm"], origin, problem, problem, dimension)


@dataclass
class Batch:
    """The points of some runs, in any order. Each run has one; an invalid value is NaN."""

    header: Header
    value: Floats  # for several objectives, a column each
    evaluations: Floats | None = None
    time: Floats | None = None
    run: Ints | None = None  # of each point, from 0, if there are several runs
    instance: Sequence[str] | Any = ""  # of each run, or of all
    seed: Sequence[str] | Any = ""
    by_run: dict[str, Floats] = field(default_factory=dict)  # `RUN_FACTS` that differ among runs


def round_budget(length: float) -> float:
    """Take a run's length for its budget, less what a last generation may have added."""
    return float(f"{length:.2g}") or nan


@dataclass
class Context:
    """What a reader may know beside its files, and all that it finds beside runs."""

    settings: ReadSettings
    input: str = ""  # the name of the input that is being read
    neighbours: Sequence[File] = ()  # all files of that input
    whole: bool = True  # false where the user picked some of a folder's indexes
    headers: list[Header] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)  # why files were skipped, in full
    directions: dict[str, bool] = field(default_factory=dict)  # whether to maximize, by metric
    column_uses: dict[str, list[tuple[str, str]]] = field(default_factory=dict)  # by table
    inputs: list[Input] = field(default_factory=list)
    metrics: list[str] = field(default_factory=list)  # those that are compared
    fronts: dict[str, Any] = field(default_factory=dict)  # tables: see `statcmp.fronts.schemas`

    def note(self, file: str, finding: str, action: str, line: int | None = None) -> None:
        self.findings.append(Finding(file, line, finding, action))

    def note_lines(self, file: str, lines: Ints, finding: str, action: str) -> None:
        if len(lines):
            more = f" (and {counted(len(lines) - 1, 'more line')})" if len(lines) > 1 else ""
            self.note(file, finding + more, action, int(lines.min()))

    def skip(self, error: NoLogError, refusal: str = "") -> None:
        self.note(error.file, error.cause, "skipped")
        self.refusals.append(refusal or str(error))
