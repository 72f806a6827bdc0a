"""The lean answerer's steps. Small encoders find and check the sentences, so the writer reads only those."""

from collections.abc import Sequence
from dataclasses import replace

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.evidence import MAX_RUN_CHARACTERS
from qacgen_assets.candidate_questions.labels import type_by_wording
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.sentences import overlap, quote_of, run_around, split_sentences
from qacgen_assets.judged_triplets import by_parts
from qacgen_assets.judged_triplets.calculator import CalculationError, evaluate
from qacgen_assets.judged_triplets.reading import Excerpt
from qacgen_assets.judged_triplets.wording import claims_of, share_found, subject_words, words_missing
from qacgen_resources.lake.rows.items import ModelCall, QuestionType
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.toolkit import Toolkit

_RUNS_RANKED = 8
_RUNS_VERIFIED = 3
_SURE = 0.8
_LONG_ENOUGH_FOR_TWO_SENTENCES = 190
_MIN_SHARE_OF_BOOK_WORDS = 0.75
_MIN_NEW_WORDS = 2
_CUES_OF_TYPE = {
    "definition": ("defines", "may_define", "glossary_entry"),
    "reasoning": ("gives_reason",),
    "comparison": ("contrasts",),
    "application": ("sets_condition", "gives_method"),
}
_FORMS = {  # a prompt's grammar and its limit of tokens
    "phrase": (r"root ::= [^\n]+", 30),
    "sentence": (r"root ::= [^\n]+", 80),
    "explanation": (r'root ::= s ". " s "." (" " s ".")?' "\n" r's ::= ([^.\n] | "." [^ \n])+', 130),
    "sum": (r"root ::= [-+*/^()., 0-9]+", 40),
}


class LeanReader:
    def __init__(self, toolkit: Toolkit) -> None:
        self._toolkit = toolkit
        self._language = toolkit.language

    def rate_passages(self, question: str, passages: Sequence[Chunk], calls: list[ModelCall]) -> list[Excerpt]:
        excerpts = self._best_runs(question, passages, _RUNS_VERIFIED)
        if excerpts and excerpts[0].relevance >= _SURE and self._answers_alone(question, excerpts[0]):
            return excerpts
        parts = by_parts.parts_of(question, self._language)
        return [run for part in parts for run in self._best_runs(part, passages, 2)] or excerpts

    def _answers_alone(self, question: str, run: Excerpt) -> bool:
        return self._cover(question, run) == 1 and self._fit(question, run) > 0

    def _best_runs(self, question: str, passages: Sequence[Chunk], most: int) -> list[Excerpt]:
        """Words narrow the sentences down, the cross-encoder orders them, and the verifier stops at a sure one."""
        runs = self._runs(question, passages)
        runs = sorted(runs, key=lambda run: -self._cover(question, run) - self._fit(question, run))[:_RUNS_RANKED]
        closeness = self._toolkit.retriever.rank_texts(question, [run.evidence.quote for run in runs]) if runs else []
        best: list[Excerpt] = []
        ranked = sorted(zip(closeness, runs, strict=True), key=lambda pair: -pair[0] - self._fit(question, pair[1]))
        for _, run in ranked:
            if len(best) == most or (best and best[-1].relevance >= _SURE):
                break
            if not any(overlap(run.evidence, each.evidence) for each in best):
                relevance = self._relevance(question, run)
                best.append(Excerpt(run.passage, run.evidence.model_copy(update={"relevance": relevance})))
        return sorted(best, key=lambda excerpt: -excerpt.relevance)

    def _relevance(self, question: str, run: Excerpt) -> float:
        """What a calculation needs from the book is its method, which the verifier would not take for an answer."""
        if self._type(question) == "calculation":
            return self._cover(question, run)
        score = self._toolkit.verifier.answerability([(question, run.evidence.quote)])[0]
        # To the verifier, any statement about a thing says what it is.
        return score / 2 if self._type(question) == "definition" and not self._fit(question, run) else score

    def write(self, question: str, excerpts: Sequence[Excerpt], feedback: Sequence[str], attempt: int) -> Draft:
        chosen = self._complementary_pair(question, excerpts) or excerpts[:1]
        blank = Draft(question, "", tuple(excerpt.evidence for excerpt in chosen), ())
        form = self._form(question, blank.quotes)
        if form == "phrase" and (read := getattr(self._toolkit.verifier, "read", None)):
            # A second model's reading is a better check of a fact than the writer's own, and takes no time.
            return replace(blank, answer=read([(question, blank.quotes)])[0][0])
        if feedback and form in ("sentence", "explanation"):
            # Told that it strayed, a small model strays the same way again; the book's own words cannot.
            return replace(blank, answer=self._in_the_books_words(blank))
        grammar, max_tokens = _FORMS[form]
        inputs = {"question": question, "text": blank.quotes.replace("\n\n", " "), "feedback": feedback}
        reply = self._toolkit.gateway.chat(
            self._toolkit.prompts.request(
                f"answerer/{form}", "answerer", inputs, max_tokens=max_tokens, grammar=grammar, attempt=attempt
            )
        )
        draft = replace(blank, calls=(reply.call,))
        if form == "sum":
            try:
                return replace(draft, answer=f"{evaluate(reply.text):g}", expression=reply.text)
            except CalculationError:
                return draft
        finished = claims_of(reply.text, self._language)[: -1 if reply.failure else None]
        return replace(draft, answer=" ".join(finished))

    def self_check(self, draft: Draft, calls: list[ModelCall]) -> tuple[Draft, float]:
        """Drops sentences that add nothing, and ends the answer before the first that the quotes don't support."""
        if draft.expression or self._type(draft.question) == "factoid":
            return draft, 1.0
        minimum = self._toolkit.settings.profile_settings.answerer.min_self_rating
        kept: list[str] = []
        ratings = []
        for claim in claims_of(draft.answer, self._language):
            # The two halves of a comparison are often the same words, with one turned round.
            is_other_half = len(kept) == 1 and self._type(draft.question) == "comparison"
            if not is_other_half and self._adds_nothing(claim, draft.question, kept):
                continue
            share = share_found(claim, f"{draft.question}\n{draft.quotes}", self._language)
            is_close = share >= _MIN_SHARE_OF_BOOK_WORDS
            rating = (
                self._toolkit.verifier.entailment([(" ".join([*kept, claim]), draft.quotes)])[0] if is_close else 0.0
            )
            if rating < minimum:
                break
            kept.append(claim)
            ratings.append(rating)
        has_lost_its_start = bool(kept) and not draft.answer.startswith(kept[0])
        if not kept or (has_lost_its_start and phrasing(self._language).find("leans_back", kept[0])):
            return draft, 0.0
        checked = replace(draft, answer=" ".join(kept))
        return checked, min(*ratings, self._usefulness(checked))

    def _usefulness(self, draft: Draft) -> float:
        """A definition must be whole, and a comparison must speak of both things."""
        question_type, said = self._type(draft.question), f"{draft.question} {draft.answer}"
        if question_type == "definition":
            return max(share_found(claim, said, self._language) for claim in claims_of(draft.quotes, self._language))
        if question_type == "comparison":
            parts = by_parts.parts_of(draft.question, self._language)
            names_both = all(share_found(part, draft.answer, self._language) == 1 for part in parts)
            contrast = phrasing(self._language).find("sets_side_by_side", draft.answer)
            return float(names_both and (len(claims_of(draft.answer, self._language)) > 1 or bool(contrast)))
        return 1.0

    def _adds_nothing(self, claim: str, question: str, kept: Sequence[str]) -> bool:
        new_words = words_missing(subject_words(claim, self._language), " ".join([question, *kept]), self._language)
        gives_a_reason = not kept and phrasing(self._language).find("gives_reason", claim)
        return len(new_words) < (1 if gives_a_reason else _MIN_NEW_WORDS) or bool(
            phrasing(self._language).find("is_padding", claim)
        )

    def _in_the_books_words(self, draft: Draft) -> str:
        words = phrasing(self._language)
        statements = [self._from_the_point(draft.question, evidence.quote) for evidence in draft.evidence]
        if len(statements) == 1 and words.find("glossary_entry", statements[0]):
            statements = [statements[0].partition(": ")[2]]
        return " ".join(f"{text[:1].upper()}{text[1:]}{'.' * text[-1:].isalnum()}" for text in statements)

    def _from_the_point(self, question: str, quote: str) -> str:
        """Without a first sentence that only leads up to the one which answers."""
        words = phrasing(self._language)
        first, *rest = claims_of(quote, self._language)
        if rest and share_found(question, rest[0], self._language) > share_found(question, first, self._language):
            second = words.without("connective", rest[0])
            if not (words.find("leans_back", second) or words.find("follows_from", rest[0])):
                return " ".join([second, *rest[1:]])
        return words.without("connective", quote)

    def _runs(self, question: str, passages: Sequence[Chunk]) -> list[Excerpt]:
        explains = self._type(question) not in ("factoid", "definition")
        runs = {}
        for passage in passages:
            sentences = split_sentences(passage, self._language)
            for position, sentence in enumerate(sentences):
                if sentence.is_general or (sentence.is_readable and self._type(question) == "calculation"):
                    run = run_around(sentences, position, explains=explains, max_characters=MAX_RUN_CHARACTERS)
                    evidence = quote_of(run or [sentence])
                    runs[evidence] = Excerpt(passage, evidence)
        return list(runs.values())

    def _cover(self, question: str, run: Excerpt) -> float:
        return share_found(question, run.evidence.quote, self._language)

    def _fit(self, question: str, run: Excerpt) -> float:
        """A bonus for a run that is worded as the kind of answer wanted: a definition, a reason, a contrast."""
        words, question_type = phrasing(self._language), self._type(question)
        matches = [
            match
            for sentence in claims_of(run.evidence.quote, self._language)
            for cue in _CUES_OF_TYPE.get(question_type, ())
            if (match := words.find(cue, sentence) or words.find(cue, words.without("connective", sentence)))
        ]
        if question_type == "definition":
            return float(any(share_found(match["term"], question, self._language) == 1 for match in matches))
        return 0.4 * self._cover(question, run) ** 2 if matches else 0.0

    def _complementary_pair(self, question: str, excerpts: Sequence[Excerpt]) -> list[Excerpt]:
        """For a comparison that no one excerpt answers: an excerpt on each of the things compared."""
        if not excerpts or self._type(question) != "comparison":
            return []
        first, *others = excerpts
        if (parts := by_parts.parts_of(question, self._language)) and not self._answers_alone(question, first):
            pair = [max(excerpts, key=lambda run: self._fit(part, run) + self._cover(part, run)) for part in parts]
            if not overlap(pair[0].evidence, pair[-1].evidence):
                return pair
        lacking = words_missing(subject_words(question, self._language), first.evidence.quote, self._language)
        partners = [
            each
            for each in others
            if words_missing(lacking, each.evidence.quote, self._language) != lacking
            and not overlap(each.evidence, first.evidence)
        ]
        return [first, partners[0]] if partners else []

    def _type(self, question: str) -> QuestionType:
        if phrasing(self._language).find("asks_calculation", question):
            return "calculation"
        return type_by_wording(question, self._language)

    def _form(self, question: str, quotes: str) -> str:
        short_forms = {"factoid": "phrase", "definition": "sentence", "calculation": "sum"}
        question_type = self._type(question)
        has_two_points = (
            question_type == "comparison"
            or len(claims_of(quotes, self._language)) > 1
            or len(quotes) >= _LONG_ENOUGH_FOR_TWO_SENTENCES
        )
        return short_forms.get(question_type, "explanation" if has_two_points else "sentence")
