import nbformat
import pytest

from tests.widgets.conftest import TINY
from tests.widgets.pages import parse, tour
from workbench import Tagger
from workbench.study.notebook.page import html_page, sanitised
from workbench.study.notebook.parameters import assigned_names
from workbench.study.notebook.shipped import notebook_folder

PARAMETERS = {
    "start_here": [
        "file",
        "settings",
        "out",
        "seeds",
        "trials",
        "ranked_by",
        "ranking_sentences",
        "store",
        "jobs",
    ],
    "tagging_demo": ["taggers", "text", "epochs", "store"],
    "review": ["file", "tagger", "top", "settings", "folder", "out", "to"],
    "explore": ["store", "figures", "data_folders", "tagger", "file"],
}


@pytest.mark.parametrize("name", PARAMETERS)
def test_a_notebook_is_stored_without_outputs_and_keeps_its_parameters(name):
    cells = nbformat.read(notebook_folder() / f"{name}.ipynb", as_version=4).cells
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)
    (parameters,) = (cell for cell in cells if "parameters" in cell.metadata.get("tags", ()))
    assert assigned_names(parameters.source) == PARAMETERS[name]


def test_start_here_with_no_file_makes_one_and_leaves_a_users_tagger(
    taggers, tmp_path, monkeypatch
):
    """The browser test runs the rest of it, on a file."""
    monkeypatch.chdir(tmp_path)
    taggers["pos"].save("taggers/start_here")
    names = {}
    for cell in tour(start_here={"settings": TINY | {"fraction": 0.1}}).cells:
        if "@workbench.register_potential" in cell.source:
            break
        if cell.cell_type == "code":
            exec(cell.source, names)
    assert Tagger.load("taggers/start_here").labels == taggers["pos"].labels
    made = Tagger.load("taggers/start_here-2")
    assert (made.synthetic, made.labels) == (True, taggers["vanilla"].labels)


@pytest.mark.slow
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
