"""The ways in which a model gets into Ollama: from its library, from huggingface.co, or from a folder."""

import hashlib
import re
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from household.engines.downloads import Progress, model_folder
from household.engines.local_model import catalogue, choice, pretokenizer
from household.engines.local_model.catalogue import Rung
from household.engines.local_model.machine import Machine, model_threads
from household.engines.local_model.ollama import Ollama, OllamaFailed, models_folder
from household.engines.local_model.runner import Loading, Runner
from household.engines.local_model.state import LocalModel

# The runner keeps only as much of a slot as a prompt fills, so any machine has room for two children's.
LEAST_RUNNER_SLOTS = 3
USUAL_SHARE_OF_A_SLOT = 0.25
# SmolLM2's makers publish GGUF files too, but the mirror that the tests run against does not serve them.
HUB_FILES = (
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "model.safetensors",
)
SMOLLM2_SETTINGS = {
    # Given outright, since Ollama only guesses it. A last message of the cat's is left open, to be continued.
    "template": (
        "{{ range $i, $_ := .Messages }}{{ $last := eq (len (slice $.Messages $i)) 1 }}"
        "<|im_start|>{{ .Role }}\n{{ .Content }}"
        "{{ if not $last }}<|im_end|>\n"
        '{{ else if ne .Role "assistant" }}<|im_end|>\n<|im_start|>assistant\n{{ end }}{{ end }}'
    ),
    # Ollama's usual penalty for repeating makes a small cat say "Woof" once it has said "Meow".
    "parameters": {"stop": ["<|im_start|>", "<|im_end|>"], "repeat_penalty": 1.0, "temperature": 0.4},
}


@dataclass(frozen=True)
class Source:
    name: str  # Ollama's name for it.
    title: str
    tiny: bool
    rung: Rung | None = None
    own_files: tuple[Path, ...] = ()

    @property
    def from_library(self) -> bool:
        return self.rung is not None and not self.rung.repo

    def install(self, ollama: Ollama, progress: Progress, importing: Callable[[], None]) -> None:
        if self.from_library:
            ollama.pull(self.name, progress)
            return
        files = self._files(progress)
        importing()
        models_folder().mkdir(parents=True, exist_ok=True)
        # Another home may be at it too.
        with FileLock(models_folder() / "importing.lock"), tempfile.TemporaryDirectory() as scratch:
            if self.name not in ollama.installed():
                amended = [pretokenizer.made_known(file, Path(scratch)) for file in files]
                ollama.create(self.name, amended, self._settings(files))
        if self.rung and self.rung.download_gb > catalogue.STARTER_GB:
            files[-1].unlink(missing_ok=True)  # Three times the size of what was made from it.

    def slots_on(self, machine: Machine) -> int:
        """A model of the family's own may need Ollama's older engine, which aborts when it copies a slot."""
        roomy = self.rung is not None and self.rung.rewinds and self.rung.fits_in(machine)
        return catalogue.slots_for(machine) if roomy else 1

    def load(self, ollama: Ollama, machine: Machine, runner: Runner | None = None) -> LocalModel:
        """In the runner if that can take it, and otherwise in Ollama. The other is left empty."""
        vision, threads = "vision" in ollama.capabilities(self.name), model_threads(machine)
        model = LocalModel(
            *(ollama.url, self.name, catalogue.CONTEXT_TOKENS, vision, threads, self.tiny),
            rewinds=self.rung.rewinds if self.rung else True,
            slots=self.slots_on(machine),
        )
        if runner:
            runner.unload()
            model = self._loaded_in(runner, model, ollama) or model
        if not model.llama_cpp_url:
            ollama.load(self.name, model.context_tokens, threads)
        return replace(model, loaded_at=time.time())

    def _loaded_in(self, runner: Runner, model: LocalModel, ollama: Ollama) -> LocalModel | None:
        # The rest of Ollama's library, and a family's own model, may be in a form that only Ollama reads.
        if not (self.rung and self.rung.rewinds):
            return None
        slots = max(model.slots, LEAST_RUNNER_SLOTS)
        loading = Loading(
            *(self.name, str(ollama.weights(self.name)), model.context_tokens, model.threads),
            set_aside_mb=round(1000 * (slots - 1) * self.rung.slot_gb * USUAL_SHARE_OF_A_SLOT),
            sampling=ollama.sampling(self.name),
        )
        ollama.unload()
        return replace(model, slots=slots, llama_cpp_url=runner.url) if runner.load(loading) else None

    def _files(self, progress: Progress) -> list[Path]:
        if self.rung:
            folder = model_folder(self.rung.repo, HUB_FILES, progress)
            return [folder / name for name in HUB_FILES]
        if not self.own_files:
            raise OllamaFailed("its files are gone")
        return list(self.own_files)

    def _settings(self, files: list[Path]) -> dict[str, Any]:
        if files[0].suffix == ".gguf":
            return {}
        quantisation = {"quantize": self.rung.quantisation if self.rung else "q8_0"}
        return quantisation | (SMOLLM2_SETTINGS if any(map(pretokenizer.is_smollm2s, files)) else {})


def of_rung(rung: Rung) -> Source:
    return Source(rung.name, rung.title, rung.tiny, rung=rung)


def of_choice(wanted: str) -> Source:
    if rung := choice.rung_called(wanted):
        return of_rung(rung)
    path = Path(wanted)
    files = tuple(choice.files_of(path))
    # Named for its files, so that changed ones are imported again.
    facts = repr([(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files])
    label = "-".join(re.findall(r"[a-z0-9]+", path.name.lower()))[:60] or "own"
    name = f"{label}:{hashlib.sha256(facts.encode()).hexdigest()[:8]}"
    return Source(name, path.name, tiny=any(map(pretokenizer.is_smollm2s, files)), own_files=files)
