"""Draws the side-by-side figures as an SVG: a bar of stages for each contender."""

import itertools
from typing import Any

from django.template.loader import render_to_string

from household.workshop.benchmarks.running import Figures
from household.workshop.benchmarks.side_by_side import ON_LLAMA_CPP

STAGES = {
    "waiting": ("End-of-speech wait", "#c9c5bd"),
    "hearing": ("Hearing, after the wait", "#56b4e9"),
    "checks": ("Log, guard, recall", "#d55e00"),
    "model": ("First sentence", "#0072b2"),
    "voice": ("Voice", "#009e73"),
}
NAMES = {"pipecat": "Pipecat on Ollama", ON_LLAMA_CPP: "Pipecat on llama.cpp"}
LEFT, BAR_ROOM, TOP, ROW = 170, 500, 76, 46
TICK_MS = 500
LETTER_WIDTH = 7


def svg(figures: Figures) -> str:
    longest_ms = max(figures["first_sound_ms"].values())
    scale = BAR_ROOM / longest_ms
    step_ms = TICK_MS * (1 + longest_ms // (10 * TICK_MS))
    key_lefts = itertools.accumulate(
        (28 + LETTER_WIDTH * len(name) for name, _ in STAGES.values()), initial=20
    )
    context = {
        "figures": figures,
        "foot": TOP + ROW * len(figures["stages_ms"]) - 8,
        "bars": [_bar(figures, name, row, scale) for row, name in enumerate(figures["stages_ms"])],
        "ticks": [(round(LEFT + ms * scale), f"{ms / 1000:g} s") for ms in range(0, longest_ms, step_ms)],
        "key": list(zip(key_lefts, STAGES.values(), strict=False)),
    }
    return render_to_string("workshop/first_sound.svg", context)


def _bar(figures: Figures, name: str, row: int, scale: float) -> dict[str, Any]:
    """The stages' medians need not add up to the median, so they share out its length."""
    stages, median_ms = figures["stages_ms"][name], figures["first_sound_ms"][name]
    widths = [round(stages[stage] / sum(stages.values()) * median_ms * scale) for stage in STAGES]
    *lefts, end = itertools.accumulate(widths, initial=LEFT)
    return {
        "name": NAMES.get(name, name.capitalize()),
        "top": TOP + row * ROW,
        "parts": list(zip(lefts, widths, (colour for _, colour in STAGES.values()), strict=True)),
        "end": end,
        "median_s": median_ms / 1000,
        "p95_s": figures["first_sound_p95_ms"][name] / 1000,
    }
