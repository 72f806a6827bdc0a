import io
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime

import pytest

from qacgen_assets.exports.exporting import download
from qacgen_assets.quizzes.reviewed import quiz_versions
from qacgen_assets.reviews.desk import Conflict, Desk
from qacgen_resources.errors import InputError
from qacgen_resources.lake.home import Damaged
from tests.support.homes import sample_with

pytestmark = pytest.mark.slow


def entries_of(desk):
    return [desk.entry(brief.id) for brief in desk.briefs()]


def plain_entries(desk):
    return [each for each in entries_of(desk) if each.judged.status == "accepted" and each.judged.answerable]


def test_the_queue_holds_every_draft_with_the_least_certain_first(first_run):
    desk = Desk(first_run.book())
    entries = entries_of(desk)
    assert {each.id for each in entries} == {item.id for item in first_run.book().judged()}
    statuses = [each.judged.status for each in entries]
    assert statuses == sorted(statuses) and "rejected" in statuses
    scores = [each.certainty or 0 for each in entries if each.judged.status == "accepted"]
    assert scores == sorted(scores)
    assert all(each.flags for each in entries if each.judged.status == "rejected")
    shown = {each.id: desk.item(each) for each in entries}
    assert all(shown[item.id] == item for item in first_run.book().latest_version.items())


def test_undo_walks_back_one_decision_at_a_time_and_the_log_only_grows(published):
    desk = Desk(published.book())
    first, other = plain_entries(desk)[:2]
    entry = desk.edit(first.id, 0, {"question": "Why\r\nso?\x00 "})
    entry = desk.discard(first.id, entry.revision)
    desk.undo(other.id, desk.accept(other.id, 0).revision)
    entry = desk.undo(first.id, entry.revision)
    assert (entry.standing, entry.text.question, entry.certainty) == ("edited", "Why\nso?", None)
    entry = desk.undo(first.id, entry.revision)
    assert (entry.standing, entry.judged) == (None, first.judged)
    with pytest.raises(InputError, match="no decision to undo"):
        desk.undo(first.id, entry.revision)
    assert [each.action for each in Desk(published.book()).history(first.id)] == ["edit", "discard", "undo", "undo"]


def test_of_concurrent_edits_of_one_item_the_second_is_told_and_of_two_items_both_stand(published):
    desks = [Desk(published.book()) for _ in range(4)]
    one, two = plain_entries(desks[0])[:2]

    def edit(place):
        try:
            return desks[place].edit((one, two)[place % 2].id, 0, {"answer": f"answer {place}"}).text.answer
        except Conflict as conflict:
            return conflict

    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(edit, range(4)))
    saved = sorted(each for each in outcomes if isinstance(each, str))
    assert sorted(each.current.text.answer for each in outcomes if isinstance(each, Conflict)) == saved
    assert sorted(review.text.answer for review in published.book().reviews) == saved and len(saved) == 2


def test_an_edit_that_leaves_no_whole_item_is_refused_and_not_logged(published):
    desk = Desk(published.book())
    entry = plain_entries(desk)[0]
    for changes, message in [
        ({"answer": " "}, "is empty"),
        ({"answer": None}, "`answer` can't be changed"),
        ({"evidence": []}, "`evidence` can't be changed"),
        ({"question": "x" * 5001}, "the most is 5,000"),
        ({"stimulus": "Once."}, "no other item has either"),
        ({"options": ["a", "b", "a ", "c"], "answer_index": 0}, "4 options that differ"),
        ({"options": [*"abcd"], "answer_index": -1}, "Mark one of the options"),
    ]:
        with pytest.raises(InputError, match=message):
            desk.edit(entry.id, 0, changes)
    assert published.book().reviews == []


def test_a_damaged_log_entry_is_named(published):
    desk = Desk(published.book())
    desk.accept(plain_entries(desk)[0].id, 0)
    (published.path / "reviews/default/sample/0000001.json").write_text("{")
    with pytest.raises(Damaged, match=r"0000001\.json is damaged"):
        Desk(published.book())


def test_decisions_reach_the_next_version_and_an_edit_is_verified_again(published):
    desk = Desk(published.book())
    kept, sound, unsound, dropped = plain_entries(desk)[:4]
    rescued = next(each for each in entries_of(desk) if each.flags and each.text.answer and each.judged.answerable)
    desk.accept(kept.id, 0, "Teacher")
    desk.edit(sound.id, 0, {"question": sound.text.question.replace("?", " at all?")})
    desk.accept(unsound.id, desk.edit(unsound.id, 0, {"answer": "It is all down to 77 herons."}).revision)
    desk.discard(dropped.id, 0)
    desk.accept(rescued.id, 0)
    assert [each["asset"] for each in published.json("status")["books"][0]["stale"]] == ["reviews"]

    report = published.json("run")
    items = {item["id"]: item for item in published.items()}
    assert not [each for each in published.server.requests if not each.prompt.startswith("verifier/")]
    assert dropped.id not in items and report["rejected"]["discarded"] == 1
    reviews = {
        key: (item["review"]["edited"], item["review"]["faults"]) for key, item in items.items() if "review" in item
    }
    assert reviews == {
        kept.id: (False, []),
        sound.id: (True, []),
        unsound.id: (True, ["unsupported_number"]),
        rescued.id: (False, list(rescued.flags)),
    }
    assert items[sound.id]["question"].endswith(" at all?") and items[sound.id]["ragas_scores"]["faithfulness"] == 1
    assert items[unsound.id]["ragas_scores"]["faithfulness"] is None
    assert Desk(published.book()).entry(unsound.id).brief.in_queue
    history = published.json("lineage", kept.id)
    assert history["reviews"][0]["reviewer"] == "Teacher"
    assert "reviews" in {each["asset"] for each in history["materializations"]}
    assert "Review 3: edit" in published.command("lineage", unsound.id).stdout

    assert not desk.is_current() and desk.unpublished() == 6
    desk = Desk(published.book())
    assert desk.is_current() and desk.unpublished() == 0
    assert desk.briefs()[0].id == unsound.id and desk.briefs()[0].in_queue
    for review in published.book().reviews:
        desk.undo(review.item_id, desk.entry(review.item_id).revision)
    published.json("run")
    assert [item["answer"] for item in published.items()] == [item["answer"] for item in published.items("v1")]
    assert not [item for item in published.items() if "review" in item]


def test_decisions_outlast_regeneration_and_an_item_whose_evidence_changed_comes_back(published):
    published.json("run", "--chapters", "1")
    desk = Desk(published.book())
    steady, shaken = [each for each in plain_entries(desk) if len(each.judged.evidence) == 1][:2]
    desk.edit(steady.id, 0, {"question": "Why, in a teacher's words?"})
    desk.edit(shaken.id, 0, {"answer": "A teacher's answer."})
    words = shaken.judged.evidence[0].quote.split()
    published.configure({"seed": 7, "generator": {"type_shares": {shaken.judged.question_type: 0}}})
    published.run_edition(sample_with(" ".join(words[:6]), " ".join([*words[:3], "hardly", *words[3:6]])))

    items = {item["id"]: item for item in published.items()}
    assert len(items) == 5 and shaken.id not in items
    assert items[steady.id]["question"] == "Why, in a teacher's words?"
    desk = Desk(published.book())
    entry = desk.entry(shaken.id)
    assert (entry.standing, entry.brief.in_queue, entry.text.answer) == (
        "evidence_changed",
        True,
        "A teacher's answer.",
    )
    (citation,) = desk.item(entry).citations
    assert citation.verified and citation.quote.split() == [*words[:3], "hardly", *words[3:]]

    desk.accept(entry.id, entry.revision)
    published.json("run")
    (back,) = [item for item in published.items() if item["id"] == shaken.id]
    assert back["review"]["edited"] and back["citations"][0]["quote"] == citation.quote
    assert back["review"]["faults"] and published.book().reviewed()[shaken.id].has_new_evidence


def test_a_decision_made_while_a_version_is_published_waits_for_the_next(published):
    desk, usual = Desk(published.book()), published.server.responder
    edited, later = plain_entries(desk)[:2]
    desk.edit(edited.id, 0, {"answer": f"{edited.text.answer} So it is."})

    def reviewing_meanwhile(request):
        if desk.revision == 1:
            desk.discard(later.id, 0)
        return usual(request)

    published.server.responder = reviewing_meanwhile
    published.json("run")
    assert later.id in {item["id"] for item in published.items()} and Desk(published.book()).unpublished() == 1
    assert [each["reasons"] for each in published.json("status")["books"][0]["stale"]] == [["decisions changed"]]


def test_an_edited_item_has_no_negatives_until_they_are_mined_for_its_wording(published):
    desk = Desk(published.book())
    entry = next(each for each in plain_entries(desk) if desk.item(each).hard_negatives)
    entry = desk.edit(entry.id, 0, {"answer": desk.item(entry).hard_negatives[0].text})
    assert (desk.item(entry).hard_negatives, desk.item(entry).negative_contexts) == ((), ())
    assert desk.negatives(entry.id).wrong_answers == ()
    published.json("run")
    desk = Desk(published.book())
    assert desk.item(desk.entry(entry.id)) in published.book().latest_version.items()


def test_an_unanswerable_item_that_new_text_answered_is_verified_again_when_accepted(published):
    book = published.book()
    desk = Desk(book)
    desk.accept(plain_entries(desk)[0].id, 0)
    (review,) = book.reviews
    # As a new edition leaves it: in the log, and no longer among the book's items.
    item = review.item.model_copy(update={"id": "sample-answered", "answerable": False})
    book.review_log.append(review.model_copy(update={"number": 2, "item_id": item.id, "item": item, "book_text": "0"}))
    assert desk.entry(item.id).standing == "evidence_changed"
    entry = desk.accept(item.id, 2)
    assert (entry.standing, entry.reviewed.needs_verifying) == ("accepted", True)


def test_decisions_on_a_quiz_show_in_its_exports_and_lineage_at_once(published):
    choice, dropped = published.json("quiz", "two MCQs on air pressure")["items"]
    book = published.book()
    desk = Desk(book)
    desk.edit(choice["id"], 0, {"answer_index": (choice["answer_index"] + 1) % 4})
    desk.discard(dropped["id"], 0)
    later = "2099-01-01T00:00:00+00:00"
    book.review_log.append(book.reviews[-1].model_copy(update={"number": 3, "reviewed_at": later}))

    versions, _ = quiz_versions(book.lake, "default", "q1")
    (item,) = versions[0].items()
    assert (list(item.options), item.hard_negatives) == (choice["options"], ())
    assert published.json("lineage", item.id)["item"]["answer"] == item.answer != choice["answer"]
    assert published.json("lineage", dropped["id"])["status"] == "rejected"
    with closing(sqlite3.connect(":memory:")) as cards:
        cards.deserialize(zipfile.ZipFile(io.BytesIO(download(versions, "anki")[1])).read("collection.anki2"))
        assert cards.execute("select mod from notes").fetchall() == [(datetime.fromisoformat(later).timestamp(),)]
