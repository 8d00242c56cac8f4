rule rank:
    """Order the ECDFs of a batch by dominance, and rank them."""
    input:
        samples=rules.ecdf.output.samples,
        tests=rules.test.output.tests,
    output:
        pairs=plan.path("ranks", "pairs-{batch}.parquet"),
        ranking=plan.path("ranks", "ranking-{batch}.parquet"),
    log:
        plan.path("logs", "rank-{batch}.log"),
    params:
        indicator=plan.settings["indicator"],
    priority: 3
    threads: 1
    resources:
        mem_mb=needs(1000, 2),
        runtime=needs(5, 0.2),
    message:
        "Ranking by dominance, batch {wildcards.batch}"
    script:
        "../../scripts/rank.py"
