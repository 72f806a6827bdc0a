"""Opens the models and the index on a home's lake."""

from pathlib import Path
from typing import TYPE_CHECKING

from qacgen_resources.lake.home import Lake
from qacgen_resources.llm.ledger import FileLedger, Ledger, MemoryLedger
from qacgen_resources.settings import Settings

if TYPE_CHECKING:
    from qacgen_resources.index.store import Index
    from qacgen_resources.toolkit import Toolkit


def open_ledger(settings: Settings, launch_id: str) -> Ledger:
    """Every step of a launch, on whichever worker, opens the same one."""
    return FileLedger(Path(str(Lake(settings).launches / launch_id / "ledger.json")), settings.orchestrator.budget)


def open_index(lake: Lake) -> "Index":
    from qacgen_resources.index.store import Index

    return Index(str(lake.index), lock=lambda name: lake.lock(f"index/{name}"))


def open_toolkit(settings: Settings, course: str, language: str, launch_id: str | None = None) -> "Toolkit":
    """Without a launch, the budget covers this toolkit alone and its spending is not recorded."""
    from qacgen_resources.llm.gateway import Gateway
    from qacgen_resources.llm.reply_store import FolderReplyStore
    from qacgen_resources.toolkit import Toolkit

    lake = Lake(settings)
    ledger = open_ledger(settings, launch_id) if launch_id else MemoryLedger(settings.orchestrator.budget)
    gateway = Gateway(settings, FolderReplyStore(lake.replies), ledger)
    return Toolkit(settings, course=course, language=language, gateway=gateway, index=open_index(lake))
