"""The words that two models' readings bear out best. Each is often right about a different part."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import exp

from rapidfuzz.distance import Levenshtein

from household.engines.hearing.hints import plain
from household.engines.hearing.whisper import Guess

_END_MARKS = ".?!"

Words = tuple[str, ...]


def borne_out(text: str, guesses: Sequence[Guess]) -> str:
    """Mends `text` with parts of their readings, for as long as that leaves fewer words in dispute."""
    sound_of = cache(plain)
    readings = [
        (_words_of(reading), share * exp(guess.mean_log_probability))
        for guess in guesses
        for reading, share in guess.readings
    ]

    @cache
    def sounds(words: Words) -> list[str]:
        return [sound_of(word) for word in words]

    def in_dispute(words: Words) -> float:
        return sum(weight * Levenshtein.distance(sounds(words), sounds(other)) for other, weight in readings)

    def changes_to(words: Words) -> Iterator[Words]:
        for other, _ in readings:
            yield other
            for edit in Levenshtein.opcodes(sounds(words), sounds(other)):
                if edit.tag != "equal":
                    theirs = other[edit.dest_start : edit.dest_end]
                    yield words[: edit.src_start] + theirs + words[edit.src_end :]

    words = first = _words_of(text)
    while (mended := min([words, *filter(None, changes_to(words))], key=in_dispute)) != words:
        words = mended
    if words == first:
        return text
    joined = " ".join(words)
    # Its last mark sets the tablet's wait.
    return joined[0].upper() + joined[1:] + text[len(text.rstrip(_END_MARKS)) :]


def _words_of(text: str) -> Words:
    return tuple(text.rstrip(_END_MARKS).split())
