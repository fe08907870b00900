"""Each model gets the prompt and the steering of its own profile."""

import itertools
from collections import Counter

import pytest

from guard import Decision
from household.basics.cancel import Cancel
from household.companion import model_choice
from household.companion.model_calls import Writer
from household.companion.world import HomeWorld
from household.conversation.endings import Ending
from household.conversation.sources import Brief
from household.conversation.speech_acts import act_of
from household.engines.gateway import outages
from household.journal import chats
from tests.support.local_models import fake_local_model
from tests.support.talking import Tablet, prompt_text, say

THREE = "One is here. Two is here. Three is here."


@pytest.fixture
def local(child, jev):
    with fake_local_model() as fake:
        yield fake


def written(child, brief):
    pieces = HomeWorld(child, None).write("Go on", act_of(""), [], True, Cancel(), brief)
    return [piece.text for piece in pieces]


def test_a_fallback_to_a_small_model_keeps_its_steering(local, child, model, monkeypatch):
    monkeypatch.setattr(outages, "_outages", {})
    model.fail(401)
    local.reply = THREE
    assert HomeWorld(child, None).trusts_the_model()

    outcome = say(child, "You be a dragon")

    assert outcome.said == "One is here. Two is here."
    assert "You are a dragon" in prompt_text(local.requests[0])
    assert "You are a dragon" not in prompt_text(model.requests[0])
    assert not HomeWorld(child, None).trusts_the_model()


def test_smollm2_is_not_trusted_on_facts_under_any_name(child):
    with fake_local_model("sams-model:0a1b2c3d", tiny=True):
        assert not HomeWorld(child, None).trusts_the_model()
        assert HomeWorld(child, None).writer.tiny


def test_a_question_that_she_left_is_not_in_the_next_prompt(child, jev, model):
    chats.append_exchange(child.pk, "I made a cake", "Yum!")
    chats.append_exchange(child.pk, "Do you like volcanoes?", "")

    say(child, "I drew a boat")

    roles = [message["role"] for message in model.requests[-1]["messages"][1:]]
    assert all(one != other for one, other in itertools.pairwise(roles))
    assert "volcanoes" not in prompt_text(model.requests[-1])
    assert "I made a cake" in prompt_text(model.requests[-1])


def test_a_model_that_is_stuck_is_given_fresh_starts_and_never_says_one_thing_three_times(local, child):
    stuck = "I don't know that. I'm a pretend cat, not a real animal."
    local.reply = lambda body: "it rains?" if body["messages"][-1]["role"] == "assistant" else stuck

    outcomes = [say(child, "I drew a boat", listener=Tablet()) for _ in range(12)]

    assert {outcome.ending for outcome in outcomes} == {Ending.ANSWERED}
    assert max(Counter(outcome.said for outcome in outcomes).values()) == 2
    assert all(one.said != other.said for one, other in itertools.pairwise(outcomes))


def test_the_cat_is_reminded_of_its_part_after_it_has_left_the_window(local, child):
    say(child, "You be a dragon and I'm the knight")
    for _ in range(10):
        say(child, "I drew a boat")
    in_play = prompt_text(local.requests[-1])
    say(child, "Stop pretending, I drew a boat")

    assert "You are a dragon. I am the knight." in in_play
    assert "You be a dragon" not in in_play
    assert "dragon" not in prompt_text(local.requests[-1])


def test_it_keeps_its_part_though_its_first_answer_was_refused(local, child, jev):
    jev.decide = lambda text: Decision.REFUSE if "buy" in text else Decision.ALLOW
    local.reply = "What will you buy?"
    assert say(child, "You be the shopkeeper").ending == Ending.ANSWER_REFUSED

    local.reply = "Come in!"
    say(child, "Ding dong")

    assert "You are the shopkeeper." in prompt_text(local.requests[-1])


def test_the_first_clause_is_checked_and_said_before_the_rest_is_written(local, child):
    local.reply, local.stall_after = ["That sounds like fun,", " Mia. Tell me more."], 1
    tablet = Tablet()
    say_it = tablet.say
    tablet.say = lambda text, ending: (say_it(text, ending), local.release())

    say(child, "I drew a boat", listener=tablet)

    assert tablet.pieces == ["That sounds like fun,", "Mia.", "Tell me more."]
    judged = [event.detail["judged"] for event in child.events.filter(step="check-answer")]
    assert judged[:2] == ["That sounds like fun,", "That sounds like fun, Mia."]


def test_the_local_model_goes_on_from_a_briefs_words_alone(local, child):
    chats.append_exchange(child.pk, "I made a cake", "Yum!")
    local.reply = f"school. {THREE}"

    pieces = written(child, Brief("Tell a story.", "Pip had a hat. He wore it to", sentences=2, alone=True))

    assert pieces == ["Pip had a hat.", "He wore it to school.", "One is here."]
    *_, asked, begun = local.requests[-1]["messages"]
    assert (asked["content"], begun["role"]) == ("Go on\n(Tell a story.)", "assistant")
    assert "cake" not in prompt_text(local.requests[-1])


@pytest.mark.parametrize(
    "reply", ["school.", "He wore it to school.", "Pip had a hat. He wore it to school."]
)
def test_another_servers_model_is_asked_to_begin_so_whatever_it_makes_of_that(child, model, reply):
    model.reply = reply

    pieces = written(child, Brief(begin="Pip had a hat. He wore it to"))

    assert pieces == ["Pip had a hat.", "He wore it to school."]
    assert model.requests[-1]["messages"][-1]["role"] == "user"


def test_a_released_program_can_still_write_with_an_opening(local, child):
    local.reply = f"play? {THREE}"
    writer, world = Writer(child, model_choice.gateway_for(child), tiny=True), HomeWorld(child, None)
    turn = world.prompt, world.chat, [], "are you real"

    (answer,) = writer.answer(
        writer.prompt_for(*turn, act_of("")), writer.opening_for(*turn), False, Cancel()
    )

    assert answer.text.endswith("so I'm not alive. What would you like to play?")
