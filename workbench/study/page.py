"""An executed notebook as one HTML page."""

from typing import Any

from nbconvert import HTMLExporter


def html_page(notebook: Any, title: str) -> str:
    return HTMLExporter().from_notebook_node(notebook, {"metadata": {"name": title}})[0]
