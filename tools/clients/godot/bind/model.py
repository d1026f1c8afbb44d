"""Our classes, as Godot sees them."""

from dataclasses import dataclass, field

WORLD, CLIENT, SERVER = "TruewakeWorld", "TruewakeClientBase", "TruewakeServerBase"


@dataclass
class Method:
    name: str
    result: str  # Types are as GDScript names them.
    parameters: list[tuple[str, str]]  # Each is a name and a type.
    help: str
    function: str  # In C.
    body: list[str] = field(default_factory=list)  # Empty if it is written by hand.
    needs_match: bool = True


@dataclass
class Property:
    name: str
    type: str
    help: str
    field: str  # A bound_field's initializer.
    is_writable: bool


@dataclass
class NamedValue:
    enumeration: str
    name: str
    value: str  # In C.
    is_flag: bool
    help: str


@dataclass
class Class:
    name: str
    parent: str
    help: str
    struct: str = ""
    is_sized: bool = False
    methods: list[Method] = field(default_factory=list)
    properties: list[Property] = field(default_factory=list)
    constants: list[NamedValue] = field(default_factory=list)


def class_name(struct: str) -> str:
    return "Truewake" + struct.removeprefix("tw_").title().replace("_", "")
