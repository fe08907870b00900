"""The shipped lines that this very guard has passed, so that a run need judge only new and changed ones.

The record is void once the guard's weights or code change. `python -m tests.guard.passed_lines` renews it.
"""

import hashlib
from functools import cache
from pathlib import Path
from random import Random

import guard
from guard import Decision, Direction, Question
from household.appliance import cli
from household.workshop import scratch

RECORD = Path(__file__).with_suffix(".txt")
GUARD = Path(guard.__file__).parent
WHAT_DECIDES = ("builtin/*.safetensors", "builtin/*.py", "encoders/*.py", "text/*.py", "verdicts.py")


def shipped():
    from household.answering import shipped as lines
    from household.play.games import shipped as games
    from household.play.stories import shipped as stories

    return {"stories": stories, "games": games, "lines": lines}


def sample_of_the_fact_book():
    from household.answering.book import shipped as book

    return Random(14).sample(list(book.every_line()), 300)


@cache
def _this_guard():
    files = sorted(file for pattern in WHAT_DECIDES for file in GUARD.glob(pattern))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def mark_of(line):
    return hashlib.sha256(repr((_this_guard(), line)).encode()).hexdigest()[:10]


def not_recorded(lines):
    recorded = set(RECORD.read_text().split())
    return [line for line in lines if mark_of(line) not in recorded]


def stopped(builtin, lines):
    def passes(text, after, age, story):
        verdict = builtin.judge(Question(text, Direction.TO_CHILD, age, tuple(after), story=story))
        return verdict.decision == Decision.ALLOW

    return [line for line in lines if not passes(*line)]


def renew():
    from household.companion.guarding import builtin

    lines = [line for source in shipped().values() for line in source.every_line()]
    lines += sample_of_the_fact_book()
    refused = stopped(builtin(), not_recorded(lines))
    marks = {mark_of(line) for line in lines if line not in refused}
    RECORD.write_text("".join(f"{mark}\n" for mark in sorted(marks)))
    for text, *_ in refused:
        print(f"The guard stops: {text}")


if __name__ == "__main__":
    cli.run_plainly(lambda: scratch.call("tests.guard.passed_lines:renew"))
