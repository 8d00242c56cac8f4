"""Other displays of a panel's tests (Weise and Chiong, 2015, section 4)."""

import numpy as np

from statcmp.drawing.figure import Figure
from statcmp.drawing.plots.groups import plot_groups
from statcmp.drawing.plots.heatmap import plot_heatmap
from statcmp.report import captions
from statcmp.report.figures.look import Look
from statcmp.report.panels import Panel
from statcmp.report.words import sentences
from statcmp.stats.order import cliques, ranks

SIGNS = "+ says that the row is better than the column, and − that it is worse."


def heatmap(panel: Panel, look: Look) -> Figure | None:
    verdicts = panel.verdicts
    if not verdicts.tested.any():
        return None
    p = np.nan_to_num(verdicts.square("p_adjusted"), nan=1)
    caption = sentences(
        captions.subject(panel),
        f"The adjusted p-value of each pair. {SIGNS}",
        bool(verdicts.unjudged) and "? marks a pair that is not judged.",
        captions.test_used(panel, look.settings),
    )
    scene = plot_heatmap(verdicts.names, p, verdicts.signs(), look.settings.alpha, look.marks)
    return Figure(scene, caption)


def lines(panel: Panel, look: Look) -> Figure | None:
    verdicts = panel.verdicts
    if not (verdicts.judged.any() and verdicts.all_tested):
        return None
    # No algorithm may stand below one that it beats. In a cycle, some would.
    place = ranks(verdicts.beats[None], -np.arange(len(verdicts.names), dtype=float)[None])[0]
    if not place.all():
        return None
    order = np.argsort(place)
    # Readers take different letters for an arrow, so a pair that is not judged shares one too.
    together = (verdicts.tested & ~verdicts.beats & ~verdicts.beats.T)[np.ix_(order, order)]
    alone = [(index,) for index, row in enumerate(together) if not row.any()]
    groups = sorted([*cliques(together), *alone])
    caption = sentences(
        captions.subject(panel),
        "Where two algorithms share no letter, the upper beats the lower.",
        captions.test_used(panel, look.settings),
        captions.not_judged(verdicts),
    )
    return Figure(
        plot_groups([verdicts.names[index] for index in order], groups, look.marks), caption
    )
