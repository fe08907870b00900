"""The real log, rules, memory and engines behind one child's turn."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Protocol, cast

from django.utils import timezone

from guard import Direction, Guard, Verdict
from household.basics.cancel import Cancel
from household.companion import expecting, guarding, model_choice, priming, talk_so_far
from household.companion.model_calls import Writer
from household.conversation.answer_prompt import Talk
from household.conversation.events import Entry
from household.conversation.ports import Outcome, Recording, Utterance, Written
from household.conversation.sources import Brief, Earlier
from household.conversation.speech_acts import SpeechAct
from household.conversation.time_rules import Standing
from household.engines import hearing
from household.family import allowances, options, prompts
from household.family.models import Child, Prompt
from household.family.options import voice
from household.journal import chats, lately
from household.memory import recall
from household.memory.models import Fact

WARNING_LASTS = timedelta(minutes=30)


class Record(Protocol):
    def keep_pictures(self, pictures: Sequence[bytes]) -> list[int]: ...

    def append(self, entry: Entry) -> None: ...

    def finish(self, outcome: Outcome, exchange: tuple[str, str] | None) -> None: ...


class HomeWorld:
    def __init__(self, child: Child, record: Record, began: datetime | None = None) -> None:
        self.child = child
        self.payer: Child | None = child  # whose thinking allowance the models' work comes out of
        self.whole_answers = child.whole_answers
        self.options = options.load()
        self.tells_a_story = False
        self._record = record
        self._transcript = hearing.Transcript("")
        self._began = began or timezone.now()

    @cached_property
    def writer(self) -> Writer:
        return Writer(self.child, model_choice.gateway_for(self.payer, self.options))

    @cached_property
    def guard(self) -> Guard:
        return guarding.guard_for(self.payer, self.options)

    @cached_property
    def chat(self) -> chats.LoadedChat:
        return talk_so_far.recent_chat(self.child)

    @cached_property
    def earlier_answers(self) -> list[str]:
        return talk_so_far.earlier_answers(self.child)

    @cached_property
    def earlier(self) -> tuple[Earlier, ...]:
        return lately.before(self.child.pk, self._began)

    def look_back_again(self) -> None:
        """A turn that was under way has ended since."""
        if any(not turn.ending for turn in self.earlier):
            del self.earlier

    @cached_property
    def prompt(self) -> Prompt:
        return prompts.current(self.child)

    def hear(self, audio: Recording) -> str:
        recording, hints = cast(hearing.Recording, audio), expecting.hints_for(self.child)
        self._transcript = hearing.hear(recording, self.options[voice.HEARING], hints)
        return self._transcript.words

    def doubts_its_hearing(self, utterance: Utterance) -> bool:
        """What she typed or tapped stands, whatever was said beside it."""
        return self._transcript.doubtful and not utterance.text

    def trusts_the_model(self) -> bool:
        return self.writer.profile.trusted

    def keep_pictures(self, pictures: Sequence[bytes]) -> list[int]:
        return self._record.keep_pictures(pictures)

    def log(self, entry: Entry) -> None:
        self._record.append(entry)

    def judge(self, text: str, direction: Direction, after: Sequence[str]) -> Verdict:
        asked = guarding.question(self.child, text, direction, after or lately.context(self.earlier))
        verdict = guarding.judge(self.guard, replace(asked, story=self.tells_a_story))
        return guarding.as_her_parents_take_doubts(self.child, verdict)

    def standing(self) -> Standing:
        return allowances.standing(self.child, allowances.local_now(self.options))

    def describe(self, picture: bytes, cancel: Cancel) -> Written:
        return self.writer.describe(picture, cancel)

    def recall(self, words: str) -> list[str]:
        facts = self._facts_for(words)
        recall.mark_used(facts)
        return [fact.text for fact in facts]

    def _facts_for(self, words: str) -> list[Fact]:
        return recall.recall(self.child, words, guarding.ranking_by(self.guard))

    def write(
        self,
        message: str,
        act: SpeechAct,
        memories: Sequence[str],
        by_sentence: bool,
        cancel: Cancel,
        brief: Brief | None = None,
    ) -> Generator[Written, None, None]:
        talk = replace(self._talk(message), memories=memories, act=act, brief=brief or Brief())
        with priming.held_back():
            yield from self.writer.write(talk, lambda: self.earlier_answers, by_sentence, cancel)

    def get_ready_for_more(self, message: str, answer: str) -> None:
        """The local model reads this exchange while she listens to it."""
        if self.writer.profile.primed:
            priming.start(
                self.child.pk, talk_so_far.once_answered(self._talk(message), answer, self.chat.watermark)
            )

    def _talk(self, message: str) -> Talk:
        return talk_so_far.of(self.child, self.prompt, self.chat, self.earlier, message)

    def claim_warning(self) -> bool:
        now = timezone.now()
        lately = (now - WARNING_LASTS, now + WARNING_LASTS)  # Not weeks ahead, by a clock since put right.
        unwarned = Child.objects.filter(pk=self.child.pk).exclude(warned_at__range=lately)
        return unwarned.update(warned_at=now) > 0

    def finish(self, outcome: Outcome, exchange: tuple[str, str] | None) -> None:
        self._record.finish(outcome, exchange)
