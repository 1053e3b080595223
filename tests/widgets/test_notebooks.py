import nbformat
import papermill
import pytest
from nbconvert import HTMLExporter

from tests.widgets.pages import grids, parse, texts
from workbench import Tagger
from workbench.study.parameters import assigned_names
from workbench.study.runner import OwnKernel, notebook_folder
from workbench.study.store import Store

PARAMETERS = {
    "start_here": ["file", "settings", "out", "seeds", "ranking_sentences", "store", "jobs"],
    "tagging_demo": ["taggers", "text", "epochs", "store"],
    "explore": ["store", "figures", "data_folders"],
}


@pytest.mark.parametrize("name", PARAMETERS)
def test_a_notebook_is_stored_without_outputs_and_keeps_its_parameters(name):
    cells = nbformat.read(notebook_folder() / f"{name}.ipynb", as_version=4).cells
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)
    (parameters,) = (cell for cell in cells if "parameters" in cell.metadata.get("tags", ()))
    assert assigned_names(parameters.source) == PARAMETERS[name]


def exported(name, home, **parameters):
    """What a reader of the exported page sees of a run notebook, with no widgets."""
    notebook = papermill.execute_notebook(
        notebook_folder() / f"{name}.ipynb",
        None,
        parameters,
        cwd=home,
        progress_bar=False,
        kernel_manager_class=OwnKernel,
    )
    return "".join(map(str, parse(HTMLExporter().from_notebook_node(notebook)[0]).select(".wb")))


def test_a_newcomers_way_through_the_three_notebooks(tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    tiny = {"epochs": 1, "inputs": "word", "hidden_size": 8, "rank": 4}
    page = exported("start_here", tmp_path, settings=tiny, seeds=2, ranking_sentences=80, jobs=1)
    runs = Store(tmp_path / "runs").runs()
    assert runs["model"].value_counts().to_dict() == dict.fromkeys(
        ["softmax", "vanilla", "d-quadrilinear", "mixture"], 2
    )
    assert runs["synthetic"].all()
    assert set(runs["train_sentences"]) == {84}
    assert "mixture" in texts(page, "tbody th")
    assert parse(page).img

    tagger = Tagger.load(tmp_path / "taggers/start_here")
    page = exported("tagging_demo", tmp_path, taggers="taggers", text="Rowan left")
    marginals, *tables = grids(page)
    tagged = tagger.tag("Rowan left")
    assert marginals["Rowan"][tagged.labels[0]] == f"{100 * tagged.confidences[0]:.0f}"
    assert (len(tables), set(texts(page, ".wb-badge"))) == (2, {"synthetic data"})

    page = exported("explore", tmp_path)
    assert parse(page).img
    assert len(grids(page)) == 2  # start_here's file is found, so both confusion matrices show
