"""What a request gets back. These rows are the JSON of `ask` and `quiz`."""

from typing import Literal

from qacgen_resources.lake.rows.base import Row
from qacgen_resources.lake.rows.dataset import Citation
from qacgen_resources.llm.usage import Usage

Reason = Literal[
    "greeting", "off_topic", "harmful", "vague", "wants_a_quiz", "not_covered", "no_verified_answer",
    "unsupported_format", "which_book",
]  # fmt: skip
_QUESTIONS_BACK = ("vague", "unsupported_format", "which_book")


class Topic(Row):
    """A section of the course."""

    book: str
    chapter_key: str
    section: str | None
    title: str
    page: int | None


class Reply(Row):
    course: str
    request: str
    reason: Reason | None = None
    """Why it was refused, or what is unclear."""
    message: str | None = None
    """The refusal or the question back, in the request's language."""
    nearest_topics: tuple[Topic, ...] = ()
    corrected: dict[str, str] = {}  # noqa: RUF012 (pydantic copies it)
    """Words that the course lacks, and the terms that they were read as."""
    usage: Usage = Usage()


class CourseCitation(Citation):
    """A quote with its place in the course."""

    book: str
    chapter_key: str
    chunk_id: str
    start: int
    section: str | None
    heading: str


class Claim(Row):
    text: str
    citations: tuple[int, ...]
    """Places in the answer's `citations`, from 0."""
    support: float


class Answer(Reply):
    status: Literal["answered", "refused", "clarify"]
    answer: str | None = None
    claims: tuple[Claim, ...] = ()
    citations: tuple[CourseCitation, ...] = ()
    covered: bool | None = None
    """Whether it passed the coverage gate. Null if it did not get that far."""
    coverage: float | None = None
    written_by: str | None = None
    """The model, or `book` for the book's own words."""


class Declined(Exception):
    """Ends a request with a refusal or a question back, which is a reply and no error."""

    def __init__(self, reason: Reason, message: str, nearest_topics: tuple[Topic, ...] = ()) -> None:
        super().__init__(message)
        status = "clarify" if reason in _QUESTIONS_BACK else "refused"
        self.fields = {"status": status, "reason": reason, "message": message, "nearest_topics": nearest_topics}
