"""Has the release record seeded random matches, and the current command verify and resume each.

A match is a stock game of the release, or a random level under havoc.lua. Some files are cut short,
as a crash leaves them.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

Json = dict[str, Any]

HAVOC = Path(__file__).resolve().with_name("havoc.lua")
STOCK_LEVELS = ["cove", "offing", "regatta", "duel", "salvage"]
CLASSES = ["dinghy", "skiff", "launch", "speedboat", "sloop", "amphibian", "ship", "galleon"]

# What a resume keeps, even into a newer physics.
KEPT = {
    "boats": ["id", "class", "position", "orientation", "velocity", "health", "flood", "cargo"],
    "people": ["id", "stance", "position", "boat", "seat"],
    "ropes": ["id", "boat", "other", "length"],
}


class Fault(Exception):
    pass


def expect(holds: object, fault: str) -> None:
    if not holds:
        raise Fault(fault)


def run(truewake: Path, *arguments: object) -> tuple[Json, str]:
    """Gives the last line of its output, and its log."""
    command = [str(truewake), *map(str, arguments), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    expect(done.returncode == 0, f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
    return json.loads(done.stdout.splitlines()[-1]), done.stderr


def random_level(dice: random.Random) -> Json:
    def somewhere() -> list[float]:
        return [dice.uniform(-100, 100), dice.uniform(-100, 100)]

    def placed() -> Json:
        return {"class": dice.choice(CLASSES), "at": somewhere(), "heading": dice.uniform(0, 359)}

    heights = [[dice.uniform(-20, -6) for _ in range(7)] for _ in range(7)]
    heights[dice.randrange(7)][dice.randrange(7)] = 4
    return {
        "rules": str(HAVOC),
        "tick_rate": dice.choice([20, 30, 60, 60, 120]),
        "leak_seconds": dice.choice([0, 5, 30]),
        "terrain": {"heights": heights, "cell": 60},
        "water": [{"waves": [{"height": dice.uniform(0.1, 0.5), "length": dice.uniform(30, 80),
                              "heading": dice.uniform(0, 359)} for _ in range(dice.randrange(4))]}],
        "wind": {"speed": dice.uniform(0, 15), "from": dice.uniform(0, 359)},
        "solids": [{"center": [x, 0, z], "size": [dice.uniform(2, 20), 6, dice.uniform(2, 20)]}
                   for x, z in (somewhere() for _ in range(dice.randrange(6)))],
        "boats": [placed() for _ in range(dice.randint(1, 12))],
        "spawns": [placed() for _ in range(dice.randint(1, 3))],
    }


def world_at(truewake: Path, file: Path, tick: int) -> Json:
    line, _ = run(truewake, "replay", "trace", file, "--from", tick, "--to", tick)
    return {kind: [{key: each[key] for key in keys} for each in line[kind]]
            for kind, keys in KEPT.items()}


def record(seed: int, file: Path) -> bool:
    """Gives whether the match is under havoc.lua."""
    dice = random.Random(seed)
    havoc = dice.random() < 0.6
    if havoc:
        level = file.with_suffix(".json")
        level.write_text(json.dumps(random_level(dice)))
    else:
        level = options.stock.resolve() / f"{dice.choice(STOCK_LEVELS)}.json"
    run(options.release, "rehearse", level, "--record", file, "--seed", seed,
        "--bots", dice.randint(1, 6), "--seconds", dice.uniform(5, 25),
        "--lag", dice.choice([0, 50, 200]), "--loss", dice.choice([0, 5]),
        "--rules-budget", 5000)
    if dice.random() < 0.25:
        size = file.stat().st_size
        os.truncate(file, size - dice.randint(1, min(size // 10, 2000)))
    return havoc


def check(seed: int, folder: Path) -> int:
    """Gives how many ticks the release recorded."""
    old, new = folder / "old.twr", folder / "new.twr"
    havoc = record(seed, old)
    theirs, _ = run(options.release, "replay", "verify", old)
    ours, _ = run(options.current, "replay", "verify", old)
    for key in "ok", "truncated", "tick", "hash":
        expect(ours[key] == theirs[key], f"the release finds {theirs}, and we find {ours}")

    resumed, log = run(options.current, "rehearse", "--resume", old, "--record", new,
                       "--seed", seed, "--bots", 2, "--seconds", 2, "--rules-budget", 5000)
    expect(not havoc or "the state came back whole" in log, f"the rules did not resume:\n{log}")
    verified, _ = run(options.current, "replay", "verify", new)
    expect(verified["hash"] == resumed["hash"], f"it played to {resumed}, and recorded {verified}")

    info, _ = run(options.current, "replay", "info", new)
    tick = info["first_tick"]
    expect(tick < resumed["tick"], f"it did not go on from tick {tick}")
    lost = theirs["tick"] - tick
    expect(lost <= (info["tick_rate"] if theirs["truncated"] else 0), f"{lost} ticks were lost")
    before, after = world_at(options.release, old, tick), world_at(options.current, new, tick)
    expect(before == after, f"at tick {tick}, the world\n{before}\nhas become\n{after}")
    return int(theirs["tick"])


def attempt(seed: int) -> int | None:
    with tempfile.TemporaryDirectory() as folder:
        try:
            return check(seed, Path(folder))
        except Fault as fault:
            print(f"seed {seed}: {fault}", file=sys.stderr)
            return None


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("release", type=Path, help="the release's command")
parser.add_argument("current", type=Path, help="the current command")
parser.add_argument("stock", type=Path, help="the folder of the release's stock levels")
parser.add_argument("--seed", type=int, default=1, help="of the first match")
parser.add_argument("--matches", type=int, default=200)
options = parser.parse_args()

with ThreadPoolExecutor(os.cpu_count()) as pool:
    outcomes = list(pool.map(attempt, range(options.seed, options.seed + options.matches)))
ticks = [count for count in outcomes if count is not None]
print(f"{len(ticks)} of {len(outcomes)} matches verify and resume, with {sum(ticks):,} ticks")
sys.exit(len(ticks) < len(outcomes))
