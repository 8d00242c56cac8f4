"""Where an input can be read in several ways, stop and offer the readings that work."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import yaml

from statcmp.errors import StatcmpError
from statcmp.settings.stages import ReadSettings

_SECONDS_FOR_ONE, _SECONDS_FOR_MORE = 15, 5  # to find a reading, and others beside it
_MOST_TRIALS, _MOST_READINGS, _MOST_QUESTIONS = 60, 6, 6  # each trial reads all inputs again
Outcome = tuple[str, tuple[str, ...]]  # what a reading gives in words, and its algorithms


@dataclass(frozen=True)
class Answer:
    """Settings that settle a doubt, and what they mean in words."""

    meaning: str
    settings: dict[str, Any]

    def __add__(self, other: "Answer") -> "Answer":
        meanings = dict.fromkeys(f"{self.meaning}; {other.meaning}".split("; "))
        return Answer("; ".join(meanings), _merged(self.settings, other.settings))

    def is_like(self, other: "Answer") -> bool:
        """Tell whether two answers differ at most in the columns that they leave out."""
        same = {"columns": {"unused": None}}
        return _merged(self.settings, same) == _merged(other.settings, same)

    def follows(self, earlier: "Answer") -> bool:
        """Tell whether this adds to an earlier answer, and keeps its layout and shape."""
        old, new = earlier.settings, (earlier + self).settings
        keeps_shape = old.get("shape", {}).items() <= new.get("shape", {}).items()
        return new != old and keeps_shape and old.get("layout") in (None, new.get("layout"))


class Question(StatcmpError):
    """A doubt, with its likely answers, the likeliest first. `offer` tries them.

    One that `is_aside` does not change which runs are read, so a reading shows one answer to it.
    """

    def __init__(self, doubt: str, answers: list[Answer], *, is_aside: bool = False) -> None:
        super().__init__(doubt)
        self.answers, self.is_aside = answers, is_aside
        self.table = ""  # of which it asks, if leaving that out is an answer


def shaped(**axes: str) -> Answer:
    """Make the answer that says what the `rows`, `columns` or `sheets` are."""
    axes = {axis: role for axis, role in axes.items() if role}
    meaning = ", ".join(f"a {axis[:-1]} for each {role}" for axis, role in axes.items())
    return Answer(meaning, {"shape": axes})


def as_front(objectives: list[str]) -> Answer:
    return Answer("a row for each point of a front", {"columns": {"objectives": objectives}})


def ignoring(patterns: list[str]) -> Answer:
    return Answer(f"leave out {', '.join(patterns)}", {"ignore": patterns})


def offer(
    question: Question, settings: ReadSettings, read: Callable[[ReadSettings], Outcome]
) -> StatcmpError:
    """Try the answers, and those to each next question, and word the readings that work."""
    found: list[tuple[int, Answer, Outcome]] = []
    obstacles, untried = [], []
    trials, start = iter(range(_MOST_TRIALS)), time.process_time()

    def changes(reading: Answer) -> dict[str, Any]:  # with what the user has put in those settings
        return _merged({key: getattr(settings, key) for key in reading.settings}, reading.settings)

    def worded(reading: Answer, *gives: str) -> str:
        comments = [f"# {_one_line(text)}" for text in (reading.meaning, *gives)]
        return "\n".join([*comments, *map(_as_yaml, changes(reading).items())])

    def readings(reading: Answer, tables: list[str]) -> Iterator[tuple[Answer, Outcome]]:
        seconds = _SECONDS_FOR_MORE if found else _SECONDS_FOR_ONE
        if time.process_time() > start + seconds or next(trials, None) is None:
            untried.extend([] if tables[1:] else [worded(reading)])
            return
        try:
            outcome = read(replace(settings, **changes(reading)))
            if not any(outcome == other and reading.is_like(r) for _, r, other in found):
                yield reading, outcome
            return
        except StatcmpError as error:
            obstacles.append((reading, str(error).partition("\n\n")[0]))
            if not isinstance(error, Question) or len(tables) == _MOST_QUESTIONS:
                return
            asked = error.with_traceback(None)
        for answer in asked.answers[: 1 if asked.is_aside else None]:
            # It makes no sense to say how a table is read, and then to leave it out.
            is_idle = "ignore" in answer.settings and asked.table and asked.table in tables
            if answer.follows(reading) and not is_idle:
                yield from readings(reading + answer, [*tables, asked.table])

    # Each answer gets its first reading before any gets a second, in case the trials run out.
    searches = [readings(answer, [question.table]) for answer in question.answers]
    for turn in range(4):
        for rank, (answer, search) in enumerate(zip(question.answers, searches, strict=True)):
            if not turn or (len(found) < _MOST_READINGS and "ignore" not in answer.settings):
                found += [(rank, *each) for each in islice(search, 1)]
    found.sort(key=lambda each: (_is_unlikely(*each[1:]), "ignore" in each[1].settings, each[0]))
    if texts := [worded(r, f"gives {gives}") for _, r, (gives, _) in found[:_MOST_READINGS]]:
        lead = "Add the reading that fits" if texts[1:] else "If this reading fits, add it"
        texts = [f"{lead} to the config:", *texts]
        texts += ["There was no time to try these:", *untried] if untried else []
    elif question.answers:
        texts = ["Say how to read it with the settings `columns`, `shape` and `layout`."]
        texts += [f"The likeliest,\n{worded(r)}\nstops at  {cause}" for r, cause in obstacles[:1]]
    return StatcmpError("\n\n".join([str(question), *texts]))


def _is_unlikely(reading: Answer, outcome: Outcome) -> bool:
    """Tell a reading that fails to name the algorithms, as with "DE (a.csv)" and "DE (b.csv)"."""
    names = outcome[1]
    return all(n.endswith(")") for n in names) or ("layout" in reading.settings and len(names) < 2)


def _merged(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    merged = old | new
    for key in old.keys() & new.keys():
        if isinstance(old[key], dict) and isinstance(new[key], dict):
            merged[key] = _merged(old[key], new[key])
        elif key in ("ignore", "unused") and new[key]:
            merged[key] = list(dict.fromkeys([*old[key], *new[key]]))
    return merged


def _as_yaml(setting: tuple[str, Any]) -> str:
    options: Any = {"default_flow_style": True, "allow_unicode": True, "sort_keys": False}
    return yaml.safe_dump(dict([setting]), width=10**9, **options).strip()[1:-1]


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
