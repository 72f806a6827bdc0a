"""Writes a Word equation on one line."""

from lxml import etree

from qacgen_resources.readers.markup.inline import grouped, local_name, script

M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"


def equation_text(element: etree._Element) -> str:
    name = local_name(element)
    if name == "t":
        return element.text or ""
    parts = [(local_name(child), equation_text(child)) for child in element if not local_name(child).endswith("Pr")]
    named = dict(parts)
    base, scripts = named.get("e", ""), script("_", named.get("sub", "")) + script("^", named.get("sup", ""))
    if name in ("sSub", "sSup", "sSubSup"):
        return base + scripts
    if name == "f":
        return f"{grouped(named.get('num', ''))}/{grouped(named.get('den', ''))}"
    if name == "rad":
        return f"{grouped(base)}^(1/{named['deg']})" if named.get("deg") else "√" + grouped(base)
    if name == "nary":
        return f"{_sign(element, 'chr', '∫')}{scripts} {base}"
    if name == "d":
        return _sign(element, "begChr", "(") + ", ".join(text for _, text in parts) + _sign(element, "endChr", ")")
    if name == "acc":
        return base + _sign(element, "chr", "\u0302")
    if name == "limLow":
        return base + script("_", named.get("lim", ""))
    return {"m": "; ", "eqArr": "; ", "mr": " ", "func": " "}.get(name, "").join(text for _, text in parts)


def _sign(element: etree._Element, setting: str, default: str) -> str:
    found = element.find(f"{element.tag}Pr/{M}{setting}")
    return default if found is None else str(found.get(f"{M}val", default))
