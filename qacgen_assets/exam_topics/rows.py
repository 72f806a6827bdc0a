"""The rows of a course's past papers, their questions and the topics that they stress."""

from qacgen_resources.lake.rows.base import Row

CAVEAT = "These weights describe past papers. They predict no future exam."


class Place(Row):
    """A section of one of the course's books."""

    book: str
    chapter_key: str
    chapter: str
    """Its title."""
    section: str | None
    """As in a chunk: the printed number, or else the title. Null for the text before a chapter's first section."""
    section_id: str
    """The id of its chunk."""
    title: str
    page: int | None


class Paper(Row):
    paper: str
    file: str
    year: int | None
    """As given with --year, or else as the file's name or the paper's head has it."""
    examiner: str | None
    pages: int | None
    marks: float | None
    """Of all its questions, without bonuses and with each pair of alternatives once."""
    stated_marks: float | None
    """The total that the paper prints."""
    confidence: float | None
    """The mean of its questions'."""
    warnings: tuple[str, ...]


class PaperQuestion(Row):
    """A question or a sub-question, at any depth."""

    id: str
    paper: str
    year: int | None
    paper_section: str | None
    """Such as "Section A"."""
    number: str
    """Such as "3", "3(b)(ii)", "3.1", "3 OR" or "Bonus 1"."""
    parent_id: str | None
    text: str
    """Its own words, without those of its parts."""
    marks: float | None
    """As the paper gives them: beside it, in the head above it, or as the sum of its parts."""
    page: int | None
    confidence: float
    """How sure its extraction is, from 0 to 1."""
    counted_marks: float | None = None
    """What it adds to its topic. Only questions without parts count; those without marks share their parent's."""
    family_id: str | None = None
    """Null for a question that has parts, since each of those has its own."""
    place: Place | None = None
    """Null if no section matches well enough, and for a question that has parts."""
    chunk_id: str | None = None
    match: float | None = None
    """The cosine with that chunk. Both are null if the question has its section only through its family."""


class Family(Row):
    """Questions that ask much the same, in one paper or several."""

    id: str
    label: str
    """The opening of its most typical question."""
    question_ids: tuple[str, ...]
    years: tuple[int, ...]
    place: Place | None
    syllabus: float | None = None
    """How well the course's syllabus matches it. Null without one."""


class WeightParts(Row):
    """Each from 0 to 1, or null if it cannot be computed."""

    frequency: float
    recency: float | None
    marks: float | None
    syllabus: float | None
    examiner: float | None
    confidence: float


class CountedQuestion(Row):
    """A question that stands behind a topic."""

    question_id: str
    paper: str
    year: int | None
    number: str
    marks: float | None
    """Its counted marks."""
    page: int | None


class Topic(Row):
    """A section with the families that map to it, or questions that map to none."""

    id: str
    title: str
    place: Place | None
    weight: float
    parts: WeightParts
    years: tuple[int, ...]
    marks: float | None
    family_ids: tuple[str, ...]
    evidence: tuple[CountedQuestion, ...]


class ExamTopics(Row):
    """Topics come heaviest first, and questions in each paper's order."""

    papers: tuple[Paper, ...]
    questions: tuple[PaperQuestion, ...]
    families: tuple[Family, ...]
    topics: tuple[Topic, ...]
