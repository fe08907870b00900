"""Two children take turns at one machine, over the tablet's socket, with nothing read ahead for them."""

import itertools
import statistics
from contextlib import ExitStack

import numpy as np
from tqdm import tqdm

from household.basics.errors import CannotStart
from household.companion import warm_up
from household.workshop.benchmarks import chat_model, proxies, side_by_side, spoken_questions, tablets
from household.workshop.benchmarks.contenders import hearthcat
from household.workshop.benchmarks.running import Figures

TITLE = "The first sound through a long chat with two children"

TURNS = 60
# Who speaks, round and round: they alternate, and each also has a run of turns.
ORDER = "0101100011"
# Every so often, one that another source answers.
KNOWN_EVERY = 6
WARMING_S = 120


def run(quick: bool = False) -> Figures:
    warm_up.prepare_for_typing()
    warm_up.prepare_for_voice()
    chat = itertools.cycle([spoken_questions.recorded(each) for each in side_by_side.QUESTIONS])
    known = itertools.cycle([spoken_questions.recorded(each) for each in side_by_side.KNOWN_QUESTIONS])
    children = [tablets.new_child(name, memories=20) for name in ("Mia", "Leo")]
    timings = []
    with chat_model.serving(quick) as model, proxies.hearthcat() as api_url, ExitStack() as stack:
        url = api_url.removesuffix("/v1")
        both = [(stack.enter_context(tablets.connected(url, child)), child) for child in children]
        for tablet, child in both:  # In place of the hello, during which each one's prompt is first read.
            hearthcat.take_turn(tablet, child, next(known), unhurried=False)
            chat_model.wait_until_idle(WARMING_S)
        for number in tqdm(range(6 if quick else TURNS), "Asking", unit="turn"):
            tablet, child = both[int(ORDER[number % len(ORDER)])]
            question = next(chat if (number + 1) % KNOWN_EVERY else known)
            if timing := hearthcat.answer(tablet, child, question, unhurried=False):
                timings.append(timing)
    if not timings:
        raise CannotStart("The model answered none of the turns, so there is nothing to time.")
    waits_ms = [timing.first_sound_ms for timing in timings]
    slowest = max(timings, key=lambda timing: timing.first_sound_ms)
    median_ms, p95_ms = statistics.median(waits_ms), float(np.percentile(waits_ms, 95))
    return {
        "turns_the_model_answered": len(waits_ms),
        "first_sound_ms": median_ms,
        "first_sound_p95_ms": p95_ms,
        "slowest_ms": slowest.first_sound_ms,
        "slowest_stages_ms": dict(slowest.stages_ms),
        "p95_to_median_ratio": p95_ms / median_ms,
        "model": model.name,
    }
