"""The pages as the server sends them."""

import io
import json
import re
import time
import zipfile
from types import SimpleNamespace

import httpx
import pytest
from lxml import html

from qacgen.studio import queue, runs, state
from qacgen.studio.pages.plan import Plan, _new_weighting
from qacgen_assets.automation.order import Order, quote
from qacgen_assets.course import Course
from qacgen_assets.exports.formats import FORMATS
from qacgen_resources.errors import InputError
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId
from sample_book.build import sample_markdown
from tests.support.homes import SAMPLE_PDF

BOOK = "/books/default/sample"
MARKUP = "<img src=x onerror=alert(1)> {{7*7}} \"'&amp;</textarea>"


def parsed(client, path, **query):
    response = client.get(path, params=query or None)
    assert response.status_code == 200, response.text
    return html.fromstring(response.text)


def listed(client, **query):
    links = parsed(client, f"{BOOK}/review", **query).xpath("//ol[@id='queue']//a/@href")
    return [httpx.URL(link).params["item"] for link in links]


def post(client, path, **options):
    return client.post(path, headers={"accept": "*/*"}, **options)


def decide(client, item, action, revision=0, book=BOOK, **more):
    return post(client, f"{book}/decisions", json={"item": item, "action": action, "revision": revision, **more})


def test_the_queue_has_the_least_certain_first_and_then_the_rejected(published, visit, monkeypatch):
    monkeypatch.setattr(queue, "PAGE_SIZE", 1000)
    judged = {item.id: item for item in published.book().judged()}
    items = [judged[item_id] for item_id in listed(visit(published))]
    assert len(items) == len(judged)
    statuses = [item.status for item in items]
    assert statuses == sorted(statuses) and set(statuses) == {"accepted", "rejected"}
    certainties = [min(i.scores.support or 0, i.scores.composite or 0) for i in items if i.status == "accepted"]
    assert certainties == sorted(certainties)


def test_pages_of_the_queue_lead_through_every_item_once(published, visit, monkeypatch):
    monkeypatch.setattr(queue, "PAGE_SIZE", 7)
    client, seen, following = visit(published), [], [f"{BOOK}/review"]
    while following:
        page = parsed(client, following[0])
        seen += page.xpath("//ol[@id='queue']//a/@href")
        following = page.xpath("//a[@aria-label='Next page']/@href")
    assert len(seen) == len(set(seen)) == len(published.book().judged())


def test_search_and_filters_narrow_the_queue_and_follow_decisions(published, visit):
    client, judged = visit(published), published.book().judged()
    wanted = {i.id for i in judged if i.chapter_key == "water-in-the-air" and i.status == "rejected"}
    assert wanted and set(listed(client, show="rejected", chapter="water-in-the-air")) == wanted
    first, second = (item["id"] for item in published.items()[:2])
    assert listed(client, q="ΑΜΜΟΣ dune") == []
    decide(client, first, "edit", changes={"question": "What is a dune of αμμος?"})
    decide(client, second, "discard")
    assert listed(client, q="ΑΜΜΟΣ dune", show="kept") == [first]
    assert listed(client, show="discarded") == [second]
    assert not {first, second} & set(listed(client))


def test_a_decision_on_wording_that_the_page_did_not_show_is_refused(published, visit):
    response = decide(visit(published), published.items()[0]["id"], "accept", wording="of-another-text")
    assert response.status_code == 409 and not published.book().reviews


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ({"action": "edit", "changes": {"question": " "}}, 400, "is empty"),
        ({"action": "edit", "changes": {"scores": 1}}, 400, "can't be changed"),
        ({"action": "edit", "changes": {"answer": "x" * 2**21}}, 413, "too much text"),
        ({"action": "_record"}, 400, "Action"),
        ({"action": "accept", "item": "nobody"}, 400, "no such item"),
    ],
)
def test_a_bad_decision_is_explained_and_not_recorded(published, visit, body, status, message):
    body = {"item": published.items()[0]["id"], "revision": 0, **body}
    response = post(visit(published), f"{BOOK}/decisions", json=body)
    assert response.status_code == status and message in response.json()["error"]
    assert not published.book().reviews


def test_the_overview_counts_what_the_version_holds(published, visit):
    page, items = parsed(visit(published), BOOK), published.items()

    def bars(heading):
        found = page.xpath(f"//section[h2='{heading}']//div[contains(@class, 'bars')]/span")
        return {name.text.strip(): int(name.getnext().getnext().text) for name in found}

    in_section = sum(any(passage["section"] == "1.2" for passage in item["context"]) for item in items)
    assert bars("Coverage by section")["1.2 Air Pressure"] == in_section > 0
    (baselines,) = page.xpath("//a[contains(@href, 'baselines')]/@href")
    assert "recall" in visit(published).get(baselines).text.lower()
    assert "Review Questions" not in bars("Coverage by section")
    assert bars("Mix")["Unanswerable"] == sum(not item["answerable"] for item in items)
    assert sum(bars("Rejected drafts, by reason").values()) == sum(
        published.book().latest_version.manifest.rejected.values()
    )


def test_each_export_is_offered_and_can_be_downloaded(published, visit):
    client = visit(published)
    offered = parsed(client, f"{BOOK}/downloads").xpath("//button[@name='format']/@value")
    assert sorted(offered) == sorted(FORMATS)
    files = {name: client.get(f"{BOOK}/export", params={"format": name}) for name in offered}
    assert all(file.headers["content-disposition"].startswith("attachment") for file in files.values())
    assert len(zipfile.ZipFile(io.BytesIO(files["exam"].content)).namelist()) == 2
    chosen = client.get(f"{BOOK}/export", params={"format": "jsonl", "chapter": "water-in-the-air"}).text
    assert {json.loads(line)["chapter"] for line in chosen.splitlines()} == {"2"}


@pytest.mark.parametrize(
    "path",
    [
        "/books/default/nothing",
        "/books/%2E%2E/%2E%2E/review",
        f"{BOOK}/versions/v9",
        f"{BOOK}/items/sample-0",
        f"{BOOK}/pages/another-edition/1.png",
        f"{BOOK}/study",
        f"{BOOK}/passage?chunk=nothing",
        "/courses/nothing/graph",
        "/courses/default/graph?topic=nothing",
        "/courses/default/ask/forgotten",
        "/courses/default/quizzes/q9",
        f"{BOOK}/export?format=nothing",
        f"{BOOK}/plan?upload=forgotten",
        "/static/%2E%2E/app.py",
    ],
)
def test_an_address_that_leads_nowhere_gets_a_page_that_says_so(first_run, visit, path):
    response = visit(first_run).get(path)
    assert response.status_code in (400, 404) and "That did not work" in response.text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("empty.pdf", b"", "empty.pdf is empty"),
        ("../../login.pdf", b"<html>Sign in</html>", "login.pdf is not a PDF"),
        ("big.txt", b"a" * (2**20 + 1), "over the limit of 1 MB"),
    ],
    ids=["empty", "not a PDF", "too large"],
)
def test_a_bad_upload_is_refused_and_leaves_no_trace(fresh, visit, name, content, message):
    fresh.configure(reading={"max_file_mb": 1})
    response = post(visit(fresh), "/uploads", params={"name": name}, content=content)
    assert response.status_code in (400, 413) and message in response.json()["error"]
    assert fresh.snapshot() is None


def test_a_paper_never_becomes_a_new_edition_of_the_book_whose_name_it_has(published, visit, monkeypatch):
    client, orders = visit(published), []
    monkeypatch.setattr(client.studio, "start", lambda order, **_: orders.append(order))
    paper = b"1. Explain why dew forms on grass during a clear and windless night. [4 marks]"
    for name, content in (("sample.txt", paper), ("sample.pdf", SAMPLE_PDF.read_bytes())):
        asked = {"name": name, "kind": "paper", "year": "2020"}
        assert post(client, "/courses/default/uploads", params=asked, content=content).status_code == 200
    assert [(order.book_id.book, order.year) for order in orders] == [("sample-2020", 2020)] * 2


def test_a_paper_whose_run_was_refused_does_not_fail_a_later_upload(fresh, visit, monkeypatch):
    def refuse(order, **_):
        raise InputError("This book is being updated already.")

    client = visit(fresh)
    monkeypatch.setattr(client.studio, "start", refuse)
    monkeypatch.setattr(state, "_UPLOADS_KEPT", 1)
    text = b"1. Explain why dew forms on grass during a clear and windless night. [4 marks]"
    assert post(client, "/uploads", params={"name": "a.txt", "kind": "paper"}, content=text).status_code == 400
    assert post(client, "/uploads", params={"name": "b.md"}, content=sample_markdown()).status_code == 200


def test_an_estimate_follows_the_choices_and_writes_nothing(fresh, visit):
    client = visit(fresh)
    plan = post(client, "/uploads/sample").json()["go"]
    form = parsed(client, plan).get_element_by_id("plan")
    choices = {"chapters": ["water-in-the-air"], "formats": ["open"], "questions": 7, "model": "scripted"}
    estimate = post(client, form.get("data-estimate"), json=choices | {"base_url": fresh.server.base_url}).text
    assert "<dt>Items to write</dt><dd>7</dd>" in estimate and fresh.server.base_url in estimate
    refused = post(client, form.get("data-estimate"), json=choices | {"chapters": []})
    assert refused.json() == {"error": "Tick at least one chapter."}
    assert fresh.snapshot() is None and not fresh.server.requests


def plan_form(client, markdown=None):
    plan = post(client, "/uploads", params={"name": "air.md"}, content=markdown or sample_markdown()).json()["go"]
    return parsed(client, plan).get_element_by_id("plan")


def estimated(client, form, **choices):
    usual = {"chapters": ["water-in-the-air"], "formats": ["open"], "questions": 4}
    return post(client, form.get("data-estimate"), json=usual | choices).text


@pytest.mark.parametrize("role", ["answerer", "critic", "embedder"])
def test_an_estimate_names_every_model_that_is_sent_the_book(fresh, visit, role):
    own, hosted = {"model": "embedded", "base_url": None}, {"model": "hosted", "base_url": fresh.server.base_url}
    fresh.configure({"models": {"chat": own, "embedder": own, role: hosted}})
    client = visit(fresh)
    assert f"will be sent to hosted at {fresh.server.base_url}." in estimated(client, plan_form(client))


@pytest.mark.parametrize("is_in_the_config", [True, False])
def test_an_estimate_names_the_server_that_is_used_without_its_secrets(fresh, visit, monkeypatch, is_in_the_config):
    url = fresh.server.base_url.replace("//", "//me:hunter2@") + "?api-key=hunter3"
    monkeypatch.setenv("OPENAI_BASE_URL", "" if is_in_the_config else url)
    own, hosted = {"model": "embedded", "base_url": None}, {"base_url": url if is_in_the_config else None}
    fresh.configure({"models": {"chat": hosted, "embedder": own}})
    client = visit(fresh)
    text = estimated(client, plan_form(client))
    assert f"will be sent to scripted at {fresh.server.base_url}." in text and "hunter" not in text


@pytest.mark.parametrize(
    ("weight_by", "like", "asked", "given"),
    [
        ("exams", "log.csv", "exams", None),
        ("exams", "log.csv", "size", "size"),
        ("exams", None, "exams", "exams"),
        (None, "log.csv", "size", None),
        (None, None, "exams", "exams"),
    ],
)
def test_a_plan_that_leaves_the_weighting_alone_keeps_its_log_of_queries(weight_by, like, asked, given):
    book = SimpleNamespace(request=SimpleNamespace(weight_by=weight_by, like=like))
    assert _new_weighting(book, Plan(chapters=[], formats=[], questions=1, weight_by=asked)) == given


def test_a_plan_follows_a_config_that_changed_after_the_studio_started(fresh, visit):
    own = {"model": "embedded", "base_url": None}
    fresh.configure({"models": {"chat": own, "embedder": own}})
    client = visit(fresh)
    fresh.configure({"models": {"embedder": own}})
    form = plan_form(client)
    assert form.fields["model"] == "scripted"
    assert "the book stays here" in estimated(client, form, model="embedded")


def test_one_of_two_chapters_with_one_title_can_be_written_and_downloaded_alone(fresh, visit, monkeypatch):
    first, second = (title for title in re.findall(r"(?m)^# (.+)", sample_markdown()) if title[0] in "12")
    client, orders = visit(fresh), []
    monkeypatch.setattr(client.studio, "start", lambda order, *_: orders.append(order))
    form = plan_form(client, sample_markdown().replace(first, "1 Uses").replace(second, "2 Uses"))
    post(client, form.action, json={"chapters": ["uses"], "formats": ["open"], "questions": 4})
    assert quote(client.studio.lake, orders[0]).estimate.by_chapter == {"1": 4}
    fresh.json("run", orders[0].file, "--chapters", "Uses", "--per-chapter", "2")
    asked = parsed(client, "/books/default/air/downloads").xpath("//input[@name='chapter']/@value")[0]
    chosen = client.get("/books/default/air/export", params={"format": "jsonl", "chapter": asked}).text
    assert {json.loads(line)["chapter"] for line in chosen.splitlines()} == {"1"}


@pytest.mark.parametrize("asked", [{}, {"book": "air"}, {"kind": "notes"}])
def test_a_book_never_replaces_the_syllabus_whose_name_it_has(fresh, visit, asked):
    (syllabus := fresh.folder / "air.md").write_text("# Syllabus\n\nThe course covers air pressure, clouds and wind.")
    quote(Lake(fresh.settings), Order(BookId("default", "air"), syllabus, kind="syllabus")).accept()
    response = post(visit(fresh), "/uploads", params={"name": "air.md", **asked}, content=sample_markdown())
    assert response.json()["go"].startswith("/books/default/air-2/plan")


@pytest.mark.parametrize("field", ["course", "book"])
def test_a_typed_name_may_lose_its_spaces_but_not_its_punctuation(fresh, visit, field):
    client = visit(fresh)
    refused, taken = (
        post(client, "/uploads", params={"name": "a.md", field: name}, content=sample_markdown()).json()
        for name in ("C++", "Physics - year 1")
    )
    assert "'C++': use letters" in refused["error"] and "/Physics-year-1/" in taken["go"]


@pytest.mark.parametrize("path", ["ask", "quiz"])
@pytest.mark.parametrize(("cap", "shown"), [(0.25, "0.25"), (0, "0.0"), (None, "")])
def test_a_request_form_keeps_the_spending_cap_with_the_model(published, visit, monkeypatch, path, cap, shown):
    monkeypatch.setattr(runs.Run, "_follow", lambda _: None)
    client, address = visit(published), f"/courses/default/{path}"
    post(client, address, json={"text": "What is dew?", "model": "paid", "max_cost_usd": cap})
    page = parsed(client, address)
    assert page.xpath("//input[@name='model' or @name='max_cost_usd']/@value") == ["paid", shown]


def test_a_request_form_names_a_hosted_embedder(published, visit):
    published.configure({"models": {"chat": {"model": "embedded", "base_url": None}}})
    page = parsed(visit(published), "/courses/default/ask")
    assert f"may be sent to scripted at {published.server.base_url}." in page.text_content()


def test_only_an_accepted_item_of_the_dataset_narrows_its_downloads(published, visit):
    quiz = published.json("quiz", "3 questions about clouds")
    client = visit(published)
    of_the_quiz = next(item["id"] for item in quiz["items"] if item["id"] not in quiz["reused"])
    for item, is_ticked in ((of_the_quiz, False), (published.items()[0]["id"], True)):
        assert decide(client, item, "accept").status_code == 200
        assert parsed(client, f"{BOOK}/downloads").xpath("//input[@name='reviewed_only']")[0].checked == is_ticked


def test_a_run_checks_the_edits_to_a_quiz_on_a_book_without_items(fresh, visit):
    fresh.json("run", "--sample", "--index-only")
    quiz, client = fresh.json("quiz", "2 questions about clouds"), visit(fresh)
    assert decide(client, quiz["items"][0]["id"], "edit", changes={"question": "What is a cloud?"}).status_code == 200

    def offers():
        paths = (f"{BOOK}/review", f"/courses/default/quizzes/{quiz['id']}")
        return [bool(parsed(client, path).xpath(f"//*[@data-post='{BOOK}/publish']")) for path in paths]

    def is_warned_of():
        exported = fresh.command("export", "--quiz", quiz["id"], "--format", "jsonl", "--out", str(fresh.path / "q"))
        return "the critic has not seen" in exported.output

    assert (offers(), is_warned_of()) == ([True, True], True)
    fresh.json("run")
    assert (offers(), is_warned_of()) == ([False, False], False)
    assert not fresh.book().versions.all()


def test_a_file_that_was_put_into_raw_can_be_planned(fresh, visit):
    (fresh.path / "raw").mkdir(parents=True)
    (fresh.path / "raw" / "notes.md").write_text(sample_markdown())
    assert len(parsed(visit(fresh), "/books/default/notes").xpath("//input[@name='chapters']")) == 3


def test_a_books_markup_and_an_edits_stay_text_on_every_page(fresh, visit):
    escaped = MARKUP.replace("&", "&amp;").replace("<", "&lt;")
    text = sample_markdown().replace("How Weather Works", escaped).replace("2 Water in the Air", f"2 Water {escaped}")
    (fresh.folder / "b.md").write_text(text.replace("water vapour.", f"water vapour. See {escaped} and $x^2$."))
    fresh.json("run", fresh.folder / "b.md", "--book", "sample", "--chapters", "2", "--questions", "3")
    client, item = visit(fresh, reviewer=MARKUP), next(item for item in fresh.items() if item["answerable"])
    decide(client, item["id"], "edit", changes={"question": f"{MARKUP}?", "answer": MARKUP})
    fresh.json("run")
    review = f"{BOOK}/review?{httpx.QueryParams(item=item['id'], show='all', q=MARKUP)}"
    for path in (
        "/",
        BOOK,
        review,
        f"{BOOK}/plan",
        f"{BOOK}/passage?chunk={item['context'][0]['chunk_id']}",
        "/courses/default",
        "/courses/default/graph",
        f"{BOOK}/downloads",
        f"{BOOK}/versions/v2",
        f"{BOOK}/items/{item['id']}",
    ):
        page = parsed(client, path)
        assert MARKUP in page.text_content(), path
        assert not page.xpath("//*[@onerror]"), path
    page = parsed(client, review)
    assert page.xpath("//textarea[@name='answer']")[0].text.strip() == MARKUP
    assert [mark.text_content() for mark in page.iter("mark")] == [each["quote"] for each in item["citations"]]
    changed = parsed(client, f"{BOOK}/versions/v2")
    assert "Retired" in changed.text_content()
    assert item["question"] in [old.text_content() for old in changed.iter("del")]


@pytest.mark.slow
def test_a_lineage_links_to_its_runs_in_a_dagster_ui_that_the_studio_starts(published, visit):
    client, item = visit(published), published.items()[0]
    links = parsed(client, f"{BOOK}/items/{item['id']}").xpath("//a[starts-with(@href, '/dagster')]/@href")
    made = published.json("lineage", item["id"])["materializations"]
    assert [link.rpartition("/")[2] for link in links] == [each["run_id"] for each in made]
    deadline = time.monotonic() + 600
    while not (address := post(client, links[0]).json()["go"]):
        assert time.monotonic() < deadline
        time.sleep(0.5)
    ui, _, run_id = address.partition("/runs/")
    query = {"query": "query($id: ID!) {runOrError(runId: $id) {... on Run {status}}}", "variables": {"id": run_id}}
    assert httpx.post(f"{ui}/graphql", json=query, timeout=600).json()["data"]["runOrError"] == {"status": "SUCCESS"}


def test_a_download_takes_several_chapters_and_a_limit(published, visit):
    client = visit(published)
    chapters = parsed(client, f"{BOOK}/downloads").xpath("//input[@name='chapter']/@value")

    def labels(**query):
        lines = client.get(f"{BOOK}/export", params={"format": "jsonl", **query}).text.splitlines()
        return [json.loads(line)["chapter"] for line in lines]

    assert labels(chapter=chapters[::2]) == ["1"] * 5 + ["3"] * 5
    assert labels(chapter=chapters[1], limit=2) == ["2", "2"]
    assert client.get(f"{BOOK}/export", params={"format": "jsonl", "limit": "0"}).status_code == 400


@pytest.mark.parametrize(
    ("questions", "formats", "at_stake"), [(20, ["open"], []), (3, ["open"], ["12"]), (15, ["structured"], ["15"])]
)
def test_an_estimate_says_how_many_items_would_go(published, visit, questions, formats, at_stake):
    choices = {"chapters": list(published.book().counts), "formats": formats, "questions": questions}
    estimate = post(visit(published), f"{BOOK}/estimate", json=choices).text
    assert re.findall(r"Up to (\d+) items of the last version", estimate) == at_stake


def test_an_unanswerable_item_cannot_be_given_an_answer_in_the_form(published, visit):
    item = next(item for item in published.items() if not item["answerable"])
    page = parsed(visit(published), f"{BOOK}/review", item=item["id"])
    assert page.xpath("//form[@id='editor']//textarea/@name") == ["question"]


def test_a_paper_is_removed_from_its_course_and_its_file_is_kept(published, visit, tmp_path):
    (paper := tmp_path / "june.txt").write_text("1. Explain why dew forms on grass during a clear night. [4 marks]")
    published.json("run", paper, "--kind", "paper")
    client = visit(published)
    assert post(client, f"{BOOK}/remove").status_code == 404
    [remove] = parsed(client, "/books/default/june").xpath("//button[.='Remove']/@data-post")
    sources = post(client, remove).json()["go"]
    assert "june" not in client.get(sources).text
    while client.studio.course_runs["default"].is_running:
        time.sleep(0.1)
    assert not Course(Lake(published.settings), "default").sources("paper")
    assert paper.read_bytes() in [file.read_bytes() for file in (published.path / "sources").iterdir()]
    assert "june" not in client.get(sources).text
