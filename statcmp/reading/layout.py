"""The setting `layout`: a pattern that takes names from the end of a path or a study's name."""

import posixpath
import re
from functools import cache

from statcmp.errors import StatcmpError, suggest
from statcmp.reading.sources import printable

_FIELDS = ("algorithm", "problem", "run", "instance", "dimension")


def match_layout(layout: str | None, path: str) -> dict[str, str]:
    """Return the fields of a path, or none if it does not fit. `*` stands for any text.

    >>> match_layout("{problem}/{algorithm}_{run}.csv", "/logs/f1/cma_es_7.csv")
    {'problem': 'f1', 'algorithm': 'cma_es', 'run': '7'}
    """
    match = _pattern(layout).search(printable(path)) if layout else None
    return match.groupdict() if match else {}


def match_path(layout: str | None, path: str) -> dict[str, str]:
    """Match a file's path, whether or not the layout has its extension."""
    return match_layout(layout, posixpath.splitext(path)[0]) or match_layout(layout, path)


def above_layout(layout: str | None, name: str) -> str:
    """Return the folder that holds a whole tree of files in this layout."""
    parts = name.split("/")
    return "/".join(parts[: -1 - (layout or "").count("/")]) or parts[0]


def guess_layout(path: str, fields: list[str]) -> str:
    """Fit fields to the folders of a path below its input, or else to the words of its name.

    >>> guess_layout("DE/ackley/run1.csv", ["algorithm", "problem", "run"])
    '{algorithm}/{problem}/{run}'
    >>> guess_layout("DE_7.csv", ["algorithm", "problem", "run"])
    '{algorithm}_{run}'
    """
    *folders, stem = posixpath.splitext(path)[0].split("/")
    numbered = re.search(r"(?i)(^|_|run|seed|trial|rep)\W?\d+$", stem)
    words = stem.split("_") if numbered and not folders else [stem]
    size = len(folders) + len(words)
    last = ["run"] if "run" in fields and numbered and size > 1 else []
    chosen = [field for field in fields if field not in last][: size - len(last)] + last
    return ("/" if folders else "_").join(f"{{{field}}}" for field in chosen)


@cache
def _pattern(layout: str) -> re.Pattern[str]:
    pieces = re.split(r"\{([^{}]*)\}", layout.replace("\\", "/").removeprefix("./"))
    pattern, seen = "", set()
    for index, piece in enumerate(pieces):
        if index % 2 == 0:
            pattern += "[^/]*".join(map(re.escape, piece.split("*")))
        elif piece not in _FIELDS:
            raise StatcmpError(f'The layout has no field "{{{piece}}}". {suggest(piece, _FIELDS)}')
        else:
            text = "[0-9]{1,9}" if piece == "dimension" else "[^/]+"
            pattern += f"(?P={piece})" if piece in seen else f"(?P<{piece}>{text})"
            seen.add(piece)
    return re.compile(rf"(?:^|/){pattern}$")
