"""What every contender is given, and what it reports."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from household.engines import hearing
from household.tablet import pauses

# After her last sound, as in end_of_speech.js: a pause is noticed, the wait is nearly over, and it is over.
PAUSE_S = 0.16
WAIT_S = pauses.AFTER_A_QUESTION_MS / 1000
NEARLY_S = PAUSE_S  # The turn begins as soon as her words are known.
CHUNK_S = 0.04

STAGES = ("waiting", "hearing", "checks", "model", "voice")


@dataclass(frozen=True)
class Timing:
    first_sentence: str
    # Each stage's name, and its end in seconds after her last sound. The checks come twice.
    ends: list[tuple[str, float]]

    @property
    def first_sound_ms(self) -> float:
        return 1000 * self.ends[-1][1]

    @property
    def stages_ms(self) -> Counter[str]:
        """What each adds. Work that is done during the wait adds nothing."""
        lengths: Counter[str] = Counter()
        start = 0.0
        for stage, end in self.ends:
            lengths[stage] += round(1000 * max(0, end - start))
            start = max(start, end)
        return lengths


def until_the_pause(question: hearing.Recording) -> hearing.Recording:
    return hearing.Recording(np.pad(question.samples, (0, int(PAUSE_S * hearing.SAMPLE_RATE))))


def microphone_chunks(question: hearing.Recording) -> list[bytes]:
    """16-bit sound, CHUNK_S at a time, up to the moment when the pause is noticed."""
    pcm = (until_the_pause(question).samples * 32767).astype("<i2")
    size = int(CHUNK_S * hearing.SAMPLE_RATE)
    return [pcm[start : start + size].tobytes() for start in range(0, len(pcm), size)]
