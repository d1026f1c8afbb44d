"""Adds up the books of the stock game `trade`, from a store's file and a recording alone."""

import collections
import contextlib
import dataclasses
import json
import pathlib
import sqlite3
import subprocess
from collections.abc import Iterator

from harness import Json


@dataclasses.dataclass(frozen=True)
class Books:
    tick: int
    keys: dict[str, dict[str, int]]
    stored_boats: dict[str, list[Json]]  # By account.
    boats: list[Json]  # In the world.


def read_books(truewake: pathlib.Path, saves: pathlib.Path) -> Books:
    """A server must have stopped in good order there, so that both are of its last tick."""
    with contextlib.closing(sqlite3.connect(saves / "store.sqlite")) as store:
        keys = {key: json.loads(value)
                for key, value in store.execute("SELECT key, value FROM keys")}
        stored = {account: json.loads(value).get("boats", [])
                  for account, value in store.execute("SELECT account, value FROM players")}
    newest = max(saves.glob("*.twr"))
    trace = subprocess.check_output([truewake, "replay", "trace", newest, "--values"])
    world = json.loads(trace.splitlines()[-1])
    return Books(world["tick"], keys, stored, world["boats"])


def find_faults(books: Books, goods: list[Json]) -> Iterator[str]:
    def hold_of(boat: Json) -> dict[str, int]:
        if boat["class"] == "freighter":
            return books.keys.get(f"freighter.{boat['name']}", {})
        return {good["name"]: count for good, count in zip(goods, boat.get("values", []))}

    boats = {f"boat {boat['id']}": boat for boat in books.boats}
    for account, stored in books.stored_boats.items():
        boats |= {f"stored boat {i} of {account}": boat for i, boat in enumerate(stored)}
        if len(stored) > 1:
            yield f"{account} has {len(stored)} boats"
    for name, boat in boats.items():
        mass = sum(hold_of(boat).get(good["name"], 0) * good["mass"] for good in goods)
        if boat.get("cargo", 0) != mass:
            yield f"{name} weighs as {boat.get('cargo', 0)} kg, but holds {mass}"

    totals: collections.Counter[str] = collections.Counter()
    holds = {name: hold_of(boat) for name, boat in boats.items() if boat["class"] != "freighter"}
    for holder, held in (books.keys | holds).items():
        totals.update(held)
        if holder != "mainland" and min(held.values(), default=0) < 0:
            yield f"{holder} holds {held}"
    yield from (f"{item} is out by {total:+}" for item, total in totals.items() if total != 0)
