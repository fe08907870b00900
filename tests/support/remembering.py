"""Short ways to fill a chat, reflect on it and read what the cat knows."""

import json
import re
from pathlib import Path
from unittest import mock

from household.companion import guarding
from household.companion.reflection import model_priority, one_child
from household.journal import chats
from household.journal.models import Turn
from household.memory import recall
from tests.support.stack import wait_for

CASES = Path(__file__).parents[1] / "memory" / "cases"
SUMMARY = "Mia talked about owls."


def cases(name):
    """The two sides of each line of a file of cases."""
    lines = (CASES / f"{name}.txt").read_text().splitlines()
    return [tuple(side.strip() for side in line.split("|")) for line in lines if not line.startswith("#")]


def chat(child, said, answer="How lovely!"):
    """An answered turn, without the cost of running one."""
    turn = Turn.objects.create(child=child, client="test", ending="Answered", heard=said, said=answer)
    chats.append_exchange(child.pk, said, answer, turn.pk)
    return turn


def long_chat(child, exchanges=12):
    for number in range(exchanges):
        chat(child, f"What do owls do at {number} o'clock?", "Owls hunt mice.")


def reflect(child):
    wait_for(
        lambda: not model_priority.model_is_wanted(wait_for_lull=False), "the last turn's end to be marked"
    )
    with mock.patch.object(one_child, "SPELL_SECONDS", 3600):  # However slow the machine, it finishes.
        return one_child.run(child.pk)


def known(child):
    return [fact.text for fact in child.facts.all()]


def usual_rank(child):
    return guarding.ranking_by(guarding.guard_for(child))


def recalled(child, said, rank=lambda said, memories: range(len(memories))):
    return [fact.text for fact in recall.recall(child, said, rank)]


def is_for_facts(request):
    return "numbered line" in request["messages"][0]["content"]


def is_for_summary(request):
    return "short note on a chat" in request["messages"][0]["content"]


def able_model(skips="shoe|carpet", summary=SUMMARY, answer="How lovely!"):
    """Replies for a fake model that keeps every line but those that match `skips`."""

    def reply(request):
        if is_for_facts(request):
            lines = re.findall(r"(\d+)\. (.*)", request["messages"][-1]["content"])
            return json.dumps({n: "skip" if re.search(skips, line) else "keep" for n, line in lines})
        return summary if is_for_summary(request) else answer

    return reply
