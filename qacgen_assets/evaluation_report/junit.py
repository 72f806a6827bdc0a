"""An evaluation as JUnit XML: one test case for each gate, and the metrics as properties."""

import re
from xml.etree import ElementTree

from qacgen_assets.evaluation_report.result import Result

_NOT_XML = re.compile("[^\t\n\r\x20-\x7e\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def junit_xml(result: Result) -> str:
    failures = sum(not gate.passed for gate in result.gates)
    counts = {"tests": str(len(result.gates)), "failures": str(failures), "errors": "0"}
    root = ElementTree.Element("testsuites", counts)
    name = f"qacgen eval {result.book.id} {result.version.name}: {result.scored.run.system}"
    suite = ElementTree.SubElement(root, "testsuite", counts, name=name, skipped="0")
    properties = ElementTree.SubElement(suite, "properties")
    for metric, value in result.scored.metrics.items():
        ElementTree.SubElement(properties, "property", name=metric, value=str(value))
    for gate in result.gates:
        kind = f"qacgen.{result.book.id.book}.{gate.kind}"
        case = ElementTree.SubElement(suite, "testcase", classname=kind, name=gate.metric)
        if not gate.passed:
            ElementTree.SubElement(case, "failure", message=gate.message, type=gate.kind).text = gate.message
        ElementTree.SubElement(case, "system-out").text = gate.message
    ElementTree.SubElement(suite, "system-out").text = "\n".join(result.notes)
    ElementTree.indent(root)
    body = _NOT_XML.sub("\ufffd", ElementTree.tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{body}\n'
