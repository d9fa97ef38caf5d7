"""Calling the web app as its page does, and reading what it gives."""

import base64
import json
import threading
from contextlib import contextmanager

import lxml.html

from xlfuncs.web import calls


def call_text(tool, view, files=None, fields=None, **rest):
    """`files` maps names to text or bytes."""
    contents = {n: c.encode() if isinstance(c, str) else c for n, c in (files or {}).items()}
    sent = {
        "tool": tool,
        "view": view,
        "language": "en",
        "files": [
            {"name": n, "content": base64.b64encode(c).decode()} for n, c in contents.items()
        ],
        "fields": fields or {},
        "text": "",
        "taps": [],
        "memory": {},
        "isNewInput": False,
        "download": "",
    }
    return json.dumps(sent | rest)


class Reply:
    def __init__(self, reply):
        assert "failure" not in reply
        self.json = reply
        self.page = lxml.html.fragment_fromstring(reply.get("html", ""), create_parent="div")
        self.text = " ".join(self.page.text_content().split())

    def rows(self, table=0):
        rows = self.page.xpath("//table")[table].xpath("tbody/tr")
        return [[cell.text_content().strip() for cell in row] for row in rows]

    def tap(self, words):
        """The first whose button or own label starts so."""
        for button in self.page.xpath("//*[@data-tap]"):
            tap = json.loads(button.get("data-tap"))
            if button.text.startswith(words) or tap["label"].startswith(words):
                return tap
        raise LookupError(f"no button says {words!r}: {self.text}")

    @property
    def file(self):
        return base64.b64decode(self.json["file"]["content"])


def ask(*arguments, **keywords):
    lines = []
    calls.answer(calls.read_call(call_text(*arguments, **keywords)), lines.append)
    return Reply(json.loads(lines[-1])["reply"])


@contextmanager
def serving(server):
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    with server:
        yield server
        server.shutdown()
