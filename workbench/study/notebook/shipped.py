"""Where the notebooks and results that come with the workbench are."""

from pathlib import Path


def notebook_folder() -> Path:
    """The notebooks: inside the package when it is installed, and beside it in a checkout."""
    package = Path(__file__).parents[2]
    return (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )


def shipped_figures() -> Path:
    return notebook_folder().resolve().parent / "figures"


def own_or_shipped(folder: Path | None) -> Path | None:
    """Outside a checkout too, `figures/whole/potentials` names our runs, unless the user has it."""
    if folder and folder.parts[:1] == ("figures",) and not (folder / "runs.csv").exists():
        ours = shipped_figures().parent / folder
        return ours if (ours / "runs.csv").exists() else folder
    return folder
