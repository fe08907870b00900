"""Speech to text, on this machine. Audio stays in memory."""

from collections.abc import Callable

import numpy as np

from household.engines.hearing import doubt, pitch
from household.engines.hearing.hints import NO_HINTS, Hints
from household.engines.hearing.recording import SAMPLE_RATE, Recording, Transcript, decode
from household.engines.hearing.second_hearing import SecondHearing
from household.engines.hearing.voice_activity import stretches_of_speech
from household.engines.hearing.whisper import WINDOW_SECONDS, Whisper
from household.engines.loading import Loaded, cores

__all__ = [
    "SAMPLE_RATE",
    "Hints",
    "Recording",
    "Transcript",
    "decode",
    "has_speech",
    "hear",
    "prepare",
    "size_for",
    "transcribe",
]

_CORES_FOR_SMALL = 8


def _warmed_up(size: str) -> Whisper:
    whisper = Whisper(size)
    whisper.warm_up()
    return whisper


_whisper = Loaded("hearing model", _warmed_up)
_second_hearing = SecondHearing()


def size_for(choice: str) -> str:
    if choice != "auto":
        return choice
    return "small" if cores() >= _CORES_FOR_SMALL else "base"


def prepare(size: str = "auto") -> None:
    """Download, convert and load what is missing. Raises ModelUnavailable."""
    from faster_whisper.vad import get_vad_model

    _whisper.get(size_for(size))
    get_vad_model()
    if _hears_twice(size):
        _second_hearing.fetch()


def has_speech(samples: np.ndarray) -> bool:
    return bool(stretches_of_speech(samples))


def transcribe(recording: Recording, size: str = "auto") -> str:
    """Her words, or "" for silence and noise."""
    return hear(recording, size).words


def hear(recording: Recording, size: str = "auto", hints: Hints = NO_HINTS) -> Transcript:
    """It can be begun early: a second call shares the result, whatever its hints."""
    with recording.being_heard:
        if size not in recording.transcripts:
            stretches = stretches_of_speech(recording.samples)
            parts = [_heard(part, size, hints, recording.she_went_on) for part in stretches]
            recording.transcripts[size] = doubt.joined(parts)
        return recording.transcripts[size]


def _heard(speech: np.ndarray, size: str, hints: Hints, she_went_on: Callable[[], bool]) -> Transcript:
    room = (WINDOW_SECONDS - 1) * SAMPLE_RATE / len(speech)
    speech = pitch.slowed(speech, min(pitch.slowing_for(speech), room))
    first = _whisper.get(size_for(size)).hear(speech, hints)
    settled = first.is_sure or (first.is_believable and hints.expect(first.words))
    # Half a sentence is often unclear, and hearing it again would hold up the whole one.
    again = not settled and _hears_twice(size) and not she_went_on()
    return doubt.weighed(first, _second_hearing.hear(speech) if again else None, hints)


def _hears_twice(choice: str) -> bool:
    """A parent who chose a model gets that one alone."""
    return choice == "auto" and size_for(choice) == "base"
