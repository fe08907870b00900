"""The time to the first sound for Hearthcat, the floor and Pipecat, which answer each question in turn."""

import statistics
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace

import numpy as np
from tqdm import tqdm

from household.basics.cancel import Cancel
from household.basics.errors import CannotStart
from household.companion import model_choice, priming, warm_up
from household.conversation.messages import Message
from household.engines import local_model
from household.engines.gateway import ModelServer
from household.engines.gateway.reading_ahead import TO_COME, Reader
from household.engines.local_model.machine import this_machine
from household.workshop.benchmarks import chat_model, proxies, spoken_questions, tablets
from household.workshop.benchmarks.contenders import floor, hearthcat, pipecat_peer
from household.workshop.benchmarks.contenders.timing import STAGES, WAIT_S, Timing
from household.workshop.benchmarks.running import Figures

TITLE = "From the end of her speech to the first sound, side by side"

# Each is chat, which only the model answers. The first only warms things up.
QUESTIONS = (
    "What do you like to eat?",
    "Do you stay awake at night?",
    "Would you like to go to the moon?",
    "What is your favourite colour?",
    "Have you ever seen a penguin?",
    "What is your favourite game?",
    "Would you like to swim under the water?",
    "Do you like to play in the snow?",
    "Where do you like to sleep?",
    "What is your favourite animal?",
    "Do you like to jump in puddles?",
    "Would you climb a tall tree?",
    "Do you like honey on toast?",
    "What shall we draw today?",
    "Do your whiskers ever tickle?",
    "Have you ever been on a train?",
)
# Each is answered by another source.
KNOWN_QUESTIONS = (
    "What is seven times eight?",
    "Why is the sky blue?",
    "How do you spell rabbit?",
    "How do bees make honey?",
    "Are you a real cat?",
    "Where do penguins live?",
    "What day is it today?",
    "How far away is the moon?",
)
ON_LLAMA_CPP = "pipecat_on_llama_cpp"
SETTLING_S = 0.5
LONGEST_SETTLING_S = 10

Round = dict[str, Timing]


def run(quick: bool = False) -> Figures:
    print("Preparing the models.", file=sys.stderr)
    warm_up.prepare_for_typing()
    warm_up.prepare_for_voice()
    some = slice(3 if quick else None)
    with chat_model.serving(quick) as local:
        rounds, known_ms = _race(local, QUESTIONS[some], KNOWN_QUESTIONS[some])
    if not rounds or not known_ms:
        raise CannotStart("Hearthcat answered too few of the questions, so there is nothing to compare.")
    return summary(rounds) | known_summary(known_ms) | {"model": local.name, "machine": str(this_machine())}


def known_summary(waits_ms: Sequence[float]) -> Figures:
    median_ms, wait_ms = round(statistics.median(waits_ms)), round(1000 * WAIT_S)
    return {
        "known_answer_ms": {"hearthcat": median_ms, "wait": wait_ms},
        "known_answer_to_wait_ratio": median_ms / wait_ms,
        "known_answers_timed": len(waits_ms),
    }


def summary(rounds: Sequence[Round]) -> Figures:
    def of_each(figure: Callable[[list[Timing]], object]) -> Figures:
        return {name: figure([each[name] for each in rounds]) for name in rounds[0]}

    medians = of_each(lambda turns: round(statistics.median(turn.first_sound_ms for turn in turns)))
    return {
        "first_sound_ms": medians,
        "first_sound_p95_ms": of_each(lambda turns: _p95([turn.first_sound_ms for turn in turns])),
        "stages_ms": of_each(lambda turns: _by_stage(turns, statistics.median)),
        "stages_p95_ms": of_each(lambda turns: _by_stage(turns, _p95)),
        "first_sentence_words": of_each(
            lambda turns: statistics.median(len(turn.first_sentence.split()) for turn in turns)
        ),
        **{
            f"hearthcat_to_{name}_ratio": medians["hearthcat"] / median
            for name, median in medians.items()
            if name != "hearthcat"
        },
        # The floor always hears early, so this is a second name for its ratio.
        "hearthcat_to_floor_with_early_hearing_ratio": medians["hearthcat"] / medians["floor"],
        "questions_timed": len(rounds),
    }


def _race(
    local: local_model.LocalModel, questions: Sequence[str], known: Sequence[str]
) -> tuple[list[Round], list[float]]:
    child, model = tablets.new_child("Mia", memories=20), model_choice.local_server(local)
    system = priming.start_of_prompt(child, local)[0]
    rounds: list[Round | None] = []
    with ExitStack() as stack:
        peers = {
            name: (stack.enter_context(pipecat_peer.running(served, system)), served)
            for name, served in _for_pipecat(local).items()
        }
        api_url = stack.enter_context(proxies.hearthcat())
        tablet = stack.enter_context(tablets.connected(api_url.removesuffix("/v1"), child))
        for question in map(spoken_questions.recorded, tqdm(questions, "Asking", unit="question")):
            chat = priming.start_of_prompt(child, local)
            _settle(model, chat)
            if (ours := hearthcat.answer(tablet, child, question)) is None:
                rounds.append(None)
                continue
            _settle(model, chat)
            timings = {"hearthcat": ours, "floor": floor.answer(model, chat, question)}
            for name, (pipecat, served) in peers.items():
                _settle(model if served == local else ModelServer(served.endpoint), chat)
                timings[name] = pipecat.answer(chat, question)
            rounds.append(timings)
        chat_model.wait_until_idle(LONGEST_SETTLING_S)
        recordings = list(map(spoken_questions.recorded, known))
        known_ms = [hearthcat.known_answer_ms(tablet, child, question) for question in recordings]
    return list(filter(None, rounds))[1:], list(filter(None, known_ms))


def _for_pipecat(local: local_model.LocalModel) -> dict[str, local_model.LocalModel]:
    """Its own service for a local model is Ollama. If Hearthcat has llama.cpp, it runs on that too."""
    on_ollama = {"pipecat": replace(local, llama_cpp_url="")}
    return on_ollama | ({ON_LLAMA_CPP: local} if local.llama_cpp_url else {})


def _settle(model: ModelServer, chat: Sequence[Message]) -> None:
    """Each starts on an idle machine, and finds the chat in the model's cache but not the question."""
    chat_model.wait_until_idle(LONGEST_SETTLING_S)
    if model.cache:  # Any slot may hold the question, from the contender before.
        for slot in range(model.cache.slots):
            Reader(model.endpoint, model.cache, Cancel()).read([*chat, Message("user", f"{slot}{TO_COME}")])
    model.read_ahead(chat)
    time.sleep(SETTLING_S)


def _by_stage(turns: Sequence[Timing], figure: Callable[[list[float]], float]) -> dict[str, int]:
    return {stage: round(figure([turn.stages_ms[stage] for turn in turns])) for stage in STAGES}


def _p95(values: list[float]) -> int:
    return round(float(np.percentile(values, 95)))
