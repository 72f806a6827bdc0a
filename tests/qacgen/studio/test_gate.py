"""A token for some courses, against every route that the studio has."""

import re
import shutil

import pytest
from lxml import html
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from qacgen.studio import app

TOKEN = "a-long-enough-secret"
CHOICES = {"chapters": ["water-in-the-air"], "formats": ["open"], "questions": 2, "text": "What is dew?"}


@pytest.fixture
def holder(visit):
    def client(home, *courses):
        client = visit(home, TOKEN, courses)
        client.headers["authorization"] = f"Bearer {TOKEN}"
        return client

    return client


def every_request(home, course):
    known = {
        "course": course,
        "book": "sample",
        "version": "v1",
        "item": home.items()[0]["id"],
        "sha256": home.book().source.sha256,
        "number": "1",
        "run": home.book().receipt("raw_pdf").run_id,
    }
    for route in app.ROUTES:
        path = re.sub(r"\{(\w+)[^}]*\}", lambda name: known.get(name[1], "q1"), route.path)
        yield from ((method, path) for method in sorted(route.methods - {"HEAD"}))


def test_on_every_route_a_course_that_is_not_granted_looks_like_a_missing_one(published, holder):
    client, before = holder(published, "mine"), published.snapshot()
    requests = list(zip(every_request(published, "default"), every_request(published, "absent"), strict=True))
    assert len(requests) > 30
    for (method, path), (_, path_of_none) in requests:
        options = {"params": {"course": "default", "name": "a.md"}, "json": CHOICES}
        hidden, missing = (client.request(method, each, **options) for each in (path, path_of_none))
        assert hidden.status_code == (200 if path == "/" else 404), path
        assert (hidden.status_code, hidden.text) == (missing.status_code, missing.text.replace("absent", "default"))
        assert "Weather" not in hidden.text and "sample" not in hidden.text, path
    assert not (client.studio.runs or client.studio.uploads or client.studio.course_runs)
    assert published.snapshot() == before


def test_the_same_addresses_open_for_a_token_of_that_course_but_for_those_of_no_course(first_run, holder):
    client = holder(first_run, "default")
    refused = {
        path
        for method, path in every_request(first_run, "default")
        if method == "GET" and client.get(path).status_code == 404
    }
    lacking = ("/dagster/", "/study", "/q1")
    assert refused and all(any(part in path for part in lacking) for path in refused)


def test_a_new_route_that_names_no_course_is_closed_to_a_limited_token(fresh, holder, monkeypatch):
    monkeypatch.setattr(app, "ROUTES", [Route("/everything", lambda request: PlainTextResponse("all courses"))])
    assert holder(fresh, "mine").get("/everything").status_code == 404
    assert holder(fresh).get("/everything").text == "all courses"


def test_a_limited_token_is_offered_no_dagster_ui_and_no_choice_of_model(first_run, holder):
    lineage = f"/books/default/sample/items/{first_run.items()[0]['id']}"
    for client, is_offered in ((holder(first_run), True), (holder(first_run, "default"), False)):
        assert ("/dagster/" in client.get(lineage).text) == is_offered
        for path in ("/books/default/sample/plan", "/courses/default/ask", "/courses/default/quiz"):
            assert bool(html.fromstring(client.get(path).text).xpath("//input[@name='base_url']")) == is_offered


@pytest.mark.parametrize("path", ["/books/default/sample/run", "/courses/default/ask", "/courses/default/quiz"])
def test_a_limited_token_cannot_send_the_owners_key_elsewhere_or_raise_the_budget(published, holder, path):
    client = holder(published, "default")
    for choice in ({"base_url": published.server.base_url}, {"model": "another"}, {"max_cost_usd": 100}):
        assert client.post(path, json=CHOICES | choice).status_code == 403
    assert not published.server.requests


def test_an_upload_stays_in_the_course_of_its_address(published, holder):
    shutil.copytree(published.path / "raw/default", published.path / "raw/mine-too")
    client, notes = holder(published, "mine", "mine too"), b"# Dew\n\n" + b"Dew forms on grass when air cools. " * 30
    asked = {"name": "notes.md", "course": "default", "book": "../default/sample"}
    assert client.post("/courses/mine/uploads", params=asked, content=notes).status_code == 400
    asked["book"] = "sample"
    plan = client.post("/courses/mine/uploads", params=asked, content=notes).json()["go"]
    assert plan.startswith("/books/mine/sample/plan?") and client.get(plan).status_code == 200
    assert client.post("/courses/mine too/uploads", params=asked, content=notes).status_code == 404
    assert html.fromstring(client.get("/").text).xpath("//section//h2/a/text()") == ["mine", "mine too"]


def test_a_course_without_a_token_is_refused(fresh):
    result = fresh.command("studio", "--course", "mine")
    assert result.exit_code == 2 and "--token" in result.stderr
