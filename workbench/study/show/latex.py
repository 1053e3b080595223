"""A table as LaTeX that goes into a paper unedited. It needs booktabs and graphicx."""

import re
from collections.abc import Sequence

import pandas as pd

from workbench.study.stats.estimates import BELOW, BEST

ROWS_ON_A_PAGE = 40
WIDEST_CELL = 44
LETTERS_IN_A_COLUMN = 64  # a wider table spans both columns of a paper that has two
_SIGNS = {
    **{sign: "\\" + sign for sign in "&%$#_{}"},
    **{"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\\": r"\textbackslash{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "±": r"$\pm$"},
    # After \\ or a rule, a bare [ or * would be read as an option.
    **{"[": "{[}", "*": "{*}"},
}
_KEY = (
    r"Bold: the highest mean. $\dagger$: below it at $p < 0.05$, by the test of the verdicts, "
    "paired by seed, with Holm's correction over all pairs."
)
_FITTED = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"


def latex_table(
    title: str, text: pd.DataFrame, marks: pd.DataFrame | None, notes: Sequence[str], label: str
) -> str:
    """One float for each page of rows, scaled down if it is wider than the line."""
    cells = text.map(_escaped).rename(columns=_escaped)
    for column, kinds in () if marks is None else marks.rename(columns=_escaped).items():
        cells[column] = cells[column].mask(kinds == BEST, r"\textbf{" + cells[column] + "}")
        cells[column] = cells[column].mask(kinds == BELOW, cells[column] + r"\rlap{$^\dagger$}")
    columns = "".join(_alignment(text[name]) for name in text)
    widths = (min(WIDEST_CELL, max(map(len, [name, *text[name]]))) + 2 for name in text.columns)
    kind = "table*" if sum(widths) > LETTERS_IN_A_COLUMN else "table"
    notes = [*map(_escaped, notes), *[_KEY] * (marks is not None)]
    label, lines = re.sub(r"[^\w:-]+", "-", label, flags=re.ASCII), []
    for start in range(0, len(cells), ROWS_ON_A_PAGE):
        page = cells.iloc[start : start + ROWS_ON_A_PAGE].style.hide(axis="index")
        ending = " (continued)}" if start else rf"}}\label{{{label}}}"
        lines += [
            rf"\begin{{{kind}}}\centering\small",
            rf"\caption{{{_escaped(title)}{ending}\smallskip",
            f"{_FITTED}{{{page.to_latex(column_format=columns, hrules=True).strip()}}}",
            rf"\end{{{kind}}}",
        ]
    footer = rf"\par\smallskip\parbox{{\linewidth}}{{\footnotesize {' '.join(notes)}}}"
    return "\n".join([*lines[:-1], footer, *lines[-1:], ""])


def _escaped(text: str) -> str:
    escaped = re.sub(r"\s", " ", text).translate(str.maketrans(_SIGNS))
    return re.sub(r"(?<![\w-])-(?=[\d ])", "$-$", escaped)


def _alignment(cells: pd.Series) -> str:
    if all(re.fullmatch(r"[-+\d.,±% ]*", cell) for cell in cells):
        return "r"
    return "p{5cm}" if max(map(len, cells)) > WIDEST_CELL else "l"
