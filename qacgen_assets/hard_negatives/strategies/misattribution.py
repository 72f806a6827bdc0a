"""What the book says of a neighbouring thing, said of the thing asked about: its definition, reason or action."""

import re
from collections.abc import Iterator
from itertools import islice

from qacgen_assets.hard_negatives.drafts import Draft, Subject, capitalised
from qacgen_assets.hard_negatives.frames import Frame, defines_two_things, frames_of
from qacgen_assets.hard_negatives.siblings import siblings
from qacgen_assets.hard_negatives.statements import Statement
from qacgen_assets.hard_negatives.strategies.relation_inversion import opposite_edits
from qacgen_assets.hard_negatives.strategies.turns import in_turn
from qacgen_assets.hard_negatives.terms import class_of
from qacgen_assets.judged_triplets.wording import subject_words

_SHORTLIST, _MOST_READ = 28, 300
_LEAST_SIMILARITY = 0.2
"""A statement from another subject would tempt nobody."""
_MOST_LIKENESS = 0.7
_LENGTH_WORTH, _KINSHIP_WORTH, _SAME_CLASS_WORTH, _GLOSSARY_WORTH, _REAL_REASON_WORTH = 0.2, 0.3, 0.15, 0.1, 0.1


def misattributions(subject: Subject) -> Iterator[Draft]:
    used: set[str] = set()
    yield from in_turn(_borrowed(subject, frame, used) for frame in frames_of(subject) if "definition" in frame.kind)


def misattributed_reasons(subject: Subject) -> Iterator[Draft]:
    yield from in_turn(_borrowed(subject, frame, set()) for frame in frames_of(subject) if frame.kind == "reason")


def neighbouring_facts(subject: Subject) -> Iterator[Draft]:
    """For an explanation that has no frame: a near statement in place of all of it, as after a retriever's miss."""
    item = subject.item
    if subject.is_explanation and not item.expression and not frames_of(subject):
        stop = "." if item.answer.endswith(".") else ""
        yield from _borrowed(subject, Frame("reason", "", item.answer.rstrip("."), stop, item.question), set())


def exchanged_descriptions(subject: Subject) -> Iterator[Draft]:
    """Each of two things gets the other's definition."""
    frames = frames_of(subject)
    if defines_two_things(frames):
        first, second = frames
        between = second.before[len(first.before + first.said) :]
        text = first.before + second.said + between + first.said + second.after
        yield Draft(text, first.said, second.said, f"{first.before}{second.said}.")


def misattributed_actions(subject: Subject) -> Iterator[Draft]:
    """Seldom tempting: what one thing does, another often can't do at all."""
    used: set[str] = set()
    yield from in_turn(_borrowed(subject, frame, used) for frame in frames_of(subject) if frame.kind == "action")


def _borrowed(subject: Subject, frame: Frame, used: set[str]) -> Iterator[Draft]:
    """A term's siblings come first. The rest are found by shared words and nearness, and ordered by the embedder."""
    item = subject.item
    stems = subject.vocabulary.stems(f"{item.question} {frame.said}")
    near = subject.vocabulary.statements_near(frame.kind, stems, item.evidence[0].chunk_id)[:_MOST_READ]
    kin = {each.definition.sentence: each for each in siblings(frame.topic, subject.vocabulary, item.question)}
    near = [each.definition for each in kin.values() if each.definition.kind == frame.kind] + near
    endings = ((_false_ending(subject, frame, statement), statement) for statement in near)
    shortlist = dict(islice(((ending, statement) for ending, statement in endings if ending), _SHORTLIST))
    scores = _scores(subject, frame, shortlist) if shortlist else {}
    likeness = {ending: kin[each.sentence].likeness for ending, each in shortlist.items() if each.sentence in kin}
    for ending in sorted(scores, key=lambda ending: (-likeness.get(ending, 0), -scores[ending])):
        source = shortlist[ending]
        # A glossary and a summary say much the same of a term.
        if used.isdisjoint(sources := {source.sentence, " ".join(sorted(source.about_stems)) or source.sentence}):
            used |= sources
            new = capitalised(ending) if not frame.before and item.answer[0].isupper() else ending
            is_turned = frame.kind == "reason" and ending != source.text
            claim = re.split(r"(?<=[.!?]) ", frame.before)[-1] + new + frame.after[:1].strip(",; ")
            yield Draft(frame.before + new + frame.after, frame.said, ending, claim, source.sentence, is_turned)


def _scores(subject: Subject, frame: Frame, shortlist: dict[str, Statement]) -> dict[str, float]:
    embed = subject.toolkit.embedder.embed
    gist, said, topic, *vectors = embed([f"{subject.item.question} {frame.said}", frame.said, frame.topic, *shortlist])
    scores, own_class = {}, class_of(frame.said, subject.item.language)
    for (ending, source), vector in zip(shortlist.items(), vectors, strict=True):
        # Two terms' definitions can be alike and still differ, but two reasons that are alike are one.
        if vector @ gist >= _LEAST_SIMILARITY and (vector @ said < _MOST_LIKENESS or "definition" in frame.kind):
            lengths = sorted((len(ending), len(frame.said)))
            scores[ending] = float(vector @ gist) + _LENGTH_WORTH * lengths[0] / lengths[1]
            if frame.kind == "reason":
                scores[ending] += _REAL_REASON_WORTH * bool(source.about)
            else:
                scores[ending] += _GLOSSARY_WORTH * (source.chunk.kind == "glossary")
                scores[ending] += _SAME_CLASS_WORTH * bool(own_class & class_of(ending, subject.item.language))
                scores[ending] += _KINSHIP_WORTH * float(embed([source.about])[0] @ topic)
    return scores


def _false_ending(subject: Subject, frame: Frame, statement: Statement) -> str:
    """The statement as it fits the frame; empty if, as far as words can tell, it could be right there."""
    item, text = subject.item, statement.text
    asked, topic = subject.vocabulary.stems(item.question), subject_words(frame.topic, item.language)
    told, its_words = subject.vocabulary.stems(frame.said) - asked, statement.about_stems | statement.stems
    if not statement.can_be_lent or statement.sentence in subject.quotes or not statement.stems - asked - told:
        return ""
    if "definition" in frame.kind:
        # What holds for the thing's class, or for a kind of it, holds for it too.
        is_kin = statement.about_stems <= asked | class_of(frame.said, item.language) or topic <= its_words
        return "" if is_kin or subject.vocabulary.equates(statement.about, f"{item.question} {frame.topic}") else text
    if frame.kind == "action" and item.language == "en":
        verb, _, rest = text.partition(" ")
        text = f"{subject.vocabulary.verbs.inflect(verb, frame.form)} {rest}"
    # A fact about the same things, or from beside the evidence, may be a further reason or effect.
    is_close = (
        len(its_words & (asked | told)) > 1
        or (frame.kind == "action" and not statement.about_stems - topic)
        or any(statement.sentence in passage for passage in subject.passages)
    )
    if not is_close:
        return text
    # Turned into its opposite, it is false whatever is asked.
    turned = opposite_edits(item.model_copy(update={"answer": text})) if frame.kind == "reason" else iter(())
    return next((draft.text for draft in turned), "")
