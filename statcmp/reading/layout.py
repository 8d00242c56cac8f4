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
