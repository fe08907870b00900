import httpx
import pytest
from tokenizers import Tokenizer

from household.appliance.services import ollama
from household.engines import local_model
from household.engines.downloads import model_folder
from tests.support.stack import SMALLEST_MODEL

RULES = {"role": "system", "content": "Be a cat."}
OPENING = "<|im_start|>system\nBe a cat.<|im_end|>\n<|im_start|>user\n{}<|im_end|>\n<|im_start|>assistant\n"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEARTHCAT_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("HEARTHCAT_LLAMA_CPP", "off")
        with ollama.serving(SMALLEST_MODEL) as serving:
            yield serving


def chat(model, words, *more, **extras):
    options = {"num_ctx": model.context_tokens, "num_thread": model.threads, "num_predict": 1}
    messages = [RULES, {"role": "user", "content": words}, *more]
    request = {"model": model.name, "messages": messages, "options": options, "stream": False, **extras}
    return httpx.post(f"{model.url}/api/chat", json=request, timeout=300, trust_env=False).json()


def prompt(model, words, *more):
    return chat(model, words, *more, _debug_render_only=True)["_debug_info"]["rendered_template"]


def test_it_is_in_memory_before_the_first_turn(model):
    [loaded] = httpx.get(f"{model.url}/api/ps", trust_env=False).json()["models"]

    assert (loaded["name"], loaded["context_length"]) == (SMALLEST_MODEL, model.context_tokens)


def test_it_is_prompted_in_its_own_format(model):
    assert prompt(model, "Hi") == OPENING.format("Hi")


def test_an_answer_that_has_been_begun_is_left_open(model):
    assert prompt(model, "Hi", {"role": "assistant", "content": "Meow,"}) == OPENING.format("Hi") + "Meow,"


def test_it_reads_contractions_and_numbers_as_it_was_taught_to(model):
    words = (
        "Don't worry, I'm 5! We'll see Mia's 123 cats; they're \"well-fed\", aren't they?\n- I'd say it's so."
    )
    folder = model_folder(local_model.CATALOGUE[-1].repo, ["tokenizer.json"])
    own_tokens = Tokenizer.from_file(str(folder / "tokenizer.json")).encode(OPENING.format(words)).ids

    assert chat(model, words)["prompt_eval_count"] == len(own_tokens)
