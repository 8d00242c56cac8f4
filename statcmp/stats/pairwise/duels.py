"""What a pairwise test takes and what it gives."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from statcmp.stats.ranks import Pooled, sizes
from statcmp.study import Floats, Ints

EXACT_LIMIT = 60


@dataclass(frozen=True)
class Duels:
    """The samples of all pairs in several panels, in the shape (panel, pair, run)."""

    a: Floats
    b: Floats
    first: Ints  # each pair's algorithms
    second: Ints
    field: Floats | None = None  # (panel, algorithm, run), for a test that ranks all together
    origin: "Duels | None" = None  # of resamples

    @cached_property
    def pooled(self) -> Pooled:
        return Pooled(self.a, self.b)

    def resampled(self, draws: Floats) -> "Duels":
        """Turn one panel into many, by uniform draws of the shape (resample, algorithm, run)."""

        def drawn(samples: Floats, draws: Floats) -> Floats:
            runs, width = sizes(samples)[:, None], samples.shape[-1]
            place = np.where(np.arange(width) < runs, (draws * runs).astype(int), width - 1)
            return samples.take(place + width * np.arange(len(samples))[:, None])

        return Duels(
            drawn(self.a[0], draws[:, self.first]),
            drawn(self.b[0], draws[:, self.second]),
            self.first,
            self.second,
            None if self.field is None else drawn(self.field[0], draws),
            origin=self,
        )


@dataclass(frozen=True)
class Outcome:
    p: Floats  # two-sided; NaN where the test refuses the samples
    lean: Floats  # +1 where the statistic favours a, -1 where it favours b
    method: NDArray[np.object_]
    gate: Floats | float = 0.0  # the p of an omnibus test, below which no adjusted p falls


@dataclass(frozen=True)
class PairTest:
    title: str
    citations: tuple[str, ...]
    run: Callable[[Duels], Outcome]
    smallest_p: Callable[[int, int], float]  # that samples of two sizes can give
    paired: bool = False
    ranks_all: bool = False
    misreads_constants: bool = False  # it assumes equal spread, so the sign test must back it


def methods(exact: np.ndarray) -> NDArray[np.object_]:
    return np.array(["normal", "exact"], dtype=object)[exact.astype(int)]
