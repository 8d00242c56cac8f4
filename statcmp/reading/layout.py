"""Patterns that take names from a path, a study's name or a column's title, and guesses at them."""

import posixpath
import re
from collections.abc import Sequence
from functools import cache
from itertools import permutations

from statcmp.errors import StatcmpError, suggest
from statcmp.reading.files import File, printable
from statcmp.reading.questions import Answer

_FIELDS = ("algorithm", "problem", "run", "instance", "dimension")
_LOOKS = {  # of the words in a path that are likely to be these fields
    "run": re.compile(r"(?i)(run|seed|trial|rep|r)?\W?\d+"),
    "problem": re.compile(r"(?i)(f|func|function|p)?\d+"),
    "dimension": re.compile(r"(?i)(d|dim)\d+|\d+(d|dim)|2|3|5|[1-9]0+"),
}


def match_layout(layout: str | None, path: str) -> dict[str, str]:
    """Return the fields of a path, or none if it does not fit. `*` stands for any text.

    >>> match_layout("{problem}/{algorithm}_{run}.csv", "/logs/f1/cma_es_7.csv")
    {'problem': 'f1', 'algorithm': 'cma_es', 'run': '7'}
    """
    pattern = layout and _pattern(layout.replace("\\", "/").removeprefix("./"), "[^/]", _FIELDS)
    match = pattern and re.search(rf"(?:^|/){pattern}$", printable(path))
    return match.groupdict() if match else {}


def match_path(layout: str | None, path: str) -> dict[str, str]:
    """Match a file's path, whether or not the layout has its extension."""
    return match_layout(layout, posixpath.splitext(path)[0]) or match_layout(layout, path)


def match_title(pattern: str, title: str) -> dict[str, str]:
    match = re.fullmatch(_pattern(pattern, ".", (*_FIELDS, "step", "metric")), title)
    return match.groupdict() if match else {}


def is_ignored(name: str, patterns: Sequence[str]) -> bool:
    """Tell whether a pattern fits the end of a path, or of a folder on it."""
    expressions = ("[^/]*".join(map(re.escape, each.strip("/").split("*"))) for each in patterns)
    return any(re.search(f"(^|/){expression}(/|$)", name) for expression in expressions)


def above_layout(layout: str | None, name: str) -> str:
    """Return the folder that holds a whole tree of files in this layout."""
    parts = name.split("/")
    return "/".join(parts[: -1 - (layout or "").count("/")]) or parts[0]


@cache
def _pattern(layout: str, character: str, fields: tuple[str, ...]) -> str:
    pattern = ""
    for index, piece in enumerate(re.split(r"\{([^{}]*)\}", layout)):
        text = "[0-9]{1,9}" if piece == "dimension" else f"{character}+"
        if index % 2 == 0:
            pattern += f"{character}*".join(map(re.escape, piece.split("*")))
        elif piece in fields:
            pattern += f"(?P={piece})" if f"(?P<{piece}>" in pattern else f"(?P<{piece}>{text})"
        else:
            raise StatcmpError(f'"{layout}" has no field "{{{piece}}}". {suggest(piece, fields)}')
    return pattern


def layout_answers(
    file: File, neighbours: Sequence[File], others: list[str], known: Sequence[str] = ()
) -> list[Answer]:
    """Fit the algorithm and other fields to the words in which the paths of like files differ.

    Words that the table itself gives are `known`, and need no field.
    """
    parts = _compared(file, neighbours)
    texts = [words[0] if len(set(words)) == 1 else "*" for words in parts]
    varying = [n for n, words in enumerate(parts) if len(set(words)) > 1 and words[0] not in known]
    slots = varying[:5]
    ways = permutations(["algorithm", *others, *"*" * (len(slots) - 1)], len(slots))
    scores = {}
    for way in filter(lambda way: "algorithm" in way, dict.fromkeys(ways)):
        filled = list(texts)
        for slot, field in zip(slots, way, strict=True):
            spelled = re.sub(r"\d+", "{}", parts[slot][0]) if field == "dimension" else "{}"
            filled[slot] = field if field == "*" else spelled.replace("{}", f"{{{field}}}")
        layout = re.sub(r"^([^{/]*/)+", "", "".join(filled))
        scores[layout] = sum(map(_fit, way, (parts[slot] for slot in slots)))
    best = sorted(scores, key=lambda layout: -scores[layout])[:2]
    best = [layout for layout in best if scores[layout] >= scores[best[0]] - 1] or ["{algorithm}"]
    return [Answer("names from the path", {"layout": layout}) for layout in best]


def guess_pattern(file: File, neighbours: Sequence[File]) -> str:
    """Return a pattern for `ignore` that fits a file and the files like it."""
    parts = _compared(file, neighbours)
    path = "".join(words[0] if len(set(words)) == 1 else "*" for words in parts)
    return base if re.search(r"[^*_\W].*\.", base := path.rpartition("/")[2]) else path


def _numbered(words: Sequence[str]) -> set[str]:
    return {field for field, look in _LOOKS.items() if all(map(look.fullmatch, words))}


def _fit(field: str, words: Sequence[str]) -> int:
    """Rate how well the words in one place of the paths suit a field."""
    if field in (numbered := _numbered(words)):
        return 3 if field == "run" or len(numbered) == 1 else 2
    return 0 if field == "*" else 3 if field in ("algorithm", "problem") and not numbered else -3


def _compared(file: File, neighbours: Sequence[File]) -> list[tuple[str, ...]]:
    """Cut the paths of the files like this one into words, and return the words in each place."""
    depth, suffix = file.name.count("/"), posixpath.splitext(file.name)[1]
    like = [f for f in neighbours if f.name.count("/") == depth and f.name.endswith(suffix)]
    letters = _letters(file)
    like = [f for f in like[:: len(like) // 1000 + 1] if _letters(f) == letters]
    paths = [each.name.removesuffix(suffix).split("/") for each in [file, *like]]
    parts = []
    for names in zip(*paths, strict=True):
        parts += [*_words([re.split(r"(_|-(?=\d+$))", name) for name in names]), ("/",)]
    return [*parts[:-1], (suffix,)]


def _words(names: list[list[str]]) -> list[tuple[str, ...]]:
    """Give a place to each word at the ends that varies by itself. The rest is one, as "cma_es"."""
    for end in (-1, 0) if min(map(len, names)) > 1 else ():
        words = tuple(name[end] for name in names)
        if len(set(words)) < max(len(set(map(tuple, names))), 2) or _numbered(words):
            rest = _words([name[:-1] if end else name[1:] for name in names])
            return [*rest, words] if end else [words, *rest]
    return [tuple(map("".join, names))]


def _letters(file: File) -> set[int]:
    """Return the letters of a text's first line, which files of one kind share."""
    line = b"" if b"\0" in file.head else file.head.partition(b"\n")[0][:200]
    return set(re.sub(rb"(?i)nan|inf|e|[^a-z]", b"", line))
