import pytest

pytest.importorskip("playwright", reason="the browser test needs Playwright")

from playwright.sync_api import expect

from tests.widgets.browser import CHROMIUM, browser_page, command, lab_server, pin, run_notebook
from workbench.study.runner import notebook_folder

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")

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


def test_typing_and_pinning_in_jupyterlab(tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    notebook = (notebook_folder() / "tagging_demo.ipynb").read_text(encoding="utf-8")
    edited = notebook.replace("epochs = 15", "epochs = 1").replace("Rowan praised", "$a$ for $b$")
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks/tagging_demo.ipynb").write_text(edited, encoding="utf-8")
    with lab_server(tmp_path) as (address, token), browser_page() as page:
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        run_notebook(page, address, token, "tagging_demo")
        view = page.locator(".wb-tagging")
        left, words = view.locator(".wb-card").first, page.locator(".wb-words button")
        expect(view.locator(".wb-badge")).to_have_text(["synthetic data"] * 2)

        box = page.locator(".wb-live textarea")
        box.fill("<i>x</i>/X 東京/X")
        expect(words).to_have_text(["<i>x</i>", "東京"])
        expect(left.locator(".wb-heat tbody th")).to_have_text(["<i>x</i>", "東京"])
        box.fill("")
        box.press_sequentially("Mara saw Osk Mills")
        expect(words).to_have_text(["Mara", "saw", "Osk", "Mills"])

        pin(page, "Mills", "I-MISC")
        expect(words.last).to_have_text("Mills = I-MISC")
        expect(view.locator(".wb-large .wb-span:has(.wb-marked)")).to_contain_text(
            ["Osk MillsMISC"] * 2
        )
        pin(page, "Osk", "O")
        expect(left).to_contain_text("No well-formed")
        page.get_by_role("button", name="Clear pins").click()
        expect(left.locator(".wb-heat tbody tr")).to_have_count(4)
        expect(view.locator(".wb-marked")).to_have_count(0)

        pin(page, "Mara", "B-PER")
        expect(view.locator(".wb-large .wb-marked")).to_have_count(2)
        for theme in ("JupyterLab Dark", "JupyterLab Light"):
            command(page, "apputils:change-theme", theme=theme)
            expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
            assert view.evaluate(CONTRAST) >= 4.5
            assert page.locator(".wb-inspector").evaluate(CONTRAST) >= 4.5

        # The notebook's own equations are typeset by now, and a user's $ signs are not.
        expect(page.locator(".jp-MarkdownOutput mjx-container").last).to_be_attached()
        expect(page.locator(".jp-RenderedHTML .wb-large").first).to_contain_text("$")
        assert page.locator(".wb mjx-container").count() == 0
        assert [url for url in requested if not url.startswith((address, "data:"))] == []
    assert (tmp_path / "notebooks/explore.ipynb").exists()
    assert len(list(tmp_path.glob("runs/*/tagger"))) == 3  # beside notebooks/, and not in it
