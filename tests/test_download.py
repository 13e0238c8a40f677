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
BODIES = {
    "cut": CONTENT[:9],
    "cut with no length": CONTENT[:9],
    "cut chunk": b"9\r\n" + CONTENT[:9] + b"\r\n",
    "stall": b"",
    "other file": CONTENT.upper(),
}


class Handler(BaseHTTPRequestHandler):
    """It goes wrong in each of `server.faults` in turn, and then answers."""

    def do_GET(self):
        self.server.paths.append(self.path)
        fault = self.server.faults.pop(0) if self.server.faults else None
        if fault == "no answer":
            return
        self.send_response(fault if isinstance(fault, int) else 200)
        if fault == "cut chunk":
            self.send_header("Transfer-Encoding", "chunked")
        elif fault != "cut with no length":
            self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        if fault == "stall":
            self.rfile.read(1)  # until the client gives up
        self.wfile.write(BODIES.get(fault, CONTENT))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.paths, httpd.faults = [], []
        httpd.url = f"http://127.0.0.1:{httpd.server_port}"
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        source = download.Source(FILE, "o/r", "abc", "a b.txt", hashlib.sha256(CONTENT).hexdigest())
        monkeypatch.setitem(download.sources(), FILE, source)
        monkeypatch.setattr(download, "DEFAULT_HOST", f"{httpd.url}/default")
        monkeypatch.setattr(download, "ARCHIVE_HOST", f"{httpd.url}/archives")
        monkeypatch.setattr(download, "PAUSES", (0, 0, 0))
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


TRANSIENT = {
    "cut": "connection was cut",
    "cut with no length": "connection was cut after 9 bytes",
    "cut chunk": "connection was cut",
    "no answer": "connection was cut",
    503: "503 Service Unavailable",
}


@pytest.mark.parametrize(("fault", "cause"), TRANSIENT.items())
def test_a_transient_fault_is_named_and_tried_again(server, run, fault, cause):
    server.faults = [fault] * 3
    done = run("data", "fetch", "gre")
    assert done.exit_code == 0 and done.stderr.count(cause) == 3
    assert (download.data_folder() / FILE).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("fault", "cause", "attempts"),
    [
        *((fault, cause, 4) for fault, cause in TRANSIENT.items()),
        ("other file", "SHA-256 differs", 1),
        (404, "404 Not Found", 1),
    ],
)
def test_a_failed_download_names_its_cause_and_leaves_nothing(
    server, refused, tmp_path, fault, cause, attempts
):
    server.faults = [fault] * 9
    error = refused("data", "fetch", "gre")
    assert cause in error and ("SHA-256" in error) == (fault == "other file")
    assert len(server.paths) == attempts
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_server_that_stalls_is_tried_again(server, refused, monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT", 0.1)
    server.faults = ["stall"] * 9
    assert "sent nothing for 0.1 s" in refused("data", "fetch", "gre")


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
