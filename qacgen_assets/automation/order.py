"""Checks what a user asks for, and works out what it will take, before anything is written."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from qacgen_assets.assessment.shares import named_formats, with_formats
from qacgen_assets.automation.chapter_selection import select_chapters
from qacgen_assets.automation.counts import chapter_counts, with_chapter, with_counts
from qacgen_assets.automation.estimate import Estimate, estimate
from qacgen_assets.automation.planner import stale_reasons
from qacgen_assets.automation.weighting import EXAMS, SIZE, Weighting, Weights, checked_weighting, weights_for
from qacgen_assets.book import Book
from qacgen_assets.choices import choose
from qacgen_assets.parsed_markdown.edition import read_edition, waiting_reading
from qacgen_assets.raw_pdf.intake import check_one_source, checked_sha256, file_name, place_in_raw, replacement_notes
from qacgen_assets.stages import Stage
from qacgen_assets.toolkit_for_run import check_endpoints
from qacgen_resources.encodable import encodable
from qacgen_resources.errors import InputError
from qacgen_resources.lake import storage
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.kinds import checked_kind, kind_called
from qacgen_resources.lake.names import DEFAULT_COURSE, BookId
from qacgen_resources.lake.rows.books import BookRequest, Outline, Reading
from qacgen_resources.llm.usage import Usage

_YEARS = range(1800, 2200)
_LONGEST_NAME = 200


@dataclass(frozen=True)
class Order:
    """What is asked of one book. Whatever is None stays as the book remembers it."""

    book_id: BookId
    file: Path | None = None
    chapters: str | None = None
    per_chapter: int | None = None
    questions: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    """Settings for this book, named as in `choices.SETTING_OF`."""
    formats: str | None = None
    """As `--formats`."""
    kind: str | None = None
    """In any spelling that `--kind` takes. A paper or a syllabus gets no items, so it ignores what concerns them."""
    year: int | None = None
    examiner: str | None = None
    """An empty one is forgotten."""
    weight_by: str | None = None
    like: Path | None = None
    index_only: bool = False

    @property
    def asks_for_items(self) -> bool:
        """Formats and weights don't: given for a whole course, they must leave its indexed notes without items."""
        return any((self.chapters, self.per_chapter, self.questions))

    def __post_init__(self) -> None:
        if self.per_chapter and self.questions:
            raise InputError("--per-chapter and --questions both set the count. Give one of them.")
        if self.index_only and any((self.asks_for_items, self.formats, self.weight_by, self.like)):
            raise InputError("--index-only writes no items. Leave it out, or the options that ask for items.")
        if self.formats is not None:
            named_formats(self.formats)
        if self.kind is not None:
            checked_kind(self.kind)
        if self.weight_by not in (None, EXAMS, SIZE):
            raise InputError(f"--weight-by {self.weight_by!r}: choose {EXAMS} or {SIZE}.")
        if self.weight_by == SIZE and self.like:
            raise InputError("--weight-by size and --like both spread the items. Give one of them.")
        if self.year is not None and self.year not in _YEARS:
            raise InputError(f"--year {self.year}: give the year in full, such as 2019.")
        if len(self.examiner or "") > _LONGEST_NAME:
            raise InputError(f"--examiner: a name has at most {_LONGEST_NAME} characters. Shorten it.")


@dataclass(frozen=True)
class Quote:
    """A checked order, with its estimate."""

    order: Order
    book: Book
    """With the request that the order leads to, not yet stored."""
    sha256: str
    reading: Reading | None
    """None if the lake already holds this edition, read with these settings."""
    estimate: Estimate
    notes: tuple[str, ...]
    basis: tuple[BookRequest, str]
    weighting: Weighting | None = None
    weights: Weights | None = None
    """None also if they can be worked out only after the ingest."""

    def describe(self) -> str:
        estimate, usage = self.estimate, self.estimate.usage
        if not self.book.gets_items:
            cause = "it is only indexed" if self.book.is_evidence else f"it is a {self.book.kind}"
            return f"{self.book.id}: no items to write, since {cause}."
        if not estimate.items:
            return f"{self.book.id}: no new items to write, of {estimate.requested} asked for."
        cost = "an unknown cost (no price is set)" if usage.cost_usd is None else f"${usage.cost_usd:.2f}"
        return (
            f"{self.book.id}: {estimate.items} of {estimate.requested} items to write with "
            f"{self.book.settings.endpoint('generator').model} ({self.book.settings.profile}). "
            f"Estimate: {usage.calls:,} calls, {usage.input_tokens:,} tokens in, {usage.output_tokens:,} out, {cost}."
        )

    def check_endpoints(self) -> None:
        """Only if there are items to write, so that a run with nothing to do needs no endpoint."""
        if self.estimate.items:
            check_endpoints(self.book.settings)

    def still_holds(self) -> bool:
        """False once another launch has changed the book."""
        return _basis(self.book.reopened()) == self.basis

    def accept(self) -> None:
        self.book.lake.create()
        with self.book.changing_request() as book:
            book.remember(self.book.request)
        if self.reading:
            storage.publish(waiting_reading(self.book, self.sha256), self.reading.model_dump_json().encode())
        if self.order.file:
            place_in_raw(self.book, self.order.file, self.sha256)


def quote(lake: Lake, order: Order, earlier: Quote | None = None) -> Quote:
    """Raises InputError for a bad file, chapter or setting. It writes nothing, and only `like` loads a model.

    An `earlier` quote for the same file saves reading it again.
    """
    from qacgen_resources.toolkit import check_language

    book = Book(lake, order.book_id)
    basis = _basis(book)
    book.request = _with_details(choose(lake.settings, book.request, order.options), order, lake)
    file = order.file or lake.raw_file(book.id)
    if file is None:
        gone = f"{book.id}: its file is no longer in {lake.raw}. Add it with `qacgen run FILE --book`."
        raise InputError(book.raw_fault or gone)
    sha256 = checked_sha256(book, file)
    if order.file is None and (book.source is None or book.source.sha256 != sha256):
        lake.check_course_folders(book.id.course)
    check_one_source(book, order.file, sha256)
    if order.file and sha256 not in book.request.file_names:
        names = book.request.file_names | {sha256: file_name(order.file)}
        book.request = book.request.model_copy(update={"file_names": names})
    reading = None
    if earlier and earlier.reading and _edition(earlier.book, earlier.sha256) == _edition(book, sha256):
        reading = earlier.reading
    elif book.source is None or book.source.sha256 != sha256 or stale_reasons(book, Stage.PARSED):
        with storage.local_copy(file) as path:
            reading = read_edition(book, path, book.request.file_names.get(sha256, file_name(file)))
    outline = reading.outline if reading else book.read_outline
    warnings = outline.warnings if reading else ()
    # A paper or a syllabus is not expected to have chapters.
    notes = [f"{book.id}: {warning}" for warning in warnings if book.is_evidence or "chapter" not in warning]
    notes += [*(replacement_notes(book, order.file, sha256) if order.file else ()), *_folder_notes(book, order)]
    if order.file and book.source and book.outline and _is_another_book(book.outline, outline):
        notes.append(
            f"{book.id}: {file_name(order.file)} shares no chapter with {book.source.file}, and replaces it. "
            "To have both, add each with its own --book."
        )
    if not book.gets_items:
        return Quote(order, book, sha256, reading, Estimate(0, {}, Usage()), tuple(notes), basis)
    if not any(chapter.kind == "body" for chapter in outline.chapters):
        raise InputError(f"{file}: no chapter with body text was found. `qacgen inspect` shows how it is read.")
    check_language(book.settings, outline.language)
    weighting, known = _weighting(book, order, earlier), earlier.weights if earlier else None
    weights = weights_for(book, weighting, reading is not None, known) if weighting else None
    is_waiting = weighting is not None and weights is None
    book.request = weights.applied_to(book.request) if weights else book.request
    book.request = _with_chapters_and_counts(book, order, outline, book.request.steering != basis[0].steering)
    counts = chapter_counts(book.request, outline, book.settings.orchestrator.questions_per_book)
    book.request = with_formats(book.request, counts, order.formats, basis[0].counts)
    left_out = [c.label for c in outline.chapters if basis[0].counts.get(c.key) and c.key not in counts]
    if left_out:
        notes.append(
            f"{book.id}: no longer chosen: chapter {', '.join(left_out)}. `--chapters +N` adds to the chosen chapters."
        )
    estimated = estimate(book, outline, reading, counts, keeping_none=is_waiting)
    if is_waiting:
        notes.append(f"{book.id}: its items are spread once the course is indexed. The estimate is for all of them.")
    elif weights and weights != known:
        shares = "; ".join(f"{label}: {count}" for label, count in (estimated.by_chapter or {}).items())
        notes += [*weights.notes, f"{book.id}: items by chapter, {shares}."]
    return Quote(order, book, sha256, reading, estimated, tuple(notes), basis, weighting, weights)


def _is_another_book(old: Outline, new: Outline) -> bool:
    """Two files can give one id, as "C++ Primer" and "C# Primer" do."""
    return not any(old.chapter(chapter.key) for chapter in new.chapters if chapter.kind == "body")


def _folder_notes(book: Book, order: Order) -> list[str]:
    """A folder such as `raw/papers/` is a course, though it may well be meant as a kind."""
    course, raw = book.id.course, book.lake.raw
    kind = kind_called(course)
    if kind in (None, "book") or book.kind != "book" or order.kind or book.source or not book.lake.raw_file(book.id):
        return []
    return [
        f"{book.id}: taken as a textbook of the course `{course}`. "
        f"To give it the kind `{kind}`, move it to {raw / DEFAULT_COURSE / course}, or the same folder of its course."
    ]


def _weighting(book: Book, order: Order, earlier: Quote | None) -> Weighting | None:
    """A log is read once, since it may still be growing."""
    asked = order.weight_by, order.like
    if earlier and earlier.weighting and (earlier.order.weight_by, earlier.order.like) == asked:
        return earlier.weighting
    return checked_weighting(book, *asked) if any(asked) else None


def _with_details(request: BookRequest, order: Order, lake: Lake) -> BookRequest:
    given, by_folder = None if order.kind is None else checked_kind(order.kind), lake.kind_by_folder(order.book_id)
    if given and by_folder and given != by_folder:
        file = lake.raw_file(order.book_id)
        raise InputError(f"{file}: its folder makes its kind `{by_folder}`. Move it up a folder, or leave out --kind.")
    details: dict[str, object] = {
        "kind": given or by_folder or request.kind,
        "year": order.year or request.year,
        "index_only": order.index_only or (request.index_only and not order.asks_for_items),
    }
    if order.examiner is not None:
        details["examiner"] = " ".join(encodable(order.examiner).split()) or None
    return request.model_copy(update=details)


def _edition(book: Book, sha256: str) -> tuple[object, ...]:
    """All that a reading depends on; its chapters take their keys from the edition that the lake holds."""
    return book.id, sha256, book.settings_version(Stage.PARSED), book.data_version(Stage.PARSED)


def _basis(book: Book) -> tuple[BookRequest, str]:
    return book.request, book.data_version(Stage.PARSED)


def _with_chapters_and_counts(book: Book, order: Order, outline: Outline, afresh: bool) -> BookRequest:
    request, default = book.request, book.settings.orchestrator.questions_per_book
    selection = order.chapters.strip() if order.chapters is not None else None
    chapters, subset = None, None
    if selection is not None and selection.casefold() == "all":
        chapters, subset = [chapter for chapter in outline.chapters if chapter.kind == "body"], False
    elif selection is not None and selection.startswith("+") and request.usual_count:
        for chapter in select_chapters(selection[1:], outline):
            request = with_chapter(request, outline, default, chapter.key, book.count_before_dropped(chapter.key))
    elif selection is not None:
        chapters, subset = select_chapters(selection.removeprefix("+"), outline), True
    elif not chapter_counts(request, outline, default):
        raise InputError(f"{book.id}: this edition has none of the chosen chapters. Choose again with --chapters.")
    counts_given = {"per_chapter": order.per_chapter, "questions": order.questions}
    return with_counts(request, outline, default, chapters=chapters, subset=subset, afresh=afresh, **counts_given)
