"""The three sets of partitions, and the edges between them."""

import dagster as dg

from qacgen_assets.book import Book
from qacgen_assets.course import Course
from qacgen_assets.stages import Stage

COURSES = dg.DynamicPartitionsDefinition(name="courses")
BOOKS = dg.DynamicPartitionsDefinition(name="books")
CHAPTERS = dg.DynamicPartitionsDefinition(name="chapters")


def across_partitions(stage: Stage) -> dg.AssetDep:
    """An edge between assets of two sets of partitions. With any other mapping, the UI refuses backfills."""
    return dg.AssetDep(stage.value, partition_mapping=dg.AllPartitionMapping())


# Without this node between them, Dagster would mark every chapter of every book stale when one book is read again.
CHAPTER_TEXT = dg.AssetSpec(
    "chapter_text",
    deps=[across_partitions(Stage.PARSED)],
    partitions_def=CHAPTERS,
    group_name="qacgen",
    description="One chapter of `parsed_markdown`, whose version is observed whenever the book is read.",
)


def register_partitions(instance: dg.DagsterInstance, subject: Book | Course) -> None:
    if isinstance(subject, Book):
        sync_partitions(instance, subject, subject.chapter_keys)
        return
    with subject.lake.lock("partitions"):
        instance.add_dynamic_partitions("courses", [subject.name])


def sync_partitions(instance: dg.DagsterInstance, book: Book, chapter_keys: list[str]) -> None:
    """Gives the book a partition, and exactly these chapters theirs if it is evidence."""
    wanted = [book.id.chapter_partition(key) for key in chapter_keys if book.is_evidence]
    with book.lake.lock("partitions"):
        instance.add_dynamic_partitions("books", [book.id.partition])
        for partition in instance.get_dynamic_partitions("chapters"):
            if partition.startswith(book.id.chapter_partition("")) and partition not in wanted:
                instance.delete_dynamic_partition("chapters", partition)
        if wanted:
            instance.add_dynamic_partitions("chapters", wanted)
