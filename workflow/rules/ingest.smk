if IS_MODULE:

    checkpoint await_logs:
        """Let the user's rules write the logs before the workflow looks at them."""
        input:
            verbatim(plan.settings["inputs"]),
        output:
            touch(plan.work / "logs-written"),
        localrule: True


checkpoint ingest:
    """Read the logs that have changed, and split the problems into batches."""
    output:
        traces=directory(plan.path("traces")),
    log:
        plan.path("logs", "ingest.log"),
    params:
        inputs=verbatim(plan.inputs),
        output=verbatim(str(plan.workspace.output)),
        settings=verbatim(ReadSettings.pick(plan.settings)),
        batch_size=plan.settings["batch_size"],
    threads: 2
    resources:
        mem_mb=lambda wildcards, attempt: int(1000 + min(3 * plan.log_megabytes, 7000)) * attempt,
        runtime=lambda wildcards, attempt: int(10 + plan.log_megabytes / 100) * attempt,
    message:
        "Reading the logs"
    script:
        "../../scripts/ingest.py"
