"""Has bots trade, sink, come and go in the stock game `trade`, and kills its server at random.

It fails unless gold and goods are conserved after every kill, by the audit of trade_audit.py.
"""

import argparse
import collections
import dataclasses
import json
import pathlib
import random
import re
import secrets
import shutil
import signal
import subprocess
import tempfile
import time
import urllib.error

from harness import STOCK, Json, ask_admin, expect, free_port, last_line, wait_until
from trade_audit import Books, find_faults, read_books

VISITORS = 6  # Accounts that come and go.
EARLY_SHARE, EARLY_SECONDS = 0.1, 0.1  # Of the kills, which come as the server starts.
WRECK_SHARE = RELOAD_SHARE = 0.2  # Of the servers' lives.


def write_level() -> list[Json]:
    """The stock one, with its ports so close that they overlap. Gives its goods."""
    level = json.loads(re.sub(r"(?m)^\s*//.*", "", (STOCK / "trade.json").read_text()))
    del level["terrain"], level["solids"]
    level |= {"size": [600, 600], "boat_contact": False}
    level["properties"]["market_seconds"] = 1
    for port, spawn, at in zip(level["triggers"], level["spawns"],
                               [[-10, -10], [10, -10], [10, 10], [-10, 10]]):
        port |= {"center": at, "radius": 35}
        spawn["at"] = at
    (folder / "trade.json").write_text(json.dumps(level))
    shutil.copy(STOCK / "trade.lua", folder)
    shutil.copytree(STOCK / "trade", folder / "trade")
    return level["properties"]["goods"]


def start(log: str, *arguments: object) -> "subprocess.Popen[str]":
    with open(folder / log, "a", encoding="utf-8") as errors:
        children.append(subprocess.Popen([truewake, *map(str, arguments), "--json"], text=True,
                                         cwd=folder, stdout=subprocess.PIPE, stderr=errors))
    return children[-1]


def end_of(log: str) -> str:
    return (folder / log).read_text()[-2000:]


def run(*arguments: object) -> Json:
    process = start("run.log", *arguments)
    line = last_line(process)
    expect(process.returncode == 0, f"{arguments} failed: {end_of('run.log')}")
    return line


def start_bots(*arguments: object) -> "subprocess.Popen[str]":
    """Silence is all that tells them of a kill, so they bear with little of it."""
    return start("bots.log", "bots", f"127.0.0.1:{port}", "--timeout", options.timeout,
                 "--seed", dice.getrandbits(30), *arguments)


def come_or_go(account: str) -> None:
    visitor = visitors.pop(account, None)
    if visitor and visitor.poll() is None:
        visitor.send_signal(signal.SIGINT)
    else:
        token = run("token", "issue", "--key", "key", "--account", account)["token"]
        visitors[account] = start_bots("--token", token, "--seconds", 60)


def play(http_port: int) -> None:
    def playing() -> list[Json]:
        players = ask_admin(http_port, secret, "players")["players"]
        return [player for player in players if player["state"] == "playing"]

    wait_until(lambda: len(playing()) >= options.bots / 2, "the bots were back")
    for account in dice.sample(range(VISITORS), 2):
        come_or_go(f"visitor-{account}")
    time.sleep(dice.uniform(0, options.play / 2))
    boats = [player["boat"] for player in playing() if player["boat"]]
    if boats and dice.random() < WRECK_SHARE:
        try:
            ask_admin(http_port, secret, "command", {"do": "damage", "boat": dice.choice(boats)})
        except urllib.error.HTTPError as error:
            expect(error.code == 400, str(error))  # It has been put away or sold meanwhile.
    if dice.random() < RELOAD_SHARE:
        ask_admin(http_port, secret, "reload", {})
        tally["reloads"] += 1
    time.sleep(dice.uniform(0, options.play / 2))


def live_and_die(is_first: bool) -> None:
    server = start("server.log", "serve", "trade.json", "--port", port, "--http-port", 0,
                   "--key", "key", "--record-dir", "saves", "--resume", "saves",
                   "--admin-secret", secret, "--seconds", 600)
    assert server.stdout
    if not is_first and dice.random() < EARLY_SHARE:
        time.sleep(dice.uniform(0, EARLY_SECONDS))
        tally["kills at the start"] += 1
    else:
        ready = server.stdout.readline()
        expect(ready, f"the server did not start: {end_of('server.log')}")
        if is_first:
            start_bots("--key", "key", "--count", options.bots, "--seconds", 100 * options.kills)
        play(json.loads(ready)["http_port"])
    server.kill()
    last_line(server)
    expect(server.returncode == -signal.SIGKILL, f"the server ended with {server.returncode}")
    failures = re.findall(r".*\.lua:\d+:.*", (folder / "server.log").read_text())
    expect(not failures, f"the rules failed: {failures[:3]}")


def read_what_was_left() -> Books:
    """Resumes a copy for a tick, so that the next server finds the folder as the kill left it."""
    copy = folder / "copy"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(folder / "saves", copy)
    run("serve", "trade.json", "--port", 0, "--no-http", "--key", "key", "--record-dir", copy,
        "--resume", copy, "--seconds", 0.02)
    return read_books(truewake, copy)


def purses_of(books: Books) -> dict[str, int]:
    return {key: held["gold"] for key, held in books.keys.items() if key.startswith("purse/")}


def compare(before: Books, books: Books, goods: list[Json]) -> None:
    """Counts what happened between two kills, and tries the audit on a save that is torn."""
    expect(books.tick >= before.tick, f"tick {before.tick} has gone back to {books.tick}")
    expect(purses_of(books).keys() >= purses_of(before).keys(), "a purse has gone")
    changed = len(purses_of(books).items() - purses_of(before).items())
    tally["changes of a purse"] += changed
    tally["kills after trade"] += changed > 0
    for account, stored in books.stored_boats.items():
        change = len(stored) - len(before.stored_boats.get(account, []))
        tally["boats put away" if change > 0 else "boats brought back"] += abs(change)
    torn = dataclasses.replace(books, boats=before.boats)
    tally["torn saves found out"] += any("is out by" in fault for fault in find_faults(torn, goods))


def main() -> None:
    goods = write_level()
    run("token", "keygen", "-o", "key")
    before = None
    for kill in range(1, options.kills + 1):
        live_and_die(kill == 1)
        books = read_what_was_left()
        faults = "; ".join(find_faults(books, goods))
        expect(not faults, f"after kill {kill}, at tick {books.tick}: {faults}")
        compare(before or books, books, goods)
        before = books
        print(f"{kill}: conserved at tick {books.tick}, with",
              f"{sum(purses_of(books).values())} gold in purses", flush=True)

    assert before
    tally["units sunk"] = sum(before.keys.get("seabed", {}).values())
    tally["packets afloat"] = sum(boat["class"] == "packet" for boat in before.boats)
    print(", ".join(f"{count} {what}" for what, count in tally.items()))
    expect(tally["kills after trade"] >= options.kills / 4, "the bots hardly traded")
    expect(tally["torn saves found out"], "the audit passed every store with an older world")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("truewake", type=pathlib.Path)
parser.add_argument("--bots", type=int, default=10, help="how many stay throughout")
parser.add_argument("--kills", type=int, default=200)
parser.add_argument("--play", type=float, default=2, help="the most seconds of play between")
parser.add_argument("--timeout", type=float, default=0.5, help="of the bots; more if it is busy")
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()

truewake = options.truewake.resolve()
dice = random.Random(options.seed)
port, secret = free_port(), secrets.token_hex(16)
children: list["subprocess.Popen[str]"] = []
visitors: dict[str, "subprocess.Popen[str]"] = {}
tally: collections.Counter[str] = collections.Counter()
with tempfile.TemporaryDirectory() as name:
    folder = pathlib.Path(name)
    try:
        main()
    finally:
        for child in children:
            child.kill()
            child.wait()
