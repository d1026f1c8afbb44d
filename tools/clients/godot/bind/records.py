"""Makes a class of each struct, with Godot's axes, units and names."""

import math

from headers import Member, Struct
from model import Class, Property, class_name

RADIANS = math.pi / 180
YAW = "In radians anticlockwise from -Z, as [member Node3D.rotation] has it."

# A member's new name, its scale and its help.
CONVERTED = {
    "heading": ("yaw", -RADIANS, YAW),
    "aim_heading": ("aim_yaw", -RADIANS, YAW),
    "pitch": ("pitch", RADIANS, "In radians, positive with the bow up."),
    "aim_pitch": ("aim_pitch", RADIANS, "In radians, positive upward."),
    "roll": ("roll", -RADIANS, "In radians, positive with starboard up."),
    "aft": ("aft", -1, "The z of its after end, in the boat's node."),
    "fore": ("fore", -1, "The z of its forward end, in the boat's node."),
    "rotation": ("rotation", 1, "Of a node that faces -Z."),
}
IN_HULL = {"tw_seat_view.position", "tw_hole_view.point", "tw_hull_view.corner",
           "tw_hull_view.middle", "tw_hull_view.center_of_mass"}
FLAGS = {"lava", "enabled", "connected", "stuck", "bot", "server_restarting"}
COUNTS = {"bytes": "byte_count", "places": "place_count"}  # Otherwise it ends in `_size`.

# By a member's type, and the last of its extents if that is a number.
FORMS = {
    "uint32_t": ("U32", "int"),
    "int32_t": ("I32", "int"),
    "uint64_t": ("U64", "int"),
    "double": ("REAL", "float"),
    "char[]": ("NAME", "String"),
    "const char *": ("TEXT", "String"),
    "double[2]": ("VECTOR2", "Vector2"),
    "double[3]": ("VECTOR3", "Vector3"),
    "double[4]": ("ROTATION", "Quaternion"),
    "int32_t[3]": ("CELL", "Vector3i"),
    "uint32_t[]": ("IDS", "PackedInt32Array"),
    "double[][3]": ("POINTS", "PackedVector3Array"),
    "double[][4]": ("TRAINS", "PackedVector4Array"),
    "const void *": ("BYTES", "PackedByteArray"),
    "const double *": ("PLACES", "PackedVector2Array"),
}


def bare_type(c_type: str) -> str:
    """Every id is a uint32_t."""
    name, space, stars = c_type.partition(" ")
    return f"uint32_t{space}{stars}" if name.endswith("_id") else c_type


def form_of(struct: Struct, member: Member) -> tuple[str, str] | None:
    if member.name in FLAGS:
        return "FLAG", "bool"
    is_in_hull = f"{struct.name}.{member.name}" in IN_HULL or "hull's frame" in member.comment
    if is_in_hull and member.extents == ["3"]:
        return "HULL_POINT", "Vector3"
    extents = ["[]"] * len(member.extents)
    if extents and member.type in ("double", "int32_t"):
        extents[-1] = f"[{member.extents[-1]}]"
    return FORMS.get(bare_type(member.type) + "".join(extents))


def count_of(member: Member) -> str:
    is_counted = member.type in ("const void *", "const double *")
    return COUNTS.get(member.name, f"{member.name}_size") if is_counted else ""


def bind_struct(struct: Struct, left_out: list[str]) -> Class:
    is_sized = struct.members[0].name == "size"
    bound = Class(class_name(struct.name), "RefCounted", struct.comment, struct.name, is_sized)
    hidden = {"hooks", *map(count_of, struct.members)}
    for member in struct.members[is_sized:]:
        if member.name in hidden or member.name.startswith("reserved"):
            continue
        form = form_of(struct, member)
        if form is None:
            left_out.append(f"{struct.name}.{member.name}")
            continue
        name, scale, note = CONVERTED.get(member.name, (member.name, 1, member.comment))
        count = f"offsetof({struct.name}, {count_of(member)})" if count_of(member) else "0"
        field = (
            f"{{FIELD_{form[0]}, offsetof({struct.name}, {member.name}), "
            f"sizeof((({struct.name} *)0)->{member.name}), {scale!r}, {count}}}"
        )
        bound.properties.append(Property(name, form[1], note, field, is_sized))
    return bound
