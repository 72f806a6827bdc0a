"""Keeps a server's fault from being stored as the verdict on a chapter, which no later run would ask for again."""

from collections.abc import Sequence

from qacgen_resources.errors import QacgenError
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.llm.gateway import Gateway


def stop_if_spoilt(new: Sequence[JudgedItem], chapter: str, gateway: Gateway) -> None:
    """Raises if void replies ended most of the new drafts. Those replies are then forgotten."""
    void = gateway.void_replies
    failed = (item.attempts[-1].calls for item in new if item.status != "accepted" and item.attempts)
    spoilers = [call for calls in failed if (call := next((c for c in calls if c.request_hash in void), None))]
    if 2 * len(spoilers) <= len(new):
        return
    gateway.forget(list(void))
    if void[spoilers[0].request_hash] == "context_overflow":
        cause, remedy = "its window is too small for the prompts", "Give it a larger one, or use --profile lean"
    else:
        cause, remedy = "its replies were empty", "Check its server"
    raise QacgenError(
        f"Chapter {chapter}: `{spoilers[0].model}` failed on {len(spoilers)} of {len(new)} drafts, since {cause}. "
        f"{remedy}, and run again. Finished work is kept."
    )
