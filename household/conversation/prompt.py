"""Builds the prompt for an answer so that it always fits the model's context.

What changes least comes first, so that a model can reuse its work on the start from turn to turn.
"""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from household.basics.errors import ModelUnavailable
from household.conversation.messages import Message, estimate_tokens
from household.conversation.speech_acts import Act, SpeechAct

# A longer window costs time and allowance on every turn, and the summary holds what came before.
WINDOW_MESSAGES = 32
WINDOW_TOKENS = 2_000
# A tiny model copies its own slips, and forgets the examples behind them.
TINY_WINDOW_MESSAGES = 8
LEAST_ROOM_FOR_HER_WORDS = 50

DESCRIBE_PICTURE = (
    "Describe this picture in one or two plain sentences, including any people and any writing."
)

_HINTS = {
    Act.Apologize: "Reassure them.",
    Act.Disagree: "Accept the correction kindly.",
    Act.Express: "Thank them warmly, and stay honest.",
}


def with_pictures(words: str, descriptions: Sequence[str]) -> str:
    """Brackets mark notes for the model, so neither she nor writing in a picture can open one."""
    shown = (f"(I am showing you a picture: {_without_brackets(each)})" for each in descriptions)
    return "\n".join([*shown, _without_brackets(words)]).strip()


def _without_brackets(text: str) -> str:
    return "".join(
        '"' if unicodedata.category(character) in ("Ps", "Pe") else character for character in text
    )


def with_notes(message: str, memories: Sequence[str], hint: str = "", *, terse: bool = False) -> str:
    """Notes go in her message and not the system prompt, which must stay the same from turn to turn."""
    heading = ["About this child:"] if memories and not terse else []
    notes = " ".join([*heading, *memories, hint]).strip()
    return f"{message}\n({notes})" if notes else message


def build(
    *,
    system: str,
    examples: Sequence[Message],
    summary: str,
    chat: Sequence[tuple[int, Message]],
    memories: Sequence[str],
    message: str,
    act: SpeechAct,
    room: int,
    window: int = WINDOW_MESSAGES,
    slow_reader: bool = False,
) -> list[Message]:
    """`chat` has each message's sequence number. `room` is the context less the answer, in tokens.

    The parents' prompt is never cut. Room goes next to her words, then memories, the examples, the summary
    and the chat. For a `slow_reader`, notes are terse, and a new summary or a moved window leaves less to be
    read again.
    """
    room -= estimate_tokens(system)
    if room < LEAST_ROOM_FOR_HER_WORDS:
        raise ModelUnavailable("The prompt and notes are too long for this model. Shorten them.")
    while estimate_tokens(message) > room:
        message = message[max(len(message) // 10, 1) :]

    notes = list(memories)
    while estimate_tokens(last := with_notes(message, notes, _hint(act), terse=slow_reader)) > room and notes:
        notes.pop()
    last = last if estimate_tokens(last) <= room else message
    room -= estimate_tokens(last)

    examples = examples if _size(examples) <= room else []
    room -= _size(examples)

    earlier = f"\n\nEarlier in the chat: {summary}"
    recap = [Message("user", f"({earlier.strip()})"), Message("assistant", "I remember. What's next?")]
    if summary and slow_reader and _size(recap) <= room:
        examples = [*examples, *recap]
        room -= _size(recap)
    elif summary and estimate_tokens(earlier) <= room:
        system += earlier
        room -= estimate_tokens(earlier)

    jump = window * 3 // 4 if slow_reader else window // 2
    return [Message("system", system), *examples, *_window(chat, room, window, jump), Message("user", last)]


def _hint(act: SpeechAct) -> str:
    return _HINTS.get(act.act, "Be gentle." if act.polarity < 0 else "")


def _window(chat: Sequence[tuple[int, Message]], room: int, most: int, jump: int) -> list[Message]:
    room = min(room, WINDOW_TOKENS)
    fitting: list[tuple[int, Message]] = []
    for seq, message in reversed(chat[-most:]):
        room -= estimate_tokens(message.text)
        if room < 0:
            break
        fitting.insert(0, (seq, message))
    # The start moves in jumps, since each move loses the model's cache.
    if len(chat) > len(fitting) > jump:
        start = fitting[0][0] + (1 - fitting[0][0]) % jump
        fitting = [(seq, message) for seq, message in fitting if seq >= start]
    return _whole_exchanges([message for _, message in fitting])


def _whole_exchanges(messages: Sequence[Message]) -> list[Message]:
    """A message that she left before any answer is dropped.

    The model would answer it next, and many chat templates refuse two of her messages in a row.
    """
    pairs = (pair for pair in pairwise(messages) if (pair[0].role, pair[1].role) == ("user", "assistant"))
    return [message for pair in pairs for message in pair]


def _size(messages: Sequence[Message]) -> int:
    return sum(estimate_tokens(message.text) for message in messages)
