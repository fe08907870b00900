"""A parent's trial of a prompt: the real turn, which leaves her log, chat, memory and allowances alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils import timezone

from household.companion.sitting import HomeSitting
from household.companion.world import HomeWorld
from household.conversation.events import Entry
from household.conversation.messages import Message
from household.conversation.ports import Listener, Outcome, Utterance
from household.conversation.sources import Earlier, Source
from household.conversation.time_rules import QuietHours, Standing
from household.conversation.turn import take_turn
from household.family.models import Child, Prompt
from household.journal.chats import LoadedChat

Exchange = tuple[str, str]


@dataclass(frozen=True)
class Rehearsed:
    outcome: Outcome
    steps: list[Entry]
    exchange: Exchange | None  # to pass back with the earlier ones; None unless it was answered


def rehearse(
    child: Child, text: str, earlier: Sequence[Exchange] = (), draft: Prompt | None = None
) -> Rehearsed:
    """`draft` is an unsaved prompt to try in place of hers. The household's budget pays for the model."""
    notepad = _Notepad()
    world = _RehearsalWorld(child, notepad)
    world.payer = None
    messages = [m for said, answer in earlier for m in (Message("user", said), Message("assistant", answer))]
    world.chat = LoadedChat("", 0, list(enumerate(messages, start=1)))
    world.earlier_answers = [answer for _, answer in earlier]
    world.earlier = tuple(
        Earlier(said, answer, timezone.now(), source=Source.MODEL) for said, answer in earlier
    )
    if draft:
        world.prompt = draft
    outcome = take_turn(Utterance(text), world, Listener(), HomeSitting(world, None, lambda: None))
    return Rehearsed(outcome, notepad.entries, notepad.exchange)


class _Notepad:
    """Stands where her log would."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.exchange: Exchange | None = None

    def keep_pictures(self, pictures: Sequence[bytes]) -> list[int]:
        return list(range(len(pictures)))

    def append(self, entry: Entry) -> None:
        self.entries.append(entry)

    def finish(self, outcome: Outcome, exchange: Exchange | None) -> None:
        self.exchange = exchange


class _RehearsalWorld(HomeWorld):
    def standing(self) -> Standing:
        """Parents try things after bedtime."""
        return replace(super().standing(), paused=False, quiet=QuietHours([[]] * 7), allowed=None)

    def recall(self, words: str) -> list[str]:
        return [fact.text for fact in self._facts_for(words)]
