"""`qacgen ui` as a user meets it: installed from the wheel, one real webserver and daemon, and Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from qacgen_assets.stages import Stage
from sample_book.build import build_pdf
from tests.support.homes import sample_with
from tests.support.installed import Installed
from tests.support.scripted_author import author
from tests.support.scripted_server import ScriptedServer
from tests.support.services import dead_port, wait_for_port, wait_until

pytestmark = pytest.mark.slow

PATIENCE_MS = 150_000
CHAPTER = "default/sample/water-in-the-air"


@pytest.fixture(scope="module")
def served(first_run, tmp_path_factory):
    installed = Installed(tmp_path_factory)
    with ScriptedServer(author) as server:
        home = first_run.copy_to(installed.folder, server)
        home.configure(automation={"settle_seconds": 5})
        with dead_port() as port:
            home.port = port
        with installed.serving(*home.arguments("ui", "--port", port)) as process:
            wait_for_port(port, process)
            yield home


@pytest.fixture(scope="module")
def page(served, program):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        base_url = f"http://127.0.0.1:{served.port}"
        page = browser.new_context(base_url=base_url, viewport={"width": 1500, "height": 860}).new_page()
        page.route(lambda url: not url.startswith(base_url), lambda route: route.abort())
        page.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        yield page
        browser.close()


def test_the_ui_shows_the_clis_runs_the_graph_partitions_and_checks(served, page):
    page.goto("/runs")
    expect(page.get_by_text(served.book().receipt(Stage.EXPORT).run_id[:8]).first).to_be_visible()
    page.goto("/asset-groups")
    for stage in Stage:
        expect(page.get_by_text(stage.value, exact=True).first).to_be_visible()
    page.goto("/assets/judged_triplets?view=partitions")
    expect(page.get_by_text(CHAPTER).first).to_be_visible()
    page.goto("/assets/exported_dataset?view=checks")
    expect(page.get_by_text("every_quote_on_its_page").first).to_be_visible()


def test_a_chapter_materializes_from_the_ui(served, page):
    def run_id():
        return served.book().receipt(Stage.JUDGED, "water-in-the-air").run_id

    earlier = run_id()
    page.goto("/assets/judged_triplets?view=partitions")
    page.get_by_text(CHAPTER).first.click()
    page.locator("button:has-text('Materialize')").first.click()
    # Routed requests go out only while Playwright is waiting, so a plain sleep would hold the launch back.
    with page.expect_response(lambda response: "LaunchPipelineExecution" in response.url):
        page.locator("button:has-text('Launch 1 run')").click()
    # An open page keeps drawing and polling, on the cores that the run needs.
    page.goto("about:blank")
    wait_until(lambda: run_id() != earlier, "the chapter's run")
    with served.instance() as instance:
        wait_until(lambda: instance.get_run_by_id(run_id()).is_finished, "the run's end")
        assert instance.get_run_by_id(run_id()).is_success


def test_a_new_edition_dropped_into_raw_becomes_a_version_with_nobodys_help(served):
    old = served.items("v1")
    start = " ".join(next(c["quote"] for item in old for c in item["citations"]).split()[:6])
    build_pdf(sample_with(start, f"{start} truly"), served.path / "raw/default/sample.pdf")
    wait_until(lambda: len(served.book().versions.all()) == 2, "the second version")
    changes = served.json("diff", "sample")
    assert len(changes["retired"]) == len(changes["added"]) > 0 and len(served.items("v2")) == len(old)
    assert {change["chapter"] for change in changes["retired"]} == {"1"}
