"""Serving the app to this computer alone, from memory: no request can name a path on disk."""

import os
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlsplit

from xlfuncs.web import calls
from xlfuncs.web.site import MOST_BYTES, site_files

LOOPBACK = "127.0.0.1"

# Not from `mimetypes`, which on Windows takes whatever the registry says.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_MOST_BYTES_SENT = 2 * MOST_BYTES  # files travel as Base64


class Server(ThreadingHTTPServer):
    # On Windows, this would let a second server take a port that is in use.
    allow_reuse_address = os.name != "nt"

    def __init__(self, port: int) -> None:
        """Port 0 is any that is free."""
        self.files: Mapping[str, bytes] = site_files(runs_in_browser=False)
        super().__init__((LOOPBACK, port), _Handler)

    @property
    def address(self) -> str:
        return f"http://{LOOPBACK}:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 60

    def handle(self) -> None:
        with suppress(ConnectionError):  # the page has cancelled its call, or has been closed
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal shows the address, and nothing else."""

    def _is_from_own_page(self) -> bool:
        """Another name for this address, or another site's script, is refused."""
        port = self.server.server_port
        suffix = "" if port == 80 else f":{port}"
        host = self.headers.get("Host")
        if host not in (f"{LOOPBACK}{suffix}", f"localhost{suffix}"):
            return False
        if self.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return False
        is_link = self.command == "GET" and self.headers.get("Sec-Fetch-Dest") == "document"
        return is_link or self.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")

    def _start(self, content_type: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Content-Security-Policy", "frame-ancestors 'none'")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()

    def do_GET(self) -> None:
        name = urlsplit(self.path).path.removeprefix("/") or "index.html"
        if not self._is_from_own_page():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif name not in self.server.files:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            self._start(_TYPES[PurePosixPath(name).suffix])
            self.wfile.write(self.server.files[name])

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not self._is_from_own_page():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.path != "/call":
            self.send_error(HTTPStatus.NOT_FOUND)
        elif self.headers.get_content_type() != "application/json":
            self.send_error(HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
        elif not (length.isdecimal() and len(length) < 12 and int(length) <= _MOST_BYTES_SENT):
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        else:
            self._answer(self.rfile.read(int(length)))

    def _answer(self, body: bytes) -> None:
        try:
            call = calls.read_call(body)
        except ValueError:
            self.send_error(HTTPStatus.BAD_REQUEST)
            return
        self._start("application/x-ndjson")
        calls.answer(call, lambda line: self.wfile.write(f"{line}\n".encode()))
