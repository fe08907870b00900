"""What the local model holds of the prompts that it has read. It cannot be asked, so it is worked out.

Ollama has a few slots. A prompt that goes on from all that a slot holds stays in that slot. Any other takes
the slot that was used longest ago, starting from a copy of the longest match (runner/llamarunner/cache.go).
llama.cpp sets prompts aside until its room for them is full, which comes to much the same.
The record is a file of hashes, which the home's processes share. A wrong one costs time and nothing else.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from filelock import FileLock

from household.conversation.messages import Message

LOCK_S = 0.2
# A few words, ending before a space, where a tokenizer would cut too.
_PHRASE = re.compile(r"(?: *[^ ]+){1,6}")
_ANSWERED = "answered"

Prompt = Sequence[Message]
Trail = list[str]  # for each phrase of a prompt, a hash of everything up to its end


def phrases(prompt: Prompt) -> Iterator[tuple[str, str]]:
    return ((message.role, phrase) for message in prompt for phrase in _PHRASE.findall(message.text))


def trail_of(prompt: Prompt) -> Trail:
    so_far, trail = hashlib.blake2s(digest_size=4), []
    for phrase in phrases(prompt):
        so_far.update(repr(phrase).encode())
        trail.append(so_far.hexdigest())
    return trail


@dataclass(frozen=True)
class PromptCache:
    file: Path
    slots: int
    loaded_at: float = 0  # A model that has been loaded again holds nothing.
    # The prompts that should stay in their slots, each ending where a child's next words will come.
    wanted: Callable[[], Sequence[Prompt]] = tuple

    def phrases_held(self, trail: Trail) -> int:
        return max((_shared(trail, held) for held in self._read()), default=0)

    def pushed_out_by(self, trail: Trail) -> Trail | None:
        held = self._read()
        return held[0] if len(held) == self.slots and _continued(held, trail) is None else None

    def note_read(self, trail: Trail) -> None:
        with suppress(OSError), FileLock(f"{self.file}.lock", timeout=LOCK_S):
            held = self._read()
            if (continued := _continued(held, trail)) is not None:
                held.remove(continued)
            self.file.write_text(json.dumps([self.loaded_at, [*held, trail][-self.slots :]]))

    def note_answered(self, prompt: Prompt, answer: str) -> None:
        """The model wrote on a little before it was stopped, so no later prompt goes on from this one."""
        self.note_read([*trail_of([*prompt, Message("assistant", answer)]), _ANSWERED])

    def _read(self) -> list[Trail]:
        """The slot that was used longest ago comes first."""
        try:
            loaded_at, held = json.loads(self.file.read_bytes())
        except (OSError, ValueError):
            return []
        return held if loaded_at == self.loaded_at else []


def _shared(one: Trail, other: Trail) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))


def _continued(held: list[Trail], trail: Trail) -> Trail | None:
    longest = max(held, key=lambda each: (_shared(each, trail), -len(each)), default=None)
    return longest if longest is not None and _shared(longest, trail) == len(longest) else None
