import sys
import threading
from pathlib import Path

from statcmp.bundle import ROOT
from statcmp.errors import StatcmpError, explain
from statcmp.pipeline.job import error_lines
from statcmp.pipeline.plan import Plan, batch_names
from statcmp.settings.schema import load_config
from statcmp.settings.stages import FigureSettings, OverallSettings, PairSettings, ReadSettings

IS_MODULE = Path(workflow.main_snakefile).resolve().parent != ROOT.resolve()

try:
    if "inputs" not in config and not IS_MODULE:
        example = load_config(ROOT / "config/config.yaml")
        config = example | {"inputs": [ROOT / path for path in example["inputs"]]} | config
    plan = Plan(config)
    # Look at the logs once, since an experiment may still be writing them. In a module, they may
    # be yet to come.
    data = plan.data() if workflow.is_main_process and not IS_MODULE else None
    if workflow.is_main_process and not workflow.dryrun:
        plan.workspace.claim()
except (StatcmpError, OSError) as error:
    sys.exit(error_lines(explain(error)).rstrip())


wildcard_constraints:
    data="[0-9a-f]{12}",
    batch="[0-9]+",


def whole_report(wildcards):
    if not IS_MODULE:
        return plan.target(data)
    checkpoints.await_logs.get()
    return plan.target(plan.data())


def traces(wildcards):
    return checkpoints.ingest.get(data=wildcards.data).output.traces


def study(wildcards):
    return f"{traces(wildcards)}/study.json"


def of_all_batches(pattern):
    return lambda wildcards: expand(pattern, data=wildcards.data, batch=batch_names(traces(wildcards)))


def verbatim(value):
    """Keep Snakemake from taking braces in users' text for wildcards."""
    return lambda wildcards: value


def needs(base, per_megabyte):
    """Size a resource from the job's inputs, and double it on each retry."""
    return lambda wildcards, input, attempt: int(base + per_megabyte * input.size_mb) * 2 ** (attempt - 1)
