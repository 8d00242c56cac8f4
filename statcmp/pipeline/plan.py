"""All that the Snakefile needs to know: the settings, where results go, and what jobs need."""

import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from statcmp.pipeline.keys import key_of, library_fingerprint
from statcmp.pipeline.workspace import Workspace
from statcmp.reading.sources import Source, find_sources, fingerprint
from statcmp.settings.schema import complete
from statcmp.settings.stages import FigureSettings, OverallSettings, PairSettings, ReadSettings


class Plan:
    """Results lie in `work/results/{data}/`, in folders named after the settings that they use.

    `data` stands for the logs, the code and the settings for reading. So a change of any kind
    asks for files that do not exist yet, and neither time stamps nor Snakemake's records matter.
    """

    def __init__(self, config: Mapping[str, Any]) -> None:
        self.settings = settings = complete(config)
        self.inputs = [str(_absolute(path)) for path in settings["inputs"]]
        self.workspace = Workspace(_absolute(settings["output"]))

        # The report records these, so they must not depend on where or how it was built.
        self.recorded = {k: v for k, v in settings.items() if k not in ("output", "batch_size")}
        self.recorded["inputs"] = sorted(Path(path).name for path in self.inputs)

        tests = key_of(PairSettings.pick(settings))
        ranks = key_of(tests, settings["indicator"])
        self.folders = {
            "traces": "traces",
            "samples": "samples",
            "logs": "logs",
            "tests": f"tests-{tests}",
            "ranks": f"ranks-{ranks}",
            "overall": f"overall-{key_of(tests, OverallSettings.pick(settings))}",
            "pages": f"pages-{key_of(ranks, FigureSettings.pick(settings))}",
            "overview": f"overview-{key_of(self.recorded)}",
            "seal": f"seal-{key_of(self.recorded)}",
        }

    def path(self, folder: str, name: str = "") -> str:
        """Return a pattern for a rule, with the wildcard `data`."""
        return Path(self.work, "results/{data}", self.folders[folder], name).as_posix()

    def sources(self) -> list[Source]:
        return find_sources(self.inputs, exclude=self.workspace.output)

    def data(self) -> str:
        """Return the wildcard `data` for the logs as they are now."""
        reading = [ReadSettings.pick(self.settings), self.settings["batch_size"]]
        return key_of(fingerprint(self.sources()), library_fingerprint(), reading)

    def is_built(self, data: str) -> bool:
        """Tell whether `report/` is the whole report on these logs. If not, remove its seal."""
        seal = self.workspace.work / "results" / data / self.folders["seal"]
        if seal.exists() and seal.read_text() != self.workspace.seal():
            seal.unlink()  # the report was replaced, or has lost a file
        return seal.exists()

    def target(self, data: str) -> str:
        """Return the file to ask Snakemake for. It exists only if the report is built."""
        self.is_built(data)
        return self.path("seal").format(data=data)

    @cached_property
    def log_megabytes(self) -> float:
        return sum(entry.size for source in self.sources() for entry in source.entries) / 1e6

    @cached_property
    def work(self) -> Path:
        """The work folder, by a path in which Snakemake finds no wildcards."""
        work = self.workspace.work.resolve()
        short = work.relative_to(Path.cwd()) if work.is_relative_to(Path.cwd()) else work
        if not {"{", "}"} & set(str(short)):
            return short
        link = Path(".snakemake", f"statcmp-{key_of(str(work))}")
        if not link.is_symlink():
            link.parent.mkdir(exist_ok=True)
            link.symlink_to(work, target_is_directory=True)
        return link


def batch_names(traces: str) -> list[str]:
    return sorted((path.stem for path in Path(traces).glob("*.parquet")), key=int)


def _absolute(path: str) -> Path:
    return Path(os.path.abspath(Path(path).expanduser()))  # noqa: PTH100 - links keep their names
