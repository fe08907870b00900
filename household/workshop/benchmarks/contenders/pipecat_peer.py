"""Starts `pipecat_bot` in Pipecat's own environment, on Hearthcat's models, and asks it questions."""

import base64
import json
import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import httpx

from household.appliance.services import application
from household.basics import folders
from household.basics.errors import CannotStart
from household.companion.model_calls import ANSWER_TOKENS
from household.conversation.messages import Message
from household.engines import hearing, speaking
from household.engines.hearing import model_files
from household.engines.loading import cores
from household.engines.local_model import LocalModel
from household.engines.local_model import ollama as store
from household.workshop.benchmarks import peers
from household.workshop.benchmarks.contenders.timing import PAUSE_S, WAIT_S, Timing, microphone_chunks

VERSION = "1.15.0"
# Its route on Ollama would use 1.0 for both, whatever the model names.
USUAL_SAMPLING = {key: store.USUAL_SAMPLING[key] for key in ("temperature", "top_p")}


class Pipecat:
    def __init__(self, bot: subprocess.Popen[str]) -> None:
        self._bot = bot

    def answer(self, chat: Sequence[Message], question: hearing.Recording) -> Timing:
        assert self._bot.stdin and self._bot.stdout
        asked = {
            "chat": [{"role": message.role, "content": message.text} for message in chat[1:]],
            "chunks": [base64.b64encode(chunk).decode() for chunk in microphone_chunks(question)],
        }
        print(json.dumps(asked), file=self._bot.stdin, flush=True)
        if not (line := self._bot.stdout.readline()):
            raise CannotStart("Pipecat stopped; its own words are above.")
        sentence, ends = json.loads(line)
        return Timing(sentence, [("waiting", WAIT_S), *ends.items()])


@contextmanager
def running(local: LocalModel, system: Message) -> Iterator[Pipecat]:
    """Every chat must begin with `system`. The hearing model and the voice must have been prepared.

    It asks the server that holds `local`.
    """
    python = peers.installed("pipecat-ai", "whisper,piper", VERSION) / "python"
    # It gets the thread settings that Hearthcat's server has.
    environment = peers.environment() | application.ENVIRONMENT | {"LOGURU_LEVEL": "ERROR"}
    environment |= {"OMP_NUM_THREADS": str(cores()), "GOMP_SPINCOUNT": os.environ["GOMP_SPINCOUNT"]}
    with _same_model_on_v1(local) as model:
        settings = {
            "whisper": str(model_files.for_size(hearing.size_for("auto"))),
            "voice": str(_voice_as_piper_names_it()),
            "url": f"{local.endpoint.url}/v1",
            "model": model | {"system_instruction": system.text},
            "pause_s": PAUSE_S,
            "wait_s": WAIT_S,
        }
        command = [str(python), "-I", str(Path(__file__).with_name("pipecat_bot.py")), json.dumps(settings)]
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, env=environment, text=True, **pipes) as bot:
            try:
                yield Pipecat(bot)
            finally:
                bot.kill()


@contextmanager
def _same_model_on_v1(local: LocalModel) -> Iterator[dict[str, Any]]:
    """Pipecat's route cannot set the threads, and Ollama would reload the model for each of its turns.

    So they are set in a second name for the same weights.
    """
    name = f"{folders.home().name}-pipecat-{local.endpoint.api}".replace("_", "0")
    loaded_with = {"num_thread": local.threads, "num_ctx": local.context_tokens}
    with closing(store.Ollama(local.url)) as models:
        sampling = {key: value for key, value in models.sampling(local.name).items() if key in USUAL_SAMPLING}
    with httpx.Client(base_url=local.url, timeout=600, trust_env=False) as ollama:
        creation = {"model": name, "from": local.name, "parameters": loaded_with, "stream": False}
        ollama.post("/api/create", json=creation).raise_for_status()
        try:
            yield {"model": name, "max_tokens": ANSWER_TOKENS, **sampling}
        finally:
            ollama.request("DELETE", "/api/delete", json={"model": name})


def _voice_as_piper_names_it() -> Path:
    ours, theirs = folders.cache() / "voices" / speaking.DEFAULT_VOICE, folders.home() / "voice.onnx"
    if not theirs.exists():
        theirs.symlink_to(ours / "voice.onnx")
        theirs.with_suffix(".onnx.json").symlink_to(ours / "voice.json")
    return theirs
