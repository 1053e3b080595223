import gzip
import hashlib
import io
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from workbench.data import vectors
from workbench.data.catalogue import CATALOGUE
from workbench.data.corpus import load_corpus
from workbench.data.locate import MissingData, Remote, download, find
from workbench.data.sources import availability

BODY = b"a B-X\nb O\n\n" * 10
CHECKSUM = hashlib.sha256(BODY).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(self.path)
        if body is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:20] if self.server.breaks else body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.breaks = {"/a.txt": BODY}, [], False
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def cached(tmp_path):
    return [path.name for path in (tmp_path / "cache").rglob("[!.]*") if path.is_file()]


def test_runs_that_start_together_download_once(server):
    remote = Remote(f"{server.url}/a.txt", CHECKSUM)
    with ThreadPoolExecutor(3) as pool:
        paths = list(pool.map(download, [remote] * 3, ["x"] * 3))
    assert [path.read_bytes() for path in paths] == [BODY] * 3
    assert server.asked == ["/a.txt"]


@pytest.mark.parametrize(
    ("file", "options", "breaks", "message"),
    [
        ("a.txt", {"sha256": "0" * 64}, False, "checksum is wrong"),
        ("a.txt", {}, True, "connection failed"),
        ("b.txt", {}, False, "answered 404"),
        ("a.txt", {"member": "c.txt"}, False, "not a zip archive holding c.txt"),
    ],
)
def test_a_failed_download_leaves_nothing(file, options, breaks, message, server, tmp_path):
    server.breaks = breaks
    with pytest.raises(MissingData, match=f"{message}.*put a copy at"):
        download(Remote(f"{server.url}/{file}", **options), "x")
    assert cached(tmp_path) == []


def test_a_catalogue_corpus_is_fetched_once(server, monkeypatch):
    entry = replace(CATALOGUE["wnut17"], url=server.url, files={"train": ("a.txt",)})
    monkeypatch.setitem(CATALOGUE, "wnut17", entry)
    assert availability("wnut17") == "download"
    assert load_corpus("wnut17") == load_corpus("wnut17")
    assert (availability("wnut17"), server.asked) == ("present", ["/a.txt"])


def test_the_catalogues_checksum_is_enforced(server, monkeypatch):
    server.files["/wnut17train.conll"] = BODY
    monkeypatch.setitem(CATALOGUE, "wnut17", replace(CATALOGUE["wnut17"], url=server.url))
    with pytest.raises(MissingData, match="checksum"):
        load_corpus("wnut17")


def test_one_glove_archive_serves_each_size(server, monkeypatch):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("glove.6B.50d.txt", "cat 1 2\n")
        zipped.writestr("glove.6B.100d.txt", "cat 3 4 5\n")
    server.files["/glove.6B.zip"] = archive.getvalue()
    monkeypatch.setattr(vectors, "GLOVE_URL", f"{server.url}/glove.6B.zip")
    assert vectors.load_vectors("glove.6B.50d", ["cat"]).matrix.tolist() == [[1, 2]]
    assert vectors.load_vectors("glove.6B.100d", ["cat"]).matrix.tolist() == [[3, 4, 5]]
    assert server.asked == ["/glove.6B.zip"]


def test_fasttext_is_fetched_by_language(server, monkeypatch):
    server.files["/cc.de.300.vec.gz"] = gzip.compress(b"1 2\nKatze 1 2 \n")
    monkeypatch.setattr(vectors, "FASTTEXT_URL", server.url)
    assert vectors.load_vectors(vectors.paper_vectors("de"), ["Katze"]).words == ["Katze"]
    assert vectors.vectors_availability("cc.de.300") == "present"


def test_the_data_folder_comes_before_the_cache(write, tmp_path, monkeypatch):
    in_cache, in_data = write("cache/x/a.txt", BODY), write("data/x/a.txt.gz", BODY)
    assert find("x", ["a.txt"]) == in_cache
    monkeypatch.setenv("WORKBENCH_DATA", str(tmp_path / "data"))
    assert find("x", ["a.txt"]) == in_data
