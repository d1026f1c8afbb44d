"""A backend for the tests, whose path chooses how it behaves.

Usage: stub.py DESCRIPTOR [CERTIFICATE KEY]. It serves the listening socket that it is given until
its input ends, and adds a line to the file `heard` for each request.
"""

import json
import os
import socket
import socketserver
import ssl
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler

CANNED = {
    "empty": (204, b""),
    "refuse": (402, b'{"why": "no gold"}'),
    "redirect": (307, b""),
    "page": (200, b"<html>\xff"),
    "largest": (200, b'"' + b"x" * 65534 + b'"'),
    "large": (200, b'"' + b"x" * 65535 + b'"'),
}
RAW = {
    "noise": bytes(range(256)) * 8,
    "close": b"",
    "cut": b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n{}",
    "headers": b"HTTP/1.1 200 OK\r\n" + b"X-Filler: 0123456789\r\n" * 4000 + b"\r\n{}",
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        with open("heard", "a") as heard:
            print(self.path, body.decode(), file=heard)
        word = self.path.split("/")[-1]
        if word in RAW:
            self.wfile.write(RAW[word])
            return
        while word == "held" and not os.path.exists("release"):
            time.sleep(0.01)
        echo = {"got": json.loads(body), "type": self.headers["Content-Type"],
                "user": self.headers["Authorization"]}
        status, answer = CANNED.get(word, (200, json.dumps(echo).encode()))
        self.send_response_only(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(answer)


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def handle_error(self, request: object, client_address: object) -> None:
        """A caller that hangs up is a part of the tests."""


server = Server(("127.0.0.1", 0), Handler, bind_and_activate=False)
server.socket = socket.socket(fileno=int(sys.argv[1]))
if len(sys.argv) > 2:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(sys.argv[2], sys.argv[3])
    server.socket = context.wrap_socket(server.socket, server_side=True)
threading.Thread(target=server.serve_forever, daemon=True).start()
sys.stdin.read()
os._exit(0)
