import gzip
import os

import pytest

from workbench.data.corpora import sources

REAL_DATA = os.environ.get("WORKBENCH_DATA")


@pytest.fixture(autouse=True)
def no_data_and_no_network(tmp_path, monkeypatch):
    monkeypatch.delenv("WORKBENCH_DATA", raising=False)
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))

    import pooch

    download = pooch.HTTPDownloader.__call__

    def only_loopback(downloader, url, *args, **options):
        assert url.startswith("http://127.0.0.1:"), f"a test tried to download {url}"
        return download(downloader, url, *args, **options)

    monkeypatch.setattr(pooch.HTTPDownloader, "__call__", only_loopback)
    registered = dict(sources.REGISTERED)
    yield
    sources.REGISTERED.clear()
    sources.REGISTERED.update(registered)


@pytest.fixture
def real_data(no_data_and_no_network, monkeypatch):
    if not REAL_DATA:
        pytest.skip("set WORKBENCH_DATA to a folder that holds the real corpora")
    monkeypatch.setenv("WORKBENCH_DATA", REAL_DATA)
    return REAL_DATA


@pytest.fixture
def write(tmp_path):
    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        data = content.encode(encoding) if isinstance(content, str) else content
        path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return path

    return write
