"""ECDFs of runs, with the variance that resampling whole runs gives."""

from zlib import crc32

import numpy as np

from statcmp.study import Floats


def seeded(data: Floats) -> np.random.Generator:
    """Return a generator that depends on the data alone, so that reports can be rebuilt."""
    return np.random.default_rng(crc32(np.nan_to_num(data).astype("<f8").tobytes()))


def ecdf(numbers: Floats, grid: Floats) -> tuple[Floats, Floats]:
    """Return the height and its variance on a grid, for numbers of the shape (run, target)."""
    runs, targets = numbers.shape
    cells = np.searchsorted(grid, numbers) + (len(grid) + 1) * np.arange(runs)[:, None]
    arrivals = np.bincount(cells.ravel(), minlength=runs * (len(grid) + 1)).reshape(runs, -1)
    shares = np.cumsum(arrivals[:, :-1], axis=1) / targets
    return shares.mean(0), shares.var(0) / runs


def simulated_restarts(times: Floats, lengths: Floats, repeats: int) -> Floats:
    """Restart each failed run with runs drawn at random until one hits, as COCO does.

    `times` has the shape (run, target); the result has `repeats` times as many columns.
    """
    rng = seeded(times)
    total = np.tile(times, repeats)
    target = np.broadcast_to(np.arange(total.shape[1]) % times.shape[1], total.shape)
    run, column = np.nonzero(np.isinf(total) & np.isfinite(total).any(0))
    total[run, column] = lengths[run]
    while len(run):
        drawn = rng.integers(len(times), size=len(run))
        time = times[drawn, target[run, column]]
        failed = np.isinf(time)
        total[run, column] += np.where(failed, lengths[drawn], time)
        run, column = run[failed], column[failed]
    return total
