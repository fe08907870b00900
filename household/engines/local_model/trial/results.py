"""How each model did on this machine. It is kept in the cache beside the models, so homes share it."""

import hashlib
import json
import time
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from household.basics.files import write_whole
from household.basics.folders import cache
from household.engines.local_model.machine import Machine, has_nvidia_gpu, model_threads, suits_llama_cpp

TRY_AGAIN_AFTER_S = 24 * 60 * 60


@dataclass(frozen=True)
class Result:
    first_sentence_s: float | None = None  # None if it was not measured
    known: int = 0
    in_character: int = 0
    trouble: str = ""  # a clause that says why it was not measured
    doubtful: bool = False  # The machine was busy with something else.
    downloaded_gb: float = 0  # without asking
    outdated: bool = False  # A parent asked for another try.
    at: float = field(default_factory=time.time)

    @property
    def score(self) -> int:
        return self.known + self.in_character

    @property
    def is_due_again(self) -> bool:
        unsettled = bool(self.trouble) or self.doubtful
        return self.outdated or (unsettled and abs(time.time() - self.at) > TRY_AGAIN_AFTER_S)


def read(machine: Machine) -> dict[str, Result]:
    try:
        return {name: Result(**each) for name, each in json.loads(_file(machine).read_bytes()).items()}
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def keep(machine: Machine, results: dict[str, Result]) -> None:
    """Adds to those that are kept."""
    saved = {name: asdict(result) for name, result in (read(machine) | results).items()}
    write_whole(_file(machine), json.dumps(saved).encode())


def outdate(machine: Machine) -> None:
    """Each stands until it has been measured again."""
    keep(machine, {name: replace(result, outdated=True) for name, result in read(machine).items()})


def forget_measurements(machine: Machine) -> None:
    spent = {name: result.downloaded_gb for name, result in read(machine).items()}
    keep(machine, {name: Result(downloaded_gb=gb, outdated=True) for name, gb in spent.items()})


def _file(machine: Machine) -> Path:
    """A disk that moves to another machine starts afresh."""
    facts = repr((machine.processor, model_threads(machine), has_nvidia_gpu(), suits_llama_cpp()))
    return cache() / "trials" / f"{hashlib.sha256(facts.encode()).hexdigest()[:12]}.json"
