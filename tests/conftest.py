import pytest
from builders import CASES, ROOT, statcmp


@pytest.fixture(scope="session")
def example_report(tmp_path_factory):
    output = tmp_path_factory.mktemp("example")
    statcmp("run", ROOT / "config/example", "-o", output, "--cores", 2)
    return output / "report"


@pytest.fixture(scope="session")
def names_report(tmp_path_factory):
    output = tmp_path_factory.mktemp("names")
    kinds = "[tests, tests-full, dominance, ecdf, convergence, box, heatmap, lines, pooled-ecdf]"
    settings = ["--set", "targets=[0]", "--set", f"paper.figures={kinds}"]
    statcmp("run", CASES / "names.csv", "-o", output, *settings)
    return output / "report"
