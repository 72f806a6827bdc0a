"""Opens the models and the index on a home's lake."""

import uuid
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from qacgen_resources.lake import storage
from qacgen_resources.lake.home import Lake
from qacgen_resources.llm.ledger import FileLedger, Ledger, MemoryLedger
from qacgen_resources.llm.usage import Usage
from qacgen_resources.settings import Settings

if TYPE_CHECKING:
    from qacgen_resources.index.store import Index
    from qacgen_resources.toolkit import Toolkit


def new_launch_id(*labels: str) -> str:
    return "-".join([f"{datetime.now(UTC):%Y%m%dT%H%M%S}", *labels, uuid.uuid4().hex[:6]])


def open_ledger(settings: Settings, launch_id: str) -> Ledger:
    """Every step of a launch, on whichever worker, opens the same one."""
    if url := settings.orchestrator.distributed.lake:
        from qacgen_resources.distributed.ledger import PostgresLedger

        return PostgresLedger(url, launch_id, settings.orchestrator.budget)
    return FileLedger(Path(str(Lake(settings).launches / launch_id / "ledger.json")), settings.orchestrator.budget)


def usage_of_all_launches(lake: Lake) -> Usage:
    if url := lake.settings.orchestrator.distributed.lake:
        from qacgen_resources.distributed.ledger import recorded_usage

        return recorded_usage(url)
    return sum((open_ledger(lake.settings, folder.name).total() for folder in storage.children(lake.launches)), Usage())


def check_endpoints(settings: Settings) -> None:
    """Raises InputError if a named endpoint is down, refuses its key or lacks the price that a cap needs."""
    from qacgen_resources.llm.gateway import Gateway
    from qacgen_resources.llm.reply_store import MemoryReplyStore

    Gateway(settings, MemoryReplyStore(), MemoryLedger(settings.orchestrator.budget)).check_reachable()


def open_index(lake: Lake) -> "Index":
    from qacgen_resources.index.store import Index

    options = None
    if lake.settings.orchestrator.distributed.lake:
        from qacgen_resources.distributed.s3 import lance_options

        options = lance_options()
    return Index(str(lake.index), options, lock=lambda name: lake.lock(f"index/{name}"))


def open_toolkit(settings: Settings, course: str, language: str, launch_id: str | None = None) -> "Toolkit":
    """Without a launch, the budget covers this toolkit alone and its spending is not recorded."""
    from qacgen_resources.llm.gateway import Gateway
    from qacgen_resources.llm.reply_store import FolderReplyStore
    from qacgen_resources.toolkit import Toolkit

    lake = Lake(settings)
    ledger = open_ledger(settings, launch_id) if launch_id else MemoryLedger(settings.orchestrator.budget)
    gateway = Gateway(settings, FolderReplyStore(lake.replies), ledger)
    return Toolkit(settings, course=course, language=language, gateway=gateway, index=open_index(lake))
