"""The downloader, against a server on the loopback interface."""

import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from amrnlg.corpus import download
from amrnlg.domains import load_domain

FILE = "ieee-ci/gre_amr.txt"
CONTENT = b"a teal cone === (c / cone :mod teal)\nbroken === (b / \n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.paths, httpd.status, httpd.body = [], 200, CONTENT
        httpd.url = f"http://127.0.0.1:{httpd.server_port}"
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        source = download.Source(FILE, "o/r", "abc", "a b.txt", hashlib.sha256(CONTENT).hexdigest())
        monkeypatch.setitem(download.sources(), FILE, source)
        monkeypatch.setattr(download, "DEFAULT_HOST", f"{httpd.url}/default")
        monkeypatch.setenv("AMRNLG_CACHE", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for name in ("AMRNLG_DATA", "AMRNLG_MIRROR"):
            monkeypatch.delenv(name, raising=False)
        yield httpd
        httpd.shutdown()


def test_a_domain_is_fetched_on_first_use_only(server):
    assert [load_domain("gre").skipped for _ in range(2)] == [1, 1]
    assert server.paths == ["/default/o/r/abc/a%20b.txt"]


def test_fetch_uses_the_mirror_and_list_shows_it(server, run):
    assert "gre (not fetched)" in run("data", "list").stdout
    assert run("data", "fetch", "gre", "--mirror", server.url).exit_code == 0
    assert server.paths == ["/o/r/abc/a%20b.txt"]
    listing = run("data", "list").stdout
    assert "gre (present)" in listing and "Viethen and Dale" in listing


@pytest.mark.parametrize(
    ("status", "body", "message"),
    [(200, CONTENT.upper(), "SHA-256"), (200, CONTENT[:9], "cannot fetch"), (404, CONTENT, "404")],
)
def test_a_bad_download_leaves_nothing(server, refused, tmp_path, status, body, message):
    server.status, server.body = status, body
    assert message in refused("data", "fetch", "gre")
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_damaged_cache_is_fetched_again(server):
    download.fetch(FILE).write_bytes(b"x === (x / x)")
    assert load_domain("gre").examples[0].sentence == "a teal cone"


def test_fetching_at_once_does_no_harm(server):
    with ThreadPoolExecutor(4) as pool:
        (path,) = set(pool.map(download.fetch, [FILE] * 4))
    assert [file.read_bytes() for file in path.parent.iterdir()] == [CONTENT]


def test_a_data_folder_is_never_filled_unasked(server, refused, tmp_path, monkeypatch):
    monkeypatch.setenv("AMRNLG_DATA", str(tmp_path))
    assert "gre_amr.txt is missing" in refused("train", "--domain", "gre", "-o", tmp_path / "m")
    assert not server.paths
