"""The studio as a teacher meets it: one real `qacgen studio` on an empty home, and Chromium."""

import io
import re
import subprocess
from html import escape
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageFilter
from playwright.sync_api import expect, sync_playwright

from qacgen_assets.reviews.desk import Desk
from tests.support.exam_sheet import ExamSheet
from tests.support.homes import SAMPLE_PDF, Home
from tests.support.poppler import letters, words_under
from tests.support.scripted_author import author
from tests.support.scripted_server import ScriptedServer

pytestmark = pytest.mark.slow

PATIENCE_MS = 300_000
EDGES = (("right", "left"), ("bottom", "top"))
MARKUP = "<img src=x onerror=alert(1)>"
REVIEW = "/books/default/sample/review"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with ScriptedServer(author) as server:
        home = Home(tmp_path_factory.mktemp("studio"), server)
        home.configure({"generator": {"type_shares": {"unanswerable": 0}}})
        with home.start("studio", "--port", 0, "--reviewer", "A teacher", stdout=subprocess.PIPE) as process:
            try:
                home.url = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
                yield home
            finally:
                process.terminate()


@pytest.fixture(scope="module")
def browser(home, program):
    """It reaches nothing but the studio, and no page may try to, or have an error in its script."""
    faults = []
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program("chromium"))
        # A spinner that turns takes much of a core where there is no GPU.
        laptop = {"width": 1440, "height": 860}
        context = chromium.new_context(base_url=home.url, viewport=laptop, reduced_motion="reduce")
        context.route(lambda url: not url.startswith(home.url), lambda route: (faults.append(route), route.abort()))
        context.on("weberror", faults.append)
        context.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
        context.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        yield context
        chromium.close()
    assert not faults


@pytest.fixture(scope="module")
def written(browser):
    """The way from a file to its items."""
    page = browser.new_page()
    page.goto("/")
    page.get_by_label("Choose a file").set_input_files(SAMPLE_PDF)
    page.wait_for_url("**/plan?*")
    page.get_by_label("Wind and Storms").uncheck()
    page.get_by_label("Items in all").fill("8")
    expect(page.locator("#estimate")).to_contain_text(re.compile(r"Items to write\s*8"))
    page.get_by_role("button", name="Start").click()
    text = end_of_run(page)
    page.close()
    return text


@pytest.fixture
def tab(written, browser):
    def open_tab(**query):
        page = browser.new_page()
        page.goto(f"{REVIEW}?{'&'.join(f'{name}={value}' for name, value in query.items())}")
        return page

    yield open_tab
    for page in browser.pages:
        page.close()


def end_of_run(page):
    page.wait_for_url("**/run")
    expect(page.locator("[data-refresh]")).to_have_count(0)
    page.wait_for_load_state()
    return page.inner_text("main")


def press(page, key):
    """Gives the id of the item that is shown afterwards."""
    page.keyboard.press(key)
    expect(page.locator("#view")).not_to_have_attribute("aria-busy", "true")
    return page.get_attribute("#item", "data-item")


def test_a_file_becomes_items_of_the_chosen_chapters_and_formats(written, home):
    assert "Your items are ready" in written and "Writing items" in written
    items = home.items()
    assert {item["chapter"] for item in items} == {"1", "2"}
    assert {item["format"] for item in items} == {"open", "mcq"}


def test_the_highlight_is_seen_on_the_quotes_words_and_no_others(tab, home, program):
    program("pdftotext")
    item = next(item for item in home.items() if [c["page"] == c["page_end"] for c in item["citations"]] == [True])
    page, (citation,) = tab(item=item["id"]), item["citations"]
    expect(page.locator(".page rect").first).to_be_in_viewport()
    page.set_viewport_size({"width": 1440, "height": 1400})
    page.wait_for_load_state("networkidle")
    seen = Image.open(io.BytesIO(page.locator(".page").screenshot())).convert("RGB")
    is_yellow = Image.eval(seen.getchannel("B"), lambda blue: 255 * (95 <= blue <= 110))
    is_yellow.paste(0, mask=Image.eval(seen.getchannel("R"), lambda red: 255 * (red < 245)))
    is_yellow = is_yellow.filter(ImageFilter.MaxFilter(5))  # Closes the gaps that the letters leave.
    rows = [(y, is_yellow.crop((0, y, seen.width, y + 1)).getbbox()) for y in range(seen.height)]
    boxes = [(r[0] / seen.width, y / seen.height, r[2] / seen.width, (y + 1) / seen.height) for y, r in rows if r]
    assert letters(" ".join(words_under(SAMPLE_PDF, citation["page"], boxes))) == letters(citation["quote"])


def test_items_are_reviewed_by_keyboard_and_the_quiz_holds_those_that_were_kept(tab, home):
    page = tab(format="open")
    first = page.get_attribute("#item", "data-item")
    second = press(page, "d")
    assert press(page, "u") == first
    assert press(page, "a") == second
    third = press(page, "d")
    page.keyboard.press("e")
    page.get_by_role("textbox", name="Question", exact=True).fill("Is <b>a & d</b> $\\frac{1}{2}$ of 雨?")
    assert press(page, "Control+Enter") == third
    expect(page.locator("h1 mfrac")).to_be_visible()
    expect(page.locator("h1")).to_contain_text("Is <b>a & d</b>")

    page = tab(format="mcq")
    page.keyboard.press("e")
    page.get_by_label("Option B").fill("A teacher's own option")
    page.get_by_label("B is right").check()
    choice = press(page, "Control+Enter")
    page.get_by_role("link", name="Download").click()
    page.wait_for_url("**/downloads")
    page.get_by_role("button", name="Publish a new version").click()
    assert "Your items are ready" in end_of_run(page)
    page.get_by_role("link", name="Download a quiz").click()
    page.wait_for_url("**/downloads")
    with page.expect_download() as download:
        page.get_by_role("button", name=re.compile("^Moodle XML")).click()

    assert download.value.suggested_filename == "sample-v2-moodle.xml"
    questions = [q for q in ElementTree.parse(download.value.path()).iter("question") if q.get("type") != "category"]
    assert len(questions) == 3
    assert any("&lt;b&gt;a &amp; d&lt;/b&gt;" in question.findtext("questiontext/text") for question in questions)
    (right,) = (q.find("answer[@fraction='100']") for q in questions if q.get("type") == "multichoice")
    assert "own option" in right.findtext("text")
    reviews = {item["id"]: item.get("review") for item in home.items()}
    assert second not in reviews
    assert [reviews[each]["edited"] for each in (first, third, choice)] == [False, True, True]
    assert reviews[first]["reviewer"] == "A teacher"


def undecided(home, item_format="open"):
    desk = Desk(home.book())
    entries = (desk.entry(brief.id) for brief in desk.briefs())
    return next(e for e in entries if not e.standing and e.judged.format == item_format and e.text.answer)


def test_feedback_is_cleared_in_sight_when_the_right_answer_moves(tab, home):
    page = tab(item=undecided(home, "mcq").id)
    page.keyboard.press("e")
    key, other = page.locator(".option:has(:checked) input").get_attribute("value"), ".option input:not(:checked)"
    reason = page.locator(f"[name='option_reasons.{key}']")
    assert (written := reason.input_value())
    page.locator(other).first.check()
    assert not reason.input_value()
    page.locator(f".option input[value='{key}']").check()
    assert reason.input_value() == written


def test_two_tabs_that_edit_one_item_lose_nothing(tab, home):
    item_id = undecided(home).id
    one, other = tab(item=item_id), tab(item=item_id)
    for page in (one, other):
        page.keyboard.press("e")
    one.get_by_role("textbox", name="Question", exact=True).fill("The first tab's question?")
    one.get_by_role("textbox", name="Answer", exact=True).fill("The first tab's answer.")
    other.get_by_role("textbox", name="Answer", exact=True).fill("The second tab's answer.")
    press(one, "Control+Enter")
    press(other, "Control+Enter")
    expect(other.get_by_role("alert")).to_contain_text("edited elsewhere")
    expect(other.locator(".theirs")).to_contain_text("The first tab's answer.")
    press(other, "Control+Enter")
    assert [(review.text.question, review.text.answer) for review in Desk(home.book()).history(item_id)] == [
        ("The first tab's question?", "The first tab's answer."),
        ("The first tab's question?", "The second tab's answer."),
    ]

    for key in ("u", "d"):
        press(one, key)
        expect(one.get_by_role("status")).to_contain_text("changed elsewhere")
    expect(one.locator("#shown .answer")).to_have_text("The second tab's answer.")
    assert len(Desk(home.book()).history(item_id)) == 2


def test_a_key_pressed_twice_decides_on_no_item_that_was_not_shown(tab, home):
    page, before = tab(item=undecided(home).id), len(home.book().reviews)
    page.evaluate(
        "for (const _ of [1, 2]) document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'd', bubbles: true}))"
    )
    expect(page.get_by_role("status")).to_contain_text("Discarded")
    assert len(home.book().reviews) == before + 1


def test_unsaved_text_is_not_dropped_without_asking(tab, home):
    page = tab(item=undecided(home).id)
    page.keyboard.press("e")
    page.keyboard.type(" and a draft")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("link", name="Discarded").click()
    expect(page.get_by_role("textbox", name="Question", exact=True)).to_have_value(re.compile(r"\? and a draft$"))


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768), (768, 1024)])
def test_on_a_laptop_and_a_tablet_the_item_its_buttons_and_its_quote_are_in_sight(tab, size):
    page = tab(show="all")
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.reload()
    for part in (page.locator("h1"), page.get_by_label("Next item"), page.locator(".page rect").first):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]


def go_to(page, name):
    page.get_by_label("This course").get_by_role("link", name=name).click()
    expect(page.locator("[aria-current=page]")).to_have_text(name)
    page.wait_for_load_state()


def request(page, label, text):
    """Gives the page's text once the request has been dealt with."""
    with page.expect_navigation():
        page.get_by_label(label).fill(text)
        page.keyboard.press("Enter")
    expect(page.locator("[data-refresh]")).to_have_count(0)
    page.wait_for_load_state()
    assert not page.locator("[onerror]").count()
    return page.inner_text("main")


def marked_words(page, pdf):
    number = int(page.get_attribute(".page", "data-page"))
    corners = "rects => rects.map(each => each.getBBox()).map(b => [b.x, b.y, b.x + b.width, b.y + b.height])"
    return letters(" ".join(words_under(pdf, number, page.locator(".page rect").evaluate_all(corners))))


def test_a_course_takes_a_paper_and_then_ranks_draws_answers_and_quizzes_with_all_text_as_text(tab, home, program):
    program("pdftotext")
    page, paper = tab(), ExamSheet(home.folder / "exam.pdf")
    on_breezes = f"Explain why a sea breeze blows toward the land by day, and why it dies down at dusk. {MARKUP}"
    paper.text(on_breezes, "1.", right="[6 marks]")
    paper.text("Describe how a barometer measures air pressure.", "2.", right="[2 marks]")
    paper.finish()
    page.get_by_role("link", name="default").click()
    page.wait_for_url("**/courses/default")
    page.get_by_label("Past paper").check()
    page.get_by_label("Year").fill("2021")
    page.get_by_label("Examiner").fill(MARKUP)
    page.get_by_label("Choose a file").set_input_files(paper.path)
    expect(page.locator("#sources")).to_contain_text(f"Past paper · 2021 · {MARKUP}")
    expect(page.locator("[data-refresh]")).to_have_count(0)

    on_foehns = f"A foehn is a warm dry wind that blows down the lee side of a mountain {MARKUP} range."
    notes = f"# Wind notes\n\n## Local winds\n\n{escape(on_foehns)} It can melt the snow of a whole valley in a day.\n"
    page.get_by_label("Notes", exact=True).check()
    page.get_by_label("Choose a file").set_input_files({"name": "w.md", "mimeType": "", "buffer": notes.encode()})
    page.wait_for_url("**/plan?*")
    page.get_by_role("button", name="Add it without items").click()
    assert "It is in the course now" in end_of_run(page)
    page.get_by_role("link", name="Go to the course").click()
    expect(page.locator("#sources")).to_contain_text(re.compile(r"Wind notes\s+Notes"))

    go_to(page, "Topics")
    expect(page.locator("main")).to_contain_text("predict no future exam")
    expect(page.locator(".ranking > li").first).to_contain_text(re.compile(r"What Drives the Wind.*6 marks", re.DOTALL))
    expect(page.locator(".ranking > li").first).to_contain_text(on_breezes)
    page.locator(".ranking summary").first.click()
    page.get_by_role("link", name="2021, question 1, page 1").click()
    page.wait_for_url("**/exam?*")
    assert marked_words(page, paper.path) == letters(on_breezes)

    go_to(page, "Graph")
    boxes = page.locator("#graph text").evaluate_all(
        "texts => texts.map(each => each.getBoundingClientRect().toJSON())"
    )
    frame = page.locator("#graph").bounding_box()
    assert len(boxes) > 20 and all(frame["x"] <= b["left"] < b["right"] <= frame["x"] + frame["width"] for b in boxes)
    for one, other in combinations(boxes, 2):
        assert any(a[far] <= b[near] for a, b in ((one, other), (other, one)) for far, near in EDGES)
    topics = page.locator("#graph a")
    second = topics.nth(1).get_attribute("aria-label")
    topics.first.focus()
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text(second)
    page.locator("#topic small a").first.click()
    page.wait_for_url("**/passage?*")
    assert letters(second) in marked_words(page, SAMPLE_PDF)

    page.goto("/courses/default/ask")
    assert MARKUP in (text := request(page, "Your question", f"Who composed the opera {MARKUP} Rigoletto?"))
    assert "not in this course" in text
    request(page, "Your question", "What is a jet stream?")
    quote = page.inner_text(".citations [aria-current] q")
    assert "narrow band" in quote and marked_words(page, SAMPLE_PDF) == letters(quote)
    request(page, "Your question", "What is a foehn?")
    expect(page.locator("#evidence mark")).to_contain_text(on_foehns)

    go_to(page, "Quiz")
    assert "Which topic" in request(page, "Your request", "Make me a quiz")
    assert "2 items, of 2 asked for" in request(page, "Your request", "Two open questions on clouds")
    kept, _ = page.locator(".quiz h2").all_inner_texts()
    page.locator(".quiz .heading a").last.click()
    page.wait_for_url("**/review?*")
    page.wait_for_load_state()
    press(page, "d")
    page.goto("/books/default/sample/review?quiz=q1&show=all")
    expect(page.locator("#queue")).to_contain_text(kept)
    page.get_by_role("link", name="Download").click()
    page.wait_for_url("**/quizzes/q1")
    with page.expect_download() as download:
        page.get_by_role("button", name=re.compile("^Moodle XML")).click()
    (text,) = ElementTree.parse(download.value.path()).iterfind("question/questiontext/text")
    assert kept in text.text
