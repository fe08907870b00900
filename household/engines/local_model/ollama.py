"""The parts of Ollama's own API that fetch, import and load a model."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx

from household.basics.folders import cache
from household.engines.downloads import Progress

LIBRARY_ANSWERS_WITHIN_S = 8
SLOWEST_STEP_S = 3600  # Converting a large model says nothing for minutes.
# Ollama's own, for a model that names none.
USUAL_SAMPLING = {"temperature": 0.8, "top_p": 0.9, "repeat_penalty": 1.1}


class OllamaFailed(Exception):
    """Its message is a clause that names the cause."""


class LibraryUnreachable(OllamaFailed):
    pass


def models_folder() -> Path:
    return cache() / "ollama"


class Ollama:
    def __init__(self, url: str) -> None:
        self.url = url
        # No proxy for loopback, and no certificates to load for plain HTTP.
        self._client = httpx.Client(base_url=url, timeout=SLOWEST_STEP_S, trust_env=False, verify=False)

    def close(self) -> None:
        self._client.close()

    def loaded(self) -> list[str] | None:
        """The models in memory, or None while the server is not answering."""
        try:
            return [model["name"] for model in self._client.get("/api/ps", timeout=5).json()["models"]]
        except (httpx.HTTPError, ValueError, KeyError):
            return None

    def installed(self) -> set[str]:
        with self._asking("GET", "/api/tags") as response:
            return {model["name"] for model in json.loads(response.read())["models"] or []}

    def capabilities(self, name: str) -> list[str]:
        return self._shown(name).get("capabilities", [])

    def weights(self, name: str) -> Path:
        """The model's GGUF file."""
        lines = self._shown(name).get("modelfile", "").splitlines()
        return Path(next((line.removeprefix("FROM ") for line in lines if line.startswith("FROM ")), ""))

    def sampling(self, name: str) -> dict[str, float]:
        own = dict(line.split(maxsplit=1) for line in self._shown(name).get("parameters", "").splitlines())
        return {key: float(own.get(key, usual)) for key, usual in USUAL_SAMPLING.items()}

    def unload(self) -> None:
        for name in self.loaded() or ():
            list(self._steps("/api/generate", {"model": name, "keep_alive": 0}))

    def load(self, name: str, context_tokens: int, threads: int) -> None:
        """Load it with the options that turns send, since other options would load it afresh."""
        options = {"num_ctx": context_tokens, "num_thread": threads}
        list(self._steps("/api/generate", {"model": name, "keep_alive": -1, "options": options}))

    def pull(self, name: str, progress: Progress) -> None:
        try:
            # A first, impatient try finds out whether the library is there. A pull that is dropped resumes.
            any(
                "total" in step
                for step in self._steps("/api/pull", {"model": name}, LIBRARY_ANSWERS_WITHIN_S)
            )
        except OllamaFailed as error:
            if isinstance(error.__cause__, httpx.ReadTimeout) or "dial tcp" in str(error):
                raise LibraryUnreachable("Ollama's library is out of reach") from error
            raise
        step = {}
        for step in self._steps("/api/pull", {"model": name}):
            if "total" in step:
                progress(name, step.get("completed", 0), step["total"])
        if step.get("status") != "success":
            raise OllamaFailed("the download broke off")

    def create(self, name: str, files: Sequence[Path], settings: Mapping[str, Any]) -> None:
        before = _blobs()
        try:
            digests = {file.name: self._upload(file) for file in files}
            steps = list(self._steps("/api/create", {"model": name, "files": digests, **settings}))
        finally:
            _remove_unused(_blobs() - before)
            _remove_scratch()
        if not steps or steps[-1].get("status") != "success":
            raise OllamaFailed("the import broke off")

    def _shown(self, name: str) -> dict[str, Any]:
        with self._asking("POST", "/api/show", json={"model": name}) as response:
            return json.loads(response.read())

    def _upload(self, path: Path) -> str:
        with path.open("rb") as file:
            digest = f"sha256:{hashlib.file_digest(file, 'sha256').hexdigest()}"
            file.seek(0)
            with self._asking("POST", f"/api/blobs/{digest}", content=file):
                return digest

    def _steps(
        self, path: str, body: Mapping[str, Any], wait_s: int = SLOWEST_STEP_S
    ) -> Iterator[dict[str, Any]]:
        with self._asking("POST", path, json=body, timeout=wait_s) as response:
            for step in map(json.loads, filter(None, response.iter_lines())):
                if "error" in step:  # It can follow a 200.
                    raise OllamaFailed(step["error"])
                yield step

    @contextmanager
    def _asking(self, method: str, path: str, **options: Any) -> Iterator[httpx.Response]:
        try:
            with self._client.stream(method, path, **options) as response:
                if response.is_error:
                    raise OllamaFailed(json.loads(response.read())["error"])
                yield response
        except (httpx.HTTPError, ValueError, KeyError) as error:
            raise OllamaFailed("the model server did not answer properly") from error


def _blobs() -> set[Path]:
    return {blob for blob in (models_folder() / "blobs").glob("sha256-*") if "partial" not in blob.name}


def _remove_scratch() -> None:
    """What a server that was killed in the middle of an import leaves behind."""
    for folder in models_folder().glob("ollama-safetensors*"):
        shutil.rmtree(folder, ignore_errors=True)
    for pattern in ("[qQ][48]_*", "sha256-[0-9]*"):  # A finished blob has a hash for its name.
        for file in (models_folder() / "blobs").glob(pattern):
            if len(file.name) < 30:
                file.unlink(missing_ok=True)


def _remove_unused(blobs: set[Path]) -> None:
    """An import leaves its input and an unquantised copy behind, four times the model's size together."""
    manifests = "".join(
        each.read_text() for each in (models_folder() / "manifests").rglob("*") if each.is_file()
    )
    for blob in blobs:
        if blob.name.removeprefix("sha256-") not in manifests:
            blob.unlink(missing_ok=True)
