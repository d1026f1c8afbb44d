"""A class's page in the editor's help, from the comments of the headers."""

import re
from xml.etree.ElementTree import Element, SubElement, tostring

from methods import method_name
from model import Class

# A sentence that has one of these is about C alone.
OF_C = re.compile(r"capacity|`(error|created|id)`|lives as long|holds? (only during|until)|nine num"
                  r"|terminator|pointers|zero byte|copies|^0\.$|three corners")


def reworded(comment: str) -> str:
    text = " ".join(part for part in re.split(r"(?<=\.) ", comment) if not OF_C.search(part))
    text = re.sub(r"tw_(client|server)_\w+", lambda found: f"`{method_name(found[0])}`", text)
    text = re.sub(r"TW_([A-Z_]+\*?)", r"`\1`", text).replace("hull's frame", "boat's node")
    return re.sub("`(.*?)`", r"[code]\1[/code]", text)


def typed(godot_type: str) -> dict[str, str]:
    return {"type": "int", "enum": "Error"} if godot_type == "Error" else {"type": godot_type}


def class_help(bound: Class) -> str:
    page = Element("class", name=bound.name, inherits=bound.parent)
    summary = reworded(bound.help) or f"The library's [code]{bound.struct}[/code]."
    SubElement(page, "brief_description").text = summary
    SubElement(page, "description").text = summary
    methods, members, constants = (SubElement(page, x) for x in ("methods", "members", "constants"))
    for method in bound.methods:
        entry = SubElement(methods, "method", name=method.name)
        SubElement(entry, "return", typed(method.result))
        for index, (name, godot_type) in enumerate(method.parameters):
            SubElement(entry, "param", typed(godot_type), index=str(index), name=name)
        SubElement(entry, "description").text = reworded(method.help) or " "
    for member in bound.properties:
        entry = SubElement(members, "member", name=member.name, type=member.type)
        entry.text = reworded(member.help) or " "
    for constant in bound.constants:
        entry = SubElement(constants, "constant", name=constant.name, value="0")
        entry.text = reworded(constant.help) or " "
    return '<?xml version="1.0" encoding="UTF-8" ?>' + tostring(
        page, encoding="unicode", short_empty_elements=False)
