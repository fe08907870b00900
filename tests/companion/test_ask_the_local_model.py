"""The gateway against the real model server and the smallest real model."""

import json

import pytest

from household.basics.cancel import Cancel
from household.basics.errors import Interrupted, ModelUnavailable
from household.companion import model_choice
from household.conversation.messages import Message
from household.engines import vision
from household.engines.gateway import Api, Job
from household.family import configuring, ledger
from tests.support.local_models import real_local_model
from tests.support.talking import photo

ASK = [Message("user", "What is the capital of France?")]
STORY = [Message("user", "Tell me a long story about a dragon.")]


@pytest.fixture(scope="module", params=[Api.LLAMA_CPP, Api.OLLAMA])
def local(request):
    with real_local_model(request.param) as running:
        yield running


@pytest.fixture(params=["native", "openai"])
def gateway(request, local, child):
    if request.param == "openai":
        address = [f"model.url={local.endpoint.url}", f"model.name={local.name}"]
        configuring.apply([*address, "model.local_fallback=no", "model.patience=120"])
    return model_choice.gateway_for(child)


def test_it_answers_and_its_own_count_goes_in_the_ledger(gateway, child):
    reply = gateway.complete(Job.ANSWER, ASK, max_tokens=12, temperature=0)
    assert "Paris" in reply.text
    assert not reply.usage.estimated
    assert ledger.tokens_used_today(child) == reply.usage.total_tokens


def test_it_streams_until_the_cap_cuts_it_off(gateway):
    with gateway.stream(Job.ANSWER, STORY, max_tokens=5, temperature=0) as stream:
        assert len(list(stream)) > 1
    assert (stream.cut_off, stream.usage.output_tokens) == (True, 5)


def test_it_keeps_to_a_schema(gateway):
    schema = {"type": "object", "properties": {"city": {"enum": ["Paris", "Rome"]}}, "required": ["city"]}
    reply = gateway.complete(Job.FACT, ASK, max_tokens=40, schema=schema, temperature=0)
    assert json.loads(reply.text)["city"] in ("Paris", "Rome")


def test_it_can_be_interrupted(gateway):
    cancel = Cancel()
    with (
        pytest.raises(Interrupted),
        gateway.stream(Job.ANSWER, STORY, max_tokens=500, cancel=cancel) as stream,
    ):
        for _ in stream:
            cancel.set()


def test_it_answers_when_the_chosen_model_is_down_unless_parents_say_not(local, child, model):
    model.fail(503)
    assert model_choice.gateway_for(child).complete(Job.ANSWER, ASK, max_tokens=3).model == local.name

    configuring.apply(["model.local_fallback=no"])
    with pytest.raises(ModelUnavailable, match="error 503"):
        model_choice.gateway_for(child).complete(Job.ANSWER, ASK, max_tokens=3)


def test_a_prompt_that_is_too_long_is_an_error_and_not_silently_cut(local, child):
    with pytest.raises(ModelUnavailable, match="prompt this long"):
        model_choice.gateway_for(child).complete(
            Job.ANSWER, [Message("user", "owl 7 " * 4_000)], max_tokens=3
        )


@pytest.mark.parametrize("local", [Api.LLAMA_CPP], indirect=True)
def test_a_picture_goes_to_the_vision_model_since_this_one_cannot_see(local, child):
    vision.prepare()
    reply = model_choice.gateway_for(child).complete(
        Job.PICTURE, [Message("user", "", (photo(),))], max_tokens=100
    )
    assert reply.model == vision.NAME
    assert ledger.tokens_used_today(child) == reply.usage.total_tokens > 0
