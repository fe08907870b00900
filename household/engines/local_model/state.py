"""What the local model is doing, shared through a file with the home's other processes."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path

import psutil

from household.basics.files import write_whole
from household.basics.folders import home
from household.conversation import profiles
from household.engines.gateway.endpoint import Api, Endpoint


class Stage(StrEnum):
    OFF = "off"
    PREPARING = "preparing"
    READY = "ready"
    FAILED = "failed"


@dataclass(frozen=True)
class LocalModel:
    url: str  # Ollama's
    name: str
    context_tokens: int
    vision: bool
    threads: int
    tiny: bool = False  # It is a SmolLM2, whatever it is called.
    rewinds: bool = True  # Its cache can go back to an earlier point in a prompt.
    slots: int = 1  # prompts that its cache holds
    loaded_at: float = 0
    llama_cpp_url: str = ""  # if that runs it, and not Ollama

    @property
    def endpoint(self) -> Endpoint:
        api = Api.LLAMA_CPP if self.llama_cpp_url else Api.OLLAMA
        url = self.llama_cpp_url or self.url
        return Endpoint(api, url, self.name, context_tokens=self.context_tokens, threads=self.threads)

    @property
    def profile(self) -> profiles.Profile:
        kind = profiles.TINY if self.tiny else profiles.by_name(self.name)
        return profiles.on_this_machine(kind, primed=self.rewinds)


@dataclass(frozen=True)
class News:
    """What the trial of better models is doing."""

    message: str = ""  # For a parent.
    is_due: bool = False  # It has work to do, or is doing it.
    asks_for: str = ""  # The model that it would try next, if a parent allowed the download.
    progress: float | None = None


@dataclass(frozen=True)
class Status:
    stage: Stage
    message: str  # For a parent.
    progress: float | None = None  # From 0 to 1, during a download.
    model: LocalModel | None = None
    trial: News = field(default_factory=News)


OFF = Status(Stage.OFF, "No model runs on this machine.")


def status() -> Status:
    try:
        saved = json.loads(_file().read_bytes())
    except (FileNotFoundError, ValueError):
        return OFF
    if not psutil.pid_exists(saved["pid"]):
        return OFF
    model = LocalModel(**saved["model"]) if saved["model"] else None
    return Status(
        Stage(saved["stage"]), saved["message"], saved["progress"], model, News(**saved.get("trial", {}))
    )


def publish(now: Status) -> None:
    write_whole(_file(), json.dumps(asdict(now) | {"pid": os.getpid()}).encode())


def withdraw() -> None:
    with suppress(OSError):
        _file().unlink()


@contextmanager
def published(now: Status) -> Iterator[None]:
    publish(now)
    try:
        yield
    finally:
        withdraw()


def _file() -> Path:
    return home() / "local-model-status.json"
