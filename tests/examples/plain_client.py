"""The Python example against a real server, whose executable is in TRUEWAKE."""

import json
import math
import os
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

import protocol
from client import Client, Closed

# More boats than one view, one datagram or one page of the map can hold, and one far away.
RAFT = [[20 * (i % 10), 200 + 20 * (i // 10)] for i in range(70)]
LEVEL = {
    "name": "Pond", "size": [9000, 8000], "view_distance": 600, "water": [{}],
    "boats": [{"class": "dinghy", "at": at} for at in [[-3000, -3500], *RAFT]],
    "spawns": [{"class": "launch", "at": [0, 0], "heading": 90}], "rules": "rules.lua",
}
# The player who calls themself Last wins by getting under way, and all go on to the offing.
RULES = """function on.tick()
    for _, person in ipairs(game.players()) do
        local player = game.player(person)
        if player.name == "Last" and game.boat(player.boat).speed > 1 then
            game.finish { winner = player.name, padding = ("x"):rep(3000) }
            game.change_level("offing")
        end
    end
end"""


class PlainClient(unittest.TestCase):
    def setUp(self) -> None:
        level = Path(self.enterContext(tempfile.TemporaryDirectory()), "pond.json")
        level.write_text(json.dumps(LEVEL))
        level.with_name("rules.lua").write_text(RULES)
        self.server = self.enterContext(subprocess.Popen(
            [os.environ["TRUEWAKE"], "serve", level, "--json", "--port", "0", "--bots", "1",
             "--seconds", "60", "--intermission", "0.5"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        self.addCleanup(self.server.kill)
        assert self.server.stdout
        self.port = json.loads(self.server.stdout.readline())["port"]

    def tearDown(self) -> None:
        self.server.terminate()
        stopped = json.loads(self.server.communicate()[0])
        self.assertEqual((stopped["malformed"], stopped["desyncs"]), (0, 0))

    def run_until(self, client: Client, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 20
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            client.frame()

    def join(self, **hello: int | str) -> Client:
        client = Client("127.0.0.1", self.port, **hello)
        self.run_until(client, lambda: client.tick is not None)
        return client

    def test_says_hello_as_the_manual_does(self) -> None:
        hello = "01 01 01 " + protocol.record(protocol.HELLO, name="Ann", plain=1).hex(" ")
        self.assertIn(f"`{hello}`", Path("docs/protocol.md").read_text())

    def test_steers_and_sees_the_match(self) -> None:
        client = self.join(name="Åsa", map=1)
        self.assertEqual((client.level["name"], client.level["size_z"]), ("Pond", 8000000))
        self.assertEqual(len(client.boats), 64)
        start = client.own_boat()
        assert start
        self.assertEqual(client.classes[start.class_index]["length"], 5000)
        self.assertAlmostEqual(start.heading, 90, delta=1)

        client.throttle = client.rudder = 1
        self.run_until(client, lambda: 120 < client.boats[start.id].heading < 180)
        self.assertGreater(client.boats[start.id].position[0], start.position[0])
        self.assertGreater(math.hypot(*client.boats[start.id].velocity), 1)
        self.run_until(client, lambda: len(client.map) == 73 and len(client.roster) == 2)
        self.assertIn((-3000, -3500), client.map.values())
        self.assertEqual({entry["name"] for entry in client.roster.values()}, {"Åsa", "bot 1"})
        client.leave()

    def test_jumps_overboard_and_climbs_back(self) -> None:
        client = self.join()
        boat = client.own_boat()
        assert boat
        client.press(protocol.JUMP)
        self.run_until(client, lambda: client.own_boat() is None)
        self.assertLess(math.dist(client.people[client.person].position, boat.position), 5)
        client.press(protocol.USE)
        self.run_until(client, lambda: client.people[client.person].boat == boat.id)

    def test_rejoins_with_its_secret(self) -> None:
        old = self.join()
        new = self.join(secret=old.secret)
        self.assertEqual((new.person, new.secret), (old.person, old.secret))
        with self.assertRaises(Closed) as closed:
            self.run_until(old, lambda: False)
        self.assertEqual(closed.exception.reason, 13)

    def test_is_told_the_result_and_follows_to_another_level(self) -> None:
        client = self.join(name="Last")
        client.throttle = 1
        self.run_until(client, lambda: client.is_over)
        self.assertEqual(client.result, {"winner": "Last", "padding": "x" * 3000})
        self.run_until(client, lambda: client.matches_followed == 1 and client.own_boat())
        self.assertEqual((client.level["name"], client.is_over), ("Offing", False))
        client.rudder = 1
        boat = client.own_boat()
        assert boat
        self.run_until(
            client, lambda: 90 < (client.boats[boat.id].heading - boat.heading) % 360 < 180)

    def test_watches_a_far_point(self) -> None:
        client = self.join(spectator=1)
        client.watch(x=-3000, z=-3400)
        self.run_until(client, lambda: len(client.boats) == 1)
        self.assertEqual(client.person, 0)

    def test_is_told_why_it_is_refused(self) -> None:
        with self.assertRaisesRegex(Closed, "game version 0, and the client 300"):
            self.join(game_version=300)

    def test_the_program_sails_and_leaves(self) -> None:
        said = subprocess.check_output(
            [sys.executable, "tools/clients/examples/python/circle.py", "--port", str(self.port),
             "--seconds", "1"], text=True, timeout=30)
        self.assertRegex(said, r"^launch at .* boats in view")


if __name__ == "__main__":
    unittest.main()
