"""A server that runs a model from Ollama's store in Ollama's place, because it is quicker at it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Loading:
    name: str
    file: str
    context_tokens: int
    threads: int
    set_aside_mb: int  # for prompts other than the one in hand
    sampling: Mapping[str, float]


class Runner(Protocol):
    @property
    def url(self) -> str: ...

    def load(self, loading: Loading) -> bool:
        """In place of the model that it had. False if it cannot run this one."""

    def unload(self) -> None: ...

    def is_loaded(self) -> bool: ...
