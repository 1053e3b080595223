"""Read a view as a browser would."""

from bs4 import BeautifulSoup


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
