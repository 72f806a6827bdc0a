"""Builds XML, leaving all escaping to the standard library."""

from xml.etree.ElementTree import Element, indent, tostring


def element(tag: str, *content: Element | str, **attributes: str) -> Element:
    made = Element(tag, attributes)
    made.text = "".join(part for part in content if isinstance(part, str)) or None
    made.extend([part for part in content if isinstance(part, Element)])
    return made


def xml_bytes(root: Element) -> bytes:
    indent(root)
    return bytes(tostring(root, encoding="UTF-8", xml_declaration=True)) + b"\n"
