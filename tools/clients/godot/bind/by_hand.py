"""The nodes, and what they have that no header gives: see extension/node.h."""

import re

from model import CLIENT, SERVER, WORLD, Class, Method, NamedValue

# The add-on does these its own way, or a game in Godot has no use for them.
UNBOUND = re.compile(
    r"tw_(revision|result_text|hooks|spawn|reply|link_desc)$"
    r"|tw_(client|server)_(create.*|destroy|receive|take_message|.*transport.*|.*_link|save_bytes)$"
    r"|tw_client_(get_(terrain|ground)_row|get_values|result|save|list_blocks|find_block)$"
    r"|tw_server_(connect|error|world|run|stop|log|next_key|route|store|get_stored)$"
    r"|TW_(OK|ERROR_.*|CHANNEL_.*|LINK_.*|RUN_.*)$"
)


def method(signature: str, note: str, function: str = "", needs_match: bool = True) -> Method:
    name, listed, result = re.findall(r"(\w+)\((.*)\) -> (\w+)", signature)[0]
    parameters = re.findall(r"(\w+): (\w+)", listed)
    return Method(name, result, parameters, note, f"run_{function or name}", [], needs_match)


def nodes() -> list[Class]:
    grid = "corner: Vector3, cell: float, columns: int, rows: int"
    world = [
        method("is_open() -> bool", "Whether the node has a match.", needs_match=False),
        method("get_error_text() -> String", "Why the last call that failed did so, for people.",
               needs_match=False),
        method("close() -> Error", "Frees the match at once, with no signal.", needs_match=False),
        method("get_boat_transform(id: int) -> Transform3D",
               "Where to draw a boat that faces -Z, with its origin amidships at the waterline."),
        method("get_person_transform(id: int) -> Transform3D",
               "Where to draw a person who faces -Z, with their origin at their feet or seat."),
        method("place_nodes(rows: PackedInt64Array) -> void",
               "Gives many nodes those transforms. Each has three numbers: a kind, an id, and the "
               "node's instance id. One that is not there is passed over."),
        method("get_terrain_heights() -> PackedFloat32Array",
               "The level's grid, row by row from the north-west."),
        method(f"map_ground({grid}) -> PackedFloat32Array",
               "The height of the ground at each point of a grid, row by row."),
        method(f"map_exposure({grid}) -> PackedFloat32Array",
               "The share of the waves that shelters leave at each point of a grid, row by row."),
        method("list_blocks(boat: int) -> PackedInt32Array",
               "Four numbers for each of a boat's blocks: its cell, and its weight from 1 to 9. "
               "Cells count along the axes of the boat's node."),
        method("find_block(boat: int, point: Vector3) -> Vector4i",
               "The cell that holds a point of the world, and as w the weight of its block or 0."),
    ]
    client = [
        method("open(desc: TruewakeClientDesc) -> Error", "Starts to join a server.",
               "open_client", False),
        method("open_on(desc: TruewakeClientDesc, server_instance_id: int) -> Error",
               "Starts to join a server in this game.", needs_match=False),
        method("open_playback(desc: TruewakeOfflineDesc) -> Error", "Plays a recording.",
               needs_match=False),
        method("get_values(kind: int, id: int) -> PackedInt32Array",
               "The integers that the rules keep on a boat or a person."),
        method("get_result() -> String", "The JSON with which the rules finished, or nothing."),
        method("get_intermission() -> float", "The seconds from that result to the next match."),
    ]
    server = [
        method("open(desc: TruewakeServerDesc) -> Error", "Starts a server.", "open_server", False),
        method("poll_event() -> TruewakeServerEvent", "Takes the oldest, or gives null.",
               "poll_server_event", False),
        method("next_key(prefix: String, after: String) -> String",
               "The first key of the store that has the prefix and comes after the other."),
        method("route(from: Vector3, to: Vector3, boat_class: String) -> PackedVector2Array",
               "The x and z of each point of a way by water, which is empty if there is none."),
    ]
    log = NamedValue("Event", "EVENT_LOG", "1024", False, "A line of the server's log.")
    return [
        Class(WORLD, "Node", "What can be asked of a match, by a [TruewakeClient] or by a "
              "[TruewakeServer]. A query gives null for a thing that is not there.",
              methods=world, constants=[log]),
        Class(CLIENT, WORLD, "The calls of the client library. Use [TruewakeClient].",
              methods=client),
        Class(SERVER, WORLD, "The calls of the server library. Use [TruewakeServer].",
              methods=server),
    ]
