"""The items that a book already has, in its dataset and its earlier quizzes."""

from collections.abc import Iterator

from qacgen_assets.book import Book
from qacgen_assets.judged_triplets.carry_forward import evidence_finder
from qacgen_assets.judged_triplets.evidence_finder import with_evidence
from qacgen_assets.reviews.desk import Desk
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.negatives import ItemNegatives


class Stock:
    def __init__(self, book: Book) -> None:
        self._desk = Desk(book)
        self._finder = evidence_finder(book)
        self._briefs = self._desk.briefs()
        self.ids = {brief.id for brief in self._briefs}
        self.discarded = {brief.id for brief in self._briefs if brief.standing == "discarded"}
        self.edited = {brief.id for brief in self._briefs if brief.standing == "edited"}

    def sound_items(self, chapter_key: str) -> Iterator[JudgedItem]:
        """Those that nobody finds fault with and that today's text bears out; a person's choices first."""
        sound = (b for b in self._briefs if b.chapter_key == chapter_key and b.status == "accepted" and not b.flags)
        for brief in sorted(sound, key=lambda brief: (brief.standing is None, -(brief.certainty or 0))):
            item = self._desk.as_written(brief.id) if brief.standing in (None, "accepted", "edited") else None
            if item and item.answerable and (placed := with_evidence(item, self._finder.find)):
                yield placed

    def questions(self, chapter_key: str, *, only_discarded: bool) -> list[str]:
        own = (brief for brief in self._briefs if brief.chapter_key == chapter_key and brief.status == "accepted")
        return [brief.texts[0] for brief in own if brief.standing == "discarded" or not only_discarded]

    def negatives(self, item_id: str) -> ItemNegatives | None:
        return self._desk.negatives(item_id)
