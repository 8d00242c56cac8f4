rule test:
    """Test every pair of algorithms in every panel of a batch."""
    input:
        study=study,
        samples=rules.ecdf.output.samples,
    output:
        tests=plan.path("tests", "{batch}.parquet"),
    log:
        plan.path("logs", "test-{batch}.log"),
    params:
        settings=verbatim(PairSettings.pick(plan.settings)),
    priority: 3
    threads: 1
    resources:
        mem_mb=needs(1200, 8),
        runtime=needs(10, 2),
    message:
        "Testing pairs, batch {wildcards.batch}"
    script:
        "../../scripts/pair_tests.py"


rule overall:
    """Test across the problems of each dimension."""
    input:
        study=study,
        tests=of_all_batches(rules.test.output.tests),
        summaries=of_all_batches(rules.ecdf.output.summary),
    output:
        overall=plan.path("overall", "overall.parquet"),
        standings=plan.path("overall", "standings.parquet"),
    log:
        plan.path("logs", "overall.log"),
    params:
        settings=verbatim(OverallSettings.pick(plan.settings)),
    threads: 1
    resources:
        mem_mb=needs(1000, 0.5),
        runtime=needs(5, 0.05),
    message:
        "Testing across problems"
    script:
        "../../scripts/overall.py"
