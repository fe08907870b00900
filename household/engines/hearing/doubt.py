"""Which of two hearings stands, and whether it is good enough to act on."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz

from household.engines.hearing import consensus
from household.engines.hearing.hints import Hints, plain, same_words
from household.engines.hearing.recording import Transcript
from household.engines.hearing.whisper import Guess

# Set on recordings of children; docs/voice.md has the figures.
_DOUBTED_LOG_PROBABILITY = -0.55
# With no second hearing to bear them out, right words would be doubted too often.
_LENIENCE_ALONE = 0.25
_HEAD_START_OF_THE_LARGER = 0.2
_PERCENT_ALIKE_BUT_FOR_A_NAME = 65


def weighed(first: Guess, second: Guess | None, hints: Hints) -> Transcript:
    believable = [guess for guess in (first, second) if guess and guess.is_believable]
    if not believable:
        return Transcript("")
    best = _better(first, second, hints) if second and len(believable) == 2 else believable[0]
    words = _mended(best, believable, hints)
    agreed = second is not None and same_words(first.words, second.words)
    unlikely = best.mean_log_probability < _DOUBTED_LOG_PROBABILITY - (0 if second else _LENIENCE_ALONE)
    return Transcript(words, doubtful=unlikely and not agreed and not hints.expect(words))


def joined(parts: Sequence[Transcript]) -> Transcript:
    """She is not asked to repeat a long speech for the sake of one part of it."""
    heard = [part for part in parts if part.words]
    doubtful = bool(heard) and all(part.doubtful for part in heard)
    return Transcript(" ".join(part.words for part in heard), doubtful)


def _mended(best: Guess, guesses: Sequence[Guess], hints: Hints) -> str:
    # "5977" and "five nine seven seven" cannot be compared word by word.
    if len(guesses) == 1 or any(guess.ran_on or re.search(r"\d\d", guess.words) for guess in guesses):
        return best.words
    words = consensus.borne_out(best.words, guesses)
    return words if hints.found_in(words) >= hints.found_in(best.words) else best.words


def _better(first: Guess, second: Guess, hints: Hints) -> Guess:
    # Only the first was told the names.
    lost_a_name = hints.found_in(first.words) > hints.found_in(second.words)
    if lost_a_name and fuzz.ratio(plain(first.words), plain(second.words)) >= _PERCENT_ALIKE_BUT_FOR_A_NAME:
        return first
    if first.ran_on != second.ran_on:  # A loop is very sure of itself.
        return first if second.ran_on else second
    lead = first.mean_log_probability - second.mean_log_probability
    return first if lead > _HEAD_START_OF_THE_LARGER else second
