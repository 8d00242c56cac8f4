"""The error that users see: short, with a cause and a remedy, and without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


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
