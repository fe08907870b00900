"""This machine's own model: the smallest real one, or a fake in its place."""

import itertools
import threading
import time
from contextlib import contextmanager

import pytest

from household.appliance.services import ollama
from household.engines.gateway import Api
from household.engines.local_model import state
from tests.support.fake_model import FakeModel
from tests.support.ollama_cache import Slots


@contextmanager
def fake_local_model(name="smollm2:360m", slots=1, **more):
    """Each of its answers is a new one."""
    counter = itertools.count()
    with FakeModel(lambda _: f"That is thing {next(counter)} for today.") as fake:
        fake.slots = Slots(slots)
        model = state.LocalModel(fake.root, name, 4096, False, 1, slots=slots, loaded_at=time.time(), **more)
        with state.published(state.Status(state.Stage.READY, "", model=model)):
            try:
                yield fake
            finally:
                finish_priming()


@contextmanager
def real_local_model(runtime):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEARTHCAT_LLAMA_CPP", "on" if runtime == Api.LLAMA_CPP else "off")
        with ollama.serving("smollm2:135m") as model:
            assert model.endpoint.api == runtime
            yield model


def finish_priming():
    for thread in threading.enumerate():
        if thread.name == "priming":
            thread.join(60)
