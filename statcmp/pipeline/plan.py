"""All that the Snakefile needs to know: the settings, where results go, and what jobs need."""

import glob
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from statcmp.pipeline.keys import key_of, library_fingerprint
from statcmp.pipeline.workspace import Workspace
from statcmp.reading.sources import Source, find_sources, fingerprint
from statcmp.settings.names import settings_with_names
from statcmp.settings.schema import COCO_PREFIX, Config, absolute, complete
from statcmp.settings.stages import EcdfSettings, OverallSettings, PairSettings, ReadSettings


class Plan:
    """Results lie in `work/results/{data}/`, in folders named after the settings that they use.

    `data` stands for the logs, the code and the settings for reading. So any change asks for files
    that do not exist yet, and no result can be stale, whatever its time stamp.
    """

    def __init__(self, config: Mapping[str, Any]) -> None:
        self.settings = settings = complete(config)
        self.inputs = [absolute(path) for path in settings["inputs"]]
        self.workspace = Workspace(Path(absolute(settings["output"])))

        # The report records these, so they must not depend on where or how it was built.
        recorded = _without(settings, "output", "batch_size")
        recorded["inputs"] = sorted(
            path if path.startswith(COCO_PREFIX) else Path(path).name for path in self.inputs
        )

        front = settings["reference_front"]
        self.reference_front = front and absolute(front)
        recorded["reference_front"] = front and Path(front).name

        self.settings_of: dict[str, Config] = {
            "ingest": ReadSettings.pick(settings)
            | {"batch_size": settings["batch_size"], "reference_front": self.reference_front},
            "check_names": settings_with_names(settings),
            "ecdf": EcdfSettings.pick(settings),
            "test": PairSettings.pick(settings),
            "across": OverallSettings.pick(settings),
            "pages": _without(recorded, "paper"),
            "index": recorded,
            "paper": recorded,
        }

        def folder(rule: str, *depends_on: str) -> str:
            return f"{rule}-{key_of([self.settings_of[each] for each in depends_on])}"

        self.folders = {
            "ingest": "runs",
            "logs": "logs",
            **{rule: folder(rule, rule) for rule in self.settings_of if rule != "ingest"},
            "across": folder("across", "test", "across"),
            "tables": folder("tables", "ecdf", "test", "across"),
            "report": folder("report", "index"),
        }

    def path(self, rule: str, name: str = "") -> str:
        """Return a pattern for a rule's output, with the wildcard `data`."""
        return Path(self.work, "results/{data}", self.folders[rule], name).as_posix()

    def sources(self) -> list[Source]:
        return find_sources(self.inputs, exclude=self.workspace.output)

    def data_key(self) -> str:
        """Return the wildcard `data` for the logs as they are now."""
        logs = fingerprint(self.sources())
        fronts = _time_stamps(self.reference_front or "")
        return key_of(logs, fronts, library_fingerprint(), self.settings_of["ingest"])

    def is_built(self, data: str) -> bool:
        """Tell whether `report/` is the whole report on these logs. If not, remove its marker."""
        marker = self.workspace.work / "results" / data / self.folders["report"]
        if marker.exists() and marker.read_text() != self.workspace.report_fingerprint():
            marker.unlink()  # the report was replaced, or has lost a file
        return marker.exists()

    def target(self, data: str) -> str:
        """Return the file to ask Snakemake for. It exists only if the report is built."""
        self.is_built(data)
        return self.path("report").format(data=data)

    @cached_property
    def log_megabytes(self) -> float:
        return sum(file.size for source in self.sources() for file in source.files) / 1e6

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


def _time_stamps(pattern: str) -> list[tuple[str, int, int]]:
    """List the files that match a path with `{problem}`, each with the times of its changes."""
    paths = sorted(glob.glob(glob.escape(pattern).replace("{problem}", "*")))  # noqa: PTH207
    statuses = ((path, Path(path).stat()) for path in paths)
    return [(path, status.st_mtime_ns, status.st_ctime_ns) for path, status in statuses]


def _without(settings: Config, *keys: str) -> Config:
    return {key: value for key, value in settings.items() if key not in keys}
