"""The messages of a plain Truewake client, as docs/protocol.md lays them out."""

import struct
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

PROTOCOL = 1
RELIABLE, UNRELIABLE = 0, 1
REASON_LEFT = 1
USE, JUMP = 0, 1
MARK = 128  # Added to the types of unreliable messages, in every other match.
DEGREES_PER_STEP = 360 / 65536


class Type(IntEnum):
    HELLO = 1
    CLOSE = 2
    WELCOME = 3
    READY = 6
    ROSTER = 17
    MAP = 18
    VIEWPOINT = 19
    RESULT = 23
    NEW_MATCH = 24
    FOLLOWED = 25
    PLAIN_LEVEL = 32
    PLAIN_CLASS = 33
    PLAIN_VIEW = 34
    PLAIN_INPUT = 35
    PLAIN_PRESS = 36


# A record's fields in order, each with its default. A list's is the layout of its items.
Layout = dict[str, "int | str | Layout"]
Record = dict[str, Any]

HELLO: Layout = {
    "physics": 0, "game_version": 0, "name": "", "level_hash": 0, "light": 0, "secret": "",
    "only_rejoin": 0, "spectator": 0, "map": 0, "waits": 0, "plain": 0, "join_data": "",
    "follows": 0,
}
WELCOME: Layout = {
    "protocol": 0, "tick_rate": 0, "level_hash": 0, "tick": 0, "secret": "", "grace_ms": 0,
    "match": 0,
}
NEW_MATCH: Layout = {"match": 0, "tick_rate": 0, "level_hash": 0, "marked": 0}
FOLLOWED: Layout = {"match": 0}
CLOSE: Layout = {"reason": 0, "text": ""}
LEVEL: Layout = {"name": "", "size_x": 0, "size_z": 0, "classes": 0}
CLASS: Layout = {"name": "", "length": 0, "beam": 0, "draught": 0, "height": 0}
ROSTER: Layout = {
    "afresh": 0,
    "entries": {"slot": 0, "presence": 0, "person": 0, "boat": 0, "name": ""},
}
VIEWPOINT: Layout = {"boat": 0, "x": 0, "z": 0}


def varint(value: int) -> bytes:
    if value < 128:
        return bytes([value])
    return bytes([value & 127 | 128]) + varint(value >> 7)


def record(layout: Layout, **values: int | str) -> bytes:
    data = b""
    for number, name in enumerate(layout, start=1):
        value = values.get(name)
        if isinstance(value, str) and value:
            data += varint(number) + varint(len(value.encode())) + value.encode()
        elif isinstance(value, int) and value:
            data += varint(number) + varint(2 * value + 2 if value > 0 else -2 * value - 1)
    return data + b"\0"


class Reader:
    """Takes values from the front of a message, and raises struct.error at its end."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def take(self, form: str) -> tuple[Any, ...]:
        values = struct.unpack_from("<" + form, self.data, self.at)
        self.at += struct.calcsize("<" + form)
        return values

    def varint(self) -> int:
        byte: int = self.take("B")[0]
        return byte if byte < 128 else byte - 128 + 128 * self.varint()

    def record(self, layout: Layout) -> Record:
        values: Record = {
            name: [] if isinstance(kind, dict) else kind for name, kind in layout.items()}
        while number := self.varint():
            name, kind = list(layout.items())[number - 1]
            coded = self.varint()
            if isinstance(kind, dict):
                values[name] = [self.record(kind) for _ in range(coded)]
            elif isinstance(kind, str):
                values[name] = self.take(f"{coded}s")[0].decode()
            else:
                values[name] = -(coded + 1) // 2 if coded % 2 else coded // 2 - 1
        return values


@dataclass
class Boat:
    id: int
    class_index: int
    position: tuple[float, float, float]  # Metres.
    heading: float  # Degrees.
    velocity: tuple[float, float, float]  # Metres a second.
    health: float  # From 0 to 1.


@dataclass
class Person:
    id: int
    boat: int
    position: tuple[float, float, float]


@dataclass
class ViewPart:
    tick: int
    person: int
    number: int
    count: int
    boats: list[Boat]
    people: list[Person]


def read_boat(reader: Reader) -> Boat:
    boat, class_index, _flags, x, y, z = reader.take("IBB3i")
    heading, _pitch, _roll, vx, vy, vz = reader.take("Hhh3h")
    _throttle, _rudder, health, _flood, _fire = reader.take("2b3B")
    return Boat(boat, class_index, (x / 1000, y / 1000, z / 1000), heading * DEGREES_PER_STEP,
                (vx / 100, vy / 100, vz / 100), health / 100)


def read_person(reader: Reader) -> Person:
    person, _stance, boat, _seat, x, y, z, _heading = reader.take("IBIB3iH")
    return Person(person, boat, (x / 1000, y / 1000, z / 1000))


def read_view_part(reader: Reader) -> ViewPart:
    tick, _echo, person, number, count, boats, people = reader.take("IHI4B")
    return ViewPart(tick, person, number, count, [read_boat(reader) for _ in range(boats)],
                    [read_person(reader) for _ in range(people)])


@dataclass
class MapPage:
    tick: int
    ids: range  # All that it speaks for.
    places: dict[int, tuple[int, int]]  # Each boat's x and z.


def read_map_page(reader: Reader) -> MapPage:
    (tick,) = reader.take("I")
    slot, end = reader.varint(), reader.varint()
    page = MapPage(tick, range(slot << 15, end << 15), {})
    for _ in range(reader.take("B")[0]):
        slot += reader.varint()
        boat = slot << 15 | reader.varint()
        _class_index, x, z, _heading = reader.take("B2hB")
        page.places[boat] = (x, z)
        slot += 1
    return page


def is_before(tick: int, other: int) -> bool:
    """For ticks that wrap at 32 bits."""
    return (tick - other) % 2**32 >= 2**31
