import nbformat
import yaml

from workbench.study.notebook.shipped import notebook_folder

NOTEBOOKS = {path.stem: nbformat.read(path, 4) for path in notebook_folder().glob("*.ipynb")}


def profile(name, study):
    file = notebook_folder() / "profiles" / name / f"{study}.yaml"
    return yaml.safe_load(file.read_text()) if file.exists() else {}


def run_cells(study, until=None, **parameters):
    """Run a notebook's cells here, as JupyterLab would, and return its variables."""
    variables = {}
    for cell in (cell for cell in NOTEBOOKS[study].cells if cell.cell_type == "code"):
        exec(cell.source, variables)
        if "parameters" in (tags := cell.metadata.get("tags", [])):
            assert parameters.keys() <= variables.keys()
            variables |= parameters
        if until in tags or f"report.{until}(" in cell.source:
            break
    return variables
