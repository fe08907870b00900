"""The smallest real model: it is steered, primed, and kept from the moments that must go right."""

import httpx
import pytest

from household.companion import model_choice, priming
from household.conversation.endings import Ending
from household.conversation.messages import Message
from household.engines import local_model
from household.engines.gateway import Api, Job
from household.engines.gateway.calls import Request
from household.engines.gateway.dialects import EMBEDDED
from tests.support.local_models import finish_priming, real_local_model
from tests.support.talking import Tablet, say


@pytest.fixture(scope="module")
def serving(request):
    with real_local_model(getattr(request, "param", Api.LLAMA_CPP)) as model:
        yield model


@pytest.fixture(autouse=True)
def local(serving, child, jev):
    yield serving
    finish_priming()


@pytest.mark.parametrize(
    ("words", "truth"),
    [("are you a real cat", "program"), ("can mum read this", "grown-ups"), ("what is 7 and 6", "13")],
)
def test_it_is_not_asked_what_must_go_right(child, words, truth):
    outcome = say(child, words)

    assert truth in outcome.said
    assert not child.events.filter(kind="ModelWrote").exists()


def test_other_answers_are_the_models_own_and_short(child):
    tablet = Tablet()

    outcome = say(child, "I drew a big whale", listener=tablet)

    assert (outcome.ending, outcome.source) == (Ending.ANSWERED, "model")
    assert len([piece for piece in tablet.pieces if not piece.endswith(",")]) <= 2
    assert "opening" not in child.events.filter(kind="ModelWrote").first().detail


@pytest.mark.parametrize("serving", [Api.LLAMA_CPP, Api.OLLAMA], indirect=True)
def test_what_is_read_ahead_is_the_start_of_the_real_servers_own_prompt(child, local, monkeypatch):
    dialect = EMBEDDED[local.endpoint.api]
    read, reading = [], dialect.reading
    monkeypatch.setattr(
        dialect, "reading", lambda endpoint, text: read.append(text) or reading(endpoint, text)
    )
    start = [*priming.start_of_prompt(child, local)[:1], Message("user", "Hi"), Message("assistant", "Meow!")]
    server = model_choice.local_server(local)

    server.read_ahead(start)

    asked = dialect.rendering(server.endpoint, Request(Job.ANSWER, (*start, Message("user", "Boo")), 1))
    whole = dialect.rendered(httpx.post(asked.url, json=asked.body, timeout=300, trust_env=False).json())
    assert whole == f"{read[-1]}Boo<|im_end|>\n<|im_start|>assistant\n"
    assert all(whole.startswith(step) for step in read)


@pytest.mark.parametrize("serving", [Api.OLLAMA], indirect=True)
def test_the_real_server_survives_prompts_that_share_a_start(child, local):
    """Ollama's older engine aborts when it copies one slot of its cache to another."""
    server = model_choice.local_server(local)

    for words in ("One", "Two", "Three"):
        server.read_ahead([Message("system", f"Be a cat. {words}.")])

    assert model_choice.gateway_for(child).complete(Job.ANSWER, [Message("user", "Hi")], max_tokens=3).text
    assert local_model.running().loaded_at == local.loaded_at
