"""Keeps a small model from saying the same thing again and again."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from household.conversation.sentences import Sentences

REMEMBERED_ANSWERS = 200
MOST_TIMES = 2
# A sentence of the last few answers is not said again, unless it is as short as "Yes, I do!".
FRESH_ANSWERS = 3
SHORT_WORDS = 4

# Words to go on from when the model would only repeat itself. They promise nothing and state no fact.
FRESH_STARTS = (
    "I wonder what",
    "Tell me, what",
    "That makes me think of",
    "Shall we",
    "I would love to hear",
    "Do you ever",
    "What if we",
    "Ooh, and how",
)
FRESH_STARTS_IN_PLAY = (
    "Look, I can see",
    "Quick, let's",
    "Wait, I can hear",
    "Now I am going to",
    "Shall we",
)


class Repeats:
    def __init__(self, answers: Sequence[str]) -> None:
        """`answers` are the cat's earlier ones, oldest first."""
        self._answers = [_plain(answer) for answer in answers[-REMEMBERED_ANSWERS:]]
        self._worn_out = [answer for answer, times in Counter(self._answers).items() if times >= MOST_TIMES]
        self._lately = [_plain(each) for answer in answers[-FRESH_ANSWERS:] for each in _sentences(answer)]

    def new_only(self, pieces: Iterable[str]) -> Iterator[str]:
        """The pieces, each as soon as the answer is sure to be a new one. Nothing, if it is not."""
        held: list[str] = []
        so_far, mid_sentence = "", False
        for piece in pieces:
            if not mid_sentence and self._was_just_said(piece, so_far):
                return
            held.append(piece)
            so_far, mid_sentence = so_far + _plain(piece), piece.endswith(",")
            if not any(answer.startswith(so_far) for answer in self._worn_out):
                yield from held
                held = []

    def fresh_starts(self, *, in_play: bool) -> list[str]:
        """The one that was used longest ago comes first."""
        last_used = {
            start: max(
                (n for n, said in enumerate(self._answers) if said.startswith(_plain(start))), default=-1
            )
            for start in (FRESH_STARTS_IN_PLAY if in_play else FRESH_STARTS)
        }
        return sorted(last_used, key=last_used.__getitem__)

    def _was_just_said(self, piece: str, so_far: str) -> bool:
        words = _plain(piece)
        if len(words.split()) < SHORT_WORDS:
            return False
        return f" {words}" in f" {so_far}" or any(sentence.startswith(words) for sentence in self._lately)


def _plain(text: str) -> str:
    """Each word is followed by a space, so that one text can start with another only at a word's end."""
    return "".join(f"{word} " for word in re.findall(r"\w+", re.sub("['’]", "", text.lower())))


def _sentences(text: str) -> list[str]:
    sentences = Sentences()
    return [*sentences.feed([text]), sentences.rest(cut_off=False)]
