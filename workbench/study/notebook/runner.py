"""`workbench study`: which notebooks to run, and with which parameters."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nbformat

from workbench.data.corpora.downloads import MissingData
from workbench.errors import InputError, unknown_name
from workbench.files import require_free
from workbench.study.notebook.command import Told
from workbench.study.notebook.execution import execute
from workbench.study.notebook.exports import OWN, PAGE, QUICK, exports, out_folder, own_folder
from workbench.study.notebook.parameters import (
    assigned_names,
    corpus_entries,
    mapping,
    read_mapping,
)
from workbench.study.notebook.shipped import notebook_folder, shipped_figures

PROFILES = ("quick", "laptop", "whole", "confirm", "paper")
_FLAGS = ("out", "store", "jobs", "scheduler")  # they reach a notebook that does not name them too


def built_in_studies() -> dict[str, Path]:
    """The notebooks whose metadata has `"workbench": {"study": true}`."""
    paths = sorted(notebook_folder().glob("*.ipynb"))
    marks = {path: json.loads(path.read_bytes())["metadata"].get("workbench", {}) for path in paths}
    return {path.stem: path for path in paths if marks[path].get("study")}


def run_study(
    name: str,
    *,
    profile: str = "quick",
    parameters: dict[str, Any] | None = None,
    out: Path | None = None,
    store: Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    dry_run: bool = False,
    overwrite: bool = False,
    modules: Sequence[str] = (),
) -> int:
    """Run a study, "all" or a notebook file, and return 1 if any run failed."""
    notebooks = {path: _read(path) for path in _chosen(name, profile)}
    known = {path: _parameter_names(notebook) for path, notebook in notebooks.items()}
    flags = dict(zip(_FLAGS, (out, store, jobs, scheduler), strict=True))
    given = (parameters or {}) | {key: value for key, value in flags.items() if value is not None}
    given = _gather_settings(given, list(dict.fromkeys(n for own in known.values() for n in own)))
    status, left_out = 0, 0
    for path, notebook in notebooks.items():
        study, is_built_in = path.stem, path.name != Path(name).name
        file = _profile_file(profile, study) if is_built_in or profile not in PROFILES else None
        values = _gather_settings(read_mapping(file) if file else {}, known[path])
        if file and profile == "confirm":  # a space would have the winners searched again
            winners = _winners(file.parent.name, study)
            trials = read_mapping(winners)["tuned"][0]["trials"]
            values |= {"tuned": winners, "trials": trials, "space": None, "out": None}
        usual = (QUICK if is_built_in else OWN) if profile == "quick" else OWN / Path(profile).stem
        values["out"] = values.get("out") or usual / study
        if profile != "quick" and given.get("corpora") not in (None, values.get("corpora")):
            values["out"] = own_folder(given["corpora"], study)
        settings = {k: v for k, v in values["settings"].items() if k not in given}
        values |= given | {"settings": settings | given["settings"]}
        for folder in {"out", "resume", "redraw"} & given.keys() if name == "all" else ():
            values[folder] = Path(str(given[folder]), study)
        values["out"] = out = out_folder(values["out"], values.get("corpora", "demo"))
        if overwrite:
            corpora = corpus_entries(values.get("corpora", "demo"))
            require_free(out, True, [path, *(Path(str(entry["corpus"])) for entry in corpora)])
        if not dry_run:
            exports(out, overwrite).require_own(f"{study}.{suffix}" for suffix in PAGE)
        if not file and (added := values.pop("settings")):  # the notebook's own stay
            cell = nbformat.v4.new_code_cell(f"settings = (settings or {{}}) | {added!r}")
            notebook.cells.insert(notebook.cells.index(_parameter_cells(notebook)[0]) + 1, cell)
        values = {k: str(v) if isinstance(v, Path) else v for k, v in values.items()}
        told = Told(
            dry_run=dry_run, overwrite=overwrite, **{k: values[k] for k in _FLAGS if k in values}
        )
        values = {k: v for k, v in values.items() if k in known[path]}
        print(f"Study {study}" + f", {profile} profile" * bool(file), flush=True)
        try:
            status |= execute(study, notebook, values, told, modules)
        except MissingData as missing:
            if (left_out := left_out + 1) == len(notebooks):
                raise
            print(f"Left out, for want of data: the study {study}. {missing}\n", file=sys.stderr)
    return status


def _chosen(name: str, profile: str) -> list[Path]:
    studies = built_in_studies()
    if profile not in PROFILES and (name == "all" or not Path(profile).is_file()):
        raise InputError(
            f"Unknown profile {profile!r}. Choose from: {', '.join(PROFILES)}; "
            "or, for one study, give a YAML file that exists."
        )
    profiled = [s for s in studies if profile == "quick" or _profile_file(profile, s)]
    if name == "all":
        for study in sorted(studies.keys() - {*profiled}):
            print(f"Left out: {study}, which has no {profile} profile.", file=sys.stderr)
        return [studies[study] for study in profiled]
    if not (name in studies or name.lower().endswith(".ipynb")):
        raise unknown_name("study", name, [*studies, "all", "or a FILE.ipynb"])
    if profile in PROFILES[1:] and name not in profiled:
        others = "".join(f"{own}, " for own in PROFILES if _profile_file(own, name))
        raise InputError(
            f"{name} has no {profile} profile. Give --profile {others}a YAML file, or use -p."
        )
    return [studies.get(name) or Path(name).expanduser()]


def _winners(profile: str, study: str) -> Path:
    return shipped_figures() / profile / study / "settings.yaml"


def _profile_file(profile: str, study: str) -> Path | None:
    if profile == "confirm":  # the cheaper of those that we have run
        searched = [own for own in ("laptop", "whole") if _winners(own, study).is_file()]
        return _profile_file(searched[0], study) if searched else None
    built_in = notebook_folder() / "profiles" / profile / f"{study}.yaml"
    file = built_in if profile in PROFILES else Path(profile)
    return file if file.is_file() else None


def _read(path: Path) -> Any:
    try:
        return nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise InputError(f"{path} is not a Jupyter notebook.") from None


def _parameter_cells(notebook: Any) -> list[Any]:
    return [cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", ())]


def _parameter_names(notebook: Any) -> list[str]:
    return next((assigned_names(cell.source) for cell in _parameter_cells(notebook)), [])


def _gather_settings(given: dict[str, Any], known: list[str]) -> dict[str, Any]:
    """Refuse unknown names, and move those of run settings, such as `epochs`, into `settings`."""
    alias = {} if "corpus" in known else {"corpus": "corpora"}
    given = {alias.get(name, name): value for name, value in given.items()}
    settings = mapping("settings", given.get("settings"))
    for name in [name for name in given if name not in (*known, *_FLAGS)]:
        from workbench.settings.config import RunConfig  # slow to import, and seldom needed

        if not known:
            raise InputError(f"To set {name}, tag the notebook's cell that has it `parameters`.")
        if name not in RunConfig.model_fields or f"{name}s" in known or "settings" not in known:
            too = " A run setting, such as epochs, works too." * ("settings" in known)
            raise InputError(f"{unknown_name('parameter', name, known)}{too}")
        settings[name] = given.pop(name)
    return given | {"settings": settings}
