"""`statcmp run`: start the workflow, and tell the user only what matters."""

import gc
import json
import os
import signal
from argparse import Namespace
from contextlib import nullcontext, suppress
from importlib.util import find_spec
from pathlib import Path

from statcmp.bundle import DEFAULT_PROFILE, SLURM_PROFILE, SNAKEFILE
from statcmp.cli.chatter import Chatter, errors_in
from statcmp.cli.options import settings_from
from statcmp.errors import DISK_FULL, StatcmpError
from statcmp.pipeline.plan import Plan

# With these arguments, what Snakemake prints is the answer.
_QUESTIONS = {
    "-n",
    "--dry-run",
    "--dryrun",
    "--dag",
    "--rulegraph",
    "--summary",
    "--report",
    "--help",
}


def execute(arguments: Namespace) -> None:
    settings = settings_from(arguments)
    plan = Plan(settings | {"output": arguments.output or settings["output"]})
    command = _command(arguments, plan.workspace.work)
    data = plan.data()  # first, since a wrong path should leave no folder behind
    plan.workspace.claim()
    located = plan.settings | {"inputs": plan.inputs, "output": str(plan.workspace.output)}
    (plan.workspace.work / "config.json").write_text(json.dumps(located))

    if not arguments.snakemake and not arguments.verbose and plan.is_built(data):
        print("Nothing to be done: the report is up to date.")
    else:
        asks = arguments.verbose or _QUESTIONS & set(arguments.snakemake)
        earlier_logs, chatter = _logs(plan.workspace.work), Chatter()
        with nullcontext() if asks else chatter:
            succeeded = _snakemake(command)
        if not succeeded:
            raise StatcmpError(_cause(chatter.text, plan.workspace.work, earlier_logs))
    # Snakemake's own arguments can stop the workflow before the report.
    if not arguments.snakemake or plan.is_built(data):
        print(*plan.workspace.closing_lines(), sep="\n")


def _command(arguments: Namespace, work: Path) -> list[str]:
    cores = arguments.cores or "all"
    if cores != "all" and not (cores.isdecimal() and int(cores)):
        raise StatcmpError(f'--cores takes a number from 1, or "all", not "{cores}".')
    if arguments.slurm and not find_spec("snakemake_executor_plugin_slurm"):
        raise StatcmpError("--slurm needs:  pip install snakemake-executor-plugin-slurm")
    return [
        *["--profile", str(SLURM_PROFILE)] * arguments.slurm,
        *["--cores", cores] * bool(arguments.cores or not arguments.slurm),
        *["--workflow-profile", str(DEFAULT_PROFILE / "config.yaml")],
        *["--configfile", str(work / "config.json")],
        *["--snakefile", str(SNAKEFILE), "--directory", str(work)],
        *arguments.snakemake,
    ]


def _snakemake(command: list[str]) -> bool:
    """Run Snakemake in this process, so that killing this process stops it and frees the lock."""
    gc.disable()  # its many imports leave no garbage
    from snakemake.cli import main

    gc.freeze()
    gc.enable()

    home, interrupted = Path.cwd(), False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True  # Snakemake catches the exception, and reports a failure
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    try:
        main(command)
    except SystemExit as stop:
        if interrupted:
            raise KeyboardInterrupt from None
        return not stop.code
    finally:
        os.chdir(home)
    return True


def _logs(work: Path) -> set[tuple[Path, int]]:
    return {(log, log.stat().st_mtime_ns) for log in work.glob("results/*/logs/*.log")}


def _cause(printed: str, work: Path, earlier_logs: set[tuple[Path, int]]) -> str:
    """Find a job's own message; on a cluster it is only in the job's log."""
    for text in [
        *(log.read_text("utf-8") for log, _ in sorted(_logs(work) - earlier_logs)),
        printed,
    ]:
        if message := errors_in(text):
            return message
    if "No space left on device" in printed or "Disk quota exceeded" in printed:
        return DISK_FULL
    with suppress(OSError):
        (work / "snakemake.log").write_text(printed, encoding="utf-8")
    last_words = [line for line in printed.splitlines() if line.strip()][-6:]
    return "\n".join(["Snakemake stopped.", *last_words, "Add --verbose to see all that it says."])
