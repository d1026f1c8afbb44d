"""Keeps bots joining, leaving and vanishing on a server of its own, and watches that server.

It fails on a desync, a failed join, a broken recording, or memory that grows once it has settled.
"""

import argparse
import concurrent.futures
import json
import pathlib
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request

CREW = 10  # Bots to a process, which all leave or vanish together.
GROWTH_ALLOWED = 1.03


def start(*arguments):
    return subprocess.Popen([options.truewake, *map(str, arguments), "--json"], text=True,
                            stdout=subprocess.PIPE, stderr=log)


def keep_crewing(lane):
    """Gives how many crews failed. A third are killed, so that their players drop unannounced."""
    dice = random.Random(lane)
    failures = 0
    while time.monotonic() < end:
        seconds = dice.uniform(10, 30)
        with start("bots", f"127.0.0.1:{ready['port']}", "--key", key, "--count", CREW,
                   "--seconds", seconds, "--seed", dice.getrandbits(32), "--timeout", 20,
                   *["--light"][:lane < options.light // CREW]) as crew:
            try:
                failures += crew.wait(seconds - 2 if dice.random() < 1 / 3 else None) != 0
            except subprocess.TimeoutExpired:
                crew.kill()
    return failures


def read_metrics():
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://127.0.0.1:{ready['http_port']}/metrics") as page:
        found = re.findall(r"^truewake_(\w+) (\S+)$", page.read().decode(), re.MULTILINE)
    return {name: float(value) for name, value in found}


def watch():
    while time.monotonic() < end:
        time.sleep(5)
        yield read_metrics()


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("truewake")
parser.add_argument("--minutes", type=float, default=20)
parser.add_argument("--bots", type=int, default=200)
parser.add_argument("--light", type=int, default=0, help="how many of them do not simulate")
options = parser.parse_args()

with tempfile.TemporaryDirectory() as folder:
    log = open(f"{folder}/log", "w", encoding="utf-8")
    key, level, recording = (f"{folder}/{name}" for name in ("key", "level.json", "match.twr"))
    max_boats = 2 * options.bots
    classes = ["dinghy", "skiff", "launch", "speedboat", "sloop"] * 2
    pathlib.Path(level).write_text(json.dumps({
        "size": [6000, 6000], "view_distance": 300, "max_boats": max_boats,
        "water": [{"waves": [{"height": 0.4, "length": 20, "heading": 90}]}],
        "spawns": [{"class": name, "at": [400 * i - 1800, 0]} for i, name in enumerate(classes)]
    }))
    start("token", "keygen", "-o", key).communicate()
    server = start("serve", level, "--port", 0, "--key", key, "--max-players", max_boats,
                   "--grace", 2, "--record", recording, "--seconds", 60 * options.minutes + 120)
    try:
        ready = json.loads(server.stdout.readline())
        end = time.monotonic() + 60 * options.minutes
        with concurrent.futures.ThreadPoolExecutor(options.bots) as pool:
            lanes = pool.map(keep_crewing, range(options.bots // CREW))
            samples = list(watch())
            failures = sum(lanes)
        last = read_metrics()
    finally:
        server.terminate()
    stopped = json.loads(server.communicate()[0])
    verdict = json.loads(start("replay", "verify", recording).communicate()[0])
    if failures:
        sys.stderr.writelines(line for line in open(log.name) if " bots at " in line)

fifth = len(samples) // 5
sizes = [sample["resident_memory_bytes"] / 1e6 for sample in samples]
memory = [statistics.median(sizes[at:at + fifth]) for at in range(0, 5 * fifth, fifth)]
print("MB in each fifth of the run:", *(f"{size:.1f}" for size in memory))
print(f"{statistics.mean(sample['players'] for sample in samples):.0f} players on average,",
      f"{last['joins_total']:.0f} joins for {max_boats} boats,",
      f"{failures} failed crews, {stopped['desyncs']} desyncs in {last['snapshots_total']:.0f}",
      f"snapshots, {stopped['late_ticks']} late ticks of {stopped['tick']}")
checks = {
    "memory grew": memory[-1] <= memory[1] * GROWTH_ALLOWED,
    "there were desyncs": stopped["desyncs"] == 0,
    "some bots failed": failures == 0,
    "there were too few joins": last["joins_total"] > 10 * max_boats,
    "the recording is not whole": verdict["ok"] and verdict["hash"] == stopped["hash"],
}
sys.exit("; ".join(fault for fault, holds in checks.items() if not holds) or None)
