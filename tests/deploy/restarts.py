"""Has bots play the stock game `duel` while its server is stopped or killed, and started again.

It fails if a bot is dropped, if a player, a boat or a score is not as it was at the tick from which
the server carries on, or if a recording does not verify.
"""

import argparse
import json
import pathlib
import random
import secrets
import shutil
import signal
import subprocess
import tempfile
import time

from harness import STOCK, Json, ask_admin, expect, free_port, last_line, wait_until

# Follows the game's own script, and logs its boats and scores on resuming and when they change.
LEDGER = """
local logged
local function log_ledger(occasion)
    local captains = {}
    for person, captain in pairs(state.captains) do
        captains[#captains + 1] = ("%d:%d:%d:%d"):format(person, captain.boat,
            game.value("person", person, SINKINGS), game.value("person", person, LOSSES))
    end
    table.sort(captains)
    local ledger = table.concat(captains, ",")
    if ledger ~= logged then
        logged = ledger
        print(("ledger %s %d %s"):format(occasion, game.tick(), ledger))
    end
end
local tick = on.tick
function on.tick(e)
    tick(e)
    log_ledger("tick")
end
function on.resume()
    log_ledger("resume")
end
"""

Ledger = dict[int, tuple[int, ...]]  # Each person's boat, sinkings and losses.


def start(log: str, *arguments: object) -> "subprocess.Popen[str]":
    with open(folder / log, "w", encoding="utf-8") as errors:
        children.append(subprocess.Popen([truewake, *map(str, arguments), "--json"], text=True,
                                         cwd=folder, stdout=subprocess.PIPE, stderr=errors))
    return children[-1]


def run(*arguments: object) -> Json:
    return last_line(start("run.log", *arguments))


def recordings() -> list[pathlib.Path]:
    return sorted((folder / "saves").glob("*.twr"))


class Server:
    """One process, from its start to its stop."""

    def __init__(self, number: int) -> None:
        self.log = folder / f"server-{number}.log"
        self.secret = secrets.token_hex(16)
        self.process = start(self.log.name, "serve", "duel.json", "--port", port, "--http-port", 0,
                             "--key", "key", "--record-dir", "saves", "--resume", "saves",
                             "--admin-secret", self.secret, "--log-format", "json",
                             "--seconds", 600)
        assert self.process.stdout
        ready = self.process.stdout.readline()
        expect(ready, f"the server did not start: {self.log.read_text()}")
        self.http_port = json.loads(ready)["http_port"]

    def admin(self, path: str, body: Json | None = None) -> Json:
        return ask_admin(self.http_port, self.secret, path, body)

    def count_playing(self) -> int:
        return sum(player["state"] == "playing" for player in self.admin("players")["players"])

    def entries(self) -> list[Json]:
        return [json.loads(line) for line in self.log.read_text().split("\n")[:-1]]

    def ledgers(self, occasion: str = "") -> list[tuple[int, Ledger]]:
        found = []
        for entry in self.entries():
            _, marker, rest = entry.get("message", "").partition("ledger ")
            if marker and rest.startswith(occasion):
                _, tick, rows = rest.split(" ")
                captains = [[*map(int, row.split(":"))] for row in rows.split(",") if row]
                found.append((int(tick), {person: tuple(row) for person, *row in captains}))
        return found


def losses_in(ledger: Ledger) -> int:
    return sum(losses for _, _, losses in ledger.values())


def play(server: Server) -> int:
    """Gives a tick that has reached the disk, by which all were playing and there was a score."""
    wait_until(lambda: server.count_playing() == options.bots, "all the bots were playing")
    wait_until(lambda: any(len(ledger) == options.bots for _, ledger in server.ledgers()),
               "the rules knew of all the bots")
    ledger = server.ledgers()[-1][1]
    if losses_in(ledger) == 0:
        server.admin("command", {"do": "damage", "boat": ledger[min(ledger)][0], "amount": 1})
        wait_until(lambda: losses_in(server.ledgers()[-1][1]), "a wreck was scored")
    tick = server.admin("players")["tick"]
    wait_until(lambda: run("replay", "info", recordings()[-1]).get("last_tick", 0) >= tick,
               "the match was saved")
    time.sleep(dice.uniform(0, options.play))
    return tick


def restart(old: Server, number: int) -> Server:
    saved_tick = play(old)
    killed, gap = number % 2 == 0, dice.uniform(0, options.gap) if number > 2 else options.gap
    last_tick = old.admin("players")["tick"]
    old.process.send_signal(signal.SIGKILL if killed else signal.SIGTERM)
    stopped = last_line(old.process)
    if not killed:
        expect(old.process.returncode == 0, f"the server failed: {old.log.read_text()}")
        saved_tick = last_tick = stopped["tick"]
    time.sleep(gap)

    new = Server(number)
    began = time.monotonic()
    wait_until(lambda: new.count_playing() == options.bots, "all the bots were back")
    tick, ledger = new.ledgers("resume")[0]
    print(f"{number}: {'killed' if killed else 'stopped'} for {gap:.1f} s, undoing",
          f"{max(last_tick - tick, 0)} ticks; all back after {time.monotonic() - began:.1f} s",
          flush=True)
    expect(tick >= saved_tick, f"it resumed at tick {tick}, though {saved_tick} was saved")
    history.extend(then for when, then in old.ledgers() if when <= tick)
    expect(ledger == history[-1], f"at tick {tick}, {history[-1]} has become {ledger}")
    return new


def judge_history() -> None:
    """Only a loss brings a player another boat, and no score falls."""
    last = history[-1]
    for person in {person for ledger in history for person in ledger}:
        expect(person in last, f"person {person} is gone")
        boats, *scores = zip(*(ledger[person] for ledger in history if person in ledger))
        expect(all([*score] == sorted(score) for score in scores), f"a score fell: {scores}")
        expect(len(set(boats)) <= 1 + last[person][2], f"person {person} lost a boat: {boats}")


def judge_recordings() -> None:
    """Each verifies, and starts with the very world with which the one before it ends."""
    files, end = recordings(), None
    expect(len(files) > options.restarts, f"there are only {len(files)} recordings")
    for file in files:
        if end:
            first = run("replay", "trace", file, "--to", end["tick"])
            expect(first.get("hash") == end["hash"], f"{file.name} starts in another world")
        end = run("replay", "verify", file)
        expect(end["ok"], f"{file.name} does not verify: {end}")


def main() -> None:
    shutil.copy(STOCK / "cove.png", folder)
    level = (STOCK / "duel.json").read_text()
    (folder / "duel.json").write_text(level.replace('"sinkings": 5', '"sinkings": 1000000'))
    (folder / "duel.lua").write_text((STOCK / "duel.lua").read_text() + LEDGER)
    run("token", "keygen", "-o", "key")

    server = Server(0)
    bots = start("bots.log", "bots", f"127.0.0.1:{port}", "--key", "key", "--count", options.bots,
                 "--seed", options.seed, "--seconds", 200 * (options.restarts + 1))
    for number in range(1, options.restarts + 1):
        server = restart(server, number)
    play(server)
    wait_until(lambda: (folder / "bots.log").read_text().endswith(
        f"all {options.bots} bots are back\n"), "the bots said that they were back")
    history.extend(ledger for _, ledger in server.ledgers())
    bots.send_signal(signal.SIGINT)
    totals = last_line(bots)
    server.process.terminate()
    last_line(server.process)

    expect(bots.returncode == 0 and totals["dropped"] == 0, f"the bots failed: {totals}")
    judge_history()
    judge_recordings()
    print(f"{totals['joined']} bots, {totals['dropped']} dropped, {totals['desyncs']} desyncs,",
          f"{losses_in(history[-1])} losses scored, {len(recordings())} recordings verified")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("truewake", type=pathlib.Path)
parser.add_argument("--bots", type=int, default=16)
parser.add_argument("--restarts", type=int, default=30, help="every second one is a kill")
parser.add_argument("--gap", type=float, default=20, help="the most seconds without a server")
parser.add_argument("--play", type=float, default=6, help="the most seconds of play between")
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()

truewake = options.truewake.resolve()
dice = random.Random(options.seed)
port = free_port()
children: list["subprocess.Popen[str]"] = []
history: list[Ledger] = []  # Without what the crashes undid.
with tempfile.TemporaryDirectory() as name:
    folder = pathlib.Path(name)
    try:
        main()
    finally:
        for child in children:
            child.kill()
            child.wait()
