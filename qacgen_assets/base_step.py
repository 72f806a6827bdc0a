"""What the steps of books and of courses share: checking rows, reporting, and writing the receipt."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

import dagster as dg

from qacgen_assets.checking import Check, Frames, run_checks
from qacgen_assets.stages import Stage
from qacgen_resources.errors import QacgenError
from qacgen_resources.lake.receipt_store import ReceiptStore
from qacgen_resources.lake.rows.books import Receipt, StoredFile
from qacgen_resources.llm.usage import Usage

Events = Iterator[dg.MaterializeResult | dg.AssetCheckResult]


class BaseStep(ABC):
    def __init__(self, context: dg.AssetExecutionContext, store: ReceiptStore) -> None:
        self.context = context
        self.stage = Stage(context.asset_key.to_user_string())
        self._store = store
        self._started = time.monotonic()
        self._passed: list[dg.AssetCheckResult] = []

    @abstractmethod
    def made_from(self) -> tuple[dict[str, str], dict[str, str]]:
        """The hashes of the step's inputs, and of its settings."""

    @property
    def usage(self) -> Usage:
        return Usage()

    @property
    def own_counts(self) -> dict[str, int]:
        return {}

    def check(self, checks: Sequence[Check], frames: Frames, *, advice: str = "") -> Events:
        """If a blocking check fails, reports them all and stops the step, which then materializes nothing."""
        results = run_checks(checks, frames)
        for check, result in zip(checks, results, strict=True):
            if check.blocking and not result.passed:
                yield from results
                failed = f"{self.stage} failed its check `{check.name}` ({result.description})."
                raise QacgenError(f"{self.context.partition_key}: {failed}\n{advice}".strip())
        self._passed = results

    def receipt(self, data_version: str) -> Receipt:
        inputs, settings = self.made_from()
        return Receipt(
            asset=self.stage,
            partition=self.context.partition_key,
            run_id=self.context.run.run_id,
            created_at=datetime.now(UTC).isoformat(timespec="seconds"),
            data_version=data_version,
            inputs=inputs,
            settings=settings,
        )

    def materialize(
        self,
        data_version: str,
        *,
        files: dict[str, StoredFile],
        counts: dict[str, int],
        preview: str,
        other_usage: Usage | None = None,
        **receipt_fields: Any,
    ) -> Events:
        """Dagster hears first: a crash before the receipt repeats a step, while the reverse would leave a gap."""
        counts = counts | self.own_counts
        receipt = self.receipt(data_version).model_copy(update={"files": files, "counts": counts, **receipt_fields})
        usage = asdict(self.usage + (other_usage or Usage()))
        metadata = {
            **counts,
            **{name: "unknown" if value is None else value for name, value in usage.items()},
            "seconds": round(time.monotonic() - self._started, 2),
            **{name: dg.MetadataValue.path(str(self._store.lake.root / file.path)) for name, file in files.items()},
            "preview": dg.MetadataValue.md(preview),
        }
        yield dg.MaterializeResult(
            data_version=dg.DataVersion(data_version), metadata=metadata, check_results=self._passed
        )
        self._store.commit(receipt)
