"""What every study notebook does with its parameters: plan, run, then show and export results."""

import os
import sys
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import Image, display
from matplotlib import rc_context
from matplotlib.figure import Figure
from pydantic import ValidationError

from workbench.errors import IN_A_TERMINAL, InputError, explained, for_a_notebook, unknown_name
from workbench.runs.store import curve_table, run_table
from workbench.settings.config import DEFAULTS, RunConfig
from workbench.study.claims import Claim
from workbench.study.costs import budget_plot
from workbench.study.notebook.command import DryRun, told
from workbench.study.notebook.exports import PAGE, exports, out_folder
from workbench.study.notebook.merging import grid_configs
from workbench.study.notebook.parameters import Parameters, listed
from workbench.study.notebook.run_files import read_exports, read_trials, table_attrs, write_exports
from workbench.study.notebook.stand_in import model_for
from workbench.study.search.winners import as_yaml
from workbench.study.show.findings import breakdown_table, contrast_tables, verdict_table
from workbench.study.show.names import OF_A_MODEL, with_variants
from workbench.study.show.style import STYLE
from workbench.study.show.table import Table, read_csv, write_csv
from workbench.study.show.winners import winner_table
from workbench.study.stats import counts
from workbench.study.study import Study

TABLE, FIGURE = ("csv", "md", "tex"), ("png", "pdf")
VERDICTS = ("contrasts", "verdicts")
TRIALS, SETTINGS = "trials.csv", "settings.yaml"
_KEPT = (SETTINGS, "breakdown.csv")  # a redrawn study cannot make these again


def _named(stems: Sequence[str], suffixes: Sequence[str]) -> list[str]:
    return [f"{stem}.{suffix}" for stem in stems for suffix in suffixes]


class RunsFailed(Exception):
    """Raised once all else is done, so that the notebook's exit status is not 0."""


class Report:
    """Shows a study's results, and writes whatever it shows to `out`.

    It takes the study's parameters by name, or from a notebook's `globals()`. `tables`, `figures`
    and `files` name what it will write, so that a user's file in the way is found before training.
    """

    def __init__(
        self,
        variables: Mapping[str, Any] = {},
        *,
        tables: Sequence[str] = (),
        figures: Sequence[str] = (),
        files: Sequence[str] = (),
        **named: Any,
    ) -> None:
        known = Parameters.model_fields
        for name in named.keys() - known:
            raise unknown_name("parameter", name, known)
        named = {name: variables[name] for name in known if name in variables} | named
        try:
            self.parameters = Parameters(**named)
        except ValidationError as error:
            raise explained(error, "parameter") from None
        self._files = [*_named([*tables, *VERDICTS], TABLE), *_named(figures, FIGURE), *files]
        self._files += [*_named(["winners"], TABLE), *_named(["budget"], FIGURE), TRIALS, SETTINGS]
        self._exports = exports(self.out)

    @property
    def out(self) -> Path:
        return out_folder(self.parameters.out or told().out, self.parameters.corpora)

    def plan(self, *grids: Any, timed: bool = False) -> None:
        """Cross each grid's axes with the corpora, inputs and seeds, and say what is left to do."""
        if (given := self.parameters).redraw:
            print("Redrawing from exported runs: nothing is trained.")
            return
        configs = grid_configs(given, grids)
        self.study = Study(
            configs,
            store=given.store or "runs",
            resume=given.resume,
            settings=given.tuned,
            match=given.match,
            controls=given.controls,
            timed=timed,
        )
        table = self.study.outlook(given.trials, given.jobs, given.space)
        print(table._replace(notes=[_shared_settings(configs), *table.notes]).plain())

    def stand_in(self, bert: str | None) -> str | None:
        """`bert` or, for want of one on `demo`, a tiny random model that needs no download."""
        return None if self.parameters.redraw else model_for(bert, self.parameters.corpora)

    def run(self, variants: Sequence[str] = ()) -> pd.DataFrame:
        """Train or redraw, export `runs.csv` and `curves.csv`, and return the finished runs.

        The settings in `variants` go into the models' names, as in "softmax, constrained".
        """
        given = self.parameters
        if not (given.redraw or hasattr(self, "study")):
            raise InputError("Call report.plan(...) before report.run().")
        variants = listed("variants", variants) if variants else []
        if unknown := [name for name in variants if name not in OF_A_MODEL]:
            raise unknown_name("setting of a model", unknown[0], OF_A_MODEL)
        if told().dry_run:
            raise DryRun
        folders = {"out": self.out} | ({} if given.redraw else {"store": self.study.store.folder})
        for name in folders:
            try:
                folders[name].mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise InputError(f"{name} must be a folder that can be written: {error}") from error
        self._exports.require_own(["runs.csv", "curves.csv", counts.FILE, *self._files])
        self.notes = []
        if given.redraw:
            records = read_exports(given.redraw)
            runs, self.curves = run_table(records), curve_table(records)
            runs.attrs = table_attrs(given.controls, None, given.redraw)
            trials = read_trials(given.redraw)
            self._earlier = {n: p.read_bytes() for n in _KEPT if (p := given.redraw / n).is_file()}
        else:
            if given.trials:
                self.study = self.study.tune(
                    given.trials, jobs=given.jobs, space=given.space, scheduler=given.scheduler
                )
            trials, winners = self.study.trials, self.study.winners
            self._earlier = {SETTINGS: as_yaml(winners).encode()} if winners else {}
            runs = self.study.run(jobs=given.jobs, scheduler=given.scheduler)
            self.curves = self.study.curves()
            if left_out := runs.attrs["left_out"]:
                self.notes.append(f"Left out, for want of data: {', '.join(left_out)}.")
        self._clear()
        write_exports(self.out, runs, self.curves)
        self._show_search(trials)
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
        finished = finished.infer_objects()
        if not variants:
            return finished
        # What stands in a name is blanked, so that its variants meet as rivals in a contrast.
        models = with_variants(finished, variants)["model"]
        return finished.assign(
            model=models, decoded=finished["constraints"], **dict.fromkeys(variants)
        )

    def table(self, name: str, tables: Table | Sequence[Table], *, terminal: bool = True) -> None:
        """Show tables, and write them together as CSV, Markdown and LaTeX."""
        tables = [tables] if isinstance(tables, Table) else tables
        tables = [table._replace(notes=[*table.notes, *self.notes]) for table in tables]
        self._exports.remove(_named([name], TABLE))
        if tables:
            with self._exports.path(f"{name}.csv") as path:
                write_csv(path, pd.concat([table.data for table in tables]))
            self._exports.write_text(f"{name}.md", "\n".join(map(Table.markdown, tables)))
            label = f"tab:{self.out.name}-{name}"
            floats = [one.latex(label + f"-{i + 1}" * (i > 0)) for i, one in enumerate(tables)]
            self._exports.write_text(f"{name}.tex", "\n".join(floats))
        for table in tables:
            display(table.shown(), raw=True, metadata={"terminal": terminal and name})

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

    def breakdown(self, pair: Any) -> None:
        """Show where the first of two models wins. Each is a name, or settings."""
        sides = [{"model": one} if isinstance(one, str) else one for one in listed("pair", pair)]
        if len(sides) != 2:
            raise InputError(f"pair takes two different models, not {pair!r}.")
        tables = []
        if data := self._earlier.get("breakdown.csv"):
            rows = read_csv(BytesIO(data), text=["part"])
            tables.append(breakdown_table(rows))
        elif self.parameters.redraw:
            print("There is no breakdown to draw: exported runs have no predictions.")
        else:
            try:
                tables.append(self.study.breakdown(*sides))
            except InputError as error:
                print(f"There is no breakdown: {error}")
        self.table("breakdown", tables, terminal=False)

    def answer(self, runs: pd.DataFrame, *claims: Claim) -> None:
        """Show each claim's verdict."""
        self._judged = runs, claims
        self.table("verdicts", verdict_table(runs, claims))

    def contrasts(self) -> None:
        """End the notebook: the contrasts behind the `answer`, and an error if a run failed."""
        if not hasattr(self, "_judged"):
            raise InputError("Call report.answer(runs, *claims) before report.contrasts().")
        self.table("contrasts", contrast_tables(*self._judged), terminal=False)
        self._raise_failures()

    def verdicts(self, runs: pd.DataFrame, *claims: Claim) -> None:
        """Both, for a notebook with no appendix."""
        self.answer(runs, *claims)
        self.contrasts()

    def _show_search(self, trials: pd.DataFrame) -> None:
        if winners := self._earlier.get(SETTINGS):
            self._exports.write_text(SETTINGS, winners.decode())
        if len(trials):
            with self._exports.path(TRIALS) as path:
                write_csv(path, trials)
            self.table("winners", winner_table(trials))
            self.figure("budget", budget_plot(trials))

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
                f"the first: {for_a_notebook(self.failed['error'].iloc[0])}"
            )


def _shared_settings(configs: Sequence[RunConfig]) -> str:
    """So that `Study` and `train` can be given the same."""
    first = configs[0].model_dump(exclude_unset=True)
    shared = [
        f"{name}={value!r}"
        for name, value in first.items()
        if value != DEFAULTS[name] and all(getattr(config, name) == value for config in configs)
    ]
    return f"Every run has RunConfig({', '.join(shared)})."
