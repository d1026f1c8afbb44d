#!/usr/bin/python3
"""Joins a Truewake server, motors in a circle, and says each second what it sees."""

import argparse
import math
import sys
import time

from client import Client, Closed


def describe(client: Client) -> str:
    boat = client.own_boat()
    around = f"{len(client.boats)} boats in view, {len(client.roster)} on the roster"
    if boat is None:
        return f"no boat; {around}"
    x, _, z = boat.position
    return (f"{client.classes[boat.class_index]['name']} at {x:.1f}, {z:.1f}, "
            f"heading {boat.heading:.0f} at {math.hypot(*boat.velocity):.1f} m/s; {around}")


def sail(client: Client, seconds: int) -> None:
    while client.tick is None:
        client.frame()
    client.throttle, client.rudder = 1, 0.5
    start = time.monotonic()
    for second in range(1, seconds + 1):
        while time.monotonic() < start + second:
            client.frame()
        print(describe(client), flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=7777)
    parser.add_argument("--name", default="Python")
    parser.add_argument("--seconds", type=int, default=10)
    options = parser.parse_args()
    try:
        client = Client(options.host, options.port, name=options.name)
        sail(client, options.seconds)
    except (Closed, OSError) as error:
        print(f"{options.host}:{options.port}: {error}", file=sys.stderr)
        return 1
    client.leave()
    return 0


if __name__ == "__main__":
    sys.exit(main())
