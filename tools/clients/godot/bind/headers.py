"""Reads the constants, structs and functions of Truewake's public headers, with their comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

COMMENT = r"/\*(?:(?!\*/).)*\*/"


@dataclass
class Member:
    """Of a struct; or a function's parameter."""

    type: str
    name: str
    extents: list[str]
    comment: str = ""


@dataclass
class Struct:
    name: str
    members: list[Member]
    comment: str


@dataclass
class Function:
    name: str
    result: str
    parameters: list[Member]
    comment: str
    header: str


@dataclass
class Constant:
    name: str
    value: str
    comment: str


@dataclass
class Headers:
    enumerations: list[list[Constant]] = field(default_factory=list)
    structs: dict[str, Struct] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)


def plain(comment: str | None) -> str:
    return " ".join(re.sub(r"^/\*|\*/$|\n\s*\*", " ", comment or "").split())


def statements(body: str, end: str) -> Iterator[tuple[str, str]]:
    """Each with the comment beside it, or else the one above it."""
    pattern = rf"\s*({COMMENT})?\s*([^{end}/]+){end}?[ ]*({COMMENT})?"
    for above, text, beside in re.findall(pattern, body, re.S):
        if text.strip():
            yield " ".join(text.split()), plain(beside or above)


def members(declaration: str, comment: str = "") -> list[Member]:
    parts = re.fullmatch(r"((?:const )?\w+) (.*)", declaration)
    if parts is None or "(" in declaration:
        return []
    found = []
    for declarator in parts[2].split(","):
        stars = "*" * declarator.count("*", 0, declarator.find("[") % (len(declarator) + 1))
        name = re.findall(r"\w+", declarator)[0]
        extents = re.findall(r"\[(.*?)\]", declarator)
        found.append(Member(f"{parts[1]} {stars}".strip(), name, extents, comment))
    return found


def read_functions(text: str, header: str) -> Iterator[Function]:
    for paragraph in text.split("\n\n"):
        comment = ""
        pattern = rf"(?:^({COMMENT})\n)?^TW_API ([^(]*?)\s*(\w+)\(([^)]*)\);"
        for above, result, name, listed in re.findall(pattern, paragraph, re.S | re.M):
            comment = plain(above) or comment
            each = (members(" ".join(parameter.split())) for parameter in listed.split(","))
            yield Function(name, result, [one for some in each for one in some], comment, header)


def read_headers(paths: list[Path]) -> Headers:
    headers = Headers()
    for path in paths:
        text = path.read_text(encoding="utf-8")
        for body in re.findall(r"^enum \{(.*?)^\};", text, re.S | re.M):
            rows = ((row.partition(" = "), comment) for row, comment in statements(body, ","))
            headers.enumerations.append([Constant(row[0], row[2], note) for row, note in rows])
        pattern = rf"(?:^({COMMENT})\n)?^typedef struct (\w+) \{{(.*?)^\}}"
        for comment, name, body in re.findall(pattern, text, re.S | re.M):
            found = [one for row, note in statements(body, ";") for one in members(row, note)]
            headers.structs[name] = Struct(name, found, plain(comment))
        headers.functions += read_functions(text, path.name)
    return headers
