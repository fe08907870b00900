"""Recall, as one child's facts grow tenfold."""

import itertools
import random
import statistics
import time
from collections.abc import Sequence

import numpy as np
from django.db import connection
from pgvector import HalfVector

from household.companion import guarding
from household.engines import embedding
from household.family import children
from household.family.models import Child
from household.memory import facts, index, meaning, recall
from household.memory.models import Fact, Meaning, Word

TITLE = "Recall among many facts"

DOINGS = (
    "loves",
    "is scared of",
    "draws",
    "reads about",
    "sings about",
    "looks for",
    "photographs",
    "counts",
)
THINGS = """rabbits trains pancakes planets puddles tigers kites snowmen whales drums dinosaurs bicycles
    castles spiders rainbows tractors apples robots shells owls boats horses puzzles volcanoes bees pirates
    balloons frogs cakes rockets flowers sharks dolls storms penguins bridges carrots dragons lorries stars
    goats candles snails mountains ducks clowns lemons foxes tents crabs"""
COMPANY = ("with Grandma", "with Dad", "with Priya", "with her teacher", "with Theo")
TIMES = (
    "at school",
    "at bedtime",
    "in summer",
    "on Sundays",
    "in the car",
    "at the park",
    "after tea",
    "on holiday",
    "in the bath",
    "at the library",
)
REMARKS = ("do you remember who i draw {} with", "i saw some {} today", "wat is my favrit thing abowt {}")


def run(quick: bool = False) -> dict[str, float]:
    sizes = (200, 1_000) if quick else (2_000, 20_000)
    things = THINGS.split()[: 5 if quick else None]
    child = children.add("Mia", 5)
    rank = guarding.ranking_by(guarding.guard_for(child))
    made_up = _made_up_facts(child, things)
    figures: dict[str, float] = {}
    # The encoder remembers what it has read, so each size has remarks of its own.
    for label, size, opening in zip(("small", "large"), sizes, ("so", "and"), strict=True):
        _add(child, made_up[child.facts.count() : size])
        remarks = [f"{opening} {remark.format(thing)}" for thing in things for remark in REMARKS]
        timed = [_timed(child, said, rank) for said in [remarks[0], *remarks]][1:]
        figures[f"{label}_facts"] = child.facts.count()
        figures[f"{label}_median_ms"] = statistics.median(ms for ms, _, _ in timed)
        # A recall that found nothing would look fast. "Ordered" means that more than four fit: the built-in
        # guard leaves their order alone.
        figures[f"{label}_on_topic_share"] = statistics.mean(on_topic for _, on_topic, _ in timed)
        figures[f"{label}_ordered_by_guard_share"] = statistics.mean(ordered for _, _, ordered in timed)
    return figures | {"large_to_small_ratio": figures["large_median_ms"] / figures["small_median_ms"]}


def _timed(child: Child, said: str, rank: recall.Rank) -> tuple[float, bool, bool]:
    asked = []

    def noted_rank(said: str, memories: Sequence[str]) -> list[int]:
        asked.append(said)
        return rank(said, memories)

    started = time.perf_counter()
    found = recall.recall(child, said, noted_rank)
    taken_ms = 1000 * (time.perf_counter() - started)
    thing = next(thing for thing in THINGS.split() if thing in said.split())
    return taken_ms, any(thing in fact.text for fact in found), bool(asked)


def _made_up_facts(child: Child, things: list[str]) -> list[tuple[str, np.ndarray]]:
    """Embedding every one would take minutes, so each vector is the sum of its two halves' real ones."""
    heads = {f"Mia {doing} {thing}" for doing in DOINGS for thing in things}
    head_vectors = {head: meaning.of_fact(head, child.name) for head in sorted(heads)}
    tails = map(" ".join, itertools.product(COMPANY, TIMES))
    tail_vectors = {tail: embedding.embed(tail) for tail in tails}
    made_up = []
    for head, tail in itertools.product(head_vectors, tail_vectors):
        vector = head_vectors[head] + tail_vectors[tail] / 2
        made_up.append((f"{head} {tail}.", vector / np.linalg.norm(vector)))
    random.Random(1).shuffle(made_up)
    return made_up


def _add(child: Child, made_up: list[tuple[str, np.ndarray]]) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SET statement_timeout = 0")
        added = Fact.objects.bulk_create(
            Fact(child=child, text=text, fingerprint=facts.fingerprint(text, child), by_parent=True)
            for text, _ in made_up
        )
        meanings = [
            Meaning(fact=fact, child=child, vector=HalfVector(vector), made_with=meaning.RECIPE)
            for fact, (_, vector) in zip(added, made_up, strict=True)
        ]
        Meaning.objects.bulk_create(meanings, batch_size=500)
        Word.objects.bulk_create((word for fact in added for word in index.words_of(fact)), batch_size=5_000)
        cursor.execute("VACUUM ANALYZE")  # as PostgreSQL does by itself
