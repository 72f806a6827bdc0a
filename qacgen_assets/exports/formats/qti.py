"""A QTI 1.2 package that holds one quiz, with the question types and marks as Canvas reads them."""

from xml.etree.ElementTree import Element

from qacgen_assets.exports import quiz_html as quiz
from qacgen_assets.exports.archive import zipped
from qacgen_assets.exports.bundle import Bundle, Entry
from qacgen_assets.exports.teaching import marks_of, one_line, tasks_of
from qacgen_assets.exports.xml_tree import element, xml_bytes
from qacgen_resources.hashing import content_hash

_RESPONSE = "response1"
_GENERAL = "general_fb"


def encode(bundle: Bundle) -> bytes:
    # Importing a quiz with a known id overwrites that quiz, so another choice of items gets another id.
    quiz_id = f"quiz_{content_hash([item.id for item in bundle.items])}"
    path = f"{quiz_id}/{quiz_id}.xml"
    section = element("section", *(_item(entry, quiz_id) for entry in bundle.entries), ident="root_section")
    assessment = element("assessment", section, ident=quiz_id, title=one_line(bundle.title))
    resource = element("resource", element("file", href=path), identifier=quiz_id, type="imsqti_xmlv1p2", href=path)
    manifest = element(
        "manifest",
        element("metadata", element("schema", "IMS Content"), element("schemaversion", "1.1.3")),
        element("organizations"),
        element("resources", resource),
        identifier=f"manifest_{quiz_id}",
        xmlns="http://www.imsglobal.org/xsd/imscp_v1p1",
    )
    questions = element("questestinterop", assessment, xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    return zipped({"imsmanifest.xml": xml_bytes(manifest), path: xml_bytes(questions)})


def _item(entry: Entry, quiz_id: str) -> Element:
    item = entry.item
    ident = f"item_{content_hash(quiz_id, item.id)}"
    choices = [f"{ident}_{place}" for place in range(len(item.options))]
    reasons = {choice: reason for place, choice in enumerate(choices) if (reason := quiz.reason_html(item, place))}
    if item.answer_index is not None:
        kind, right = "multiple_choice_question", [choices[item.answer_index]]
        general = quiz.sources_html(entry, tasks_of(item)[0])
        options = zip(choices, item.options, strict=True)
        labels = (element("response_label", _material(quiz.html(option)), ident=choice) for choice, option in options)
        response = element("response_lid", element("render_choice", *labels), ident=_RESPONSE, rcardinality="Single")
    else:
        right, general = quiz.typed_answers(item), quiz.answer_html(entry)
        kind = "short_answer_question" if right else "essay_question"
        blank = element("render_fib", element("response_label", ident="answer1", rshuffle="No"))
        response = element("response_str", blank, ident=_RESPONSE, rcardinality="Single")
    feedback = {_GENERAL: general, **{f"{choice}_fb": reason for choice, reason in reasons.items()}}
    return element(
        "item",
        _metadata(question_type=kind, points_possible=str(marks_of(item))),
        element("presentation", _material(quiz.question_html(item)), response),
        _processing(right, list(reasons)),
        *(element("itemfeedback", element("flow_mat", _material(html)), ident=name) for name, html in feedback.items()),
        ident=ident,
        title=quiz.name_of(item),
    )


def _processing(right: list[str], explained: list[str]) -> Element:
    def condition(test: Element, effect: Element, *, go_on: bool) -> Element:
        return element("respcondition", element("conditionvar", test), effect, **{"continue": "Yes" if go_on else "No"})

    def equals(response: str) -> Element:
        return element("varequal", response, respident=_RESPONSE)

    def show(name: str) -> Element:
        return element("displayfeedback", feedbacktype="Response", linkrefid=name)

    return element(
        "resprocessing",
        element("outcomes", element("decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100")),
        condition(element("other"), show(_GENERAL), go_on=True),
        *(condition(equals(choice), show(f"{choice}_fb"), go_on=True) for choice in explained),
        *(
            condition(equals(response), element("setvar", "100", action="Set", varname="SCORE"), go_on=False)
            for response in right
        ),
    )


def _metadata(**fields: str) -> Element:
    entries = (
        element("qtimetadatafield", element("fieldlabel", label), element("fieldentry", value))
        for label, value in fields.items()
    )
    return element("itemmetadata", element("qtimetadata", *entries))


def _material(html: str) -> Element:
    return element("material", element("mattext", html, texttype="text/html"))
