"""One module for each API: how a request is written and how its reply is read."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Protocol

from household.engines.gateway.calls import Event, Request
from household.engines.gateway.dialects import anthropic, llama_cpp, ollama, openai
from household.engines.gateway.endpoint import Api, Endpoint
from household.engines.gateway.framing import Document
from household.engines.gateway.wire import Outgoing


class Dialect(Protocol):
    @property
    def OPTIONAL(self) -> Mapping[str, tuple[str, ...]]:
        """Parameters that some models reject, each with the words that such a rejection uses."""

    def chat(self, endpoint: Endpoint, request: Request, rejected: Set[str]) -> Outgoing: ...

    def read(self, documents: Iterable[Document]) -> Iterator[Event]: ...

    def listing(self, endpoint: Endpoint) -> Outgoing: ...


class ReadsAhead(Dialect, Protocol):
    def rendering(self, endpoint: Endpoint, request: Request) -> Outgoing: ...

    def rendered(self, document: Document) -> str: ...

    def reading(self, endpoint: Endpoint, text: str) -> Outgoing: ...


EMBEDDED: dict[Api, ReadsAhead] = {Api.OLLAMA: ollama, Api.LLAMA_CPP: llama_cpp}
DIALECTS: dict[Api, Dialect] = {Api.OPENAI: openai, Api.ANTHROPIC: anthropic, **EMBEDDED}
