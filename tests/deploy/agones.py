"""Usage: agones.py TRUEWAKE

Runs the container of tools/packaging/fleet.yaml as a process, beside a stand-in for its sidecar.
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
with open("tools/packaging/fleet.yaml", encoding="utf-8") as manifest:
    GAME_SERVER = yaml.safe_load(manifest)["spec"]["template"]["spec"]
CONTAINER = GAME_SERVER["template"]["spec"]["containers"][0]
COUNTERS = {f"/v1beta1/counters/{name}" for name in GAME_SERVER["counters"]}


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self, status, body):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def take_call(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append((self.path.split("/")[-1], body))
        return body

    def do_GET(self):
        if self.path in COUNTERS:
            counter = self.server.counter
            self.answer(200, {key: str(value) for key, value in counter.items() if value})
        else:
            status = {"state": self.server.state}
            self.answer(200 if self.path == "/gameserver" else 404, {"status": status})

    def do_POST(self):
        self.take_call()
        self.answer(200 if self.path in ("/ready", "/health", "/shutdown") else 404, {})

    def do_PATCH(self):
        body = {key: int(value) for key, value in self.take_call().items()}
        counter = self.server.counter | body
        counter["count"] += counter.pop("countDiff", 0)
        sound = self.path in COUNTERS and 0 <= counter["count"] <= counter["capacity"]
        if sound:
            self.server.counter = counter
            self.server.counts.append(counter["count"])
        self.answer(200 if sound else 400, {})

    def log_message(self, *_):
        pass


class Lifecycle(unittest.TestCase):
    def setUp(self):
        # Bound, but it refuses connections until it is started.
        self.sidecar = http.server.HTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.sidecar.server_bind()
        self.sidecar.calls = self.calls = []
        self.sidecar.counts = self.counts = []
        self.sidecar.counter = dict(GAME_SERVER["counters"]["players"])
        self.sidecar.state = "Ready"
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

    def await_that(self, holds):
        for _ in range(1000):
            if holds():
                return
            time.sleep(0.02)
        self.fail(f"it did not come about: {self.calls}")

    def await_call(self, name, times=1):
        self.await_that(lambda: self.names().count(name) >= times)

    def play(self, address, count, seconds):
        self.truewake("bots", address, "--key", self.key, "--server-id", "truewake-abcde",
                      "--count", str(count), "--seconds", str(seconds))

    def allocate(self, places):
        self.await_call("health")
        self.sidecar.counter["count"] += places
        self.sidecar.state = "Allocated"

    def test_a_match_from_a_late_sidecar_to_its_end(self):
        server, address = self.serve("--idle", "0.5")
        self.assertIn("/ready", json.loads(server.stderr.readline())["message"])
        self.start_sidecar()
        self.await_call("health")
        self.play(address, 2, 2)
        self.assertEqual(server.wait(60), 0)

        names = self.names()
        self.assertEqual((names[0], names.count("ready"), names[-1]), ("ready", 1, "shutdown"))
        self.assertGreaterEqual(names.count("health"), 2)
        self.assertEqual((max(self.counts), self.counts[-1]), (2, 0))

    def test_it_ends_if_nobody_comes_once_it_is_allocated(self):
        self.start_sidecar()
        server, _ = self.serve("--idle", "0.2", "--bots", "3", "--seconds", "600")
        self.await_call("health", 2)
        self.assertIsNone(server.poll())
        self.assertEqual(self.sidecar.counter, {"count": 0, "capacity": 61})
        self.allocate(0)
        self.assertEqual((server.wait(20), self.names()[-1]), (0, "shutdown"))

    def test_players_take_the_places_that_were_reserved(self):
        self.start_sidecar()
        _, address = self.serve()
        self.allocate(3)
        self.play(address, 2, 1)
        self.await_that(lambda: self.counts[-1:] == [1])
        self.assertEqual(self.counts, sorted(self.counts, reverse=True))

    def test_places_that_nobody_takes_are_given_back(self):
        self.start_sidecar()
        _, address = self.serve("--idle", "3")
        self.allocate(3)
        self.play(address, 1, 5)
        self.assertEqual(self.counts[0], 1)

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
