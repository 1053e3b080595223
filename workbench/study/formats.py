"""A table as plain text, Markdown, LaTeX and CSV. In each, a user's text stays text."""

import re
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from tabulate import tabulate

from workbench.files import write_text

ROWS_ON_A_PAGE = 40
WIDEST_CELL = 44
LATEX = {
    **{sign: "\\" + sign for sign in "&%$#_{}"},
    **{"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\\": r"\textbackslash{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "±": r"$\pm$"},
    # After \\ or a rule, a bare [ or * would be read as an option.
    **{"[": "{[}", "*": "{*}"},
}
# A spreadsheet runs a cell that opens with one of these as a formula; a quote in front stops it.
FORMULA = r"'*[=+\-@\t\r]"


class Table(NamedTuple):
    """`text` is what a reader sees, and `data` the same in unrounded numbers."""

    title: str
    text: pd.DataFrame
    data: pd.DataFrame
    notes: Sequence[str] = ()

    def shown(self) -> dict[str, str]:
        """The forms that a notebook chooses from."""
        return {"text/markdown": self.markdown(), "text/plain": self.plain()}

    def plain(self) -> str:
        rows = self.text.map(lambda cell: textwrap.fill(cell, WIDEST_CELL)).to_numpy().tolist()
        body = tabulate(rows, list(self.text), disable_numparse=True)
        return "\n".join([self.title, "", body, *self.notes, ""])

    def markdown(self) -> str:
        rows = self.text.map(_markdown).to_numpy().tolist()
        header = [_markdown(name) for name in self.text.columns]
        body = tabulate(rows, header, tablefmt="github", disable_numparse=True)
        parts = [f"**{_markdown(self.title)}**", body, *map(_markdown, self.notes)]
        return "\n\n".join(parts) + "\n"

    def latex(self) -> str:
        """Needs booktabs, and longtable when it runs past a page."""
        header, *rows = (
            " & ".join(map(_latex, row)) + r" \\"
            for row in [self.text.columns, *self.text.to_numpy()]
        )
        columns = "".join(_latex_column(self.text[name]) for name in self.text)
        caption = rf"\caption{{{_latex(self.title)}}}"
        notes = [rf"\par{{\footnotesize {_latex(note)}\par}}" for note in self.notes]
        if len(rows) > ROWS_ON_A_PAGE:
            opening = [rf"{{\small\begin{{longtable}}{{{columns}}}", caption + r" \\"]
            rule, closing = r"\midrule\endhead", [r"\end{longtable}}", *notes]
        else:
            opening = [
                r"\begin{table}\centering\small",
                caption,
                rf"\begin{{tabular}}{{{columns}}}",
            ]
            rule, closing = r"\midrule", [r"\end{tabular}\smallskip", *notes, r"\end{table}"]
        return "\n".join([*opening, r"\toprule", header, rule, *rows, r"\bottomrule", *closing, ""])


def _markdown(text: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]<>|&#~])", r"\\\1", re.sub(r"\s", " ", text))
    return escaped.replace("$", "<span>$</span>")  # Jupyter reads maths before it reads escapes


def _latex(text: str) -> str:
    escaped = re.sub(r"\s", " ", text).translate(str.maketrans(LATEX))
    return re.sub(r"(?<![\w-])-(?=[\d ])", "$-$", escaped)


def _latex_column(cells: pd.Series) -> str:
    if all(re.fullmatch(r"[-+\d.,±% ]*", cell) for cell in cells):
        return "r"
    return "p{5cm}" if max(map(len, cells)) > WIDEST_CELL else "l"


def write_csv(path: Path, frame: pd.DataFrame) -> None:
    quoted = frame.replace(f"^({FORMULA})", r"'\1", regex=True)
    write_text(path, quoted.to_csv(index=False, lineterminator="\n"))


def read_csv(path: Path, *, text: Sequence[str]) -> pd.DataFrame:
    """Read what `write_csv` wrote. The columns in `text` stay text, whatever they look like."""
    frame = pd.read_csv(path, dtype=dict.fromkeys(text, str), keep_default_na=False, na_values=[""])
    return frame.replace(f"^'({FORMULA})", r"\1", regex=True)
