"""An executed notebook as one HTML page, which needs no network."""

import re
from base64 import b64encode
from io import BytesIO
from typing import Any

import nh3
from jinja2 import pass_context
from markupsafe import Markup
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

_NO_SCRIPTS = """{% extends "lab/index.html.j2" %}
{% block html_head_js %}{% endblock %}{% block jupyter_widgets %}{% endblock %}
{% block html_head_js_mathjax %}{% endblock %}{% block html_head_js_mermaidjs %}{% endblock %}"""

_SAFE_STYLES = """border border-left border-right border-bottom border-radius box-sizing flex
flex-basis flex-wrap gap margin margin-left margin-right padding min-width max-width max-height
opacity outline overflow-wrap text-transform background-clip
color background background-color width height
display text-align vertical-align white-space line-height font-size font-weight font-family"""
LAB_FILTERS = {"markdown2html": f"{__name__}.markdown_html", "clean_html": f"{__name__}.sanitised"}
"""What Export as HTML uses in `workbench lab`."""


def html_page(notebook: Any, title: str) -> str:
    exporter = HTMLExporter(raw_template=_NO_SCRIPTS, filters={"markdown2html": markdown_html})
    return exporter.from_notebook_node(notebook, {"metadata": {"name": title}})[0]


@pass_context
def markdown_html(context: Any, source: str) -> str:
    """nbconvert's filter `markdown2html`, with formulas drawn here instead of by MathJax."""
    attachments = context.get("cell", {}).get("attachments", {})
    renderer = _Formulas(escape=False, attachments=attachments)
    return MarkdownWithMath(renderer=renderer).render(source)


def sanitised(html: str) -> str:
    """nbconvert's filter `clean_html`, which would print headings and table heads as tags."""
    return nh3.clean(
        str(html),
        attributes={**nh3.ALLOWED_ATTRIBUTES, "*": {"class", "dir", "id", "style", "title"}},
        filter_style_properties=set(_SAFE_STYLES.split()),
        url_schemes={*nh3.ALLOWED_URL_SCHEMES, "data"},
        attribute_filter=_no_data_links,
        link_rel=None,
    )


def _no_data_links(tag: str, name: str, value: str) -> str | None:
    """A picture may be data, but a link may not."""
    return None if name == "href" and "data:" in "".join(value.lower().split()) else value


class _Formulas(IPythonRenderer):
    """What matplotlib cannot draw stays TeX."""

    def inline_math(self, body: str) -> str:
        return _drawn(body) or super().inline_math(body)

    def block_math(self, body: str) -> str:
        large = body.replace(r"\frac", r"\dfrac")
        return _drawn(large, "display:block;margin:1em auto") or super().block_math(body)


def _drawn(tex: str, style: str = "") -> str | None:
    from matplotlib import font_manager, mathtext, rc_context  # slow to import

    plain = re.sub(r"\\[bB]igg?[lr]?\b", "", " ".join(tex.split())).replace(r"\texttt", r"\text")
    font = font_manager.FontProperties(size=12, family="STIXGeneral", math_fontfamily="cm")
    with BytesIO() as file, rc_context({"savefig.transparent": True, "svg.hashsalt": "formula"}):
        try:
            depth = mathtext.math_to_image(f"${plain}$", file, font, dpi=72, format="svg")
        except ValueError:
            return None
        svg = re.sub(rb"(?s)<metadata>.*</metadata>", b"", file.getvalue())  # it holds the date
    image = Markup('<img src="data:image/svg+xml;base64,{}" alt="{}" style="{}">')
    style = style or f"margin:0;vertical-align:{-depth:.1f}pt"
    return str(image.format(b64encode(svg).decode(), tex, style))
