"""A table as plain text, Markdown, LaTeX and CSV. In each, a user's text stays text."""

import re
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

import pandas as pd
from tabulate import tabulate

from workbench.files import FORMULA, spreadsheet_text, write_text
from workbench.study.show.latex import WIDEST_CELL, latex_table

EACH_SEED = "each seed"  # a column that a paper has no room for


class Table(NamedTuple):
    """`text` is what a reader sees, and `data` the same in unrounded numbers."""

    title: str
    text: pd.DataFrame
    data: pd.DataFrame
    notes: Sequence[str] = ()
    marks: pd.DataFrame | None = None
    """The `standings` of the cells in some of the columns of `text`."""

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

    def latex(self, label: str = "tab:scores") -> str:
        text = self.text.drop(columns=EACH_SEED, errors="ignore")
        return latex_table(self.title, text, self.marks, self.notes, label)

    def __str__(self) -> str:
        return self.plain()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, bool]]:
        return self.shown(), {"terminal": True}


def _markdown(text: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]<>|&#~])", r"\\\1", re.sub(r"\s", " ", text))
    return escaped.replace("$", "<span>$</span>")  # Jupyter reads maths before it reads escapes


def write_csv(path: Path, frame: pd.DataFrame) -> None:
    write_text(path, spreadsheet_text(frame))


def read_csv(path: Path | BinaryIO, *, text: Sequence[str]) -> pd.DataFrame:
    """Read what `write_csv` wrote. The columns in `text` stay text, whatever they look like."""
    frame = pd.read_csv(path, dtype=dict.fromkeys(text, str), keep_default_na=False, na_values=[""])
    return frame.replace(f"^'({FORMULA})", r"\1", regex=True)
