"""Fills a chapter's count in each format, from the same drafts, answerer and critic as its open items."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cached_property

from qacgen_assets.assessment.clashes import CLASHES_WITH_A_PART
from qacgen_assets.assessment.multiple_choice import as_multiple_choice
from qacgen_assets.assessment.parts import TOO_FEW_OPTIONS, accepted_by_format, as_questions, set_aside, with_calls
from qacgen_assets.assessment.shares import with_room_for
from qacgen_assets.assessment.steering import OptionSteering
from qacgen_assets.assessment.structured import PART_WITHOUT_ITEM, structured_items
from qacgen_assets.candidate_questions.duplicates import QuestionMemory, question_memory, repeats
from qacgen_assets.hard_negatives.mining import Miner
from qacgen_assets.judged_triplets.judging import judge_chapter
from qacgen_resources.lake.rows.items import Candidate, Format, JudgedItem, ModelCall
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.llm.concurrently import concurrently

_PATIENCE = 3
"""How many questions, for each one wanted, may fail to get the best kinds of option, before lesser ones will do."""


class MixedChapter:
    def __init__(
        self,
        chunks: Sequence[Chunk],
        quotas: Counter[Format],
        miner: Miner,
        elsewhere: Callable[[], Sequence[str]],
        on_accepted: Callable[[], None],
        overruled: Collection[str] = (),
    ) -> None:
        """`elsewhere` gives the questions of the book's other chapters.

        `overruled` are the ids that a person has discarded or edited. Options would bring back the model's wording
        under a new id, so they get none.
        """
        self._chunks = chunks
        self._quotas = quotas.copy()
        self._miner = miner
        self._toolkit = miner.toolkit
        self._steering = OptionSteering(miner.toolkit, chunks)
        self._elsewhere = elsewhere
        self._on_accepted = on_accepted
        self._overruled = overruled
        self._tried_leniently: set[str] = set()
        self._reported_missing = 0

    def fill(
        self, kept: Sequence[JudgedItem], candidates: Sequence[Candidate], fixed: Collection[str]
    ) -> list[JudgedItem]:
        """The kept items and the new ones. Those with `fixed` ids, which a person has kept, stay in their format."""
        items, fixed = list(kept), {*fixed, *self._overruled} if "open" in self._quotas else ()
        fixed_open = accepted_by_format(item for item in items if _is_open(item) and item.id in fixed)
        self._quotas = with_room_for(fixed_open, self._quotas, accepted_by_format(items))
        self._reported_missing = self._missing(items).total()
        for place, item in enumerate(items):
            if item.reasons == (TOO_FEW_OPTIONS,) and self._missing(items)["open"] and not self._is_repeat(item, items):
                items[place] = _revived(item)
                self._report(items)
        for item in structured_items(
            self._chunks, self._missing(items)["structured"], kept, self._toolkit, self._elsewhere()
        ):
            items.append(item)
            self._report(items)
        # Open items that are over their share were paid for, so they are the first to be given options.
        opened = sorted(
            (item for item in items if _is_open(item)), key=lambda item: (item.id not in fixed, item.answerable)
        )
        spare = [item for item in opened[self._quotas["open"] :] if item.id not in fixed]
        items = self._placed([item for item in items if item not in spare], spare)
        while wanted := Counter[Format]({name: n for name, n in self._missing(items).items() if name != "structured"}):
            new = self._judged(items, candidates, wanted)
            items = self._placed(items, new)
            failures = sum(item.reasons == (TOO_FEW_OPTIONS,) for item in items)
            if not new or failures >= _PATIENCE * (self._quotas["mcq"] + 1):
                items = self._with_lesser_options(items)
            if not new:
                break
        return self._made_up_with_open_items(items, candidates)

    def _missing(self, items: Sequence[JudgedItem]) -> Counter[Format]:
        return self._quotas - accepted_by_format(items)

    def _judged(
        self, items: Sequence[JudgedItem], candidates: Sequence[Candidate], wanted: Counter[Format]
    ) -> list[JudgedItem]:
        known = as_questions(items)
        count = sum(item.status == "accepted" for item in known) + wanted.total()
        passed: list[JudgedItem] = []

        def on_item(item: JudgedItem) -> None:
            if item.status == "accepted":
                passed.append(item)
                # A question that still needs its options is half an item, so the count is not full before the end.
                opened = min(len(passed), wanted["open"])
                self._report(items, under_way=opened + (len(passed) - opened) // 2)

        for best_only in (True, False):
            toolkit = self._steering.toolkit_for(wanted, best_only=best_only)
            rows = judge_chapter(
                self._chunks, candidates, count, known, toolkit, elsewhere=self._elsewhere, on_item=on_item
            )
            if len(rows) > len(known):
                break
        return rows[len(known) :]

    def _placed(self, items: Sequence[JudgedItem], new: Sequence[JudgedItem]) -> list[JudgedItem]:
        """Each accepted one gets options if it can and they are wanted; else it stays open, or is set aside."""
        items, waiting = list(items), list(new)
        while waiting and (size := min(self._missing(items)["mcq"], self._toolkit.gateway.concurrency("generator"))):
            wave, waiting = waiting[:size], waiting[size:]
            for original, item in zip(wave, concurrently(self._with_options, wave, size), strict=True):
                if item.question != original.question and self._is_repeat(item, items):
                    item = set_aside(original, "duplicate")
                elif _is_open(item) and not self._missing(items)["open"]:
                    item = set_aside(item, TOO_FEW_OPTIONS)
                items.append(item)
                self._report(items)
        for item in waiting:
            if not _is_open(item) or ("open" in self._quotas and self._short_by(items) > 0):
                items.append(item)
        return items

    def _with_lesser_options(self, items: Sequence[JudgedItem]) -> list[JudgedItem]:
        """Where the best kinds of wrong option are scarce, what was set aside is tried with the others."""
        items = list(items)
        for place, item in enumerate(items):
            is_untried = item.reasons == (TOO_FEW_OPTIONS,) and item.id not in self._tried_leniently
            if is_untried and self._missing(items)["mcq"]:
                self._tried_leniently.add(item.id)
                tried = self._with_options(_revived(item), lenient=True)
                if tried.format == "mcq" and not self._is_repeat(tried, items):
                    items[place] = tried
                    self._report(items)
        return items

    def _is_repeat(self, item: JudgedItem, items: Sequence[JudgedItem]) -> bool:
        """For a question that was reworded, or set aside while others were written."""
        asked = [each.question for each in as_questions(items) if each.status == "accepted"]
        return repeats([item.question], asked, self._toolkit)[0] or bool(self._asked_elsewhere.repeated(item.question))

    @cached_property
    def _asked_elsewhere(self) -> QuestionMemory:
        return question_memory(self._toolkit, self._elsewhere())

    def _with_options(self, item: JudgedItem, lenient: bool = False) -> JudgedItem:
        if not _is_open(item) or item.id in self._overruled:
            return item
        calls: list[ModelCall] = []
        return with_calls(as_multiple_choice(item, self._miner, calls, lenient=lenient) or item, calls)

    def _made_up_with_open_items(self, items: list[JudgedItem], candidates: Sequence[Candidate]) -> list[JudgedItem]:
        """Where open items are wanted at all, they take the places that the other formats could not fill."""
        if "open" not in self._quotas:
            # These wait in the review log. Stored as rejects, they would come back on top of the count.
            return [item for item in items if item.id not in self._overruled or item.reasons != (TOO_FEW_OPTIONS,)]
        for place, item in enumerate(items):
            if was_set_aside(item) and self._short_by(items) > 0 and not self._is_repeat(item, items):
                items[place] = _revived(item)
        return items + self._judged(items, candidates, Counter({"open": self._short_by(items)}))

    def _short_by(self, items: Sequence[JudgedItem]) -> int:
        return self._quotas.total() - accepted_by_format(items).total()

    def _report(self, items: Sequence[JudgedItem], under_way: int = 0) -> None:
        while self._reported_missing > max(self._missing(items).total() - under_way, 0):
            self._reported_missing -= 1
            self._on_accepted()


def was_set_aside(item: JudgedItem) -> bool:
    """It passed the critic, and could be an open item."""
    return item.reasons in ((TOO_FEW_OPTIONS,), (PART_WITHOUT_ITEM,), (CLASHES_WITH_A_PART,))


def _is_open(item: JudgedItem) -> bool:
    return item.status == "accepted" and item.format == "open"


def _revived(item: JudgedItem) -> JudgedItem:
    return item.model_copy(update={"status": "accepted", "reasons": ()})
