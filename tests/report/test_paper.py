import csv
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from builders import ROOT, build_in_process, table_of

from statcmp import StatcmpError
from statcmp.drawing.output.tex import to_tex

needs_tex = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdffonts")), reason="needs TeX"
)
EVERY_KIND = [
    "tests",
    "dominance",
    "ecdf",
    "box",
    "heatmap",
    "lines",
    "overall",
    "critical-difference",
]


def compiled_text(paper, folder):
    shutil.copytree(paper, folder)
    for _ in range(2):
        command = [
            "pdflatex",
            "-no-shell-escape",
            "-halt-on-error",
            "-interaction=batchmode",
            "main",
        ]
        assert subprocess.run(command, cwd=folder).returncode == 0, (
            folder / "main.log"
        ).read_text()[-1500:]
    log = (folder / "main.log").read_text(errors="replace")
    assert not re.findall(r"Overfull.*|.*undefined.*|Missing character.*", log)
    fonts = subprocess.check_output(["pdffonts", folder / "main.pdf"], text=True).splitlines()[2:]
    assert all("Type 3" not in font and font.split()[-5] == "yes" for font in fonts)
    return subprocess.check_output(["pdftotext", folder / "main.pdf", "-"], text=True)


@needs_tex
def test_the_examples_paper_compiles_on_its_own(example_report, tmp_path):
    text = " ".join(compiled_text(example_report / "paper", tmp_path / "paper").split())
    assert "Mann-Whitney test [1]" in text
    assert "H. B. Mann and D. R. Whitney" in text


@needs_tex
def test_troublesome_names_compile_and_print_as_they_are(names_report, tmp_path):
    text = compiled_text(names_report / "paper", tmp_path / "paper")
    assert all(name in text for name in ("50%&up", "<b>x</b>", "back\\slash", "$x^2$ #1 {y}~"))


@needs_tex
def test_thirty_long_names_fit_the_page(tmp_path):
    rng = np.random.default_rng(0)
    rows = [
        (
            f"Self_adaptive_differential_evolution_[{name}]_Жук",
            f"problem {problem}",
            rng.normal(name / 3),
        )
        for name in range(30)
        for problem in range(16)
        for _ in range(10)
    ]
    pd.DataFrame(rows, columns=["algorithm", "problem", "value"]).to_csv(
        tmp_path / "f.csv", index=False
    )
    paper = {"problems": ["problem 0"], "figures": EVERY_KIND, "values": "mean"}
    report = build_in_process(tmp_path / "f.csv", tmp_path / "out", paper=paper, resamples=0)
    assert "[U+0416]" in compiled_text(report / "paper", tmp_path / "paper")


def test_the_tables_hold_the_reports_numbers_with_the_best_in_bold(example_report):
    summary = table_of(example_report, "summary").query(
        "view == 'final' and problem == 'bbob f3 5-D'"
    )
    with (example_report / "paper/tables/5d-values.csv").open() as file:
        row = next(row for row in csv.DictReader(file) if row["problem"] == "bbob f3 5-D")
    assert [float(row[name]) for name in summary.algorithm] == pytest.approx(
        summary["median"].tolist(), rel=0.005
    )
    line = re.search(r"bbob f3 5-D.*", (example_report / "paper/tables/5d-values.tex").read_text())[
        0
    ]
    bold = ["bfseries" in cell for cell in line.split("&")[1:]]
    assert bold == (summary["median"] == summary["median"].min()).tolist()


def test_the_method_and_the_figures_follow_the_settings(tmp_path):
    paper = {
        "problems": [8],
        "views": [],
        "targets": [0.1],
        "budgets": [100],
        "figures": ["ecdf", "scaling"],
    }
    settings = {"test": "kruskal", "correction": "shaffer", "alpha": 0.01, "restarts": True}
    report = build_in_process(
        ROOT / "config/example", tmp_path, problems=[8], paper=paper, **settings
    )
    method = (report / "paper/method.tex").read_text()
    assert all(word in method for word in ("Dunn", "Shaffer", "0.01"))
    assert "Mann" not in method + (report / "paper/references.bib").read_text()
    keys = {key for keys in re.findall(r"cite\{(.*?)\}", method) for key in keys.split(",")}
    assert keys == set(re.findall(r"@\w+\{(\w+),", (report / "paper/references.bib").read_text()))
    assert len(list(report.glob("paper/figures/*.pdf"))) == 2 * 2 + 1
    assert "restarted" in next(report.glob("paper/captions/*target-16-ecdf.tex")).read_text()


@pytest.mark.parametrize("paper", [{"problems": ["bbob f9"]}, {"targets": [0.123]}])
def test_a_choice_that_matches_nothing_is_refused(paper, tmp_path):
    with pytest.raises(StatcmpError, match=r'"paper\.'):
        build_in_process(ROOT / "config/example", tmp_path, problems=["bbob f8 2-D"], paper=paper)


def test_tex_cannot_be_smuggled_in():
    assert to_tex(r"\input{x}--%") == r"\textbackslash{}input\{x\}-{}-\%"
