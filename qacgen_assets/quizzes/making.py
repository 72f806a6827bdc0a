"""Makes one book's share of a quiz, and publishes it."""

from collections import Counter
from collections.abc import Callable, Sequence

from qacgen_assets.asking.allowance import Allowance
from qacgen_assets.book import Book
from qacgen_assets.exported_dataset.assembly import Assembly, assembled, fault_of
from qacgen_assets.exported_dataset.publishing import manifest_of, sealed, version_files
from qacgen_assets.hard_negatives.mining import mine_negatives
from qacgen_assets.quizzes.commission import Commission, Order
from qacgen_assets.quizzes.rows import QuizPart
from qacgen_assets.quizzes.shelf import PART, shelve
from qacgen_assets.quizzes.shortfalls import shortfall_of
from qacgen_assets.quizzes.writing import QuizWriter
from qacgen_assets.stages import Stage
from qacgen_resources.lake.rows.books import Receipt
from qacgen_resources.lake.versions import Version
from qacgen_resources.toolkit import Toolkit

# For each question, of which a structured item has four. An item takes about 4 calls under lean and 17 under thorough.
_CALLS, _TOKENS, _SECONDS = 200, 200_000, 600


def allowance_for(orders: Sequence[Order]) -> Allowance:
    questions = sum(order.want.count * (4 if order.want.format == "structured" else 1) for order in orders)
    return Allowance(_CALLS * questions, _TOKENS * questions, _SECONDS * questions)


def make_part(
    book: Book,
    asked: Commission,
    quiz_id: str,
    toolkit: Toolkit,
    on_item: Callable[[], None],
    *,
    fresh: bool,
    closest: bool,
) -> tuple[Assembly, QuizPart]:
    orders = asked.of(book.id.book)
    writer = QuizWriter(book, toolkit, allowance_for(orders), on_item, fresh=fresh)
    fillings, stock = writer.fill(orders, closest=closest), writer.stock
    items = [item.model_copy(update={"quiz": quiz_id}) for filling in fillings for item in filling.items]
    taken = stock.ids | {item.id for item in items}
    failed = {
        row.id: row.model_copy(update={"quiz": quiz_id}) for f in fillings for row in f.failed if row.id not in taken
    }
    # Options that a person may have seen stay as they are. Only new options are worth the writer's time.
    known = {
        item.id: row for item in items if (row := stock.negatives(item.id)) and (row.options or item.format != "mcq")
    }
    new = [item for item in items if item.id not in known]
    mined = mine_negatives(new, book.all_chunks(), [], toolkit, None, {item.id for item in new if item.format != "mcq"})
    assembly = assembled(book, [*items, *failed.values()], {}, [*known.values(), *mined], in_reading_order=False)
    faults = {item.id: fault for item in assembly.withheld if (fault := fault_of(item))}
    shortfalls = [
        shortfall_of(each, Counter(faults[item.id] for item in each.items if item.id in faults), toolkit.settings)
        for each in fillings
    ]
    return assembly, QuizPart(
        request=asked.request,
        books=asked.books,
        wants=tuple(order.want for order in orders),
        reused=tuple(item.id for item in assembly.items if item.id in known),
        shortfalls=tuple(filter(None, shortfalls)),
        corrected=asked.corrected,
    )


def publish_part(book: Book, quiz_id: str, assembly: Assembly, part: QuizPart, own_receipt: Receipt) -> Version:
    counts = Counter(item.chapter_key for item in assembly.kept)
    receipts = [book.receipt(stage) for stage in (Stage.RAW, Stage.PARSED)]
    receipts += [book.receipt(stage, key) for stage in (Stage.CHUNKS, Stage.EMBEDDINGS) for key in book.chapter_keys]
    manifest = manifest_of(book, assembly, quiz_id, counts, [*filter(None, receipts), own_receipt])
    manifest = manifest.model_copy(update={"requested": sum(want.count for want in part.wants)})
    files = {**version_files(assembly), PART: part.model_dump_json(indent=1).encode()}
    return shelve(book.lake, sealed(manifest, files), files)
