import nbformat
import papermill
import pytest

from tests.widgets.pages import grids, parse, texts, tour
from workbench import Tagger
from workbench.study.page import html_page, sanitised
from workbench.study.parameters import assigned_names
from workbench.study.runner import OwnKernel, notebook_folder
from workbench.runs.store import Store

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


@pytest.mark.slow
def test_the_three_notebooks_run_unattended_and_export(tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    tiny = {"epochs": 1, "inputs": "word", "hidden_size": 8, "rank": 4}
    notebook = tour(
        start_here={"settings": tiny, "seeds": 1, "ranking_sentences": 80, "jobs": 1},
        tagging_demo={"taggers": "taggers", "text": "Rowan left", "epochs": 1},
        explore={},
    )
    notebook = papermill.execute_notebook(
        notebook, None, cwd=tmp_path, progress_bar=False, kernel_manager_class=OwnKernel
    )
    page = parse(html_page(notebook, "tour"))
    runs = Store(tmp_path / "runs").runs().query("corpus != 'demo'")
    assert sorted(runs["model"]) == ["d-quadrilinear", "mixture", "softmax", "vanilla"]
    assert runs["synthetic"].all()
    assert set(runs["train_sentences"]) == {84}
    assert "mixture" in texts(page, ".wb tbody th")
    assert len(page.select(".jp-RenderedImage img")) == 2

    tagged = Tagger.load(tmp_path / "taggers/start_here").tag("Rowan left")
    marginals = next(grid for grid in grids(page) if list(grid) == ["Rowan", "left"])
    assert marginals["Rowan"][tagged.labels[0]] == f"{100 * tagged.confidences[0]:.0f}"
    assert page.text.count("gold down, predicted across") == 2


def test_every_formula_of_every_notebook_is_drawn_without_scripts():
    notebooks = (nbformat.read(path, as_version=4) for path in notebook_folder().glob("*.ipynb"))
    cells = [cell for one in notebooks for cell in one.cells if cell.cell_type == "markdown"]
    page = parse(html_page(nbformat.v4.new_notebook(cells=cells), "all"))
    assert page.select("img[src^='data:image/svg']")
    assert "$" not in page.text
    assert not page.select("script, link")


def test_a_sanitised_export_keeps_tables_and_loses_all_that_can_run():
    kept = '<table><thead><tr><th style="color:red">a</th></tr></thead></table>'
    link = '<a href="data:text/html,b" onclick="c()">d</a>'
    page = sanitised(f"<style>e</style><script>f</script>{kept}{link}")
    assert page == kept + "<a>d</a>"
