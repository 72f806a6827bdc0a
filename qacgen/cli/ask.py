"""`qacgen ask`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument

from qacgen.cli.options import Config, Course, Home, Json, print_json
from qacgen.cli.requests import BaseUrl, MaxCalls, MaxCost, Model, Profile, notes_on, place_of, refusal
from qacgen.terminal import say, usage_in_words

if TYPE_CHECKING:
    from qacgen_assets.asking.replies import Answer


def ask(
    question: Annotated[list[str], Argument(metavar="QUESTION", help="In plain words, in quotes.")],
    course: Course = None,
    model: Model = None,
    base_url: BaseUrl = None,
    profile: Profile = None,
    max_cost: MaxCost = None,
    max_calls: MaxCalls = None,
    home: Home = None,
    config: Config = None,
    as_json: Json = False,
) -> None:
    """Answer a question from a course's books, with citations, or say that they don't answer it."""
    from qacgen.course import find_course
    from qacgen_assets.asking import answering
    from qacgen_assets.choices import with_caps
    from qacgen_resources.lake.home import Lake
    from qacgen_resources.settings import load_settings

    lake = Lake(with_caps(load_settings(home, config), max_cost, max_calls))
    options = {"model": model, "base_url": base_url, "profile": profile}
    answer = answering.ask(lake, find_course(lake, course), " ".join(question), options=options)
    if as_json:
        print_json(answer.model_dump(mode="json"))
        return
    spent = [f"\nThis answer: {usage_in_words(answer.usage)}."] * bool(answer.usage.calls)
    if answer.reason == "no_verified_answer" and not (answer.usage.calls or answer.usage.cached_calls):
        spent = ["\nThe embedded models only find sentences that answer. For reasoning, name a model with --model."]
    say("\n".join([*notes_on(answer), _cited(answer) if answer.status == "answered" else refusal(answer), *spent]))


def _cited(answer: "Answer") -> str:
    claims = (f"{claim.text} {''.join(f'[{place + 1}]' for place in claim.citations)}" for claim in answer.claims)
    sources = (
        f"[{number}] {source.book}, {place_of(source.section, source.page, source.page_label) or source.heading}: "
        f"“{' '.join(source.quote.split())}”"
        for number, source in enumerate(answer.citations, 1)
    )
    lead = "In the book's words: " if answer.written_by == "book" else ""
    return "\n".join([lead + " ".join(claims), "", *sources])
