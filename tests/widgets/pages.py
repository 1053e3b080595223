"""Read a view as a browser would."""

import nbformat
from bs4 import BeautifulSoup

from workbench.study.notebook.shipped import notebook_folder


def tour(**notebooks):
    """Notebooks one after another, each with its parameters, so that one kernel serves them all."""
    cells = []
    for name, parameters in notebooks.items():
        notebook = nbformat.read(notebook_folder() / f"{name}.ipynb", as_version=4)
        for cell in notebook.cells:
            if "parameters" in cell.metadata.pop("tags", ()):
                cell.source += "".join(f"\n{key} = {value!r}" for key, value in parameters.items())
        cells += notebook.cells
    notebook.cells = cells
    return notebook


def parse(html):
    soup = BeautifulSoup(str(html), "html.parser")
    for style in soup("style"):
        style.decompose()
    return soup


def texts(html, selector):
    return [element.get_text() for element in parse(html).select(selector)]


def grids(html):
    """Each heat map as {row head: {column head: text}}."""
    return [
        {
            row.th.get_text(): {
                head.get_text(): cell.get_text()
                for head, cell in zip(table.select("thead th")[1:], row("td"), strict=True)
            }
            for row in table.select("tbody tr")
        }
        for table in parse(html).select(".wb-heat")
    ]
