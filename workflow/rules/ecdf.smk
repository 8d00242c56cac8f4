rule ecdf:
    """Find each run's hitting times and values, of which the ECDFs are made, and sum them up."""
    input:
        study=study,
        traces=lambda wildcards: f"{traces(wildcards)}/{wildcards.batch}.parquet",
    output:
        samples=plan.path("samples", "samples-{batch}.parquet"),
        summary=plan.path("samples", "summary-{batch}.parquet"),
    log:
        plan.path("logs", "ecdf-{batch}.log"),
    priority: 3
    threads: 1
    resources:
        mem_mb=needs(800, 4),
        runtime=needs(5, 0.02),
    message:
        "Finding hitting times and ECDFs, batch {wildcards.batch}"
    script:
        "../../scripts/ecdf.py"
