import gzip
import hashlib
import io
import os
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from workbench.data import vectors
from workbench.data.corpora import downloads
from workbench.data.corpora.catalogue import CATALOGUE, remote
from workbench.data.corpora.downloads import MissingData, Remote, download, find
from workbench.data.corpora.sources import availability
from workbench.data.corpus import load_corpus

BODY = b"a B-X\nb O\n\n" * 10
CHECKSUM = hashlib.sha256(BODY).hexdigest()
PAGE = b"<!DOCTYPE html><title>Sign in</title>"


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
        self.wfile.write(body[:20] if len(self.server.asked) <= self.server.breaks else body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda seconds: None))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.breaks = {"/a.txt": BODY}, [], 0
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(vectors, "GLOVE_URL", f"{server.url}/glove.6B.zip")
        monkeypatch.setattr(vectors, "GLOVE_MIRROR", f"{server.url}/mirror/glove.6B.zip")
        monkeypatch.setattr(vectors, "FASTTEXT_URL", server.url)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def glove():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("glove.6B.50d.txt", "cat 1 2\n")
        zipped.writestr("glove.6B.100d.txt", "cat 3 4 5\n")
    return archive.getvalue()


def cached(tmp_path):
    return [path.name for path in (tmp_path / "cache").rglob("[!.]*") if path.is_file()]


def test_runs_that_start_together_download_once(server):
    address = Remote(f"{server.url}/a.txt", CHECKSUM)
    with ThreadPoolExecutor(3) as pool:
        paths = list(pool.map(download, [address] * 3, ["x"] * 3))
    assert [path.read_bytes() for path in paths] == [BODY] * 3
    assert server.asked == ["/a.txt"]


@pytest.mark.parametrize(
    ("file", "options", "breaks", "message"),
    [
        ("a.txt", {"sha256": "0" * 64}, 0, "checksum is wrong"),
        ("a.txt", {}, 9, "connection failed"),
        ("b.txt", {}, 0, "answered 404"),
        ("a.txt", {"member": "c.txt"}, 0, "not a zip archive holding c.txt"),
    ],
)
def test_a_failed_download_leaves_nothing(file, options, breaks, message, server, tmp_path):
    server.breaks = breaks
    with pytest.raises(MissingData, match=f"{message}.*put a copy at"):
        download(Remote(f"{server.url}/{file}", **options), "x")
    assert cached(tmp_path) == []


@pytest.mark.parametrize("answer", [PAGE, b'{"error": "Too many requests"}', b""])
@pytest.mark.parametrize(
    ("file", "real"),
    [("a.conllu", b"# sent_id = 1\n"), ("a.vec.gz", gzip.compress(BODY)), ("a.zip", glove())],
    ids=["treebank", "gzip", "zip"],
)
def test_an_error_page_with_status_200_is_not_kept(answer, file, real, server, tmp_path):
    server.files[f"/{file}"] = answer
    with pytest.raises(MissingData, match="perhaps an error page"):
        download(Remote(f"{server.url}/{file}"), "x")
    assert cached(tmp_path) == []
    server.files[f"/{file}"] = real
    assert download(Remote(f"{server.url}/{file}"), "x").read_bytes() == real


def test_every_download_has_a_checksum_or_a_known_opening():
    addresses = [remote(name, split) for name, entry in CATALOGUE.items() for split in entry.files]
    unchecked = {Path(one.url).suffix for one in addresses if one and not one.sha256}
    assert unchecked <= downloads.OPENINGS.keys()


def test_the_checksums_and_openings_are_those_of_the_real_files(real_data):
    checked = 0
    for name, entry in CATALOGUE.items():
        for split, files in entry.files.items():
            address, path = remote(name, split), find(f"corpora/{name}", files[:1])
            if address and address.sha256 and path:
                with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
                    content = file.read()
                assert hashlib.sha256(content).hexdigest() == address.sha256, path
                assert content.startswith(downloads.OPENINGS.get(Path(files[0]).suffix, b"")), path
                checked += 1
    assert checked


def test_a_broken_connection_is_tried_again(server):
    server.breaks = 2
    assert download(Remote(f"{server.url}/a.txt", CHECKSUM), "x").read_bytes() == BODY
    assert server.asked == ["/a.txt"] * 3


def test_a_cache_that_cannot_be_written_is_named(server, write):
    write("cache/x", "a file in the folder's place")
    with pytest.raises(MissingData, match=r"exists.*cache.x.a\.txt"):
        download(Remote(f"{server.url}/a.txt"), "x")
    assert server.asked == []


def test_what_a_killed_download_left_is_cleared(server, write, tmp_path):
    os.utime(write("cache/x/.partial-killed/a.txt", "half").parent, (0, 0))
    assert download(Remote(f"{server.url}/a.txt"), "x").read_bytes() == BODY
    assert cached(tmp_path) == ["a.txt"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize(("umask", "mode"), [(0o022, 0o644), (0o002, 0o664), (0o077, 0o600)])
def test_a_download_has_the_mode_of_any_new_file(umask, mode, server):
    before = os.umask(umask)
    try:
        path = download(Remote(f"{server.url}/a.txt"), "x")
    finally:
        os.umask(before)
    assert path.stat().st_mode & 0o777 == mode


def test_a_catalogue_corpus_is_fetched_once(server, monkeypatch):
    entry = replace(CATALOGUE["wnut17"], url=server.url, files={"train": ("a.txt",)}, sha256={})
    monkeypatch.setitem(CATALOGUE, "wnut17", entry)
    assert availability("wnut17") == "download"
    assert load_corpus("wnut17") == load_corpus("wnut17")
    assert (availability("wnut17"), server.asked) == ("present", ["/a.txt"])


def test_the_catalogues_checksum_is_enforced(server, monkeypatch):
    server.files["/wnut17train.conll"] = BODY
    monkeypatch.setitem(CATALOGUE, "wnut17", replace(CATALOGUE["wnut17"], url=server.url))
    with pytest.raises(MissingData, match="checksum"):
        load_corpus("wnut17")


def test_one_glove_archive_serves_each_size(server):
    server.files["/glove.6B.zip"] = glove()
    assert vectors.load_vectors("glove.6B.50d", ["cat"]).matrix.tolist() == [[1, 2]]
    assert vectors.load_vectors("glove.6B.100d", ["cat"]).matrix.tolist() == [[3, 4, 5]]
    assert server.asked == ["/glove.6B.zip"]


@pytest.mark.parametrize(
    "first",
    [None, PAGE, glove()[:-30], glove().replace(b"cat", b"dog")],
    ids=["absent", "a page", "cut short", "damaged"],
)
def test_glove_comes_from_its_mirror_when_the_first_copy_fails(first, server):
    server.files["/glove.6B.zip"] = first
    with pytest.raises(MissingData, match=r"; nor \S+/mirror/glove.6B.zip: .* 404"):
        vectors.load_vectors("glove.6B.50d", ["cat"])
    server.files["/mirror/glove.6B.zip"] = glove()
    assert vectors.load_vectors("glove.6B.50d", ["cat"]).matrix.tolist() == [[1, 2]]


def test_fasttext_is_fetched_by_language(server):
    server.files["/cc.de.300.vec.gz"] = gzip.compress(b"1 2\nKatze 1 2 \n")
    assert vectors.load_vectors(vectors.paper_vectors("de"), ["Katze"]).words == ["Katze"]
    assert vectors.vectors_availability("cc.de.300") == "present"


def test_the_data_folder_comes_before_the_cache(write, tmp_path, monkeypatch):
    in_cache, in_data = write("cache/x/a.txt", BODY), write("data/x/a.txt.gz", BODY)
    assert find("x", ["a.txt"]) == in_cache
    monkeypatch.setenv("WORKBENCH_DATA", str(tmp_path / "data"))
    assert find("x", ["a.txt"]) == in_data
