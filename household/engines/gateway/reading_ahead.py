"""Has the local model read a prompt before it is needed.

Ollama reads a prompt to its end even when the caller hangs up, and llama.cpp goes on for up to a second. So
each is given a longer start of the prompt each time, and whoever needs the model next waits for one short
step at most.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from household.basics.cancel import Cancel
from household.engines.gateway import framing, statuses, wire
from household.engines.gateway.calls import Job, Request
from household.engines.gateway.dialects import EMBEDDED, fields
from household.engines.gateway.endpoint import Endpoint
from household.engines.gateway.patience import patience_for
from household.engines.gateway.prompt_cache import Prompt, PromptCache, phrases, trail_of

# Marks the place in a prompt's last message where reading ahead stops.
TO_COME = "\N{OBJECT REPLACEMENT CHARACTER}"
PHRASES_A_STEP = 2


@dataclass(frozen=True)
class Reader:
    """Its methods raise Failure or Interrupted."""

    endpoint: Endpoint
    cache: PromptCache
    cancel: Cancel

    def read(self, prompt: Prompt) -> None:
        """Up to TO_COME or, without it, up to the last step, which is left to the request itself."""
        open_ended = TO_COME in prompt[-1].text
        known = prompt[:-1] if open_ended else prompt
        trail = trail_of(known)
        self._protect_wanted_from(trail)
        text = self._as_the_model_sees_it(prompt)
        ends = list(_phrase_ends(known, text))
        for count in range(self.cache.phrases_held(trail) + PHRASES_A_STEP, len(ends), PHRASES_A_STEP):
            self._send(text[: ends[count - 1]], prompt, trail[:count])
        if open_ended:
            self._send(text.rpartition(TO_COME)[0], prompt, trail)

    def _protect_wanted_from(self, trail: list[str]) -> None:
        """Using a slot again costs one token, and makes another the oldest."""
        if self.cache.slots == 1 or self.cache.pushed_out_by(trail) is None:
            return
        wanted = {tuple(trail_of(each[:-1])): each for each in self.cache.wanted()}
        while prompt := wanted.pop(oldest := tuple(self.cache.pushed_out_by(trail) or ()), None):
            self._send(self._as_the_model_sees_it(prompt).rpartition(TO_COME)[0], prompt, list(oldest))

    def _as_the_model_sees_it(self, prompt: Prompt) -> str:
        dialect = EMBEDDED[self.endpoint.api]
        outgoing = dialect.rendering(self.endpoint, Request(Job.ANSWER, tuple(prompt), 1))
        return dialect.rendered(self._ask(outgoing, prompt))

    def _send(self, text: str, prompt: Prompt, trail: list[str]) -> None:
        self.cancel.check()
        if text:
            self.cache.note_read(trail)  # First, since hanging up does not stop it.
            self._ask(EMBEDDED[self.endpoint.api].reading(self.endpoint, text), prompt)

    def _ask(self, outgoing: wire.Outgoing, prompt: Prompt) -> framing.Document:
        patience = patience_for(self.endpoint, Request(Job.ANSWER, tuple(prompt), 1), 1)
        with wire.exchange(outgoing, self.cancel, patience.whole_reply_s) as reply:
            response, body = reply.head(), b"".join(reply.chunks())
        if not response.is_success:
            raise statuses.failure_for(response, body.decode(errors="replace").lower())
        fields.check_for_error(document := framing.parse(body))
        return document


def _phrase_ends(prompt: Prompt, text: str) -> Iterator[int]:
    """It stops early if the model's template changes the messages."""
    end = 0
    for _, phrase in phrases(prompt):
        if (start := text.find(phrase, end)) < 0:
            return
        yield (end := start + len(phrase))
