"""A study's `out` folder: where it is, and which of its files a study may replace."""

from pathlib import Path
from typing import Any

from workbench.outputs import Outputs
from workbench.study.notebook.command import told
from workbench.study.notebook.parameters import corpus_entries

QUICK = Path("figures/quick")
OWN = Path("figures/own")
PAGE = ("ipynb", "html")


def exports(folder: Path, overwrite: bool = False) -> Outputs:
    return Outputs(folder, ".study-files", overwrite or told().overwrite)


def out_folder(out: Any, corpora: Any) -> Path:
    """The folder `out`, unless that would replace a quick study's tables with other data's."""
    folder = Path(str(out or "")).expanduser()
    others = folder.parent == QUICK and _names(corpora) != ["demo"]
    return own_folder(corpora, folder.name) if others else folder


def own_folder(corpora: Any, study: str) -> Path:
    return OWN / "+".join(_names(corpora))[:60] / study


def _names(corpora: Any) -> list[str]:
    paths = (Path(str(entry["corpus"])).resolve() for entry in corpus_entries(corpora))
    return list(dict.fromkeys(path.name for path in paths))
