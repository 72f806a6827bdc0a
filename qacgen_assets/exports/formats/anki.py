"""An Anki package with a deck for each chapter. Importing a later version updates cards and keeps their history."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from itertools import count
from string import ascii_uppercase

import genanki

from qacgen_assets.exports import quiz_html as quiz
from qacgen_assets.exports.archive import zipped
from qacgen_assets.exports.bundle import Bundle, Entry
from qacgen_assets.exports.teaching import chapter_name, one_line, tasks_of
from qacgen_assets.quizzes.reviewed import ReviewedQuiz
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.names import BookId
from qacgen_resources.lake.review_log import ReviewLog
from qacgen_resources.lake.versions import Version

# Anki updates a note only while its type keeps this id and these fields.
_NOTE_TYPE = genanki.Model(
    1_763_052_911,
    "qacgen",
    fields=[{"name": "Question"}, {"name": "Answer"}, {"name": "Source"}],
    templates=[
        {
            "name": "Card",
            "qfmt": '<div dir="auto">{{Question}}</div>',
            "afmt": '{{FrontSide}}<hr id="answer"><div dir="auto">{{Answer}}{{Source}}</div>',
        }
    ],
    css=".card { font: 20px/1.4 sans-serif; max-width: 40em; margin: 1em auto; padding: 0 1em } "
    "blockquote { font-size: 80%; opacity: .75; margin: 1em 0; padding: 0 1em; border-inline-start: 3px solid gray }",
)


def encode(bundle: Bundle) -> bytes:
    decks: dict[str, genanki.Deck] = {}
    for entry in bundle.entries:
        names = (one_line(entry.version.manifest.title), chapter_name(entry))
        name = "::".join(part.replace("::", ": ").strip(":") for part in names)
        if name not in decks:
            decks[name] = genanki.Deck(int(content_hash(name, length=12), 16), name)
        for note in _notes(entry):
            decks[name].add_note(note)
    # Anki keeps the newer of two notes, so their date is the version's and not the export's.
    published = max(map(_last_changed, bundle.versions)).timestamp()
    # genanki's own way of saving leaves a copy of the collection in the temporary folder.
    with closing(sqlite3.connect(":memory:")) as collection:
        genanki.Package(list(decks.values())).write_to_db(collection.cursor(), published, count(int(published * 1000)))
        collection.commit()
        return zipped({"collection.anki2": collection.serialize(), "media": b"{}"})


def _last_changed(version: Version) -> datetime:
    """A quiz has no later versions: each decision changes it at once."""
    manifest = version.manifest
    dates = [manifest.created_at]
    if isinstance(version, ReviewedQuiz):
        log = ReviewLog(version.lake, BookId(manifest.course, manifest.book))
        dates += [review.reviewed_at for review in log.entries()[-1:]]
    return max(map(datetime.fromisoformat, dates))


def _notes(entry: Entry) -> Iterator[genanki.Note]:
    item = entry.item
    for task in tasks_of(item):
        front, back = quiz.html(task.question), quiz.html(task.answer)
        if item.stimulus:
            front = f"<p>{quiz.html(item.stimulus)}</p><p>{front}</p>"
        if item.answer_index is not None:
            front += f'<ol type="A">{"".join(f"<li>{quiz.html(option)}</li>" for option in item.options)}</ol>'
            back = f"{ascii_uppercase[item.answer_index]}. {back}"
        fields = [_without_commands(field) for field in (front, back, quiz.sources_html(entry, task))]
        yield genanki.Note(_NOTE_TYPE, fields, tags=quiz.tags_of(item), guid=genanki.guid_for(item.id, task.label))


def _without_commands(html: str) -> str:
    """Anki would act on `[sound:…]`, `[latex]` and `[$]`. After a backslash, a bracket opens a formula."""
    return html.replace("[", "&#91;").replace("\\&#91;", "\\[")
