"""Where a model is served, and how to speak to it."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from household.basics import model_addresses


class Api(StrEnum):
    OPENAI = auto()
    ANTHROPIC = auto()
    OLLAMA = auto()  # Ollama's native routes
    LLAMA_CPP = auto()

    @property
    def is_embedded(self) -> bool:
        """It is spoken only to the model that `up` runs."""
        return self in (Api.OLLAMA, Api.LLAMA_CPP)


@dataclass(frozen=True)
class Endpoint:
    api: Api
    url: str
    model: str
    key: str = field(default="", repr=False)
    context_tokens: int | None = None
    patience_s: float | None = None  # for each word, the first included
    threads: int | None = None

    @property
    def host(self) -> str:
        return model_addresses.host(self.url)

    @property
    def at_home(self) -> bool:
        return model_addresses.is_at_home(self.url, self.model)
