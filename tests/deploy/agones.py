"""Usage: agones.py TRUEWAKE

Runs the container of tools/deploy/fleet.yaml as a process, beside a stand-in for its sidecar.
"""

import http.server
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import unittest

import yaml

TRUEWAKE = sys.argv.pop(1)
with open("tools/deploy/fleet.yaml", encoding="utf-8") as manifest:
    GAME_SERVER = yaml.safe_load(manifest)["spec"]["template"]["spec"]
CONTAINER = GAME_SERVER["template"]["spec"]["containers"][0]
COUNTERS = {f"/v1beta1/counters/{name}" for name in GAME_SERVER["counters"]}


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self, known):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if known:
            self.server.calls.append((self.path.split("/")[-1], body))
        self.send_response(200 if known else 404)
        self.end_headers()
        self.wfile.write(b"{}")

    def do_POST(self):
        self.answer(self.path in ("/ready", "/health", "/shutdown"))

    def do_PATCH(self):
        self.answer(self.path in COUNTERS)

    def log_message(self, *_):
        pass


class Lifecycle(unittest.TestCase):
    def setUp(self):
        # Bound, but it refuses connections until it is started.
        self.sidecar = http.server.HTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.sidecar.server_bind()
        self.sidecar.calls = self.calls = []
        self.addCleanup(self.sidecar.server_close)
        self.key = self.enterContext(tempfile.TemporaryDirectory()) + "/game.key"
        self.truewake("token", "keygen", "-o", self.key)

    def truewake(self, *arguments):
        subprocess.run([TRUEWAKE, *arguments], check=True, stdout=subprocess.DEVNULL, timeout=60)

    def start_sidecar(self):
        self.sidecar.server_activate()
        threading.Thread(target=self.sidecar.serve_forever, args=[0.05]).start()
        self.addCleanup(self.sidecar.shutdown)

    def serve(self, *options):
        given = {"TRUEWAKE_KEY": self.key, "TRUEWAKE_SERVER_ID": "truewake-abcde"}
        environment = {entry["name"]: given[entry["name"]] for entry in CONTAINER["env"]}
        environment["AGONES_SDK_HTTP_PORT"] = str(self.sidecar.server_address[1])
        server = self.enterContext(subprocess.Popen(
            [TRUEWAKE, *CONTAINER["args"], "--json", "--port", "0", "--seconds", "60", *options],
            env=os.environ | environment, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE))
        self.addCleanup(server.kill)
        return server, f"127.0.0.1:{json.loads(server.stdout.readline())['port']}"

    def names(self):
        return [name for name, _ in self.calls]

    def await_call(self, name):
        for _ in range(1000):
            if name in self.names():
                return
            time.sleep(0.02)
        self.fail(f"no {name} among {self.calls}")

    def test_a_match_from_a_late_sidecar_to_its_end(self):
        server, address = self.serve("--idle", "0.5")
        self.assertIn("/ready", json.loads(server.stderr.readline())["message"])
        self.start_sidecar()
        self.await_call("players")
        self.truewake("bots", address, "--key", self.key, "--server-id", "truewake-abcde",
                      "--count", "2", "--seconds", "2")
        self.assertEqual(server.wait(60), 0)

        names = self.names()
        self.assertEqual((names[0], names.count("ready"), names[-1]), ("ready", 1, "shutdown"))
        self.assertGreaterEqual(names.count("health"), 2)
        counts = [body["count"] for name, body in self.calls if name == "players"]
        self.assertEqual((counts[0], max(counts), counts[-1]), ("0", "2", "0"))
        self.assertIn(("players", {"count": "2", "capacity": "64"}), self.calls)

    def test_a_signal_shuts_it_down(self):
        self.start_sidecar()
        server, _ = self.serve()
        self.await_call("health")
        server.send_signal(signal.SIGTERM)
        self.assertEqual((server.wait(60), self.names()[-1]), (0, "shutdown"))

    def test_a_sidecar_that_never_answers_holds_up_no_player(self):
        self.sidecar.socket.listen(socket.SOMAXCONN)
        server, address = self.serve("--idle", "0.1")
        self.truewake("bots", address, "--key", self.key, "--server-id", "truewake-abcde",
                      "--seconds", "1", "--timeout", "0.9")
        self.assertEqual(server.wait(60), 0)
        self.assertIn("/shutdown", server.stderr.read())


unittest.main()
