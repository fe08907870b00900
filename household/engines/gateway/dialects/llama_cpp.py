"""llama.cpp's server: chat completions, and two routes of its own with which a prompt is read ahead."""

from collections.abc import Set
from dataclasses import replace

from household.engines.gateway.calls import Job, Request
from household.engines.gateway.dialects import fields, openai
from household.engines.gateway.dialects.openai import OPTIONAL, listing, read
from household.engines.gateway.endpoint import Endpoint
from household.engines.gateway.framing import Document
from household.engines.gateway.wire import Outgoing

__all__ = ["OPTIONAL", "chat", "listing", "read", "reading", "rendered", "rendering"]

# A small model copies the brackets of its notes into stage directions, which she waits for and never hears.
NEVER_IN_AN_ANSWER = ("(", " (", "*", " *")


def chat(endpoint: Endpoint, request: Request, rejected: Set[str]) -> Outgoing:
    outgoing = openai.chat(endpoint, request, rejected)
    if request.job is not Job.ANSWER:
        return outgoing
    banned = [[token, False] for token in NEVER_IN_AN_ANSWER]
    return replace(outgoing, body={**(outgoing.body or {}), "logit_bias": banned})


def rendering(endpoint: Endpoint, request: Request) -> Outgoing:
    """Asks only for the text that the model's template makes of the messages."""
    return replace(chat(endpoint, request, frozenset()), url=f"{endpoint.url}/apply-template")


def rendered(document: Document) -> str:
    return fields.text(document.get("prompt"))


def reading(endpoint: Endpoint, text: str) -> Outgoing:
    """Leaves exactly this text in the model's cache."""
    return Outgoing(f"{endpoint.url}/completion", {}, {"prompt": text, "n_predict": 0})
