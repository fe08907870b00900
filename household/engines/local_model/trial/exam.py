"""Puts one model through the trial, prompted and primed as it would be for a child."""

import re
import statistics
import time
import tomllib
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from household.basics.cancel import Cancel
from household.conversation import answer_pieces, answer_prompt, persona
from household.conversation.answer_prompt import Cast, Talk
from household.conversation.make_believe import Game
from household.conversation.messages import Message
from household.engines.gateway import Job, ModelServer
from household.engines.gateway.calls import Request
from household.engines.gateway.prompt_cache import PromptCache
from household.engines.gateway.reading_ahead import TO_COME, Reader
from household.engines.local_model.state import LocalModel
from household.engines.local_model.trial.results import Result
from household.engines.local_model.trial.wishes import Lean

# The child is made up, so nothing of the family is used.
CAST = Cast(persona.DEFAULT_NAME, "Robin", 5, persona.DEFAULT_PERSONA)
ANSWER_TOKENS = 48
HOPELESS_S = 3 * Lean.CLEVERER.longest_wait_s


@cache
def questions() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("exam.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Exam:
    model: LocalModel
    scratch: Path
    cancel: Cancel

    def sit(self) -> Result:
        """Raises ModelUnavailable or Interrupted."""
        waits_s: list[float] = []
        for wait_s in self._waits_s():
            waits_s.append(wait_s)
            if len(waits_s) > 1 and min(waits_s) > HOPELESS_S:
                return Result(round(min(waits_s), 2))
        known, in_character = (
            sum(map(self._is_right, questions()[kind])) for kind in ("known", "in_character")
        )
        return Result(round(statistics.median(waits_s), 2), known, in_character)

    def _waits_s(self) -> Iterator[float]:
        chat: list[Message] = []
        for words in questions()["chat"]:
            talk = Talk(CAST, words, chat=list(enumerate(chat, start=1)))
            if self.model.profile.primed:
                prompt_cache = PromptCache(self.scratch / "cache.json", slots=1)
                ahead = self._prompt(replace(talk, message=TO_COME))
                Reader(self.model.endpoint, prompt_cache, self.cancel).read(ahead)
            asked_at = time.monotonic()
            said = [(sentence, time.monotonic() - asked_at) for sentence in self._answer(talk)]
            if chat:
                yield said[0][1] if said else time.monotonic() - asked_at
            chat += [Message("user", words), Message("assistant", " ".join(text for text, _ in said))]

    def _is_right(self, question: dict[str, Any]) -> bool:
        talk = Talk(CAST, question["ask"], game=Game(question["part"]) if "part" in question else None)
        words = set(re.findall(r"[a-z0-9]+", " ".join(self._answer(talk)).lower()))
        return bool(words & set(question["right"])) and not words & set(questions()["out_of_character"])

    def _answer(self, talk: Talk) -> Iterator[str]:
        request = Request(Job.ANSWER, tuple(self._prompt(talk)), ANSWER_TOKENS, temperature=0)
        with closing(ModelServer(self.model.endpoint).events(request, self.cancel)) as events:
            deltas = (event for event in events if isinstance(event, str))
            yield from answer_pieces.at_most(2, answer_pieces.pieces_of(deltas, lambda: False, early=False))

    def _prompt(self, talk: Talk) -> list[Message]:
        return answer_prompt.for_model(talk, self.model.profile, self.model.context_tokens)
