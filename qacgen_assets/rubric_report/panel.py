"""Which two models judge."""

from collections.abc import Sequence
from dataclasses import dataclass

from qacgen_assets.book import Book
from qacgen_assets.choices import with_judge
from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.books import BookRequest
from qacgen_resources.settings import Settings
from qacgen_resources.settings.agents import EMBEDDED
from qacgen_resources.verifier import VERIFIER_LANGUAGES

VERIFIER = "verifier"


@dataclass(frozen=True)
class Seat:
    name: str
    settings: Settings | None
    """Under which the critic's model is this judge. None for the verifier."""


def panel(book: Book, settings: Settings, named: Sequence[str]) -> list[Seat]:
    """Each name is `MODEL`, `MODEL@URL` or `verifier`. The book's critic, and then the verifier, fill empty seats."""
    if len(named) > 2:
        raise InputError(f"--judge is given {len(named)} times. A study has two judges.")
    seats = [_seat(settings, name.strip()) for name in named]
    for default in (Seat(settings.endpoint("critic").model, settings), Seat(VERIFIER, None)):
        if len(seats) < 2 and default.name not in [seat.name for seat in seats]:
            seats.append(default)
    # Replies are kept by the model's name, so two judges of one name would share theirs.
    if seats[0].name == seats[1].name:
        raise InputError(f"--judge {seats[0].name} is both judges. Name two different models.")
    if book.read_outline.language not in VERIFIER_LANGUAGES and any(seat.settings is None for seat in seats):
        raise InputError("The judge `verifier` does not know this book's language. Name two models with --judge.")
    return seats


def cautions(seats: Sequence[Seat], settings: Settings) -> list[str]:
    weak = {
        EMBEDDED: "The judge `embedded` has 1.7 billion parameters, and a judge that small is weak.",
        VERIFIER: "The judge `verifier` has 0.25 billion parameters and reads no descriptors, so it is very weak.",
    }
    found = [weak[seat.name] for seat in seats if seat.name in weak]
    if found:
        found = [" ".join([*found, "Draw no conclusion from such scores: name two strong models with --judge."])]
    if (writer := settings.endpoint("generator").model) in [seat.name for seat in seats]:
        found.append(f"The judge `{writer}` also wrote the generated items, and may favour its own wording.")
    return found


def _seat(settings: Settings, name: str) -> Seat:
    if name == VERIFIER:
        return Seat(name, None)
    model, at, rest = name.partition("@http")
    url = f"http{rest}" if at else None
    return Seat(model, with_judge(settings, BookRequest(), {"model": model, "base_url": url}))
