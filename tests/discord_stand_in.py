"""A webhook on this computer, which checks each request against Discord's documentation."""

import contextlib
import email
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

TOKEN = "a-Secret_token"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        channel = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        channel.requests += 1
        answer = channel.answers.pop(0) if channel.answers else (200, {}, {"id": "1"})
        if callable(answer):
            answer = answer()
        try:
            message = self.checked(body)
        except (AssertionError, KeyError) as fault:
            channel.faults.append(repr(fault))
            answer = (400, {}, {})
        if answer == "hang up" or answer[0] == 200:
            channel.messages.append(message)
        if answer != "hang up":
            status, headers, content = answer
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(content).encode())

    def checked(self, body):
        address = urlsplit(self.path)
        assert address.path == f"/api/v10/webhooks/123/{TOKEN}"
        assert parse_qs(address.query)["wait"] == ["true"]
        assert re.fullmatch(r"DiscordBot \(.+, .+\)", self.headers["User-Agent"])
        kind = self.headers["Content-Type"]
        if kind == "application/json":
            message = json.loads(body)
        else:
            form = email.message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
            parts = {
                part.get_param("name", header="Content-Disposition"): part
                for part in form.get_payload()
            }
            message = json.loads(parts["payload_json"].get_payload(decode=True))
            assert message["attachments"] == [
                {"id": 0, "filename": parts["files[0]"].get_filename()}
            ]
            message["picture"] = parts["files[0]"].get_payload(decode=True)
            assert message["picture"].startswith(b"\x89PNG")
            assert len(message["picture"]) <= 10 * 2**20
        assert 0 < len(message["content"].encode("utf-16-le")) // 2 <= 2000
        assert message["allowed_mentions"] == {"parse": []}
        message["query"] = address.query
        return message

    def log_message(self, *arguments):
        pass


class StandIn(HTTPServer):
    """`answers` are given in turn: (status, headers, JSON), or "hang up" once the post is taken."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/api/webhooks/123/{TOKEN}"
        self.answers = []
        self.messages = []
        self.faults = []
        self.requests = 0

    @property
    def texts(self):
        return [message["content"] for message in self.messages]


@contextlib.contextmanager
def stand_in():
    with StandIn() as channel:
        threading.Thread(target=channel.serve_forever, args=(0.01,), daemon=True).start()
        yield channel
        channel.shutdown()
    assert channel.faults == []
