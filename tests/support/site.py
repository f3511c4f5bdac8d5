"""The built site on loopback, with pages and faults of a test's own making."""

import mimetypes
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

ROOT = Path(__file__).resolve().parents[2]
DIST = ROOT / "dist"
TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
PIECE = 1 << 15
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    # Each window would start a renderer for its address bar, which doubles the cost of a test.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,HttpsUpgrades",
]


CHROMIUM = {"executable_path": os.environ.get("CHROMIUM"), "args": QUIET}


def launch_chromium(playwright, *flags):
    return playwright.chromium.launch(**CHROMIUM | {"args": [*QUIET, *flags]})


_used_ports = set()


def _server_on_a_new_port(handler):
    """A port that has served before would bring back that origin's storage and cache."""
    while (server := ThreadingHTTPServer(("127.0.0.1", 0), handler)).server_port in _used_ports:
        server.server_close()
    _used_ports.add(server.server_port)
    return server


@dataclass
class Reply:
    body: bytes
    status: int = 200
    headers: dict = field(default_factory=dict)
    sent_bytes: int | None = None
    """Close the connection after this much of the body."""
    pace: Callable | None = None
    """Called with the size of each piece of the body before it is sent."""


class Site:
    """`files` adds or replaces paths. `faults` maps part of a path to a function of the Reply."""

    def __init__(self, folder=DIST):
        self.folder, self.files, self.faults, self.requests = folder, {}, {}, []
        site = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_GET(self):
                reply = site.reply_to(unquote(urlsplit(self.path).path))
                self.send_response(reply.status)
                for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                body = reply.body[: reply.sent_bytes]
                size = PIECE if reply.pace else len(body) + 1
                for start in range(0, len(body), size):
                    if reply.pace:
                        reply.pace(len(body[start : start + size]))
                    self.wfile.write(body[start : start + size])
                self.close_connection = reply.sent_bytes is not None

            def log_message(self, *_):
                pass

        self.server = _server_on_a_new_port(Handler)
        self.server.handle_error = lambda *_: None  # A page that closes drops its connections.
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()

    def body_of(self, path):
        if path in self.files:
            content = self.files[path]
            return content.encode() if isinstance(content, str) else content
        file = self.folder / (path.lstrip("/") or "index.html")
        return file.read_bytes() if file.is_file() else None

    def reply_to(self, path):
        self.requests.append(path)
        body = self.body_of(path)
        if body is None:
            return Reply(b"", 404)
        kind = TYPES.get(Path(path).suffix) or mimetypes.guess_type(path)[0] or "text/html"
        reply = Reply(body, 200, {"Content-Type": kind, "Access-Control-Allow-Origin": "*"})
        if "/assets/" in path:
            reply.headers["Cache-Control"] = "max-age=31536000, immutable"
        for part, fault in list(self.faults.items()):
            if part in path:
                fault(reply)
        return reply

    def page(self, body, head=""):
        """The address of a new page that loads Fitscope, as a blog post would."""
        path = f"/post-{len(self.files)}.html"
        self.files[path] = (
            '<!doctype html><html lang="en"><meta charset="utf-8"><title>A post</title>'
            '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
            "<style>main { max-width: 900px; margin: auto; font-family: Inter, sans-serif }</style>"
            f'{head}<script type="module" src="/fitscope.js"></script><main>{body}</main></html>'
        )
        return self.url + path
