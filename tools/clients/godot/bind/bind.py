"""Usage: bind.py HEADER...

Prints the C that binds Truewake's public headers to Godot, and fails if they have something that
it can neither bind nor has been told to leave out.
"""

import json
import re
import sys
from pathlib import Path

from by_hand import UNBOUND, nodes
from class_help import class_help
from headers import Constant, Headers, read_headers
from methods import bind_function, owner_of
from model import Class, Method, NamedValue, Property
from records import bind_struct


def bind_constants(group: list[Constant]) -> list[NamedValue]:
    bound = []
    for constant in group:
        name = constant.name.removeprefix("TW_")
        is_flag = "<<" in constant.value
        is_limit = re.search("^MAX_|_SIZE$|_COUNT$|_PER_|^REVISION$", name)
        enumeration = "" if is_limit else name.split("_")[0].title() + ("Flags" if is_flag else "")
        if not UNBOUND.match(constant.name):
            bound.append(NamedValue(enumeration, name, constant.name, is_flag and not is_limit,
                                    constant.comment))
    return bound


def bind(headers: Headers, left_out: list[str]) -> list[Class]:
    classes = {node.name: node for node in nodes()}
    world = next(iter(classes.values()))
    world.constants += [each for group in headers.enumerations for each in bind_constants(group)]
    for function in headers.functions:
        if UNBOUND.match(function.name):
            continue
        if method := bind_function(function):
            classes[owner_of(function)].methods.append(method)
        else:
            left_out.append(function.name)
    structs = [each for name, each in headers.structs.items() if not UNBOUND.match(name)]
    return [bind_struct(struct, left_out) for struct in structs] + list(classes.values())


def parameter_in_c(name: str, godot_type: str) -> str:
    if godot_type == "Error":
        return f'{{"{name}", TYPE(INT), "Error"}}'
    if godot_type.startswith("Truewake"):
        return f'{{"{name}", TYPE(OBJECT), "{godot_type}"}}'
    variant = re.sub("(?<=[a-z0-9])(?=[A-Z][a-z])", "_", godot_type).upper()
    return f'{{"{name}", TYPE({variant.replace("VOID", "NIL")}), NULL}}'


def method_in_c(owner: Class, method: Method, result_name: str = "", field: str = "NULL") -> str:
    parameters = ", ".join(parameter_in_c(*each) for each in method.parameters) or "{0}"
    return (
        f'{{"{owner.name.removesuffix("Base")}", "{method.name}", {method.function}, '
        f"{'NEEDS_MATCH' if method.needs_match else 'NEEDS_NOTHING'}, "
        f"{parameter_in_c(result_name, method.result)}, {len(method.parameters)}, "
        f"{{{parameters}}}, {field}}}"
    )


def property_in_c(owner: Class, member: Property) -> str:
    field = f"&(const bound_field){member.field}"
    getter = Method(f"get_{member.name}", member.type, [], "", "record_get", [], False)
    setter = Method(f"set_{member.name}", "void", [(member.name, member.type)], "", "record_set",
                    [], False)
    return (f"{{{method_in_c(owner, getter, member.name, field)}, "
            f"{method_in_c(owner, setter, '', field) if member.is_writable else '{0}'}}}")


def symbol_of(bound: Class) -> str:
    return f"class_{bound.struct or bound.name}"


def print_class(bound: Class) -> None:
    for method in bound.methods:
        if method.body:
            print(f"static void {method.function}(bound_call *call) {{", *method.body, sep="\n    ")
            print("}\n")
    lists = {
        "method": [method_in_c(bound, method) for method in bound.methods] + ["{0}"],
        "property": [property_in_c(bound, member) for member in bound.properties] + ["{{0}, {0}}"],
        "constant": [f'{{"{each.enumeration}", "{each.name}", {each.value}, {int(each.is_flag)}}}'
                     for each in bound.constants] + ["{0}"],
    }
    size = f"sizeof({bound.struct})" if bound.struct else "0"
    print(f'const bound_class {symbol_of(bound)} = {{"{bound.name}", "{bound.parent}", {size}, '
          f"{int(bound.is_sized)},")
    for kind, rows in lists.items():
        print(f"    (const bound_{kind}[]){{", ",\n        ".join(rows), "},")
    print(f"    {json.dumps(class_help(bound), ensure_ascii=False)}}};\n")


def main() -> None:
    paths = [Path(argument) for argument in sys.argv[1:]]
    left_out: list[str] = []
    classes = bind(read_headers(paths), left_out)
    if left_out:
        sys.exit(f"Godot's binding has no form for {', '.join(left_out)}. "
                 "Give it one in tools/clients/godot/bind/, or add it to UNBOUND there.")
    print('#include "tools/clients/godot/extension/node.h"\n')
    print(*(f"#include <truewake/{path.name}>" for path in paths), "", sep="\n")
    for bound in classes:
        print_class(bound)
    symbols = ", ".join(f"&{symbol_of(bound)}" for bound in classes)
    print(f"const bound_class *const bound_classes[] = {{{symbols}, NULL}};")


if __name__ == "__main__":
    main()
