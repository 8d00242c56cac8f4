"""The jobs that span all problems keep little of each."""

import builders
from builders import build_in_process, peak_bytes, write_runs

from statcmp import shelf
from statcmp.pipeline import render

KILOBYTES_A_PROBLEM = {"compare_across": 35, "render_overview": 20, "publish": 15}


def test_memory_hardly_grows_with_the_problems(tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "_IN_MEMORY", 1)
    monkeypatch.setattr(render, "_ROW_GROUP", 1000)
    peaks = {name: [] for name in KILOBYTES_A_PROBLEM}

    def watch(module, name):
        stage = getattr(module, name)
        monkeypatch.setattr(
            module, name, lambda *a, **k: peaks[name].append(peak_bytes(stage, *a, **k))
        )

    watch(builders.stages, "compare_across")
    watch(builders, "render_overview")
    watch(builders, "publish")
    for step, count in enumerate([4, 4, 34]):  # the first fills the caches
        problems = [f"p{number}" for number in range(count)]
        for pace, name in enumerate("ABCDEF", 1):
            write_runs(tmp_path / f"logs{step}/{name}.csv", name, pace / 4, problems)
        build_in_process(tmp_path / f"logs{step}", tmp_path / f"out{step}", optimum=0)
    growth = {name: (many - few) / 30e3 for name, (_, few, many) in peaks.items()}
    assert all(growth[name] < most for name, most in KILOBYTES_A_PROBLEM.items()), growth
