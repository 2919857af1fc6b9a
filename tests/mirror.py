"""A server on loopback that stands in for a site of pretrained models, and fails when told to."""

import hashlib
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from coref.encoder.shipped import REVISION


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        name = next((name for name in self.server.files if self.path.endswith(name)), None)
        if name is None or self.server.faults.get(name) == "gone":
            self.send_error(404)
            return None
        self.send_response(200)
        self.send_header("Content-Length", str(len(self.server.files[name])))
        self.send_header("ETag", hashlib.sha256(self.server.files[name]).hexdigest())
        self.send_header("X-Repo-Commit", REVISION)
        self.end_headers()
        return name

    def do_GET(self):
        if name := self.do_HEAD():
            data, fault = self.server.files[name], self.server.faults.get(name)
            self.server.sent.append(name)
            self.server.paths.append(self.path)
            if fault == "cut":
                self.server.faults[name] = "gone"
            self.wfile.write(
                {"cut": data[: len(data) // 2], "damaged": data[::-1]}.get(fault, data)
            )

    def log_message(self, *arguments):
        pass


@contextmanager
def serving_files(files):
    """Serves each file at any path that ends in its name. `faults` has "cut" or "damaged"."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.files, server.faults, server.sent, server.paths = files, {}, [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def size_of(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
