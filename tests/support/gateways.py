"""Gateways on a scripted server."""

from qacgen_resources.llm.gateway import Gateway
from qacgen_resources.llm.ledger import FileLedger
from qacgen_resources.llm.reply_store import FolderReplyStore
from qacgen_resources.llm.request import ChatRequest
from qacgen_resources.settings import load_settings


def gateway_at(base_url, home, *, model="scripted", agents=None, **orchestrator):
    """Its cache is `home/replies` and its ledger `home/ledger.json`."""
    models = {"chat": {"model": model, "base_url": base_url}} | (agents or {}).get("models", {})
    settings = load_settings(home, agents=(agents or {}) | {"models": models}, orchestrator=orchestrator)
    ledger = FileLedger(home / "ledger.json", settings.orchestrator.budget)
    return Gateway(settings, FolderReplyStore(home / "replies"), ledger)


def ask(text="Hello", *, role="generator", max_tokens=50, **fields):
    messages = ({"role": "system", "content": "Be brief."}, {"role": "user", "content": text})
    return ChatRequest(role, "test/ask", "1", messages, max_tokens, **fields)
