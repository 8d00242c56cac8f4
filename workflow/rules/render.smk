rule render:
    """Draw the figures and the page of each problem in a batch."""
    input:
        study=study,
        samples=rules.ecdf.output.samples,
        summary=rules.ecdf.output.summary,
        pairs=rules.rank.output.pairs,
        ranking=rules.rank.output.ranking,
    output:
        part=report(
            directory(plan.path("pages", "{batch}")),
            patterns=["files/problems/{problem}/{view,anytime|final}-{figure,tests|ecdf}.svg"],
            category="{problem}",
            labels={"view": "{view}", "figure": "{figure}"},
        ),
    log:
        plan.path("logs", "render-{batch}.log"),
    params:
        settings=verbatim(FigureSettings.pick(plan.settings)),
    priority: 1  # the long jobs start first, and `overall` and `overview` fill the gap at the end
    threads: 1
    resources:
        mem_mb=needs(1000, 2),
        runtime=needs(10, 0.5),
    message:
        "Drawing diagrams and pages, batch {wildcards.batch}"
    script:
        "../../scripts/render.py"


rule overview:
    """Write what spans all problems: the first page, the paper's pieces and the tables."""
    input:
        study=study,
        samples=of_all_batches(rules.ecdf.output.samples),
        summary=of_all_batches(rules.ecdf.output.summary),
        pairs=of_all_batches(rules.rank.output.pairs),
        ranking=of_all_batches(rules.rank.output.ranking),
        overall=rules.overall.output.overall,
        standings=rules.overall.output.standings,
    output:
        part=directory(plan.path("overview")),
    log:
        plan.path("logs", "overview.log"),
    params:
        settings=verbatim(plan.recorded),
    threads: 1
    resources:
        mem_mb=needs(1000, 0.25),
        runtime=needs(10, 0.05),
    message:
        "Writing the first page and the paper"
    script:
        "../../scripts/overview.py"
