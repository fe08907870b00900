"""Which model the trial keeps, what it may download, and that it gives way."""

import re
import threading
from contextlib import contextmanager

import pytest

from household.engines import local_model
from household.engines.local_model import activity, keeper
from household.engines.local_model.keeper import Keeper
from household.engines.local_model.machine import Machine
from household.engines.local_model.trial import exam, results, running, wishes
from household.engines.local_model.trial.plan import Plan
from household.engines.local_model.trial.results import Result
from household.engines.local_model.trial.wishes import Lean, Wishes
from tests.support.fake_ollama import fake_ollama
from tests.support.stack import wait_for

ROOMY = Machine(cores=8, memory_gb=24)
STARTER, BETTER, BEST = "smollm2:360m", "smollm2:1.7b", "qwen3:4b-instruct"
TRIED = {STARTER: Result(0.4, 7, 3), BETTER: Result(1.2, 10, 5), BEST: Result(3.0, 12, 6)}
UNREACHABLE = Result(trouble="Ollama's library is out of reach")


def plan(tried, machine=ROOMY, **wished):
    return Plan(machine, Wishes(**wished), tried)


def names(rungs):
    return [rung.name for rung in rungs]


@pytest.mark.parametrize(
    ("lean", "best"), [(Lean.QUICKER, STARTER), (Lean.BALANCED, BETTER), (Lean.CLEVERER, BEST)]
)
def test_the_best_that_is_quick_enough_is_kept(lean, best):
    assert plan(TRIED, lean=lean).best.name == best


def test_a_bigger_model_that_answers_badly_is_not_kept():
    assert plan(TRIED | {BETTER: Result(1.2, 2, 1)}).best.name == STARTER


def test_the_first_model_is_measured_before_anything_is_downloaded():
    assert names(plan({}).worth_trying({STARTER})) == [STARTER]


def test_only_models_that_may_be_quick_enough_and_reuse_their_cache_are_downloaded():
    measured = {STARTER: Result(0.4, 7, 3)}

    assert names(plan(measured).worth_trying(set())) == ["qwen2.5:1.5b", BETTER]
    assert "gemma3:1b" in names(plan(measured).worth_trying({"gemma3:1b"}))
    assert names(plan({STARTER: Result(1.5, 7, 3)}).worth_trying(set())) == []


def test_a_machine_of_4_gb_tries_nothing_that_would_not_fit_beside_the_first_model():
    small = plan({STARTER: Result(0.05, 7, 3)}, Machine(cores=8, memory_gb=4.1))

    assert names(small.worth_trying(set())) == ["qwen2.5:1.5b"]


def test_a_model_that_could_not_be_had_is_left_until_the_next_day():
    tried = {STARTER: Result(0.4, 7, 3), "qwen2.5:1.5b": UNREACHABLE}

    assert names(plan(tried).worth_trying(set())) == [BETTER]
    assert len(plan(tried | {"qwen2.5:1.5b": Result(trouble="no", at=0)}).worth_trying(set())) == 2


def test_past_4_gb_in_all_a_parent_is_asked():
    rung = local_model.choice.rung_called(BETTER)
    spent = {"qwen2.5:1.5b": Result(9.0, downloaded_gb=1.0)}

    assert not plan({}).needs_asking(rung)
    assert plan(spent).needs_asking(rung)
    assert not plan(spent, allowed=(BETTER,)).needs_asking(rung)


@pytest.fixture
def ollama(new_home, tmp_path, monkeypatch):
    """It has the first model, which the trial has found so quick that anything is worth trying."""
    monkeypatch.setenv("HEARTHCAT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.delenv("HEARTHCAT_MODEL_TRIAL")
    monkeypatch.setattr(keeper, "CHECK_EVERY_S", 0.05)
    for name, value in {"CHECK_EVERY_S": 0.05, "AFTER_THE_START_S": 0, "SAMPLE_S": 0.01}.items():
        monkeypatch.setattr(running, name, value)
    monkeypatch.setattr(running, "_has_memory_for", lambda rung: True)
    monkeypatch.setattr(running.plan, "disk_needed_gb", lambda rung: 0)
    results.keep(ROOMY, {STARTER: Result(0.01, 7, 3)})
    with fake_ollama() as fake:
        fake.installed, fake.library, fake.reply = [STARTER], [BEST], right_answer
        fake.spares, fake.killed = [], threading.Event()
        yield fake


def right_answer(message):
    asked = [*exam.questions()["known"], *exam.questions()["in_character"]]
    return next((f"{each['right'][0]}!" for each in asked if each["ask"] in message), "How nice.")


@contextmanager
def keeping(ollama):
    @contextmanager
    def spare_server(cancel):
        ollama.spares.append(cancel)
        with cancel.calling(ollama.killed.set):
            yield ollama.url, None

    with Keeper(ollama.url, ROOMY, spare_server):
        yield


def news(pattern):
    wait_for(lambda: re.search(pattern, local_model.status().trial.message), pattern)
    return local_model.status().trial


def pulled(ollama):
    return {name for path, name in ollama.calls if path == "/api/pull"}


def test_a_better_model_is_fetched_examined_kept_and_remembered(ollama):
    with keeping(ollama):
        wait_for(
            lambda: "done best" in local_model.status().message and "Qwen" in local_model.status().message,
            "it",
        )
        assert news("4.9 GB download").asks_for == "llama3.1:8b"
    result = results.read(ROOMY)[BEST]
    ollama.calls.clear()

    with Keeper(ollama.url, ROOMY):
        assert wait_for(local_model.running, "a model").name == BEST

    assert (result.known, result.in_character, result.downloaded_gb) == (12, 6, 2.5)
    assert pulled(ollama) == set()


def test_a_child_stops_it_at_once_and_nothing_is_held_against_the_model(ollama):
    ollama.reply = lambda message: (activity.note_talk(), ollama.killed.wait(60)) and "Hello."

    with keeping(ollama):
        assert ollama.killed.wait(60)
        assert news("when the machine is quiet").is_due
        assert local_model.running().name == STARTER

    assert len(ollama.spares) == 1
    assert results.read(ROOMY)[BEST].is_due_again


def test_with_too_little_disk_it_says_so_and_fetches_nothing(ollama, monkeypatch):
    monkeypatch.setattr(running.plan, "disk_needed_gb", lambda rung: 10**9)

    with keeping(ollama):
        news("of free disk")

    assert (pulled(ollama), ollama.spares) == (set(), [])


@pytest.mark.parametrize("by_variable", [True, False])
def test_once_stopped_it_fetches_nothing(ollama, monkeypatch, by_variable):
    monkeypatch.setenv("HEARTHCAT_MODEL_TRIAL", " Off") if by_variable else wishes.change(stopped=True)

    with keeping(ollama):
        news("stopped")

    assert (pulled(ollama), ollama.spares) == (set(), [])


def test_a_model_that_the_family_chose_outranks_the_trial(ollama, new_home):
    new_home.mkdir()
    activity.note_talk()
    with keeping(ollama):
        news("when the machine is quiet")
        results.keep(ROOMY, {BEST: Result(0.1, 12, 6)})
        local_model.choose(STARTER)
        wait_for(lambda: "You chose it" in local_model.status().message, "the choice")
        news("^$")

        assert local_model.running().name == STARTER
