"""What `ask` and `quiz` share: their options, and how a refusal is shown."""

from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from qacgen_assets.page_names import page_in_words

if TYPE_CHECKING:
    from qacgen_assets.asking.replies import Reply

Model = Annotated[str | None, Option(metavar="M", help="A chat model for this request alone. Else the book's.")]
BaseUrl = Annotated[str | None, Option(metavar="URL", help="Its OpenAI-compatible server.")]
Profile = Annotated[Literal["lean", "thorough"] | None, Option(help="Else thorough for a named model.")]
MaxCost = Annotated[float | None, Option(min=0, metavar="USD", help="A hard cap for this request.")]
MaxCalls = Annotated[int | None, Option(min=0, metavar="N", help="A hard cap for this request.")]


def notes_on(reply: "Reply") -> list[str]:
    return [f"Read “{typed}” as “{meant}”." for typed, meant in reply.corrected.items()]


def refusal(reply: "Reply") -> str:
    topics = [
        f"  {', '.join(filter(None, (topic.book, place_of(topic.section, topic.page, None))))}: {topic.title}"
        for topic in reply.nearest_topics
    ]
    return "\n".join([reply.message or "", *["\nNearest topics:"] * bool(topics), *topics])


def place_of(section: str | None, page: int | None, page_label: str | None) -> str:
    return ", ".join(filter(None, (section and f"section {section}", page_in_words(page, page_label))))
