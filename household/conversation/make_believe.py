"""The part that she has given the cat in a game of pretend. A small model forgets it, so code holds it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from household.conversation.endings import Ending
from household.conversation.language.tokens import tokens_in
from household.conversation.sources import Earlier, Source

MOST_CHARACTERS = 400
# She has given the cat its part, even if its first answer came to nothing.
_HER_WORDS_PASSED = (Ending.ANSWERED, Ending.ANSWER_REFUSED, Ending.MODEL_UNAVAILABLE)
_STOPS = (
    r"and|but|or|so|now|then|who|that|which|with|in|on|at|to|from|for|of|i|you|we|it|is|are|ok|okay|please|"
    r"too|again|today|because|going|flying|looking|living|called|named|this|instead"
)
_WORD = rf"(?!(?:{_STOPS})\b)[a-z']+"
_WHO = rf"{_WORD}(?: {_WORD}){{0,2}}"
_SOMEONE = rf"(?:a|an|the|my|your) {_WHO}"
_PRETEND = r"\b(?:pretend|pretending|imagine|make believe)(?: that| like)?"
_YOU_ARE = r"(?:you are|you're|youre|your(?= (?:a|an|the|my) )|you were)"
_GIVES_A_PART = re.compile(
    r"(?:\byou(?: can| will| have to| got to| are going to)?|\byou'll|^|[.,]|\bnow|\bplease)"
    rf" ?be ({_SOMEONE})"
    rf"|{_PRETEND} (?:{_YOU_ARE}|(?<!i pretend )to be) ({_SOMEONE})"
)
# Outside a game, "you're a good cat" and "I'm a big girl" give nobody a part.
_CAT_IS = re.compile(rf"\b{_YOU_ARE} ((?:the|my) {_WHO})")
_CAT_IS_NOW = re.compile(rf"\bnow {_YOU_ARE} ({_SOMEONE})|\b{_YOU_ARE} ({_SOMEONE}) now\b")
_SHE_IS = re.compile(rf"\bi (?:am|will be|can be|be) ({_SOMEONE})")
_BOTH_ARE = re.compile(
    rf"(?:{_PRETEND} (?:we are|we're|were|we were)|\blet us (?:be|pretend to be)) "
    rf"((?:(?:on|in|at) )?(?:{_SOMEONE}|{_WHO}))"
    r"|\b(?:let us|we) play (pirates|dragons|dinosaurs|doctors|superheroes|knights|princesses|mermaids|"
    r"astronauts|explorers|spies|fairies|wizards|witches|monsters|robots|puppies|detectives)\b"
)
_NO_PART = re.compile(r"\b(?:friends?|best|cat|real|quiet|nice|good|bit|little$|favou?rite|only|same|one)\b")
_OVER = re.compile(
    r"\b(?:stop|stopped|finished|done|no more|enough|not|not want to) (?:pretend|pretending|playing|being)\b"
    r"|\b(?:not want to play|game is over|game over|stop the game|be yourself|be you again|something else)\b"
    r"|\bbe (?:a|the|my) cat\b|^(?:ok |okay )?(?:the end|stop|bye|goodbye|good night)\b[ .,]*$"
)


@dataclass(frozen=True)
class Game:
    cat: str = ""
    child: str = ""
    both: str = ""

    @property
    def reminder(self) -> str:
        if not self.cat:
            return f"We are pretending to be {self.both}."
        hers = f" I am {self.child}." if self.child else ""
        return f"We are pretending. You are {self.cat}.{hers}"


def game_under_way(earlier: Sequence[Earlier], words: str) -> Game | None:
    """A story or a game with rules ends it."""
    said: list[str] = []
    for turn in earlier:
        if turn.ending in _HER_WORDS_PASSED:
            said = [] if turn.source in (Source.STORY, Source.GAME) else [*said, turn.heard]
    return game_in([*said, words])


def game_in(said: Sequence[str]) -> Game | None:
    """`said` is her recent messages, oldest first."""
    game = None
    for message in said:
        words = " ".join(tokens_in(message[:MOST_CHARACTERS]))
        game = _begun(words, game) or (None if _OVER.search(words) else game)
    return game


def _begun(words: str, game: Game | None) -> Game | None:
    hers = _part(_SHE_IS, words)
    cats = _part(_GIVES_A_PART, words)
    if hers or "pretend" in words or "let us play" in words:
        cats = cats or _part(_CAT_IS, words)
    if game or hers:
        cats = cats or _part(_CAT_IS_NOW, words)
    if cats:
        return Game(cats, hers)
    return Game(both=both) if (both := _part(_BOTH_ARE, words)) else None


def _part(pattern: re.Pattern[str], words: str) -> str:
    for found in pattern.finditer(words):
        part = next(filter(None, found.groups()))
        if not _NO_PART.search(part) and not words[: found.start()].endswith(("not ", "never ")):
            return part
    return ""
