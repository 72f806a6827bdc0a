"""The slow work that the studio hands to a process of its own. Each kind gives a document of JSON."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from qacgen_assets.automation.batch import Batch
from qacgen_assets.automation.launch import Launch
from qacgen_assets.automation.order import Order
from qacgen_assets.automation.progress import Reporter
from qacgen_assets.automation.report import Document, run_report
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId


class Task(Protocol):
    def do(self, lake: Lake, reporter: Reporter) -> Document: ...


@dataclass(frozen=True)
class UpdateBook:
    order: Order

    def do(self, lake: Lake, reporter: Reporter) -> Document:
        batch = Batch(lake, [self.order], reporter)
        batch.launch()
        if batch.failures:
            raise batch.failure()
        return run_report(batch.outcomes, batch.usage)


@dataclass(frozen=True)
class UpdateCourse:
    course: str

    def do(self, lake: Lake, reporter: Reporter) -> Document:
        Launch(lake, reporter).update_course(self.course)
        return {"course": self.course}


@dataclass(frozen=True)
class RetireSource(UpdateCourse):
    book: str

    def do(self, lake: Lake, reporter: Reporter) -> Document:
        Launch(lake, reporter).retire(BookId(self.course, self.book))
        return {"course": self.course}


@dataclass(frozen=True)
class Ask:
    course: str
    text: str
    options: dict[str, Any] = field(default_factory=dict)

    def do(self, lake: Lake, reporter: Reporter) -> Document:
        from qacgen_assets.asking.answering import ask

        return ask(lake, self.course, self.text, options=self.options).model_dump(mode="json")


@dataclass(frozen=True)
class MakeQuiz(Ask):
    def do(self, lake: Lake, reporter: Reporter) -> Document:
        from qacgen_assets.quizzes.launching import make_quiz

        return make_quiz(lake, self.course, self.text, reporter, options=self.options).model_dump(mode="json")
