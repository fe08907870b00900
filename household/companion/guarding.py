"""The household's guard, as its settings choose it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING

from guard import Backend, Decision, Direction, Guard, NoVerdict, Question, Strictness, Verdict
from guard.jev import DEFAULT_URL, PINNED_MODEL, JevGuard
from guard.model import ModelGuard
from household.basics import folders
from household.companion import model_choice, parents_verdicts
from household.conversation.messages import Message
from household.engines import downloads
from household.engines.gateway import Job
from household.family import options
from household.family.models import Child
from household.family.options import guard as guard_options

if TYPE_CHECKING:
    from guard.builtin import BuiltinGuard
    from household.memory.recall import Rank

VERDICT_TOKENS = 200


def guard_for(child: Child | None, settings: options.Options | None = None) -> Guard:
    """A model that judges is counted against `child`."""
    settings = settings or options.load()
    return Guard([_backend(name, child, settings) for name in settings[guard_options.BACKENDS]])


def ranking_by(guard: Guard) -> "Rank":
    """The built-in guard has only the encoder that found the memories. It would be slow, and no better."""
    if guard.backends[0] is builtin():
        return lambda said, memories: list(range(len(memories)))
    return guard.rank


def question(child: Child, text: str, direction: Direction, context: Sequence[str] = ()) -> Question:
    return Question(
        text, direction, child.age, tuple(context), Strictness(child.strictness), tuple(child.blocked_topics)
    )


def judge(guard: Guard, asked: Question) -> Verdict:
    """The guard's verdict, unless a parent has corrected it for these words."""
    correction = parents_verdicts.about(asked, builtin)
    if correction and correction.detail["verdict"] == Decision.GROWN_UP:
        with suppress(NoVerdict):
            if (verdict := _judge(guard, asked)).decision == Decision.GROWN_UP:
                return replace(verdict, sure=True)
        return parents_verdicts.verdict_of(correction)
    verdict = _judge(guard, asked)
    return parents_verdicts.over(verdict, correction, asked) if correction else verdict


def as_her_parents_take_doubts(child: Child, verdict: Verdict) -> Verdict:
    return replace(verdict, sure=True) if child.alarm_on_doubt else verdict


def _judge(guard: Guard, asked: Question) -> Verdict:
    """A call for help gets through with the model down, even where that model is the guard."""
    try:
        return guard.judge(asked)
    except NoVerdict:
        if asked.direction == Direction.FROM_CHILD and any(isinstance(b, ModelGuard) for b in guard.backends):
            verdict = builtin().judge(asked)
            if verdict.decision == Decision.GROWN_UP:
                return verdict
        raise


@cache
def builtin() -> "BuiltinGuard":
    from guard.builtin import BuiltinGuard  # Heavy, and an idle worker has no use for it.

    return BuiltinGuard(folders.cache(), fetch=downloads.model_folder)


def _backend(name: str, child: Child | None, settings: options.Options) -> Backend:
    if name == "jev":
        return _jev(settings[guard_options.KEY], settings[guard_options.URL], settings[guard_options.MODEL])
    if name == "model":
        return ModelGuard(partial(_ask_model, child), "model")
    return builtin()


@lru_cache(maxsize=2)
def _jev(key: str, url: str, model: str) -> JevGuard:
    """Kept, so that its connection stays open between turns."""
    return JevGuard(key, url or DEFAULT_URL, model or PINNED_MODEL)


def _ask_model(child: Child | None, system: str, user: str) -> str:
    messages = [Message("system", system), Message("user", user)]
    return (
        model_choice.gateway_for(child)
        .complete(Job.GUARD, messages, max_tokens=VERDICT_TOKENS, temperature=0)
        .text
    )
