"""What only a browser can show. One server serves all of it, and one kernel all but the last."""

import os
import shutil
import signal

import nbformat
import numpy as np
import pytest

pytest.importorskip("playwright", reason="the browser test needs Playwright")

from playwright.sync_api import expect

from tests.study.helpers import RELEASED, made_up
from tests.widgets.browser import (
    CHROMIUM,
    FIREFOX,
    browser_page,
    command,
    lab_server,
    pin,
    run_notebook,
)
from tests.widgets.conftest import TINY
from tests.widgets.pages import parse, tour
from workbench import read_sentences
from workbench.study.notebook.page import html_page
from workbench.study.notebook.shipped import notebook_folder
from workbench.study.tables import score_table
from workbench.widgets import markup

pytestmark = [
    pytest.mark.skipif(not (CHROMIUM or FIREFOX), reason="there is no chromium on PATH"),
    pytest.mark.slow,
]

# The least contrast, as WCAG defines it, of any text in the view with all that lies behind it.
CONTRAST = """view => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
    const paint = colour => {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(v => (v / 255) ** 2.2);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = element => {
        if (element.parentElement) behind(element.parentElement);
        return paint(getComputedStyle(element).backgroundColor);
    };
    return Math.min(...[...view.querySelectorAll('.wb-span, td, th')].map(element => {
        const back = behind(element), front = paint(getComputedStyle(element).color);
        return Math.max(back / front, front / back);
    }));
}"""
CLIPPED = "elements => elements.filter(one => one.scrollWidth > one.clientWidth + 1).length"
REVIEW = {"settings": TINY | {"epochs": 2, "learning_rate": 0.1}}
CLINIC = "".join(f"Give O\naspirin B-DRUG\n{n} B-DOSE\nmg I-DOSE\n\n" for n in range(40))


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A newcomer's folder, with two files where the lab's file browser uploads them."""
    (folder := tmp_path_factory.mktemp("home") / "notebooks").mkdir()
    shutil.copytree(RELEASED / "transformer", folder.parent / "figures/transformer")
    (folder / "clinic.txt").write_text(CLINIC)
    (folder / "faulty.txt").write_text(CLINIC.replace("7 B-DOSE", "7", 1))
    notebook = tour(
        start_here={"file": "clinic.txt", "settings": TINY, "seeds": 1, "jobs": 1},
        review=REVIEW,
        tagging_demo={"taggers": "taggers", "text": "$a$ for $b$ Halson Mills", "epochs": 1},
        explore={},
    )
    small = """import os, pathlib
from workbench.widgets import review, taggers
taggers.DEMO, review._DEMO_SENTENCES = taggers.DEMO.replace(fraction=0.1), 60
pathlib.Path("kernel.pid").write_text(str(os.getpid()));"""
    notebook.cells.insert(0, nbformat.v4.new_code_cell(small))
    notebook.cells.append(nbformat.v4.new_code_cell('corpus_for(config_for("faulty.txt", {}))'))
    nbformat.write(notebook, folder / "tour.ipynb")
    return folder.parent


@pytest.fixture(scope="module")
def lab(home):
    """A blank page, the server's address and its token."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OMP_NUM_THREADS", "1")
        with lab_server(home) as (address, token), browser_page() as page:
            requested = []
            page.context.on("request", lambda request: requested.append(request.url))
            yield page, address, token
    assert [url for url in requested if not url.startswith((address, "data:", "file:"))] == []


@pytest.fixture(scope="module")
def page(lab):
    run_notebook(*lab, "tour")
    return lab[0]


@pytest.fixture
def view(page):
    """The live view of `tagging_demo`, emptied, with two taggers of one task."""
    view = page.locator(".wb-live").last
    view.locator(".wb-left select").select_option(label="d-quadrilinear")
    view.locator("textarea").fill("")
    expect(view.locator(".wb-tagging .wb-note")).to_have_text(["Type a sentence."] * 2)
    return view


def test_a_faulty_file_is_the_only_error_and_takes_one_line(page):
    (error,) = page.locator(".jp-RenderedText", has_text="Error").all_inner_texts()
    assert "line 38" in error
    assert len(error.strip().splitlines()) == 1


def test_an_uploaded_file_is_summarised_and_its_tagger_takes_a_sentence(page, home):
    expect(page.locator(".wb-card").first.locator("tbody th")).to_have_text(["DRUG", "DOSE"])
    view = page.locator(".wb-live").first
    view.locator("textarea").fill("and/or his/her")
    expect(view.locator(".wb-large")).to_contain_text("her")
    assert view.locator("textarea").bounding_box()["height"] > 60


def test_the_later_notebooks_find_what_start_here_made(page, home):
    ranked = page.locator(".jp-RenderedHTML .wb-card", has_text="each seed").first
    models = ["d-quadrilinear", "mixture", "softmax", "vanilla"]
    assert sorted(ranked.locator("tbody th").all_text_contents()) == models
    expect(page.locator(".wb-errors .wb-heat")).to_have_count(2)
    names = page.locator(".wb-live .wb-left option").all_text_contents()
    assert names == ["start_here", "vanilla", "d-quadrilinear", "edge-1"]
    assert len(list(home.glob("runs/*/tagger"))) == 3  # beside notebooks/, and not in it


def test_a_pin_stays_with_its_word_while_one_types_and_goes_with_it(view):
    box, words = view.locator("textarea"), view.locator(".wb-words button")
    box.fill("Mara saw Osk Mills")
    pin(view, "Mills", "I-MISC")
    expect(view.locator(".wb-large .wb-span:has(.wb-marked)")).to_contain_text(["Mills MISC"] * 2)
    box.evaluate("box => { box.focus(); box.setSelectionRange(13, 13) }")
    box.page.keyboard.type("Mo ")
    expect(words).to_have_text(["Mara", "saw", "Osk", "Mo", "Mills = I-MISC"])
    for _ in "Osk Mo ":
        box.page.keyboard.press("Backspace")
    expect(words).to_have_text(["Mara", "saw", "Mills = I-MISC"])
    expect(view.locator(".wb-selected")).to_have_text("Mills = I-MISC")
    pin(view, "saw", "O")
    expect(view.locator(".wb-warning").first).to_contain_text("No well-formed")
    view.get_by_role("button", name="Clear pins").click()
    words.first.press("Enter")
    expect(view.locator(".wb-selected")).to_have_text("Mara")
    expect(words.first).to_be_focused()
    expect(view.locator(".wb-warning, .wb-marked")).to_have_count(0)
    box.fill("")
    expect(words).to_have_count(0)
    expect(view.locator(".wb-pin-it-to select")).to_be_disabled()


def test_a_pin_stays_with_its_word_when_a_copy_is_pasted_on_either_side(view):
    box, words = view.locator("textarea"), view.locator(".wb-words button")
    box.fill("Mara left")
    pin(view, "Mara", "B-LOC")
    expect(words).to_have_text(["Mara = B-LOC", "left"])
    for caret, pasted, before in [(4, " Mara", []), (0, "Mara or ", ["Mara", "or"])]:
        box.evaluate("(box, at) => { box.focus(); box.setSelectionRange(at, at) }", caret)
        box.page.keyboard.insert_text(pasted)
        expect(words).to_have_text([*before, "Mara = B-LOC", "Mara", "left"])


def test_cards_wrap_before_a_column_is_cut(lab):
    labels, scores = [f"B-PERSON{n}" for n in range(10)], [["-21"] * 10] * 10
    table = markup.heat_map(labels, labels, np.ones((10, 10)), scores, narrow=True)
    with lab[0].context.new_page() as page:
        page.set_content(markup.page(markup.columns([markup.card("a", table)] * 3)))
        for width in range(400, 1300, 100):
            page.set_viewport_size({"width": width, "height": 1400})
            assert page.locator(".wb-scroll").evaluate_all(CLIPPED) == 0, width


def test_cards_fit_the_window_and_the_marginals_keep_their_heads(page, view):
    view.locator("textarea").fill("go " * 59 + "Corker Bridge")
    expect(view.locator(".wb-heat tbody tr")).to_have_count(2 * 61)
    left, right = (card.bounding_box() for card in view.locator(".wb-card").all())
    assert left["y"] == right["y"] and right["x"] + right["width"] < 1280
    frame = view.locator(".wb-scroll").first
    assert frame.evaluate("frame => { frame.scrollTop = 400; return frame.scrollTop }") == 400
    top = frame.bounding_box()["y"]
    assert frame.locator("thead").bounding_box()["y"] == pytest.approx(top, abs=2)
    page.set_viewport_size({"width": 700, "height": 1400})
    page.wait_for_function("view => view.clientWidth < 500", arg=view.element_handle())
    assert page.locator(".wb-view, .wb-view .wb-card").evaluate_all(CLIPPED) == 0
    page.set_viewport_size({"width": 1280, "height": 1400})


def test_views_read_in_both_themes_and_a_users_dollars_are_not_mathematics(page, view):
    view.locator("textarea").fill("Mara saw Osk")
    pin(view, "Mara", "B-PER")
    expect(view.locator(".wb-large .wb-marked")).to_have_count(2)
    for theme in ("JupyterLab Light", "JupyterLab Dark"):
        command(page, "apputils:change-theme", theme=theme)
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
        assert view.evaluate(CONTRAST) >= 4.5
        assert page.locator(".wb-inspector").evaluate(CONTRAST) >= 4.5
    expect(page.locator(".jp-MarkdownOutput mjx-container").last).to_be_attached()
    expect(page.locator(".jp-RenderedHTML .wb-large").last).to_contain_text("$")
    assert page.locator(".wb mjx-container").count() == 0


def test_long_model_names_leave_room_for_the_scores(page):
    view = page.locator(".wb-view:has(.wb-results)")
    view.locator(".wb-source select").select_option(label="transformer")
    expect(view.locator(".wb-results")).to_contain_text("vanilla, encoder transformer")
    assert view.locator(".wb-scroll").evaluate_all(CLIPPED) == 0


def test_a_review_takes_a_pin_and_one_decision_from_a_double_click(page):
    view = page.locator(".wb-review")
    view.locator(".wb-large [data-word]").last.click()
    expect(view.locator(".wb-selected")).to_have_count(1)
    view.locator(".wb-pin-it-to select").select_option(label="B-MISC")
    expect(view.locator(".wb-large .wb-span:has(.wb-marked)")).to_contain_text("MISC")
    view.get_by_role("button", name="Accept").click()
    expect(view.locator(".wb-title")).to_contain_text("2 of")
    page.mouse.down(click_count=2)  # its second click, here after the kernel has answered
    page.mouse.up(click_count=2)
    keep = view.get_by_role("button", name="Keep")
    keep.evaluate("button => { button.click(); button.click() }")  # and two before it can
    view.get_by_role("button", name="Back").click()
    expect(view.locator(".wb-heading")).to_have_text(["Proposed", "In the file, and kept"])
    expect(view.locator(".wb-title")).to_contain_text("2 of")
    expect(view.locator(".wb-status")).to_contain_text("Decided: 2 of")


def assert_views_keep_their_look(page):
    span = page.locator(".jp-RenderedHTML .wb-span").first
    expect(span).to_have_css("border-bottom-width", "2px")
    expect(span).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert f" {span.locator('small').inner_text()}" in span.inner_text()  # and not "MaraPER"
    expect(page.locator(".wb-heat thead th").nth(1)).to_have_text("O")
    assert page.locator(".jp-RenderedImage img").count() == 2
    assert not any(
        "</" in text for text in page.locator(".jp-RenderedHTMLCommon").all_inner_texts()
    )


def test_the_menus_export_and_an_untrusted_copy_keep_tables_and_spans(page, home):
    command(page, "notebook:export-to-format", format="html")
    with page.expect_download() as download:
        page.locator(".jp-Dialog .jp-mod-accept").click()  # with Sanitize ticked, as it opens
    exported = parse(download.value.path().read_text(encoding="utf-8"))
    for script in exported("script"):  # as with no network
        script.decompose()
    (home / "tour.html").write_text(str(exported), encoding="utf-8")

    notebook = nbformat.read(home / "notebooks/tour.ipynb", as_version=4)
    notebook.cells = [cell for cell in notebook.cells if "outputs" in cell]  # so it is not signed
    nbformat.write(notebook, home / "copy.ipynb")
    page.evaluate("() => jupyterapp.shell.currentWidget.dispose()")
    command(page, "docmanager:open", path="copy.ipynb", kernelPreference={"shouldStart": False})
    assert_views_keep_their_look(page)
    assert page.locator(".jp-RenderedHTML style").count() == 0

    page.goto((home / "tour.html").as_uri())
    assert_views_keep_their_look(page)
    expect(page.locator("h1").first).to_contain_text("Start here")


def test_a_studys_page_has_its_formulas_and_tables_with_no_network(page, home):
    notebook = nbformat.read(notebook_folder() / "potentials.ipynb", as_version=4)
    table = score_table(made_up({"vanilla": [80.0, 81.0]}))
    cell = next(cell for cell in notebook.cells if cell.cell_type == "code")
    cell.outputs = [nbformat.v4.new_output("display_data", table.shown())]
    (home / "study.html").write_text(html_page(notebook, "potentials"), encoding="utf-8")
    page.goto((home / "study.html").as_uri())
    widths = page.locator("td img").evaluate_all("all => all.map(image => image.naturalWidth)")
    assert len(widths) == 8 and min(widths) > 20
    assert "$" not in page.inner_text("body")
    expect(page.locator(".jp-OutputArea tbody td").first).to_have_text("vanilla")


def test_the_review_goes_on_and_is_saved_after_its_kernel_is_killed(page, lab, home):
    os.kill(int((home / "kernel.pid").read_text()), signal.SIGKILL)
    nbformat.write(tour(review=REVIEW), home / "notebooks/again.ipynb")
    run_notebook(*lab, "again")
    view = page.locator(".wb-review")
    expect(view.locator(".wb-title")).to_contain_text("3 of")
    view.get_by_role("button", name="Back").dblclick()
    expect(view.locator(".wb-heading").first).to_have_text("Decided")
    view.get_by_role("button", name="Save").click()
    expect(view.locator(".wb-status")).to_contain_text("Sentences: 60. Corrected: 1.")
    old, new = (read_sentences(home / f"reviews/demo{end}.conll") for end in ("", "-reviewed"))
    assert [b.labels[-1] for a, b in zip(old, new, strict=True) if a != b] == ["B-MISC"]
