"""The smallest real model on the real llama.cpp, and the ways back to Ollama."""

from pathlib import Path

import httpx
import psutil
import pytest
from tokenizers import Tokenizer

from household.appliance.services import ollama
from household.basics import folders, processes
from household.basics.cancel import Cancel
from household.conversation.messages import Message
from household.engines import local_model
from household.engines.downloads import model_folder
from household.engines.gateway import Api, Job, ModelServer
from household.engines.gateway.calls import Request
from household.engines.gateway.dialects import llama_cpp
from household.engines.gateway.prompt_cache import PromptCache
from household.engines.local_model import keeper, machine
from household.engines.local_model.ollama import Ollama
from tests.support.stack import SMALLEST_MODEL, wait_for

OPENING = "<|im_start|>system\n{}<|im_end|>\n<|im_start|>user\n{}<|im_end|>\n<|im_start|>assistant\n"
CAPITAL = [Message("system", "Be brief."), Message("user", "What is the capital of France?")]


@pytest.fixture(scope="class")
def model(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEARTHCAT_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setattr(keeper, "CHECK_EVERY_S", 0.1)
        with ollama.serving(SMALLEST_MODEL) as serving:
            yield serving


def answer(model, messages, job=Job.ANSWER):
    events = ModelServer(model.endpoint).events(Request(job, messages, 12, temperature=0), Cancel())
    return "".join(event for event in events if isinstance(event, str))


def tokens_read(model, messages):
    """Those that it had to read for this prompt, and those that it held already."""
    asked = llama_cpp.chat(model.endpoint, Request(Job.ANSWER, messages, 1), frozenset())
    reply = httpx.post(asked.url, json=asked.body | {"stream": False}, timeout=300, trust_env=False).json()
    return reply["timings"]["prompt_n"], reply["timings"]["cache_n"]


def own_tokens(text):
    folder = model_folder(local_model.CATALOGUE[-1].repo, ["tokenizer.json"])
    return len(Tokenizer.from_file(str(folder / "tokenizer.json")).encode(text).ids)


def runners():
    return [each for each in processes.marked("ollama") if "llama_cpp_server" in " ".join(each.cmdline())]


class TestOnceItRuns:
    def test_it_holds_the_only_copy_and_listens_on_loopback_at_a_low_priority(self, model):
        [runner] = runners()
        listening = {each.laddr.ip for each in runner.net_connections() if each.status == psutil.CONN_LISTEN}

        assert (model.endpoint.api, Ollama(model.url).loaded()) == (Api.LLAMA_CPP, [])
        assert listening == {"127.0.0.1"}
        assert runner.nice() > psutil.Process().nice()

    def test_it_needs_no_libgomp_from_the_system(self, model):
        [libgomp] = {each.path for each in runners()[0].memory_maps() if "libgomp" in each.path}

        assert Path(libgomp).is_relative_to(folders.cache().resolve())

    def test_it_is_prompted_in_its_own_format_and_reads_as_it_was_taught_to(self, model):
        words = "Don't worry, I'm 5! We'll see Mia's 123 cats; they're \"well-fed\", aren't they?"

        read = tokens_read(model, [Message("system", "Be a cat."), Message("user", words)])

        assert sum(read) == own_tokens(OPENING.format("Be a cat.", words))

    def test_it_goes_on_from_words_that_are_put_in_its_mouth_without_repeating_them(self, model):
        rest = answer(model, [*CAPITAL, Message("assistant", "The capital of France is")])

        assert rest.strip().startswith("Paris")

    def test_an_answer_has_no_stage_direction_however_often_it_is_shown_one(self, model):
        shown = [Message("user", "Hello"), Message("assistant", "(waves) Hello!")] * 4
        messages = [*shown, Message("user", "Hello")]

        assert "(" in answer(model, messages, Job.SUMMARY)
        assert "(" not in answer(model, messages)

    def test_two_childrens_prompts_stay_read_through_other_work(self, model, tmp_path):
        server = ModelServer(model.endpoint, PromptCache(tmp_path / "cache.json", model.slots))
        starts = [[Message("system", f"This is {name}. " + "Be kind. " * 12)] for name in ("Mia", "Leo")]
        for start in starts:
            server.read_ahead(start)
        answer(model, CAPITAL)

        read = [tokens_read(model, [*start, Message("user", "Boo")])[0] for start in starts * 2]

        assert read[:2] == [own_tokens("Boo<|im_end|>\n<|im_start|>assistant\n")] * 2
        assert max(read) == read[0]

    def test_it_shows_her_words_to_no_page_and_no_log(self, model):
        answer(model, [Message("user", "My secret is a purple walrus.")])
        origin = {"Origin": "http://stranger.example"}

        slots = httpx.get(f"{model.llama_cpp_url}/slots", headers=origin, trust_env=False)

        assert not slots.is_success
        assert slots.headers["Access-Control-Allow-Origin"] == model.llama_cpp_url
        assert "walrus" not in (folders.home() / "logs/ollama.log").read_text()

    def test_it_is_started_again_if_it_dies(self, model):
        runners()[0].kill()

        wait_for(lambda: local_model.running().loaded_at > model.loaded_at, "the model to be loaded again")

        assert "Paris" in answer(model, CAPITAL)


@pytest.mark.parametrize("why", ["declined", "an older processor", "it cannot read the file"])
def test_ollama_runs_the_model_where_llama_cpp_does_not(new_home, tmp_path, monkeypatch, why):
    if why == "declined":
        monkeypatch.setenv("HEARTHCAT_LLAMA_CPP", " Off")
    elif why == "an older processor":
        (tmp_path / "cpuinfo").write_text("model name: Old\nflags: lm sse4_2 avx\n")
        monkeypatch.setattr(machine, "PROCESSOR", tmp_path / "cpuinfo")
    else:
        (tmp_path / "damaged.gguf").write_text("GGUF")
        monkeypatch.setattr(Ollama, "weights", lambda *_: tmp_path / "damaged.gguf")

    with ollama.serving(SMALLEST_MODEL) as model:
        assert (model.endpoint.api, runners()) == (Api.OLLAMA, [])
        assert "Paris" in answer(model, CAPITAL)
