from statistics import mean

from household.memory import facts
from tests.support.remembering import cases, recalled, usual_rank


def measure(child, name, rank, pairs=None):
    pairs = pairs or cases(name)
    for fact, _ in pairs:
        if fact:
            facts.remember(child, fact)
    found = [fact in recalled(child, said, rank) for fact, said in pairs if fact]
    silent = [not recalled(child, said, rank) for fact, said in pairs if not fact]
    print(f"{name}: found {sum(found)}/{len(found)}, nothing recalled {sum(silent)}/{len(silent)}")
    return sum(found) / len(found), sum(silent) / len(silent)


def test_roundabout_remarks_find_their_fact_among_25(child):
    scores = []
    for quarter in range(4):
        child.facts.all().delete()
        pairs = cases("recall_fresh")[quarter::4]
        scores.append(measure(child, "recall_fresh", usual_rank(child), pairs))

    assert mean(found for found, _ in scores) >= 0.8
    assert mean(silent for _, silent in scores) >= 0.75


def test_the_right_fact_among_200_is_recalled_and_unrelated_remarks_recall_nothing(brother):
    found, silent = measure(brother, "recall_test", usual_rank(brother))

    assert found >= 0.92  # Measured at 0.93; a close call or two may fall differently on another processor.
    assert silent >= 0.70
