"""Serves the site to this machine's own browser."""

import errno
import sys
import webbrowser
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from threading import Thread

from fracas import FracasError
from fracas_site.assembly import assemble
from fracas_site.files import Files

DEFAULT_PORT = 8747
"""Fixed, since a browser keeps saved fights by address and port."""

_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
"""Not `mimetypes`, whose answers depend on the machine: a wrong one stops the page."""


class SiteServer(ThreadingHTTPServer):
    """Serves files from memory, on loopback only."""

    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # there it would let two servers share a port

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.files: Files = {}
        self.url = f"http://127.0.0.1:{self.server_port}/"

    def find(self, path: str) -> bytes | None:
        return self.files.get(path.removeprefix("/") or "index.html")

    def cache_control(self, path: str) -> str:
        return "max-age=31536000, immutable" if "/static/" in path else "no-cache"


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        data = self.server.find(path)
        with suppress(ConnectionError):  # the tab was closed
            if data is None:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            suffix = ".html" if path.endswith("/") else PurePosixPath(path).suffix
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", _TYPES.get(suffix, "application/octet-stream"))
            self.send_header("Content-Length", str(len(data)))
            self.send_header("Cache-Control", self.server.cache_control(path))
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(data)

    do_HEAD = do_GET

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal quiet."""


def _listen(port: int) -> SiteServer:
    try:
        return SiteServer(port)
    except OverflowError:
        raise FracasError(f"{port} is not a port; choose one from 1 to 65535") from None
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise FracasError(f"cannot serve on port {port}: {error.strerror}") from None
        raise FracasError(
            f"port {port} is in use. If Fracas is already running, open http://127.0.0.1:{port}/; "
            "otherwise stop what uses the port, or choose another with --port "
            "(the browser keeps separate saved fights for each port)"
        ) from None


def serve(port: int = DEFAULT_PORT, open_browser: bool = True) -> None:
    """Assemble the site if its sources have changed, and serve it until interrupted."""
    with _listen(port) as server, suppress(KeyboardInterrupt):
        print("Preparing Fracas. The first time, this needs the network.", file=sys.stderr)
        server.files = assemble()
        print(f"Fracas is at {server.url} (Ctrl+C stops it)", flush=True)
        if open_browser:  # in a thread, since opening some browsers waits for them to close
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
