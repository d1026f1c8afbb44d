"""A plain Truewake client over ENet: it keeps what the server last said, and sends a helm."""

import json
import struct
import time
from typing import Any

import enet  # type: ignore[import]

import protocol
from protocol import Boat, Person, Reader, Record, Type, ViewPart

FRAME_SECONDS = 1 / 30
TIMEOUT_SECONDS = 10


class Closed(Exception):
    """The connection is over. `reason` is the server's, or 0 if it gave none."""

    def __init__(self, text: str, reason: int = 0) -> None:
        super().__init__(text)
        self.reason = reason


class Client:
    """Call `frame` in a loop. Set `throttle` and `rudder`, from -1 to 1, and read the rest."""

    def __init__(self, host: str, port: int, **hello: int | str) -> None:
        self.throttle = self.rudder = 0.0
        self.secret = ""
        self.matches_followed = 0
        self._hello = protocol.record(protocol.HELLO, plain=1, follows=1, **hello)
        self._mark = 0
        self._heard_at = time.monotonic()
        self._host = enet.Host(None, 1, 2, 0, 0)
        self._peer = self._host.connect(enet.Address(host.encode(), port), 2)
        self._start_match()

    def _start_match(self) -> None:
        self.level: Record = {}
        self.classes: list[Record] = []
        self.roster: dict[int, Record] = {}
        self.map: dict[int, tuple[int, int]] = {}
        self.tick: int | None = None  # Of the newest whole view.
        self.person = 0
        self.boats: dict[int, Boat] = {}
        self.people: dict[int, Person] = {}
        self.is_over = False
        self.result: Any = None  # What the rules finished the match with.

        self._result_text = b""
        self._sequence = 0
        self._parts: dict[int, ViewPart] = {}
        self._part_tick: int | None = None
        self._map_tick: int | None = None

    def own_boat(self) -> Boat | None:
        person = self.people.get(self.person)
        return self.boats.get(person.boat) if person else None

    def frame(self) -> None:
        """Sends the helm, and receives for one frame's time."""
        if self.tick is not None:
            self._sequence = (self._sequence + 1) % 65536
            helm = struct.pack("<BHbbB", Type.PLAIN_INPUT + self._mark, self._sequence,
                               round(self.rudder * 100), round(self.throttle * 100), 0)
            self._peer.send(protocol.UNRELIABLE, enet.Packet(helm, enet.PACKET_FLAG_UNSEQUENCED))
        end = time.monotonic() + FRAME_SECONDS
        while (left := end - time.monotonic()) > 0:
            self._service(round(left * 1000))
        if end - self._heard_at > TIMEOUT_SECONDS:
            raise Closed("the server does not answer")

    def press(self, button: int) -> None:
        """protocol.USE or protocol.JUMP."""
        self._send(Type.PLAIN_PRESS, bytes([button]))

    def watch(self, boat: int = 0, x: int = 0, z: int = 0) -> None:
        self._send(Type.VIEWPOINT, protocol.record(protocol.VIEWPOINT, boat=boat, x=x, z=z))

    def leave(self) -> None:
        """Waits for the server to hang up, which shows that it has heard."""
        self._send(Type.CLOSE, protocol.record(protocol.CLOSE, reason=protocol.REASON_LEFT))
        end = time.monotonic() + 1
        while time.monotonic() < end and self._host.service(50).type != enet.EVENT_TYPE_DISCONNECT:
            pass

    def _send(self, kind: Type, body: bytes = b"") -> None:
        packet = enet.Packet(bytes([kind]) + body, enet.PACKET_FLAG_RELIABLE)
        self._peer.send(protocol.RELIABLE, packet)

    def _service(self, wait_ms: int) -> None:
        event = self._host.service(wait_ms)
        if event.type == enet.EVENT_TYPE_CONNECT:
            self._send(Type.HELLO, bytes([protocol.PROTOCOL, protocol.PROTOCOL]) + self._hello)
        elif event.type == enet.EVENT_TYPE_RECEIVE:
            self._heard_at = time.monotonic()
            reader = Reader(event.packet.data)
            # An unreliable message of another match is left with a type that nothing has.
            mark = self._mark if event.channelID == protocol.UNRELIABLE else 0
            self._receive(reader.take("B")[0] ^ mark, reader)
        elif event.type == enet.EVENT_TYPE_DISCONNECT:
            raise Closed("the connection was lost")

    def _receive(self, kind: int, reader: Reader) -> None:
        match kind:
            case Type.WELCOME:
                self.secret = reader.record(protocol.WELCOME)["secret"]
            case Type.PLAIN_LEVEL:
                self.level = reader.record(protocol.LEVEL)
                self._be_ready_if_loaded()
            case Type.PLAIN_CLASS:
                self.classes.append(reader.record(protocol.CLASS))
                self._be_ready_if_loaded()
            case Type.PLAIN_VIEW:
                self._take_part(protocol.read_view_part(reader))
            case Type.ROSTER:
                self._take_roster(reader.record(protocol.ROSTER))
            case Type.MAP:
                self._take_page(protocol.read_map_page(reader))
            case Type.RESULT:
                self._take_result(reader)
            case Type.NEW_MATCH:
                self._follow(reader.record(protocol.NEW_MATCH))
            case Type.CLOSE:
                why = reader.record(protocol.CLOSE)
                raise Closed(why["text"], why["reason"])

    def _take_result(self, reader: Reader) -> None:
        reader.varint()  # The pause before the next match.
        size, offset = reader.varint(), reader.varint()
        self._result_text = self._result_text[:offset] + reader.data[reader.at:]
        if len(self._result_text) == size:
            self.is_over, self.result = True, json.loads(self._result_text)

    def _follow(self, news: Record) -> None:
        self._start_match()
        self._mark = protocol.MARK * news["marked"]
        self.matches_followed += 1
        self._send(Type.FOLLOWED, protocol.record(protocol.FOLLOWED, match=news["match"]))

    def _be_ready_if_loaded(self) -> None:
        if len(self.classes) == self.level["classes"]:
            self._send(Type.READY)

    def _take_part(self, part: ViewPart) -> None:
        if self._part_tick is not None and protocol.is_before(part.tick, self._part_tick):
            return
        if part.tick != self._part_tick:
            self._part_tick, self._parts = part.tick, {}
        self._parts[part.number] = part
        if len(self._parts) == part.count:
            self.tick, self.person = part.tick, part.person
            self.boats = {boat.id: boat for each in self._parts.values() for boat in each.boats}
            self.people = {one.id: one for each in self._parts.values() for one in each.people}

    def _take_roster(self, changes: Record) -> None:
        if changes["afresh"]:
            self.roster.clear()
        for entry in changes["entries"]:
            self.roster[entry["slot"]] = entry
            if entry["presence"] == 0:
                del self.roster[entry["slot"]]

    def _take_page(self, page: protocol.MapPage) -> None:
        if self._map_tick is None or not protocol.is_before(page.tick, self._map_tick):
            self._map_tick = page.tick
            self.map = {boat: at for boat, at in self.map.items() if boat not in page.ids}
            self.map.update(page.places)
