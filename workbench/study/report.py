"""What every study notebook does with its parameters: plan, run, then show and export results."""

import os
import sys
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import Image, display
from matplotlib import rc_context
from matplotlib.figure import Figure

from workbench.errors import InputError
from workbench.outputs import Outputs
from workbench.progress import IN_A_TERMINAL
from workbench.study.claims import Claim
from workbench.study.exports import PAGE, exports, out_folder
from workbench.study.figures import STYLE
from workbench.study.formats import Table, write_csv
from workbench.study.grid import grid_configs
from workbench.study.parameters import assigned_names, check_names
from workbench.study.store import curve_table, read_exports, run_table, write_exports
from workbench.study.study import Study, TimedStudy
from workbench.study.tables import contrast_tables, plan_table, verdict_table

TABLE, FIGURE = ("csv", "md", "tex"), ("png", "pdf")
VERDICTS = ("contrasts", "verdicts")


def _named(stems: Sequence[str], suffixes: Sequence[str]) -> list[str]:
    return [f"{stem}.{suffix}" for stem in stems for suffix in suffixes]


class RunsFailed(Exception):
    """Raised once all else is done, so that the notebook's exit status is not 0."""


class Report:
    """`parameters` is the notebook's `globals()`. Whatever is shown is also written to `out`.

    `tables`, `figures` and `files` name what it will write, so that a user's file in the way is
    found before training.
    """

    def __init__(
        self,
        parameters: Mapping[str, Any],
        *,
        tables: Sequence[str] = (),
        figures: Sequence[str] = (),
        files: Sequence[str] = (),
    ) -> None:
        self.parameters = parameters
        self._files = [*_named([*tables, *VERDICTS], TABLE), *_named(figures, FIGURE), *files]
        # papermill only warns of an unknown name. Its cell follows the notebook's own.
        for own, injected in pairwise(parameters.get("In", ())):
            if injected.startswith("# Parameters\n") and "\nredraw = " in own:
                check_names(assigned_names(injected), assigned_names(own))

    def _folder(self, name: str) -> Path | None:
        value = self.parameters[name]
        return None if value is None else Path(str(value)).expanduser()

    @property
    def out(self) -> Path:
        return out_folder(self.parameters["out"], self.parameters["corpora"])

    @property
    def _exports(self) -> Outputs:
        return exports(self.out)

    def plan(self, *grids: Mapping[str, Any], timed: bool = False) -> None:
        """Cross each grid's axes with the corpora, inputs and seeds, and say what is left to do."""
        if self.parameters["redraw"]:
            print("Redrawing from exported runs: nothing is trained.")
            return
        configs = grid_configs(self.parameters, grids)
        store, resume = self._folder("store") or "runs", self._folder("resume")
        self.study = (TimedStudy if timed else Study)(configs, store=store, resume=resume)
        print(plan_table(self.study.plan()).plain())

    def run(self) -> pd.DataFrame:
        """Train or redraw, export `runs.csv` and `curves.csv`, and return the finished runs."""
        folders = {"out": self.out, "store": self._folder("store") or Path()}
        for name in ["out"] if self.parameters["redraw"] else folders:
            try:
                folders[name].mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise InputError(f"{name} must be a folder that can be written: {error}") from error
        self._exports.require_own(["runs.csv", "curves.csv", *self._files])
        self.notes = []
        if redraw := self._folder("redraw"):
            records = read_exports(redraw)
            runs, self.curves = run_table(records), curve_table(records)
        else:
            jobs, scheduler = self.parameters.get("jobs"), self.parameters.get("scheduler")
            runs, self.curves = self.study.run(jobs=jobs, scheduler=scheduler), self.study.curves()
            if left_out := runs.attrs["left_out"]:
                self.notes.append(f"Left out, for want of data: {', '.join(left_out)}.")
        self._clear()
        write_exports(self.out, runs, self.curves)
        self.failed, finished = runs[runs["error"].notna()], runs[runs["error"].isna()]
        if finished.empty:
            self._raise_failures()
            raise InputError("There are no finished runs to draw.")
        if len(self.failed):
            self.notes.append(f"{len(self.failed)} failed runs are left out: see runs.csv.")
        sys.stderr.flush()  # the progress bar's last line
        places = finished["device"] + ", with the " + finished["backend"]
        for place, count in places.value_counts().items():
            print(f"{count} runs on {place} back end.")
        if IN_A_TERMINAL not in os.environ:
            print(f"Tables and figures go to {self.out}.")
        return finished.infer_objects()

    def table(self, name: str, tables: Table | Sequence[Table], *, terminal: bool = True) -> None:
        """Show tables, and write them together as CSV, Markdown and LaTeX."""
        tables = [tables] if isinstance(tables, Table) else tables
        tables = [table._replace(notes=[*table.notes, *self.notes]) for table in tables]
        self._exports.remove(_named([name], TABLE))
        if tables:
            with self._exports.path(f"{name}.csv") as path:
                write_csv(path, pd.concat([table.data for table in tables]))
            for suffix, form in {"md": Table.markdown, "tex": Table.latex}.items():
                self._exports.write_text(f"{name}.{suffix}", "\n".join(map(form, tables)))
        for table in tables:
            display(table.shown(), raw=True, metadata={"terminal": terminal})

    def figure(self, name: str, figure: Figure | None) -> None:
        """Show a figure, and write it as PNG and PDF."""
        self._exports.remove(_named([name], FIGURE))
        if figure is None:
            print("These runs hold nothing for this figure to compare.")
            return
        for suffix, metadata in [("png", {}), ("pdf", {"CreationDate": None})]:
            with rc_context(STYLE), self._exports.path(f"{name}.{suffix}") as path:
                figure.savefig(path, dpi=200, metadata=metadata)
        png, width = (self.out / f"{name}.png").read_bytes(), round(110 * figure.get_figwidth())
        display(Image(png, width=width), metadata={"figure": f"{name}.png"})

    def verdicts(self, runs: pd.DataFrame, *claims: Claim) -> None:
        """End the notebook: each claim's contrasts, the verdicts, and an error if a run failed."""
        self.table("contrasts", contrast_tables(runs, claims), terminal=False)
        self.table("verdicts", verdict_table(runs, claims))
        self._raise_failures()

    def _clear(self) -> None:
        """An earlier study's files must not pass for this one's."""
        pages = [path.stem for path in self.out.glob("*.html")]
        pages = _named([p for p in pages if (self.out / f"{p}.ipynb").exists()], PAGE)
        self._exports.remove([*self._files, *pages])
        if pages and IN_A_TERMINAL not in os.environ:
            print(f"{' and '.join(pages)} showed earlier runs: `workbench study` writes them anew.")

    def _raise_failures(self) -> None:
        if len(self.failed):
            raise RunsFailed(
                f"Failed runs: {len(self.failed)}. Each cause is in {self.out / 'runs.csv'}; "
                f"the first: {self.failed['error'].iloc[0]}"
            )
