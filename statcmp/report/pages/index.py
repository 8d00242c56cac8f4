"""The report's first page."""

from collections import Counter
from typing import Any

from statcmp.report.dimensions import VIEWS, Across, Dimension
from statcmp.report.figures import OF_A_DIMENSION
from statcmp.report.figures.across import pooled_ecdf, scaling
from statcmp.report.figures.look import Look
from statcmp.report.findings import disagreement, findings
from statcmp.report.folder import Folder
from statcmp.report.overview import Overview
from statcmp.report.pages.site import render_page, shown, write_assets
from statcmp.report.words import direction

_ROWS_SHOWN = 200  # of the audit and the inputs, whose files hold them all


def write_index(folder: Folder, overview: Overview, look: Look, method: str) -> None:
    study, glances = overview.study, overview.glances.values()
    families = overview.families()
    scalings = []
    for family in families:
        if figure := scaling(family, look):
            stem = f"overall/scaling-{family[0].problem.slug}"
            scalings.append(shown(folder, stem, figure, ["svg"], kind="scaling"))
    write_assets(folder, look.marks)
    page = render_page(
        "index.html",
        root="",
        study=study,
        runs=sum(sum(counts.values()) for counts in study.runs.values()),
        direction=direction(study.problems),
        findings=findings(overview, look.settings.control),
        stopped_short=Counter(name for glance in glances for name in glance.stopped_short),
        reversals=[glance for glance in glances if glance.reversals],
        views=[view for view in VIEWS if any(view in glance.leaders for glance in glances)],
        families=[{glance.problem.dimension: glance for glance in family} for family in families],
        totals=overview.totals(),
        dimensions=[
            _dimension(folder, overview, dimension, look) for dimension in overview.dimensions
        ],
        scalings=scalings,
        method=method,
        marks=look.marks,
        rows_shown=_ROWS_SHOWN,
    )
    folder.write("index.html", page)


def _dimension(
    folder: Folder, overview: Overview, dimension: Dimension, look: Look
) -> dict[str, Any]:
    glances = [overview.glances[problem.label] for problem in dimension.problems]
    ecdf = None
    if dimension.problems[1:] and (figure := pooled_ecdf(dimension, look)):
        about = {"kind": "pooled-ecdf", "view": "anytime", "dimension": dimension.size}
        ecdf = shown(folder, f"overall/{dimension.key}-ecdf", figure, ["svg", "pdf"], **about)
    return {
        "it": dimension,
        "ecdf": ecdf,
        "stopped_short": sorted({name for glance in glances for name in glance.stopped_short}),
        "disagreement": disagreement(dimension),
        "views": [_view(folder, across, look) for across in dimension.views],
    }


def _view(folder: Folder, across: Across, look: Look) -> dict[str, Any]:
    dimension, verdicts = across.dimension, across.verdicts
    about = {"view": across.view, "dimension": dimension.size}
    figures = [
        shown(
            folder,
            f"overall/{dimension.key}-{across.view}-{kind}",
            figure,
            ["svg", "pdf"],
            kind=kind,
            **about,
        )
        for kind, draw in OF_A_DIMENSION.items()
        if (figure := draw(across, look))
    ]
    return {
        "it": across,
        "figures": figures,
        "finding": verdicts.finding(),
        "records": across.records(),
    }
