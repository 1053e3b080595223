"""`workbench lab` on loopback, driven in headless Chromium, or with WORKBENCH_TEST_FIREFOX=PATH.

`python -m tests.widgets.browser FILE` remakes the README's screenshot.
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# Playwright 1.62 drives Firefox ESR 153; 1.66 sends it a command that it lacks.
FIREFOX = os.environ.get("WORKBENCH_TEST_FIREFOX")
PATIENCE = 240  # seconds: a cold machine compiles the kernels and trains before it shows anything
QUIET_CHROMIUM = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
QUIET_FIREFOX = {"network.dns.disabled": True, "network.proxy.type": 0}
QUIET_LAB = [
    *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"),
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "extensionmanager-extension/plugin": {"enabled": False},
    "notebook-extension/tracker": {"windowingMode": "none"},  # so that every cell is on the page
}


@contextmanager
def lab_server(home):
    """Yield the address of a server started in `home`, and its token."""
    private, token = home / ".jupyter", secrets.token_hex()
    for name, values in SETTINGS.items():
        file = private / "lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = os.environ | dict.fromkeys(folders, str(private)) | {"JUPYTER_TOKEN": token}
    command = [sys.executable, "-m", "workbench", "lab", *QUIET_LAB]
    with (private / "log").open("w") as log:
        server = subprocess.Popen(command, cwd=home, env=env, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + PATIENCE
        # The page that opens the browser is written after the file that names the port.
        while not (private / f"jpserver-{server.pid}-open.html").exists():
            assert server.poll() is None, (private / "log").read_text()
            assert time.monotonic() < deadline, "JupyterLab did not start"
            time.sleep(0.1)
        port = json.loads((private / f"jpserver-{server.pid}.json").read_text())["port"]
        yield f"http://127.0.0.1:{port}", token
    finally:
        server.terminate()
        server.wait(PATIENCE)


@contextmanager
def browser_page(**options):
    with sync_playwright() as playwright:
        if FIREFOX:
            browser = playwright.firefox.launch(
                channel="moz-firefox", executable_path=FIREFOX, firefox_user_prefs=QUIET_FIREFOX
            )
        else:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET_CHROMIUM)
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 1400}} | options)
        context.set_default_timeout(1000 * PATIENCE)
        expect.set_options(timeout=1000 * PATIENCE / 4)
        yield context.new_page()
        browser.close()


def command(page, name, **arguments):
    page.evaluate("([name, a]) => { jupyterapp.commands.execute(name, a) }", [name, arguments])


def run_notebook(page, address, token, name):
    """Open a notebook, run all its cells, and wait for the last."""
    page.goto(f"{address}/lab/tree/notebooks/{name}.ipynb?token={token}&reset")
    page.wait_for_function(
        """name => {
            const context = window.jupyterapp?.shell.currentWidget?.sessionContext;
            return context?.path.includes(name) && context.session?.kernel?.status === 'idle';
        }""",
        arg=name,
    )
    page.evaluate("() => jupyterapp.restored.then(() => null)")
    page.evaluate("() => jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")


def pin(view, word, label):
    view.locator(".wb-large [data-word]", has_text=word).first.click()
    expect(view.locator(".wb-selected")).to_contain_text(word)
    view.locator(".wb-pin-it-to select").select_option(label=label)


def screenshot(target):
    with (
        TemporaryDirectory() as home,
        lab_server(Path(home)) as server,
        browser_page(device_scale_factor=1.5) as page,
    ):
        run_notebook(page, *server, "tagging_demo")
        pin(page.locator(".wb-live"), "Mills", "I-LOC")
        expect(page.locator(".wb-tagging .wb-marked").first).to_have_text("Mills")
        page.locator(".wb-live").screenshot(path=target)


if __name__ == "__main__":
    screenshot(sys.argv[1])
