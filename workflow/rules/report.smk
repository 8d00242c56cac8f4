rule report:
    """Put the parts together as report/.

    That folder is no declared output, since Snakemake would delete it before the job starts.
    """
    input:
        overview=rules.overview.output.part,
        pages=of_all_batches(rules.render.output.part),
    output:
        seal=plan.path("seal"),
    log:
        plan.path("logs", "report.log"),
    params:
        output=verbatim(str(plan.workspace.output)),
        current=list(plan.folders.values()),
    localrule: True
    threads: 1
    resources:
        mem_mb=500,
        runtime=10,
    message:
        "Putting the report together"
    script:
        "../../scripts/report.py"


if not IS_MODULE:

    onsuccess:
        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer):
                thread.cancel()  # the scheduler's, which would hold up the exit for a second
        if plan.is_built(data):
            print(*plan.workspace.closing_lines(), sep="\n", file=sys.stderr)
