"""What the words in a column's title speak of."""

import re

_SCORES = (
    "acc|accuracy|auc|auroc|hv|hypervolume|score|reward|return|profit|recall|success|throughput|"
    "utility|yield"
)
_RESULTS = (
    f"{_SCORES}|value|best|fitness|objective|obj|fval|result|error|loss|cost|regret|makespan|gap|"
    "igd|rmse|mse|mae"
)
_STEPS = "gen|generation|iter|iteration|step|epoch"
_EFFORTS = "time|runtime|second|sec|ms|eval|evaluation|fe|nfev|std|sd|stdev"
_RUNS = "run|seed|trial|rep|repetition|fold|experiment|exp|state|idx|index|id"
PROGRESS = re.compile(rf"{_STEPS}|checkpoint|phase|stage|x\d+")


def _speaks_of(words: str, title: str) -> bool:
    spaced = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", title).lower()
    return bool(re.search(rf"\b({words})s?\b", spaced))


def names_result(title: str) -> bool:
    """Tell the title of a result from others, such as that of the time to reach it.

    >>> names_result("best_objective"), names_result("time_to_best")
    (True, False)
    """
    others = f"{_STEPS}|{_EFFORTS}|{_RUNS}|known|target|initial|x"
    return _speaks_of(_RESULTS, title) and not _speaks_of(others, title)


def names_effort(title: str) -> bool:
    """Tell a title that speaks of what a result cost, or of its spread."""
    return _speaks_of(_EFFORTS, title)


def names_run(title: str) -> bool:
    return _speaks_of(_RUNS, title)


def names_step(title: str) -> bool:
    return _speaks_of(f"{_STEPS}|evaluation", title)


def score_hint(*titles: str) -> str:
    """Say which title speaks of a score to be raised, if one does.

    >>> score_hint("error", "testAccuracy")
    '"testAccuracy" sounds like a score to be raised'
    """
    scores = (title for title in titles if _speaks_of(_SCORES, title))
    return next((f'"{title}" sounds like a score to be raised' for title in scores), "")
