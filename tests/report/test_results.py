"""Finding a panel's rows in the tables, and choosing the panels to show."""

import numpy as np
import pyarrow as pa

import statcmp
from statcmp.bundle import EXAMPLE
from statcmp.model import Inventory
from statcmp.report.pages.levels import shown_panels
from statcmp.report.results import Results


def test_rows_without_a_level_are_one_panel_whatever_lies_under_their_nulls():
    level = pa.array([7.0, 8.0, -1.0], mask=np.array([True, True, False]))
    keys = {"metric": [""] * 3, "problem": ["p"] * 3, "view": ["final"] * 3, "level": level}
    results = Results(Inventory((), (), {}, 0, (), ()), {}, {"summary": pa.table(keys)})
    assert [len(results.rows("summary", "", "p", "final", each)) for each in (None, -1)] == [2, 1]


def test_the_targets_on_a_page_are_those_that_the_analysis_gave_effects():
    study = statcmp.analyze(EXAMPLE, problems=["bbob f1 5-D"], details=False)
    [problem] = study.results.inventory.problems
    shown = [p.level for p in shown_panels(study.results, problem) if p.view == "target"]
    pairs = study.pairs.query("view == 'target'")
    with_effects = set(pairs.level[pairs.effect.notna()])
    assert len(shown) == 11 and len(with_effects) > 5 and with_effects <= set(shown)
