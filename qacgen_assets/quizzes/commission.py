"""From a quiz request to what each book must deliver. It asks no chat model, and writes nothing."""

from collections import Counter
from dataclasses import dataclass

from qacgen_assets.asking.opening import open_course
from qacgen_assets.asking.replies import Declined
from qacgen_assets.asking.routing import Request, require_clear
from qacgen_assets.book import Book
from qacgen_assets.course import Course
from qacgen_assets.quizzes.parsing import check_count, parse_quiz, quiz_request
from qacgen_assets.quizzes.references import Place
from qacgen_assets.quizzes.rows import Want
from qacgen_assets.quizzes.scope import Scope
from qacgen_resources.errors import InputError


@dataclass(frozen=True)
class Order:
    """Items of one kind from one book."""

    want: Want
    shares: tuple[tuple[Place, int], ...]
    """What one place can't deliver of its share, the others may."""

    @property
    def book(self) -> str:
        return self.shares[0][0].book


@dataclass(frozen=True)
class Commission:
    request: str
    orders: tuple[Order, ...]
    corrected: dict[str, str]

    @property
    def books(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(order.book for order in self.orders))

    def of(self, book: str) -> list[Order]:
        return [order for order in self.orders if order.book == book]


def commission(course: Course, request: Request) -> Commission:
    """Raises Declined for a request that is refused or needs a question back."""
    require_clear(request, if_vague="vague_quiz")
    scope, orders = Scope(course, request.language), list[Order]()
    wants = parse_quiz(request, scope.knows)
    places_of = {topic: scope.places(topic) for topic in dict.fromkeys(want.topic for want in wants)}
    check_count(sum(want.count * (len(places_of[want.topic]) if want.each else 1) for want in wants))
    turns = Counter[str]()
    for want in wants:
        places = places_of[want.topic]
        count = want.count * (len(places) if want.each else 1)
        total = count if want.each else sum(each.count for each in wants if each.topic == want.topic)
        # With fewer items than places, they are spread out, so that a quiz on a book is not one on its first chapters.
        steps = range(turns[want.topic], turns[want.topic] + count)
        shares = Counter(step * max(len(places), total) // total % len(places) for step in steps)
        turns[want.topic] += count
        for book in dict.fromkeys(places[at].book for at in shares):
            own = tuple((place, shares[at]) for at, place in enumerate(places) if place.book == book)
            orders.append(Order(want.model_copy(update={"count": sum(n for _, n in own), "each": False}), own))
    return Commission(request.text, tuple(orders), scope.corrected)


def commission_for(book: Book, text: str) -> Commission:
    """For the book's asset, which can give no reply: a request that is declined is bad input there."""
    try:
        asked = commission(open_course(book.lake, book.id.course), quiz_request(text))
    except Declined as declined:
        raise InputError(str(declined)) from declined
    if book.id.book not in asked.books:
        raise InputError(f"{book.id} has no share in that quiz. Materialize it for {', '.join(asked.books)}.")
    return asked
