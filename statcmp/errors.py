"""The error that users see: short, with a cause and a remedy, and without a traceback."""

import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

DISK_FULL = "No space is left on the disk. Free some, or choose another output, and run this again."


class StatcmpError(ValueError):
    """An input or a setting that statcmp cannot use. The message says what to do."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """Name the choice nearest to a mistyped word, or else the first few choices.

    >>> suggest("alhpa", ["alpha", "test"])
    'Did you mean "alpha"?'
    """
    known = list(choices)
    by_lower_case = {choice.lower(): choice for choice in known}
    if nearest := get_close_matches(word.lower(), by_lower_case, n=1):
        return f'Did you mean "{by_lower_case[nearest[0]]}"?'
    return f"Choose from: {', '.join(known[:30])}{', ...' if len(known) > 30 else ''}."


def explain(error: StatcmpError | OSError) -> str:
    if isinstance(error, StatcmpError):
        return str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return DISK_FULL
    place = f"{error.filename}: " if error.filename else ""
    return f"{place}{error.strerror or error}. Check the path and its permissions."


@contextmanager
def library_errors(what: str, remedy: str) -> Iterator[None]:
    """Word what a library raises on damaged bytes. Such errors share no narrower class."""
    try:
        yield
    except (StatcmpError, MemoryError):
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:100] or type(error).__name__
        raise StatcmpError(f"{what} ({cause}). {remedy}") from None
