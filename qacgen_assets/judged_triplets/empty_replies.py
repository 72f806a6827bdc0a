"""Keeps a server's fault from being stored as the verdict on a chapter, which no later run would ask for again."""

from collections.abc import Sequence

from qacgen_resources.errors import QacgenError
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.llm.gateway import Gateway


def stop_if_spoilt(new: Sequence[JudgedItem], chapter: str, gateway: Gateway) -> None:
    """Raises if empty replies ended most of the new drafts. Those replies are then forgotten."""
    empty = gateway.empty_replies()
    failed = (item.attempts[-1].calls for item in new if item.status != "accepted" and item.attempts)
    spoilers = [call for calls in failed if (call := next((c for c in calls if c.request_hash in empty), None))]
    if 2 * len(spoilers) > len(new):
        gateway.forget_empty_replies()
        raise QacgenError(
            f"Chapter {chapter}: the replies of `{spoilers[0].model}` were empty for {len(spoilers)} of {len(new)} "
            "drafts. Finished work is kept: check its server and run again, or leave the chapter out with --chapters."
        )
