"""Makes a method of each function, by the forms of its parameters."""

import re
from dataclasses import dataclass, field

from headers import Function, Member
from model import CLIENT, SERVER, WORLD, Method, class_name
from records import bare_type

# Where Godot has the name already, or would put it another way.
RENAMED = {
    "tw_client_get_class": "get_boat_class",
    "tw_client_match_time": "get_match_time",
    "tw_client_close_text": "get_close_text",
    "tw_client_rejoin_secret": "get_rejoin_secret",
    "tw_client_timeline_fault": "get_timeline_fault",
    "tw_client_own_peer": "get_own_peer",
    "tw_client_person_of_peer": "get_person_of_peer",
    "tw_client_join": "end_wait",
    "tw_client_leave": "begin_leaving",
    "tw_server_call": "call_backend",
    "tw_server_set_owner": "set_boat_owner",
    "tw_server_owner_of": "get_boat_owner",
    "tw_server_name_of": "get_name_of",
    "tw_server_hash": "get_hash",
    "tw_server_now": "get_date",
    "tw_server_command": "command_json",
    "tw_server_finish": "finish_json",
    "tw_server_change_level": "change_level_file",
    "tw_server_save": "save_file",
    "tw_server_set_paused": "set_frozen",
}
TRUTHS = {"tw_server_tick", "tw_server_update", "tw_server_is_finished", "paused"}
OF_A_WORLD = re.compile(r"^(views|level|sea|building)\.h|trigger|propert")
WHOLES = {"uint32_t": ("0", "UINT32_MAX"), "int32_t": ("INT32_MIN", "INT32_MAX")}
SCALARS = {"uint32_t": "int", "uint64_t": "int", "int64_t": "int", "double": "float"}


@dataclass
class Draft:
    """A method, as its function's parameters are taken one by one."""

    function: Function
    left: list[Member]
    parameters: list[tuple[str, str]] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    passed: list[str] = field(default_factory=list)
    result: str = ""
    give: str = ""  # What gives the result of a call that has succeeded.
    listed: str = ""  # The name of an array that the function fills.

    def take(self, count: int, line: str, *passed: str,
             godot: tuple[str, str] | None = None) -> None:
        del self.left[:count]
        self.lines += [line] if line else []
        self.passed += passed
        self.parameters += [godot] if godot else []


def take_input(draft: Draft, c_type: str, name: str, after: str) -> bool:
    at = f"call, {len(draft.parameters)}"
    if name in TRUTHS:
        argument = f"*(const GDExtensionBool *)call->arguments[{len(draft.parameters)}]"
        draft.take(1, "", argument, godot=(name, "bool"))
    elif c_type in WHOLES:
        line = f"{c_type} {name} = ({c_type})argument_whole({at}, {', '.join(WHOLES[c_type])});"
        draft.take(1, line, name, godot=(name, "int"))
    elif c_type == "double" and name.endswith("x") and after.endswith("z"):
        place = name.removesuffix("x").rstrip("_") or "point"
        line = f"double {place}[2]; argument_place({at}, {place});"
        draft.take(2, line, f"{place}[0]", f"{place}[1]", godot=(place, "Vector3"))
    elif c_type == "double":
        draft.take(1, f"double {name} = argument_real({at});", name, godot=(name, "float"))
    elif c_type == "const char *":
        draft.take(1, f"const char *{name} = argument_text({at});", name, godot=(name, "String"))
    elif c_type == "const void *" and after == "size":
        line = f"uint32_t size; const void *{name} = argument_bytes({at}, &size);"
        draft.take(2, line, name, "size", godot=(name, "PackedByteArray"))
    elif struct := re.fullmatch(r"const (tw_\w+) \*", c_type):
        line = f"{c_type}{name} = argument_record({at});"
        draft.take(1, line, name, godot=(name, class_name(struct[1])))
    else:
        return False
    return True


def take_output(draft: Draft, c_type: str, after: str) -> bool:
    bare = c_type.removesuffix(" *")
    if bare.startswith("tw_") and after.endswith("_size"):
        draft.take(2, f"{bare} out;", "&out", "sizeof out")
        draft.result, draft.give = class_name(bare), f"give_record(call, &class_{bare}, &out)"
    elif c_type == "const void **":
        draft.take(2, "const void *out; uint32_t size;", "&out", "&size")
        draft.result, draft.give = "PackedByteArray", "give_bytes(call, out, size)"
    elif c_type == "void *" and after == "capacity":
        line = "uint8_t out[TW_MAX_MESSAGE_SIZE]; uint32_t size;"
        draft.take(3, line, "out", "sizeof out", "&size")
        draft.result, draft.give = "PackedByteArray", "give_bytes(call, out, size)"
    elif c_type == "const char **":
        draft.take(1, "const char *out;", "&out")
        draft.result, draft.give = "String", "give_text(call, out)"
    elif after == "capacity" and draft.function.result == "uint32_t":
        draft.listed = draft.left[0].name
        del draft.left[:2]
    elif bare in WHOLES and not after:
        draft.take(1, f"{bare} out;", "&out")
        draft.result, draft.give = "int", "give_whole(call, out)"
    else:
        return False
    return True


def finish_list(draft: Draft, call: str) -> bool:
    """The function is called for the count, and then for the items."""
    is_hull = "false" if "solid" in draft.function.name else "true"
    forms = {
        "ids": ("PackedInt32Array", "give_room(call, count)", ""),
        "corners": ("PackedVector2Array", "call_take_doubles(call, (size_t)2 * count)",
                    "give_outline(call, out, count);"),
        "triangles": ("PackedVector3Array", "call_take_doubles(call, (size_t)9 * count)",
                      f"give_triangles(call, out, count, {is_hull});"),
    }
    if draft.listed not in forms:
        return False
    draft.result, room, give = forms[draft.listed]
    draft.lines += [f"const uint32_t count = {call}, NULL, 0);", f"void *out = {room};",
                    f"if (out != NULL) {{ {call}, out, count); {give} }}"]
    return True


def finish(draft: Draft, call: str) -> bool:
    function = draft.function
    result = bare_type(function.result)
    if draft.listed:
        return finish_list(draft, call)
    if draft.give:
        is_query = re.search("_(get|poll|find|read)_", function.name)
        line = f"if (call_{'found' if is_query else 'check'}(call, {call}))) {{ {draft.give}; }}"
    elif result == "tw_result":
        draft.result, line = "Error", f"call_check(call, {call}));"
    elif function.name in TRUTHS:
        draft.result, line = "bool", f"give_flag(call, {call}) != 0);"
    elif result in SCALARS:
        give = "give_real(call, " if result == "double" else "give_whole(call, (int64_t)"
        draft.result, line = SCALARS[result], f"{give}{call}));"
    elif result == "const char *":
        draft.result, line = "String", f"give_text(call, {call}));"
    elif result == "void":
        draft.result, line = "void", f"{call});"
    else:
        return False
    draft.lines.append(line)
    return True


def owner_of(function: Function) -> str:
    first = function.parameters[0]
    if first.name == "server":
        return SERVER
    is_query = first.type.startswith("const") and OF_A_WORLD.search(function.header + function.name)
    return WORLD if is_query else CLIENT


def method_name(function_name: str) -> str:
    name = RENAMED.get(function_name, re.sub("^tw_(client|server)_", "", function_name))
    if name.endswith("_revision"):
        return f"get_{name}"
    counted = re.fullmatch(r"count_(\w+?)(ies|s)", name)
    return f"get_{counted[1]}{'y' if counted[2] == 'ies' else ''}_count" if counted else name


def bind_function(function: Function) -> Method | None:
    """None if it has a form that is not known here."""
    handle = {WORLD: "world", CLIENT: "client", SERVER: "server"}[owner_of(function)]
    draft = Draft(function, function.parameters[1:], passed=[f"call_{handle}(call)"])
    while draft.left:
        first, after = draft.left[0], draft.left[1].name if draft.left[1:] else ""
        c_type = bare_type(first.type)
        if first.extents or not (
            take_input(draft, c_type, first.name, after) or take_output(draft, c_type, after)
        ):
            return None
    draft.lines.append("if (call->failed) { return; }")
    if not finish(draft, f"{function.name}({', '.join(draft.passed)}"):
        return None
    return Method(method_name(function.name), draft.result, draft.parameters, function.comment,
                  f"run_{function.name}", draft.lines)
