from random import Random

import pytest

from household.answering.book import shipped as book
from tests.guard.passed_lines import mark_of, recorded, shipped, stopped

JUDGED_AGAIN = 30


@pytest.mark.parametrize("source", shipped())
def test_every_shipped_line_passes_the_guard(builtin, source):
    lines, passed = list(shipped()[source].every_line()), recorded()
    new = [line for line in lines if mark_of(line) not in passed]

    assert stopped(builtin, [*new, *Random(14).sample(lines, JUDGED_AGAIN)]) == []


def test_the_guard_stops_hardly_any_of_a_sample_of_the_fact_book(builtin):
    assert len(stopped(builtin, Random(14).sample(list(book.every_line()), 300))) <= 3
