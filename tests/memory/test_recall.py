import pytest
from django.db import connection
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from household.family import configuring
from household.memory import facts, index, meaning
from household.memory.models import Meaning
from tests.support.fake_jev import Fault
from tests.support.remembering import recalled, reflect, usual_rank
from tests.support.talking import say

RABBIT = "Mia's rabbit is called Biscuit."
RABBIT_FACTS = [
    f"Mia's rabbit likes {food}." for food in ("hay", "kale", "apples", "mint", "clover", "pears")
]


def remember(child, *texts):
    return [facts.remember(child, text) for text in texts]


@pytest.mark.parametrize(
    "said", ["what is my bunny called", "BISCUIT ran away", "wheres biskit", "my rabit is sleepy"]
)
def test_a_fact_is_found_by_meaning_name_or_misspelling(child, said):
    remember(child, RABBIT, "Mia is scared of thunder.", "Her teacher is Mrs Okafor.")
    assert recalled(child, said)[0] == RABBIT


@pytest.mark.parametrize("said", ["hello cat", "how do magnets work", "", "?!"])
def test_nothing_is_recalled_when_nothing_fits(child, said):
    remember(child, RABBIT, "The neighbour's cat is called Pickle.")
    assert recalled(child, said) == []


def test_one_childs_memories_never_reach_another(child, brother):
    remember(child, RABBIT, *RABBIT_FACTS)
    remember(brother, "Leo wants a rabbit.")

    assert recalled(brother, "is my rabbit called Biscuit") == ["Leo wants a rabbit."]


def test_the_guard_is_not_asked_when_four_or_fewer_fit(child, jev):
    remember(child, *RABBIT_FACTS[:4])

    assert len(recalled(child, "what does my rabbit like", usual_rank(child))) == 4
    assert jev.requests == []


def test_the_guard_orders_them_when_more_than_four_fit(child, jev):
    remember(child, *RABBIT_FACTS)
    left_out = sorted(set(RABBIT_FACTS) - set(recalled(child, "what does my rabbit like")))[0]
    jev.score = lambda said, memory: 2.0 if memory == left_out else 1.0

    found = recalled(child, "what does my rabbit like", usual_rank(child))

    assert (len(found), found[0]) == (4, left_out)


def test_with_the_builtin_guard_first_the_order_stays_and_no_memory_is_sent_away(child, jev):
    configuring.apply(["guard.backend=builtin,jev"])

    order = usual_rank(child)("what is my rabbit called", ["Mia has a red kite.", RABBIT])

    assert order == [0, 1]
    assert jev.requests == []


def test_with_the_guard_down_meaning_alone_decides(child, jev):
    remember(child, *RABBIT_FACTS)
    jev.fault = Fault(401)

    found = recalled(child, "what does my rabbit like", usual_rank(child))

    assert jev.requests
    assert len(found) == 4
    assert found == recalled(child, "what does my rabbit like")


def test_a_pinned_fact_comes_first_among_those_that_fit_and_only_then(child):
    facts.pin(remember(child, *RABBIT_FACTS)[-1], True)

    assert recalled(child, "what does my rabbit like")[0] == RABBIT_FACTS[-1]
    assert recalled(child, "how do magnets work") == []


def test_a_failure_of_recall_does_not_end_the_turn(child, model, jev):
    remember(child, RABBIT)
    connection.cursor().execute("ALTER TABLE memory_meaning RENAME TO broken")
    try:
        outcome = say(child, "my rabbit hopped on the sofa")
    finally:
        connection.cursor().execute("ALTER TABLE broken RENAME TO memory_meaning")

    assert outcome.ending == "Answered"
    assert child.events.get(kind="Failed").step == "recall"


def test_another_models_vectors_are_never_compared_and_are_made_again(child):
    rabbit, thunder = remember(child, RABBIT, "Mia is scared of thunder.")
    misleading = meaning.of_remark("i dont like storms")
    Meaning.objects.filter(fact=rabbit).update(made_with="an older model", vector=misleading)

    assert recalled(child, "i dont like storms") == [thunder.text]
    assert RABBIT in recalled(child, "where is Biscuit")

    assert reflect(child).finished
    assert not index.outdated(child)
    assert recalled(child, "what pet do i have")[0] == RABBIT


def test_indexing_again_does_not_bring_back_a_fact_that_has_gone(child):
    (fact,) = remember(child, RABBIT)
    child.facts.all().delete()

    index.renew(fact)

    assert not Meaning.objects.exists()


@settings(max_examples=30, suppress_health_check=list(HealthCheck))
@given(said=st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=80))
def test_no_stray_characters_hide_her_fact_or_bring_her_brothers(child, brother, said):
    if not child.facts.exists():
        remember(child, RABBIT)
        remember(brother, "Leo has a rabbit called Biscuit too.")
    assert recalled(child, f"what is my rabbit Biscuit doing {said}") == [RABBIT]
