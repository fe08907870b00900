"""Whisper on CTranslate2, tuned for one short English utterance at a time."""

import re
import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from rapidfuzz import fuzz

from household.engines.hearing import model_files
from household.engines.hearing.hints import NO_HINTS, Hints, plain, same_words
from household.engines.hearing.recording import SAMPLE_RATE
from household.engines.loading import cores

WINDOW_SECONDS = 30

# Whisper was trained on windows of 30 s, and most of its time goes on encoding their padding. The
# larger sizes hear as well in a shorter one; below these lengths they start to repeat themselves.
_SHORTEST_WINDOW_SECONDS = {"tiny": WINDOW_SECONDS, "base": 12, "small": 10}
_TRAILING_SILENCE_SECONDS = 3
_NO_SPEECH = 0.6
_LEAST_LOG_PROBABILITY = -1.3
# A word on its own scores far lower than words in a sentence, even when it is right.
_LEAST_LOG_PROBABILITY_ALONE = -2.0
_SURE_LOG_PROBABILITY = -0.3
_BEAM = 5
_MOST_PROMPT_TOKENS = 60
_LEAST_PERCENT_ALIKE = 60


@dataclass(frozen=True)
class Guess:
    text: str
    mean_log_probability: float
    no_speech_probability: float
    ran_on: bool
    """It wrote more than anyone could say in the time."""
    readings: tuple[tuple[str, float], ...] = ()
    """All that it weighed up, each with its share of their probability."""

    @property
    def words(self) -> str:
        """A loop is cut short and not dropped: she may have been shouting "help, help, help"."""
        loop = re.search(r"(\b.{2,80}?)\1{2,}", self.text) if self.ran_on else None
        return " ".join((self.text[: loop.end(1)] + loop[1] if loop else self.text).split())

    @property
    def is_believable(self) -> bool:
        least = _LEAST_LOG_PROBABILITY_ALONE if len(self.text.split()) <= 2 else _LEAST_LOG_PROBABILITY
        is_likely = self.no_speech_probability <= _NO_SPEECH and self.mean_log_probability >= least
        return is_likely and any(char.isalnum() for char in self.text)

    @property
    def is_sure(self) -> bool:
        return self.is_believable and not self.ran_on and self.mean_log_probability >= _SURE_LOG_PROBABILITY

    def improves_on(self, other: "Guess", hints: Hints) -> bool:
        """It finds a hint in nearly the same letters. A model that only echoes its prompt does not."""
        return (
            hints.found_in(self.words) > hints.found_in(other.words)
            and self.is_believable
            and not self.repeats_itself
            and self.mean_log_probability > other.mean_log_probability
            and fuzz.ratio(plain(self.words), plain(other.words)) >= _LEAST_PERCENT_ALIKE
        )

    @property
    def repeats_itself(self) -> bool:
        words = re.findall(r"\w+", self.text.lower())
        said_twice = bool(words) and words[: len(words) // 2] == words[len(words) // 2 :]
        encoded = self.text.encode()
        return self.ran_on or said_twice or len(encoded) > 2.4 * len(zlib.compress(encoded))


class Whisper:
    def __init__(self, size: str) -> None:
        import ctranslate2
        from faster_whisper.feature_extractor import FeatureExtractor
        from tokenizers import Tokenizer

        folder = model_files.for_size(size)
        threads = 4 if cores() >= 8 else min(2, cores())
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._features = FeatureExtractor()
        self._shortest_window = _SHORTEST_WINDOW_SECONDS[size.removesuffix(".en")]
        language = ["<|en|>", "<|transcribe|>"] if self._model.is_multilingual else []
        self._task = ["<|startoftranscript|>", *language, "<|notimestamps|>"]

    def warm_up(self) -> None:
        """The first run is the slow one."""
        self.guess(np.zeros(1, np.float32), self._shortest_window)

    def hear(self, samples: np.ndarray, hints: Hints = NO_HINTS) -> Guess:
        """Takes at most WINDOW_SECONDS."""
        needed = len(samples) // SAMPLE_RATE + _TRAILING_SILENCE_SECONDS
        window = min(WINDOW_SECONDS, max(self._shortest_window, needed))
        sound = self._encoded(samples, window)
        guess = self._decoded(sound, len(samples))
        if guess.repeats_itself and window < WINDOW_SECONDS:
            sound = self._encoded(samples, WINDOW_SECONDS)
            guess = self._decoded(sound, len(samples))
        # A prompt makes all other words worse, so it is tried only in doubt, and must earn its place.
        if hints.prompt and not guess.is_sure and not hints.expect(guess.words):
            prompted = self._decoded(sound, len(samples), hints.prompt)
            if prompted.improves_on(guess, hints):
                return prompted
        return guess

    def guess(self, samples: np.ndarray, window_seconds: int) -> Guess:
        return self._decoded(self._encoded(samples, window_seconds), len(samples))

    def _encoded(self, samples: np.ndarray, window_seconds: int) -> Any:
        import ctranslate2

        padded = np.pad(samples, (0, window_seconds * SAMPLE_RATE - len(samples)))
        features = np.ascontiguousarray(self._features(padded, padding=0)[None], np.float32)
        return self._model.encode(ctranslate2.StorageView.from_array(features))

    def _decoded(self, sound: Any, length: int, prompt: str = "") -> Guess:
        before = self._tokenizer.encode(f" {prompt}", add_special_tokens=False).tokens[:_MOST_PROMPT_TOKENS]
        start = ["<|startofprev|>", *before, *self._task] if prompt else self._task
        most_tokens = min(220, 16 + 8 * length // SAMPLE_RATE)
        (result,) = self._model.generate(
            sound,
            [start],
            beam_size=_BEAM,
            num_hypotheses=_BEAM,
            # CTranslate2 keeps half of the length for an earlier text, as Whisper does.
            max_length=most_tokens + max(most_tokens, len(start)),
            return_scores=True,
            return_no_speech_prob=True,
        )
        texts = [self._tokenizer.decode(tokens).strip() for tokens in result.sequences_ids]
        sizes = [max(1, len(tokens)) for tokens in result.sequences_ids]
        # "Yes.", "Yes!" and "yes" share one probability, and are no reason for doubt.
        alike = [at for at, text in enumerate(texts) if same_words(text, texts[0])]
        wholes = np.multiply(result.scores, sizes)
        score = float(np.logaddexp.reduce(wholes[alike])) / sizes[0]
        readings = tuple(zip(texts, np.exp(wholes - np.logaddexp.reduce(wholes)).tolist(), strict=True))
        # The English-only models often leave out the question mark, which shortens the tablet's wait.
        written_out = (texts[at] for at in alike if texts[at][:1].isupper() and texts[at][-1] in ".?!")
        ran_on = sizes[0] >= most_tokens - 1
        return Guess(next(written_out, texts[0]), score, result.no_speech_prob, ran_on, readings)
