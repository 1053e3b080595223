import pytest

from workbench.study.notebook.shipped import notebook_folder
from workbench.widgets.lab import copy_notebooks, home_folder


def test_notebooks_are_copied_but_never_over_an_edit(tmp_path):
    copied = copy_notebooks(notebook_folder(), tmp_path)
    assert {tmp_path / "explore.ipynb", tmp_path / "profiles/quick/potentials.yaml"} <= {*copied}
    (tmp_path / "start_here.ipynb").write_text("my edit")
    (tmp_path / "explore.ipynb").unlink()
    assert copy_notebooks(notebook_folder(), tmp_path) == [tmp_path / "explore.ipynb"]
    assert (tmp_path / "start_here.ipynb").read_text() == "my edit"


@pytest.mark.parametrize(
    ("working", "home"),
    [
        ("checkout", "checkout"),
        ("checkout/docs", "checkout"),
        ("mine", "mine"),
        ("mine/notebooks", "mine"),
    ],
)
def test_the_home_is_the_checkout_or_else_the_users_folder(tmp_path, working, home):
    for file in ("checkout/pyproject.toml", "mine/notebooks/start_here.ipynb"):
        (tmp_path / file).parent.mkdir(parents=True)
        (tmp_path / file).touch()
    assert home_folder(tmp_path / working, tmp_path / "checkout/notebooks") == tmp_path / home
