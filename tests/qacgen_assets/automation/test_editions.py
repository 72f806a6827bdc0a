import pypdfium2 as pdfium
import pytest

from qacgen_assets.reviews.desk import Desk
from qacgen_assets.stages import Stage
from sample_book.build import sample_markdown
from tests.support.homes import SAMPLE_PDF, sample_with

pytestmark = pytest.mark.slow

SEA_ICE = """# 1 Sea Ice

## 1.1 How Ice Forms

Sea water freezes below zero degrees Celsius because dissolved salt hinders the growth of crystals. **Brine** is the
salty liquid that growing floes expel into the ocean beneath them. Old floes taste almost fresh because their brine has
drained away during several summers. Pancake floes acquire raised rims because waves knock them against each other.

"""


def ids(changes):
    return {change["id"] for change in changes}


def of_chapter(items, *chapters):
    return {item["id"] for item in items if item["chapter"] in chapters}


def test_blank_pages_in_front_cost_nothing_and_move_every_citation(published):
    reprint = pdfium.PdfDocument(SAMPLE_PDF)
    for _ in range(2):
        reprint.new_page(*reprint[0].get_size(), index=0)
    reprint.save(published.folder / "reprint.pdf")
    report = published.json("run", published.folder / "reprint.pdf", "--book", "sample")
    assert published.server.requests == []
    assert all(len(text) < 20 for request in published.server.embedding_requests for text in request.body["input"])
    assert report["usage"]["cached_calls"] == 0 and report["chapters"]["generated"] == []
    old, new = published.items("v1"), published.items("v2")
    assert [item["id"] for item in new] == [item["id"] for item in old]
    assert [c["page"] for i in new for c in i["citations"]] == [c["page"] + 2 for i in old for c in i["citations"]]
    assert ids(published.json("diff", "sample")["moved"]) == {item["id"] for item in old if item["answerable"]}


def test_an_edited_sentence_replaces_only_the_items_that_quote_it(published):
    old = published.items()
    quote = next(c["quote"] for item in old if item["chapter"] == "2" for c in item["citations"])
    start = " ".join(quote.split()[:6])
    resting = {item.id for item in published.book().judged() if any(start in each.quote for each in item.evidence)}
    before = published.book()
    untouched = {key: before.receipt(Stage.CANDIDATES, key) for key in before.counts if key != "water-in-the-air"}

    report = published.run_edition(sample_with(start, f"{start} truly"))

    assert report["chapters"] == {"generated": ["2"], "reused": ["1", "3"]}
    assert {key: published.book().receipt(Stage.CANDIDATES, key) for key in untouched} == untouched
    changes = published.json("diff", "sample", "1", "2")
    assert ids(changes["retired"]) == resting & of_chapter(old, "2") != set()
    assert [change["chapter"] for change in changes["added"]] == ["2"] * len(changes["retired"])
    assert published.items("v1") == old
    history = published.json("lineage", changes["retired"][0]["id"])
    assert (history["status"], history["retired_in"], history["source"]["file"]) == ("retired", "v2", "sample.pdf")
    assert any(start in chunk["text"] and f"{start} truly" not in chunk["text"] for chunk in history["chunks"])


def test_an_added_and_a_removed_chapter_cost_the_others_only_the_items_that_quoted_the_removed_one(published):
    old, source = published.items(), sample_markdown()
    front, _, rest = source.partition("# 1 Air")
    without_first = rest[rest.index("# 2 Water") :]
    report = published.run_edition(front + SEA_ICE + without_first.replace("# 3 Wind and Storms", "# 3 Gales"))

    assert report["chapters"] == {"generated": ["1", "2"], "reused": ["3"]}
    new = published.items()
    [joining] = [item for item in old if {each["section"][0] for each in item["context"]} == {"1", "2"}]
    assert of_chapter(old, "2", "3") - of_chapter(new, "2", "3") == {joining["id"]}
    assert len(of_chapter(new, "2", "3") - of_chapter(old, "2", "3")) == 1
    assert not of_chapter(new, "1") & of_chapter(old, "1")
    old.remove(joining)
    drafts = [request.last_message for request in published.server.requests if request.prompt.startswith("generator/")]
    assert drafts and not any(c["quote"] in draft for draft in drafts for item in old for c in item["citations"])
    with published.instance() as instance:
        chapters = {partition.rpartition("/")[2] for partition in instance.get_dynamic_partitions("chapters")}
    assert {"sea-ice", "wind-and-storms"} <= chapters and "air-pressure-and-heat" not in chapters

    published.server.requests.clear()
    published.json("run", SAMPLE_PDF)
    # Nothing is written again; the verifier, which here is the server, only looks at passages that are new to an item.
    assert {request.prompt for request in published.server.requests} <= {"verifier/answerability"}
    assert of_chapter(published.items(), *"123") >= of_chapter(old, "2", "3")
    assert of_chapter(published.items(), "1") == of_chapter(old, "1")


def test_items_follow_their_text_into_a_chapter_split_off_from_theirs(published):
    old = published.items()
    following = {item["id"] for item in old if item["context"] and item["context"][0]["section"] == "3.3"}
    published.run_edition(
        sample_markdown().replace("## 3.3 Thunderstorms", "# 4 Violent Weather\n\n## 4.1 Thunderstorms")
    )
    assert following and following <= of_chapter(published.items(), "4")
    assert published.json("diff", "sample")["retired"] == []


def test_an_unanswerable_item_is_retired_once_another_chapter_answers_it(published):
    item = next(item for item in published.items() if not item["answerable"] and item["chapter"] != "3")
    answer = f"The Post Office says {item['question'].rstrip('?').lower()} with pride."
    author = published.server.responder

    def knows_the_answer(request):
        is_asked = request.prompt == "verifier/answerability" and item["question"] in request.last_message
        return {"verdict": "yes"} if is_asked and "Post Office" in request.last_message else author(request)

    published.server.responder = knows_the_answer
    heading = "## 3.2 Global Winds and Fronts\n"
    report = published.run_edition(sample_markdown().replace(heading, f"{heading}\n{answer}\n"))
    assert ids(published.json("diff", "sample")["retired"]) == {item["id"]}
    assert report["chapters"]["generated"] == [item["chapter"]] and report["datasets"][0]["items"] == 15


def kept_unanswerable(home):
    item = next(item for item in home.items() if not item["answerable"])
    Desk(home.book()).accept(item["id"], 0)
    return item


def give_no_verdicts(home, item):
    author = home.server.responder

    def refuses(request):
        is_asked = request.prompt == "verifier/answerability" and item["question"] in request.last_message
        return "I can't help with that." if is_asked else author(request)

    home.server.responder = refuses


def with_sentence(sentence):
    heading = "## 3.2 Global Winds and Fronts\n"
    return sample_markdown().replace(heading, f"{heading}\n{sentence}\n")


def test_an_unanswerable_item_that_a_person_kept_outlasts_a_model_that_gives_no_verdict(published):
    item = kept_unanswerable(published)
    published.run_edition(with_sentence("The Post Office forecasts gales."))
    give_no_verdicts(published, item)
    published.json("run", "--model", "other")
    assert item["id"] in ids(published.items()) and len(published.items()) == 15


def test_a_person_has_the_last_word_on_a_kept_item_if_new_text_gets_no_verdict(published):
    item = kept_unanswerable(published)
    give_no_verdicts(published, item)
    published.run_edition(with_sentence(f"The Post Office says {item['question'].rstrip('?').lower()} with pride."))
    desk = Desk(published.book())
    entry = desk.entry(item["id"])
    assert entry.standing == "evidence_changed"
    desk.accept(entry.id, entry.revision)
    published.json("run", "--model", "other")
    assert item["id"] in ids(published.items()) and len(published.items()) == 15


def test_a_changed_threshold_judges_again_from_the_reply_cache(published):
    published.configure({"lean": {"gates": {"composite": 0.11}}})
    report = published.json("run")
    assert report["chapters"]["generated"] == ["1", "2", "3"] and report["usage"]["cached_calls"] > 0
    assert published.server.requests == [] and report["datasets"][0]["version"] == "v1"


def test_chapters_can_be_dropped_and_brought_back_for_nothing(published):
    fewer = published.json("run", "--chapters", "2", "--per-chapter", "5")
    assert (fewer["datasets"][0]["items"], fewer["chapters"]) == (5, {"generated": [], "reused": ["2"]})
    published.json("run", "--chapters", "+1,3")
    assert of_chapter(published.items("v3"), *"123") == of_chapter(published.items("v1"), *"123")
    assert not [request for request in published.server.requests if request.prompt.startswith("generator/")]


def test_a_dropped_chapter_comes_back_with_its_own_count(published):
    published.json("run", "--chapters", "2", "--questions", "2")
    (estimate,) = published.json("run", "--chapters", "+1", "--dry-run")["estimate"]["books"]
    assert (estimate["chapters"], estimate["items"]) == ({"1": 5, "2": 2}, 0)


def test_a_lower_count_drops_discarded_items_first(published):
    own = [item.id for item in published.book().judged() if item.id in of_chapter(published.items(), "2")]
    for item_id in own[:2]:
        Desk(published.book()).discard(item_id, 0)
    published.json("run", "--chapters", "2", "--questions", "3")
    assert ids(published.items()) == set(own[2:])


def test_the_rejects_of_a_higher_count_leave_a_new_place_its_tries(published):
    published.configure({"generator": {"slots_per_item": 2}})
    usual, refusals = published.server.responder, iter(range(6))

    def refuses_at_first(request):
        is_refused = request.prompt.startswith("generator/") and next(refusals, None) is not None
        return "No question." if is_refused else usual(request)

    published.server.responder = refuses_at_first
    published.json("run", "--chapters", "2", "--questions", "9")
    published.json("run", "--questions", "1")
    assert len(published.book().judged()) >= 4
    assert published.json("run", "--questions", "2")["datasets"][0]["items"] == 2
