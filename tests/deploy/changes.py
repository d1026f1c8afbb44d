"""Has bots play through changes of level, which an admin asks for, on a server of its own.

It fails if a bot loses its connection or misses a match, on a desync, if the memory of the server
or of the bots grows once each has seen every level, or if a match's recording does not verify.
"""

import argparse
import json
import os
import pathlib
import secrets
import signal
import statistics
import subprocess
import tempfile
import time

from harness import PATIENCE_SECONDS, Json, ask_admin, expect, last_line, wait_until

LEVELS = ["cove", "offing", "duel", "trade"]  # With and without each of persistence and rules.
GROWTH_ALLOWED = 1.03


def start(log: str, *arguments: object) -> "subprocess.Popen[str]":
    with open(folder / log, "w", encoding="utf-8") as errors:
        children.append(subprocess.Popen([truewake, *map(str, arguments), "--json"], text=True,
                                         cwd=folder, stdout=subprocess.PIPE, stderr=errors))
    return children[-1]


def resident_mb(process: "subprocess.Popen[str]") -> float:
    pages = pathlib.Path(f"/proc/{process.pid}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGE_SIZE") / 1e6


class Server:
    def __init__(self) -> None:
        self.secret = secrets.token_hex(16)
        self.process = start("server.log", "serve", LEVELS[0], "--port", 0, "--http-port", 0,
                             "--max-players", options.bots, "--record-dir", "saves",
                             "--rules-budget", 5000,  # The bots may have all the cores for a while.
                             "--admin-secret", self.secret, "--seconds", longest_seconds)
        assert self.process.stdout
        ready = self.process.stdout.readline()
        expect(ready, f"the server did not start: {(folder / 'server.log').read_text()}")
        self.ready = json.loads(ready)

    def admin(self, path: str, body: Json | None = None) -> Json:
        return ask_admin(self.ready["http_port"], self.secret, path, body)

    def count_playing(self) -> int:
        return sum(player["state"] == "playing" for player in self.admin("players")["players"])


def bots_said() -> list[str]:
    lines = (folder / "bots.log").read_text().splitlines()
    return [line for line in lines if not line.startswith("loading the level")]


def count_entered() -> int:
    """How many matches all the bots have played in, by their own word."""
    return sum(line.startswith(f"all {options.bots} bots are") for line in bots_said())


def judge_memory(name: str, sizes: list[float]) -> None:
    """Levels differ in size, so it compares whole turns of them. The first is for settling."""
    turns = [statistics.mean(sizes[at:at + len(LEVELS)])
             for at in range(1, len(sizes) - len(LEVELS) + 1, len(LEVELS))]
    if len(turns) > 2:
        print(f"MB of the {name} in each turn of the levels:", *(f"{size:.1f}" for size in turns))
        expect(turns[-1] <= turns[1] * GROWTH_ALLOWED, f"the memory of the {name} grew")


def judge_recordings(played: list[str]) -> None:
    files = sorted((folder / "saves").glob("*.twr"))
    expect(len(files) == len(played), f"there are {len(files)} recordings of {len(played)} matches")
    for file, level in zip(files, played):
        verdict = last_line(start("run.log", "replay", "verify", file))
        expect(verdict["ok"] and verdict["tick"] > 0, f"{file.name} does not verify: {verdict}")
        info = last_line(start("run.log", "replay", "info", file))
        expect(info["level"].lower() == level, f"{file.name} is not of {level}: {info}")


def main() -> None:
    server = Server()
    bots = start("bots.log", "bots", f"127.0.0.1:{server.ready['port']}", "--count", options.bots,
                 "--timeout", 20, "--seconds", longest_seconds)
    played = [LEVELS[number % len(LEVELS)] for number in range(options.changes + 1)]
    server_sizes, bots_sizes, waits = [], [], []
    for number, level in enumerate(played):
        began = time.monotonic()
        if number > 0:
            server.admin("level", {"level": level})
        wait_until(lambda: count_entered() > number, f"all the bots were in match {number}")
        waits.append(time.monotonic() - began)
        time.sleep(options.play)
        expect(server.count_playing() == options.bots, f"not all are playing in match {number}")
        server_sizes.append(resident_mb(server.process))
        bots_sizes.append(resident_mb(bots))
        print(f"{number}: {level}, all playing after {waits[-1]:.2f} s;",
              f"server {server_sizes[-1]:.1f} MB, bots {bots_sizes[-1]:.1f} MB", flush=True)
    bots.send_signal(signal.SIGINT)
    totals = last_line(bots)
    server.process.terminate()
    stopped = last_line(server.process)

    expect(bots.returncode == 0 and totals["redials"] == 0, f"the bots failed: {totals}")
    expect(totals["matches_followed"] == options.bots * options.changes, f"one missed: {totals}")
    expect(len(bots_said()) == len(played), f"the bots had more to say: {bots_said()}")
    faults = sum(stopped[count] for count in ("desyncs", "malformed", "rules_errors"))
    expect(server.process.returncode == 0 and faults == 0, f"the server failed: {stopped}")
    judge_recordings(played)
    print(f"{totals['joined']} bots, {options.changes} changes, {totals['dropped']} dropped,",
          f"{totals['desyncs']} desyncs in {totals['snapshots']} snapshots,",
          f"{len(played)} recordings verified; a change took {statistics.median(waits[1:]):.2f} s,",
          f"and at most {max(waits[1:]):.2f} s")
    judge_memory("server", server_sizes)
    judge_memory("bots", bots_sizes)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("truewake", type=pathlib.Path)
parser.add_argument("--bots", type=int, default=64)
parser.add_argument("--changes", type=int, default=20, help="under 12 are too few to judge memory")
parser.add_argument("--play", type=float, default=4, help="the seconds of play in each match")
options = parser.parse_args()

truewake = options.truewake.resolve()
longest_seconds = (options.changes + 1) * (options.play + PATIENCE_SECONDS)
children: list["subprocess.Popen[str]"] = []
with tempfile.TemporaryDirectory() as name:
    folder = pathlib.Path(name)
    try:
        main()
    except SystemExit:
        for path in sorted(folder.glob("*.log")):
            print(f"The end of {path.name}:", *path.read_text().splitlines()[-20:], sep="\n")
        raise
    finally:
        for child in children:
            child.kill()
            child.wait()
