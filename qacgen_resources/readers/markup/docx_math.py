"""Writes a Word equation on one line."""

from lxml import etree

from qacgen_resources.readers.markup.inline import (
    grouped,
    local_name,
    prescripts,
    root,
    script,
    script_base,
    side_by_side,
)

M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"


def equation_text(element: etree._Element) -> str:
    name = local_name(element)
    if name == "t":
        return element.text or ""
    children = [child for child in element if not local_name(child).endswith("Pr")]
    parts = [equation_text(child) for child in children]
    # A deleted fraction or bracket stays in the file as an empty frame.
    is_deleted_frame = not any(parts) and element.find("*/{*}ctrlPr/{*}del") is not None
    if name in ("del", "moveFrom") or is_deleted_frame:
        return ""
    named = dict(zip(map(local_name, children), parts, strict=True))
    base, scripts = named.get("e", ""), script("_", named.get("sub", "")) + script("^", named.get("sup", ""))
    if name in ("sSub", "sSup", "sSubSup"):
        return (script_base(element.find("{*}e"), base) if base else "") + scripts
    if name == "sPre":
        return prescripts(named.get("sub", ""), named.get("sup", "")) + base
    if name == "bar":
        line = "\u0305" if _sign(element, "pos", "bot") == "top" else "\u0332"
        return (f"({base})" if len(base) > 1 else base) + line
    if name == "oMathPara":
        return "; ".join(filter(None, parts))
    if name == "f" and _sign(element, "type", "bar") == "noBar":
        return "; ".join(parts)
    if name == "f":
        return f"{grouped(named.get('num', ''))}/{grouped(named.get('den', ''))}"
    if name == "rad":
        return root(base, named.get("deg", ""))
    if name == "nary":
        return f"{_sign(element, 'chr', '∫')}{scripts} {base}"
    if name == "d":
        return _sign(element, "begChr", "(") + ", ".join(parts) + _sign(element, "endChr", ")")
    if name == "acc":
        return base + _sign(element, "chr", "\u0302")
    if name == "limLow":
        return base + script("_", named.get("lim", ""))
    separator = {"m": "; ", "eqArr": "; ", "mr": " ", "func": " "}.get(name)
    return separator.join(parts) if separator else side_by_side(children, parts)


def _sign(element: etree._Element, setting: str, default: str) -> str:
    found = element.find(f"{element.tag}Pr/{M}{setting}")
    return default if found is None else str(found.get(f"{M}val", default))
