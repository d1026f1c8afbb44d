"""Usage: describe.py HEADER... LIBRARY...

Prints one line for each fact that a compiled game relies on: the libraries' sonames and exported
symbols, and the headers' functions, types, members and constants.
"""

import json
import pathlib
import re
import subprocess
import sys
import tempfile

# Only the compiler knows offsets and values, so a C program is written to print them.
MEMBER = ('printf("member {0}.{1}: %s at %zu, %zu bytes\\n", "{2}", offsetof({0}, {1}),'
          " sizeof((({0} *)0)->{1}));")
CONSTANT = 'printf("constant {0}: %lld\\n", (long long){0});'


def output_of(*command, text=None):
    return subprocess.run(command, input=text, text=True, check=True, stdout=subprocess.PIPE).stdout


def statements_for(node):
    name = node.get("name", "")
    parts = node.get("inner", [])
    if node["kind"] == "EnumDecl":
        return [CONSTANT.format(part["name"]) for part in parts
                if part.get("name", "").startswith("TW_")]
    if not name.startswith("tw_"):
        return []
    if node["kind"] == "RecordDecl":
        return [MEMBER.format(name, part["name"], part["type"]["qualType"]) for part in parts
                if part["kind"] == "FieldDecl" and not part["name"].startswith("reserved")]
    kind = {"FunctionDecl": "function", "TypedefDecl": "type"}[node["kind"]]
    return [f'puts("{kind} {name}: {node["type"]["qualType"]}");']


def describe_headers(headers):
    clang = ["clang", "-x", "c"] + [f"-I{path.parent.parent}" for path in headers]
    source = "".join(f"#include <truewake/{path.name}>\n" for path in headers)
    tree = json.loads(output_of(*clang, "-fsyntax-only", "-Xclang", "-ast-dump=json", "-",
                                text=source))
    body = "\n".join(line for node in tree["inner"] for line in statements_for(node))
    with tempfile.TemporaryDirectory() as folder:
        output_of(*clang, "-o", f"{folder}/describe", "-",
                  text=f"{source}#include <stddef.h>\n#include <stdio.h>\nint main() {{{body}}}")
        return output_of(f"{folder}/describe").splitlines()


def describe_library(path):
    soname = re.search(r"SONAME\s+(\S+)", output_of("objdump", "-p", path)).group(1)
    symbols = output_of("nm", "--dynamic", "--defined-only", "--format=just-symbols", path)
    return [f"symbol {soname}: {symbol}" for symbol in symbols.split() if symbol.startswith("tw_")]


paths = [pathlib.Path(argument) for argument in sys.argv[1:]]
lines = describe_headers([path for path in paths if path.suffix == ".h"])
for library in (path for path in paths if path.suffix == ".so"):
    lines += describe_library(library)
print("\n".join(sorted(set(lines))))
