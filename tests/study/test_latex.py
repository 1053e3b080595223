import shutil
import subprocess
from pathlib import Path

import pytest
from scipy import stats

from tests.study.helpers import made_up, together
from tests.study.test_tables import AWKWARD
from workbench.study import tables

SCORES = {"near": [83.0, 84.0, 83.4], "top": [83.0, 85.0, 84.0], "far": [70.0, 71.0, 72.0]}


def test_the_best_is_bold_and_those_surely_below_it_are_marked():
    latex = tables.score_table(made_up(SCORES)).latex("tab:my study")
    rows = {line.split()[0]: line for line in latex.splitlines() if " & " in line}
    assert r"\textbf{84.00 $\pm$ 1.00}" in rows["top"]
    assert [name for name in SCORES if "dagger" in rows[name]] == ["far"]
    assert latex.count("textbf") == latex.count(r"\label{tab:my-study}") == 1


def test_the_marks_allow_for_every_pair():
    scores = {"top": [83.0, 85.0, 84.0], "next": [80.5, 83.3, 80.9]}
    assert 0.05 / 2 < stats.ttest_rel(*scores.values()).pvalue < 0.05
    assert list(tables.score_table(made_up(scores)).marks["test"]) == ["best", "below"]
    scores["third"] = [80.0, 80.0, 84.0]
    assert list(tables.score_table(made_up(scores)).marks["test"]) == ["best", "", ""]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_a_wide_and_long_table_fits_a_paper():
    runs = together(*(made_up(SCORES, corpus=f"{AWKWARD} {number}") for number in range(15)))
    floats = [tables.score_table(runs).latex("a"), tables.corpus_tables(runs)[0].latex("b")]
    opening = r"\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}\begin{document}"
    Path("paper.tex").write_text("\n".join([opening, "Text", *floats, r"\end{document}"]))
    ended = subprocess.run(["pdflatex", "-halt-on-error", "paper"], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout
    assert "Overfull" not in ended.stdout
    assert "too large" not in ended.stdout
