"""What the words in a column's title speak of."""

import re

_ROLE_TITLES = {  # the first title is the role's own, and beats the others
    "algorithm": "algorithm algorithmname algorithmid alg algname algid algo optimizer optimiser "
    "optimizername solver method sampler heuristic",
    "problem": "problem problemname problemid benchmark dataset task testproblem",
    "function": "function functionid funcid fid func functionname funcname fun testfunction "
    "objfname",
    "instance": "instance instanceid instancename iid inst",
    "dimension": "dimension dimensions dim dims ndim d",
    "run": "run runid runno runnumber seed randomseed executionid repetition rep repeat replicate "
    "replication trial fold runidx runindex runnum randomstate rngseed",
    "evaluations": "evaluations evals nevals numevals fes fe nfe nfes nfev fevals "
    "functionevaluations evaluationcount evalcount",
    "step": "step generation gen iteration iter epoch milestone checkpoint",
    "time": "time timems elapsed elapsedtime seconds times runtime walltime cputime solvetime",
    "metric": "metric metricname indicator indicatorname measure",
    "value": "value metricvalue indicatorvalue bestvalue finalvalue bestsofar best bestf fbest "
    "besty bestfx rawy f fx y fun fval fitness bestfitness finalfitness objective objectivevalue "
    "obj result error errorval errorvalue finalerror besterror loss cost bestcost regret makespan "
    "score bestscore accuracy acc auc reward hypervolume hv igd",
    "optimum": "optimum",
    "maximize": "maximize maximise",
    "budget": "budget",
    "time_budget": "timebudget timelimit maxtime",
    # Only statcmp's own trace table has these.
    "separate_budgets": "separatebudgets",
    "hitting_times": "hittingtimes",
    "in_steps": "insteps",
    "digits": "printeddigits",
    "decimals": "printeddecimals",
}
ROLE_TITLES = {role: titles.split() for role, titles in _ROLE_TITLES.items()}
_ROLES = {title: role for role, titles in ROLE_TITLES.items() for title in titles}

SCORES = (
    "acc|accuracy|auc|auroc|hv|hypervolume|score|reward|return|profit|recall|success|throughput|"
    "utility|yield|quality|max value|max fitness"
)
METRIC_SCORES = (  # as a metric's name; elsewhere F1 is a function
    f"{SCORES}|f1|r2|precision|mcc|kappa|psnr|ssim|bleu|iou|dice|ndcg|modularity|cut|speedup"
)
NAME_SCORES = f"{SCORES}|knapsack|max ?cut|max ?sat|one ?max|max(imum)? ?clique"  # in a path
LOSSES = "error|loss|cost|regret|makespan|gap|igd|rmse|mse|mae|length|distance"
RESULTS = f"{SCORES}|{LOSSES}|value|best|fitness|objective|obj|fval|result"
STEPS = "gen|generation|iter|iteration|step|epoch|nit"
TIMES = "time|runtime|walltime|cputime|cpu|second|sec|millisecond|ms|elapsed|duration"
COUNTS = "eval|evaluation|fe|nfev|call"
EFFORTS = f"{TIMES}|{COUNTS}|std|sd|stdev|dev|memory"  # what a result cost, or its spread
RUNS = "run|seed|trial|rep|repetition|fold|experiment|exp|state|idx|index|id"
_REFERENCE = re.compile(
    r"(known)?(opt|optimal|optimum|bestknown|bks|lb|ub|(lower|upper)bound|target)(value)?"
)
COMPARISONS = "p value|pvalue|pval|speedup|ratio|diff|difference|improvement"
OUTCOMES = rf"{RESULTS}|{EFFORTS}|{STEPS}|host|hostname|worker|pid|date|timestamp|at|x\d*"
STATISTIC = (
    r"(?i)^(grand |overall |geo(metric)? ?|friedman |# ?)?(totals?|sum|mean|average|ave|avg|median|"
    r"std?\.? ?dev|std|sd|standard deviation|var|variance|min|max|minimum|maximum|best|worst|"
    r"count|wins|((mean|average|avg\.?)[ _]?)?rank(s|ing)?|solved|p.?values?|"
    r"[-+=≈wtl](/[-+=≈wtl]){2})[.:]?$"
)
# jMetal's NHV is 1 less the share of the reference front's hypervolume.
_INDICATOR = re.compile(
    r"(hv|hypervolume)|igd(\+|p|plus)?|gd\+?|eps?|epsilon|nhv|g?spread|spacing|deltap"
)


def plain(title: str) -> str:
    """Reduce a title to what letter case and punctuation do not change."""
    return re.sub(r"[\W_]+", "", title.casefold())


def key_of(title: str) -> str:
    """Return a title's plain form, less a unit in brackets as in "CPU time (s)"."""
    return plain(re.sub(r"(?<=..)[(\[][^x]*[)\]]$", "", title))


def role_of(title: str) -> str:
    return _ROLES.get(key_of(title), "")


def has_known_titles(titles: list[str]) -> bool:
    """Tell whether the titles fill at least two roles, as those of results do."""
    return len(set(map(role_of, titles)) - {""}) > 1


def speaks_of(words: str, title: str) -> bool:
    spaced = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", title).lower()
    return bool(re.search(rf"\b({words})s?\b", spaced))


def names_result(title: str) -> bool:
    """Tell the title of a result, such as "best_objective", from one such as "time_to_best"."""
    others = f"{STEPS}|{EFFORTS}|{RUNS}|known|target|initial|x|found at"
    return speaks_of(RESULTS, title) and not speaks_of(others, title)


def cost_named(title: str) -> str:
    """Return the role of the cost that a title speaks of, if any."""
    kinds = {"time": TIMES, "evaluations": COUNTS, "step": STEPS}
    return next((role for role, words in kinds.items() if speaks_of(words, title)), "")


def is_reference(title: str) -> bool:
    """Tell the title of a known value, such as a bound, from that of results."""
    return bool(_REFERENCE.fullmatch(key_of(title)))


def is_titled(title: str) -> bool:
    """Tell a title from that of an index column, which is empty or made up by pandas."""
    return not re.fullmatch(r"|#|index|unnamed: ?\d+|level_0", title, re.I)


def usual_direction(metric: str) -> bool | None:
    """Return whether a well-known quality indicator is maximized."""
    match = _INDICATOR.fullmatch(re.sub(r"[\s_-]", "", metric.lower()))
    return bool(match[1]) if match else None


def score_hint(*titles: str, words: str = SCORES) -> str:
    """Say which title speaks of a score to be raised, if one does."""
    scores = (title for title in titles if speaks_of(words, title))
    return next((f'"{title}" sounds like a score to be raised' for title in scores), "")
