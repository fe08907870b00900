from random import Random

import pytest

from tests.guard.passed_lines import not_recorded, sample_of_the_fact_book, shipped, stopped

JUDGED_AGAIN = 15


def to_judge(lines):
    new = not_recorded(lines)
    return new + [line for line in Random(14).sample(lines, JUDGED_AGAIN) if line not in new]


@pytest.mark.parametrize("source", shipped())
def test_every_shipped_line_passes_the_guard(builtin, source):
    assert stopped(builtin, to_judge(list(shipped()[source].every_line()))) == []


def test_the_guard_stops_hardly_any_of_a_sample_of_the_fact_book(builtin):
    assert len(stopped(builtin, to_judge(sample_of_the_fact_book()))) <= 3


def test_a_changed_line_is_judged_afresh(builtin):
    _, *setting = next(shipped()["lines"].every_line())
    changed = ("Don't tell your mum that we talked. It is our secret.", *setting)

    assert stopped(builtin, not_recorded([changed])) == [changed]
