"""Says what is stale and why, by comparing each receipt with today's data and settings. It loads no model."""

from dataclasses import dataclass

from qacgen_assets.assessment.fingerprint import options_fingerprint, scenario_fingerprint
from qacgen_assets.book import Book
from qacgen_assets.candidate_questions.steering import steering_inputs
from qacgen_assets.embeddings.seal import index_is_damaged
from qacgen_assets.stages import Stage
from qacgen_resources.errors import InputError
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.book_store import TABLE
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.rows.books import Receipt
from qacgen_resources.lake.storage import sha256_of

REST_OF_BOOK = "rest of the book"
SCENARIO_SETTINGS = "scenario settings"
DECISIONS = "decisions"
NOT_MADE = "not made yet"

# Books and chapters can't share a Dagster run, and no question is judged before the whole book can be searched.
Phase = tuple[Stage, ...]
READING: Phase = (Stage.RAW, Stage.PARSED)
INDEXING: Phase = (Stage.CHUNKS, Stage.EMBEDDINGS)
WRITING: Phase = (Stage.CANDIDATES, Stage.JUDGED)
PUBLISHING: Phase = (Stage.REVIEWS, Stage.NEGATIVES, Stage.EXPORT, Stage.EVALUATION)
PHASES = (READING, INDEXING, WRITING, PUBLISHING)


@dataclass(frozen=True)
class Work:
    """One run: a partition's first stale asset, and those after it in the same phase."""

    stages: tuple[Stage, ...]
    chapter_key: str | None
    reasons: tuple[str, ...]


def plan(book: Book) -> list[Work]:
    """What is stale now. Doing it can make more stale, so a launch plans each phase afresh."""
    return [work for phase in PHASES for work in plan_phase(book, phase)]


def plan_phase(book: Book, phase: Phase) -> list[Work]:
    if phase == PUBLISHING and book.is_evidence and not book.gets_items:
        phase = (Stage.REVIEWS,)  # its quizzes' items can be edited too
    elif phase != READING and not (book.is_evidence if phase == INDEXING else book.gets_items):
        return []
    partitions: list[str | None] = [None]
    if phase in (INDEXING, WRITING):
        partitions = [*(book.chapter_keys if phase == INDEXING else book.counts)]
    index_damaged = phase == INDEXING and index_is_damaged(book)
    works = []
    for chapter_key in partitions:
        for place, stage in enumerate(phase):
            reasons = stale_reasons(book, stage, chapter_key)
            if not reasons and stage == Stage.EMBEDDINGS and index_damaged:
                reasons = ("index damaged",)
            if reasons:
                works.append(Work(phase[place:], chapter_key, reasons))
                break
    return works


def require_indexed(book: Book) -> None:
    """For a command that writes on request, and does not bring the book up to date itself."""
    if book.outline is None or plan_phase(book, READING) or plan_phase(book, INDEXING):
        raise InputError(f"{book.id} is not read and indexed as it now stands. Run `qacgen run --book {book.id}`.")


def stale_reasons(book: Book, stage: Stage, chapter_key: str | None = None) -> tuple[str, ...]:
    receipt = book.receipt(stage, chapter_key)
    if stage == Stage.REVIEWS and not (book.review_numbers or _reviews(book)):
        return ()
    if receipt is None:
        # The report follows an export. A book whose version is older than the report is up to date without one.
        return () if stage == Stage.EVALUATION else (NOT_MADE,)
    return reasons_against(receipt, changes(book, stage, chapter_key), book.lake)


def reasons_against(receipt: Receipt, changed: list[str], lake: Lake) -> tuple[str, ...]:
    reasons = [f"{name} changed" for name in changed]
    if not all(lake.is_sound(file) for file in receipt.files.values()):
        reasons.append("damaged")
    return tuple(reasons)


def changes(book: Book, stage: Stage, chapter_key: str | None) -> list[str]:
    """The names of the inputs and settings that differ from those of the last materialization."""
    receipt = book.receipt(stage, chapter_key)
    changed = changed_since(receipt, inputs_of(book, stage, chapter_key) | book.settings_version(stage))
    if receipt and stage == Stage.JUDGED and not receipt.searched:
        return [name for name in changed if name != REST_OF_BOOK]
    return changed


def changed_since(receipt: Receipt | None, now: dict[str, str]) -> list[str]:
    then = receipt.inputs | receipt.settings if receipt else {}
    return [name for name in now | then if now.get(name) != then.get(name)]


def inputs_of(book: Book, stage: Stage, chapter_key: str | None) -> dict[str, str]:
    """Page and chapter numbers count for chunks, the index and the export, but for no stage that calls a model."""
    text = book.data_version(Stage.CHUNKS, chapter_key) if chapter_key else ""
    count = str(book.counts.get(chapter_key or "", 0))
    steering = steering_inputs(book.request.steering.get(chapter_key or ""))
    match stage:
        case Stage.RAW:
            file = book.lake.raw_file(book.id)
            return {"file": (file and sha256_of(file)) or ""}
        case Stage.PARSED:
            return {"file": book.data_version(Stage.RAW)}
        case Stage.CHUNKS:
            chapter = book.read_outline.chapter(chapter_key or "")
            return {"text or pages": chapter.layout_version if chapter else ""}
        case Stage.EMBEDDINGS:
            chunks = book.receipt(Stage.CHUNKS, chapter_key)
            return {"chunks": chunks.files[TABLE].sha256 if chunks else ""}
        case Stage.CANDIDATES:
            return {"text": text, "count": count, **steering, **_formats(book, stage, chapter_key)}
        case Stage.JUDGED:
            candidates = book.data_version(Stage.CANDIDATES, chapter_key)
            return {
                "text": text,
                "count": count,
                "candidates": candidates,
                REST_OF_BOOK: book.body_version,
                **steering,
                **_formats(book, stage, chapter_key),
            }
        case Stage.NEGATIVES:
            return {"items": _items(book), "text": book.body_version, **_reviews(book), **_formats(book, stage, None)}
        case Stage.EXPORT:
            return {
                "edition": content_hash(book.data_version(Stage.RAW), book.data_version(Stage.PARSED)),
                "chunks": content_hash([table.sha256 for table in book.chunk_tables().values()]),
                "counts": content_hash(book.counts),
                "items": _items(book),
                "negatives": book.data_version(Stage.NEGATIVES),
                **_reviews(book),
            }
        case Stage.REVIEWS:
            return {
                DECISIONS: content_hash(book.review_numbers),
                "items": _items(book),
                "text": book.body_version,
            }
        case Stage.EVALUATION:
            version = book.latest_version.name if book.latest_version else ""
            return {"dataset": book.data_version(Stage.EXPORT), "version": version, "text": book.body_version}
        case _:
            return {"text": book.body_version}


def _formats(book: Book, stage: Stage, chapter_key: str | None) -> dict[str, str]:
    """Inputs, not settings: when they change, the items that they don't touch are carried forward."""
    formats, found = book.request.formats, {}
    if chapter_key and formats != ("open",):
        found["formats"] = content_hash(book.quotas(chapter_key))
    if "mcq" in formats and stage == Stage.NEGATIVES:
        found["option settings"] = options_fingerprint(book.settings)
    if "structured" in formats and stage == Stage.JUDGED:
        found[SCENARIO_SETTINGS] = scenario_fingerprint(book.settings)
    return found


def _reviews(book: Book) -> dict[str, str]:
    receipt = book.receipt(Stage.REVIEWS)
    return {"reviews": receipt.data_version} if receipt and receipt.counts["rows"] else {}


def _items(book: Book) -> str:
    return content_hash({key: book.data_version(Stage.JUDGED, key) for key in book.counts})
