"""Finding files, archives and their limits, and the cache."""

import gzip
import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tracemalloc
import zipfile

import numpy as np
import pyarrow as pa
import pytest
from reading.helpers import (
    FINALS,
    TRACES,
    audit,
    each_run,
    finals,
    read,
    refusal,
    write,
    write_coco,
)

from statcmp.errors import StatcmpError
from statcmp.reading import archives
from statcmp.reading.sources import find_sources, fingerprint

RUNS = [[(1, 9.0), (5, 2.0)], [(1, 8.0), (7, 1.0)]]
TABLE = FINALS + "A,f,1,5\n"


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def test_finding_sources_loads_no_heavy_library():
    code = "import sys, statcmp.reading.sources; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_bad_inputs(tmp_path):
    assert "No inputs" in refusal()
    assert "does not exist" in refusal(tmp_path / "none")
    assert "holds no logs" in refusal(tmp_path)
    assert "no known format" in refusal(write(tmp_path / "a.bin", bytes(range(256))))
    assert "no known format" in refusal(tmp_path / "a.bin", write(tmp_path / "t.csv", TABLE))


def test_litter_loops_and_pipes(tmp_path):
    for name in ("t.csv", ".git/x.csv", ".snakemake/x.csv", "._t.csv", "README", "config.yaml"):
        write(tmp_path / name, TABLE)
    assert audit(read(tmp_path)) == ""
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "broken").symlink_to("nowhere")
    os.mkfifo(tmp_path / "pipe")
    catalog = read(tmp_path)
    assert (finals(catalog), len(catalog.inventory.audit)) == ({("f", "A"): [5]}, 3)
    assert "no regular file" in refusal(tmp_path / "pipe")


def test_an_input_given_twice_is_read_once(tmp_path):
    path = write(tmp_path / "logs/t.csv", TABLE)
    for inputs in [(path, path), (path, path.parent)]:
        catalog = read(*inputs)
        assert (finals(catalog), len(catalog.inventory.audit)) == ({("f", "A"): [5]}, 1)


def test_outputs_are_never_read(tmp_path):
    write(tmp_path / "t.csv", TABLE)
    before = fingerprint(find_sources([tmp_path], exclude=tmp_path))
    for name in ("report/a.csv", "work/a.csv", "kept/a.csv", "old/a.csv", "old/.statcmp"):
        write(tmp_path / name, TABLE)
    assert fingerprint(find_sources([tmp_path], exclude=tmp_path)) == before
    with pytest.raises(StatcmpError):
        find_sources([tmp_path / "old"])


def test_the_fingerprint_follows_every_change(tmp_path):
    data = write_coco(tmp_path / "A", RUNS)
    older = write(tmp_path / "older", data.read_text().replace("+9", "+7"))
    os.utime(older, ns=(0, data.stat().st_mtime_ns - 1))
    seen = {fingerprint(find_sources([tmp_path / "A"]))}
    for change in (lambda: older.replace(data), lambda: write(data, "%\n"), data.unlink):
        change()
        seen.add(fingerprint(find_sources([tmp_path / "A"])))
    assert len(seen) == 4


def test_archives_leave_no_file_whatever_their_members_are_called(tmp_path):
    inner = zipped({"../../t.csv": TABLE, "__MACOSX/._t.csv": b"\0"})
    path = write(tmp_path / "in/outer.zip", zipped({"/abs/inner.zip": inner}))
    catalog = read(path)
    assert (finals(catalog), audit(catalog)) == ({("f", "A"): [5]}, "")
    assert [p for p in tmp_path.rglob("*") if p.is_file()] == [path]
    assert catalog.inventory.inputs[0].sha256 == hashlib.sha256(path.read_bytes()).hexdigest()


def test_limits(tmp_path, monkeypatch):
    content = TABLE
    for _ in range(archives.MAX_NESTING + 1):
        content = zipped({"a.zip": content})
    assert "nested" in refusal(write(tmp_path / "a.zip", content))
    header = tarfile.TarInfo("huge.csv")
    header.size = archives.MAX_UNPACKED + 1
    assert "1024 MiB" in refusal(write(tmp_path / "a.tgz", gzip.compress(header.tobuf())))
    many = "".join(f"A{i},f,1,1\n" for i in range(501))
    assert "the limit is 500" in refusal(write(tmp_path / "t.csv", FINALS + many))
    many = "".join(f"A{i},f,1,1\n" for i in range(5001))
    assert "5,000 algorithms" in refusal(write(tmp_path / "t.csv", FINALS + many))
    monkeypatch.setattr(archives, "MAX_UNPACKED", 1000)
    assert "unpacks to more" in refusal(write(tmp_path / "a.gz", gzip.compress(b"1" * 1001)))
    assert "unpacks to more" in refusal(write(tmp_path / "a.zip", zipped({"a": "1" * 1001})))


@pytest.mark.parametrize("kind", ["zip", "gztar", "xztar", "tar"])
def test_a_cut_archive_is_refused(tmp_path, kind):
    write_coco(tmp_path / "A", RUNS)
    path = tmp_path / shutil.make_archive(tmp_path / "a", kind, tmp_path / "A")
    content = path.read_bytes()
    cut = content.rindex(b"./data_f1/bbob") if kind == "tar" else len(content) - 30
    assert "damaged" in refusal(write(path, content[:cut]))


def test_the_cache_opens_only_what_changed(tmp_path):
    logs, cache = tmp_path / "logs", tmp_path / "cache"
    mine = write(cache / "mine.parquet", "x")

    def opened(**settings):
        lines = []
        cached, fresh = (
            read(logs, cache=cache, progress=lines.append, **settings),
            read(logs, **settings),
        )
        assert (cached.inventory, list(each_run(cached))) == (
            fresh.inventory,
            list(each_run(fresh)),
        )
        return [line.removeprefix("Reading logs/") for line in lines]

    write_coco(logs / "A", RUNS)
    write(logs / "notes.txt", "x")
    assert opened() == ["A", "notes.txt"]
    data = write_coco(logs / "B", RUNS[:1])
    assert opened() == ["B"]
    assert opened(budget=3, algorithms=["A"], optimum=1) == []
    write(data, data.read_text() + "9 0 1.0 1\n7")
    assert opened() == ["B"]
    assert opened(salt="new") == ["A", "B", "notes.txt"]
    for path in set(cache.iterdir()) - {mine}:
        write(path, "damaged")
    assert opened(salt="new") == ["A", "B", "notes.txt"]
    assert (len(list(cache.iterdir())), mine.read_text()) == (10, "x")


def test_a_slice_of_problems_loads_a_slice_of_the_points(tmp_path):
    rows = "".join(f"A,f{f},1,{n},{f - n}\n" for f in range(60) for n in range(1, 5001))
    held = pa.total_allocated_bytes()
    catalog = read(write(tmp_path / "t.csv", TRACES + rows), cache=tmp_path / "cache")
    tracemalloc.start()
    for f, runs in zip((9, 10), catalog.runs(catalog.inventory.problems[9:11]), strict=True):
        assert np.array_equal(runs.value, f - np.arange(1, 5001))
    peak = tracemalloc.get_traced_memory()[1] + pa.total_allocated_bytes() - held
    tracemalloc.stop()
    assert peak < 60 * 5000 * 8  # what the values alone would take


def test_place_order_and_threads_change_nothing(tmp_path):
    for place in ("here", "far/away"):
        write_coco(tmp_path / place / "A", RUNS).with_suffix(".tdat").unlink()
        write_coco(tmp_path / place / "B", RUNS[::-1], function=2)
        write(tmp_path / place / "t.csv", TABLE)
    names = ["A", "B", "t.csv"]
    first = read(*(tmp_path / "here" / name for name in names))
    second = read(*(tmp_path / "far/away" / name for name in names[::-1]), threads=3)
    assert (first.inventory, list(each_run(first))) == (second.inventory, list(each_run(second)))
    assert str(tmp_path) not in repr(first.inventory)
