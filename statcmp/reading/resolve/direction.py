"""Whether larger values are better. A wrong answer turns every arrow round, so doubt is refused."""

from statcmp.errors import StatcmpError
from statcmp.model import Problem
from statcmp.phrases import as_yaml, counted, listed
from statcmp.reading.batch import Context, Header
from statcmp.reading.questions import Answer, Question
from statcmp.reading.tables.titles import usual_direction
from statcmp.settings.forms import for_problem

_WORDS = {True: "maximized", False: "minimized"}
_FEW_STEPS = 2


def is_maximized(problem: Problem, headers: list[Header], context: Context) -> bool:
    if headers[0].of_sets:  # the setting speaks of the objectives
        return bool(headers[0].maximize)
    rises, falls = sum(h.rises for h in headers), sum(h.falls for h in headers)
    if rises > _FEW_STEPS and not falls:
        headers[-1].hint = headers[-1].hint or "the values of each run only ever rise"
    [maximize] = directions(problem, headers, context)
    forward, backward = (rises, falls) if maximize else (falls, rises)
    if backward > _FEW_STEPS and not forward and all(h.maximize is None for h in headers):
        finding = f'no run on "{problem.label}" ever improves on its first value'
        context.note(headers[0].file, finding, "kept; check `maximize`")
    return maximize


def directions(problem: Problem, headers: list[Header], context: Context) -> tuple[bool, ...]:
    """Return whether each objective is maximized."""
    width, names = len(problem.objectives) or 1, (problem.metric, *problem.names)
    logged = [h for h in headers if h.maximize_each or h.maximize is not None]
    logged = [header for header in logged if header.direction_shown] or logged
    claims = {tuple(h.maximize_each or [bool(h.maximize)] * width): h.file for h in logged}
    if problem.metric in context.directions:
        claims[(context.directions[problem.metric],)] = "the table of directions"
    given = for_problem(setting := context.settings.maximize, names)
    is_general = len(context.metrics) > 1 and not problem.objectives
    is_general = not setting.keys() & names if isinstance(setting, dict) else is_general
    if (is_general or given is None) and usual_direction(problem.metric) is not None:
        given, is_general = usual_direction(problem.metric), True
    if given is not None and not (claims and is_general):
        if isinstance(given, list) and (len(given) != width or width == 1):
            fault = f'lists {counted(len(given), "direction")}; "{problem.label}" has {width}'
            remedy = "Give one for each objective." if width > 1 else "Give true or false."
            raise StatcmpError(f'The setting "maximize" {fault}. {remedy}')
        each = tuple(given) if isinstance(given, list) else (given,) * width
        claims.setdefault(each, 'the setting "maximize"')
    if len(claims) > 1:
        one, other, *_ = (f"{listed(map(_WORDS.get, own))} in {f}" for own, f in claims.items())
        raise StatcmpError(
            f'"{problem.label}" is {one}, but {other}. Leave one of them out. A setting such as  '
            "maximize: {default: true}  applies only where the logs do not say."
        )
    if not claims and (hints := [f"{h.file}: {h.hint}" for h in headers if h.hint]):
        raise _ask(problem, hints[0])
    return next(iter(claims), (False,) * width)


def _ask(problem: Problem, hint: str) -> Question:
    doubt = f'{hint}, and nothing says whether larger is better on "{problem.label}".'
    if problem.objectives:
        meaning = f"write true where larger is better, for {listed(problem.objectives)} in turn"
        answers = [Answer(meaning, {"maximize": [False] * len(problem.objectives)})]
    else:
        name = as_yaml(problem.metric or problem.family)
        doubt += f" It can also be set by name, as in {{{name}: true, default: false}}."
        answers = [Answer("larger is better (if not, write false)", {"maximize": True})]
        answers.append(Answer("smaller is better", {"maximize": False}))
    return Question(doubt, answers, is_aside=True)
