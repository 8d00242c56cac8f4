"""Groups of rows, held as numbers from 0, and names of rows."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from statcmp.model import Ints


def combine(size: int, *keys: np.ndarray) -> Ints:
    """Number the distinct combinations of the keys, as they first appear."""
    codes: np.ndarray = np.zeros(size, np.int32)
    for key in filter(lambda key: (key != key[:1]).any(), keys):
        key = pd.factorize(key, use_na_sentinel=False)[0] if key.dtype.kind == "f" else key
        codes = pd.factorize(codes * np.int64(key.max() + 1.0) + key)[0].astype(np.int32)
    return codes


def first_rows(groups: Ints) -> Ints:
    rows = np.full(groups.max(initial=-1) + 1, len(groups))
    np.minimum.at(rows, groups, np.arange(len(groups)))
    return rows


def rows_of(groups: Ints) -> list[Ints]:
    return np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups)))[:-1]


def places(groups: Ints) -> Ints:
    """Count the rows of each group, from 1."""
    return pd.Series(groups).groupby(groups, sort=False).cumcount().to_numpy() + 1


def splits(key: np.ndarray, groups: Ints) -> bool:
    """Tell whether a key varies within a group."""
    return bool((key != key[first_rows(groups)][groups]).any())


def is_distinct(key: np.ndarray, groups: Ints) -> bool:
    return combine(len(key), groups, key).max() + 1 == len(key)


def is_numbering(numbers: np.ndarray) -> bool:
    """Tell whether these are the whole numbers from 0 or from 1, in any order."""
    return any(np.array_equal(np.sort(numbers), np.arange(len(numbers)) + n) for n in (0, 1))


def renamed(labels: pd.Categorical, rename: Callable[[str], str]) -> pd.Categorical:
    return pd.Categorical(list(map(rename, labels.categories.tolist())))[labels.codes]


def joined(parts: list[pd.Categorical], joint: str) -> pd.Categorical:
    if len(parts) == 1:
        return parts[0]
    codes = combine(len(parts[0]), *(part.codes for part in parts))
    names = zip(*(np.asarray(part[first_rows(codes)]) for part in parts), strict=True)
    return pd.Categorical([joint.join(filter(None, each)) for each in names])[codes]


def tidy(cell: str) -> str:
    """Undo what pandas and spreadsheets do to a cell: 1.0 for 1, 0,5 for 0.5, TRUE for True."""
    if re.fullmatch(r"-?\d+[.,]\d+", cell):
        return cell.replace(",", ".").removesuffix(".0")
    return cell.title() if cell.lower() in ("true", "false") else cell
