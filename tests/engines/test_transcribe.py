"""Real Whisper, on speech made by real Piper."""

import re
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from rapidfuzz import fuzz

from household.engines import hearing
from household.engines.hearing import second_hearing, whisper
from household.engines.hearing.whisper import Guess
from household.workshop.benchmarks.hearing import higher, noises
from tests.support.sounds import RATE, recorded, spoken

QUESTION = "Why do birds have feathers and where do they sleep at night?"


def said(text):
    return hearing.decode(spoken(text).wav).samples


def heard(samples):
    return plain(hearing.transcribe(hearing.Recording(samples.astype(np.float32)), "base"))


def plain(text):
    return " ".join(re.findall(r"[a-z]+", text.lower()))


def is_the_question(text):
    return fuzz.ratio(plain(text), plain(QUESTION)) > 85


@pytest.mark.parametrize("browser", ["chrome", "firefox", "safari"])
def test_what_a_browser_records_is_heard(browser):
    assert is_the_question(hearing.transcribe(hearing.decode(recorded(said(QUESTION), browser))))


def test_a_single_short_word_is_heard_once():
    assert heard(np.pad(said("Yes."), RATE)) == "yes"


def test_a_high_voice_in_a_noisy_room_is_heard():
    voice = higher(said(QUESTION), 1.2)

    assert is_the_question(heard(voice + noises(10)["hiss"][: len(voice)] / 20))


def test_a_faint_voice_after_a_loud_tap_is_heard():
    assert is_the_question(heard(np.concatenate([np.hanning(40), said(QUESTION) / 40])))


def test_words_on_both_sides_of_a_long_pause_are_heard():
    words = heard(
        np.concatenate([said("I want a story."), np.zeros(40 * RATE), said("About a little rabbit.")])
    )

    assert "story" in words and "rabbit" in words


def test_speech_longer_than_whispers_window_is_heard_to_its_end():
    story = "We went to the park. The sun was warm. My friend came too. We played with a big red ball."
    samples = np.concatenate([*[said(story), said(QUESTION)] * 4, said("Then we saw an elephant.")])
    assert len(samples) > 32 * RATE

    words = heard(samples)

    assert words.startswith("we went to the") and words.endswith("elephant")


@pytest.mark.parametrize("name", noises(1))
def test_silence_and_noise_give_no_words(name):
    assert heard(noises(4)[name]) == ""


@pytest.mark.parametrize("length", [0, 1, 600])
def test_a_mere_touch_of_the_button_gives_no_words(length):
    assert heard(np.ones(length)) == ""


def test_a_word_on_which_the_model_gets_stuck_is_still_passed_on():
    assert Guess("Help! " * 30 + "Hel", -0.2, 0.1, ran_on=True).words == "Help! Help!"


def test_speech_is_told_from_noise_without_being_transcribed():
    assert hearing.has_speech(said("Yes.")) and not hearing.has_speech(noises(2)["knocks"])


def test_a_recording_asked_for_twice_at_once_is_transcribed_once():
    recording = hearing.Recording(said(QUESTION))

    with ThreadPoolExecutor() as threads:
        first, second = threads.map(hearing.transcribe, [recording] * 2)

    assert is_the_question(first) and first is second


def test_a_name_that_it_is_told_is_spelt_as_the_family_spells_it():
    samples, hints = said("Can Zosha have a story?"), hearing.Hints(names=("Biscuit", "Zosia"))

    assert "zosia" not in heard(samples)
    assert plain(hearing.hear(hearing.Recording(samples), "base", hints).words) == "can zosia have a story"


def test_a_call_for_help_is_not_bent_into_what_a_game_expects():
    hints = hearing.Hints(("Biscuit", "Mia"), ("Hello", "Yes", "Hen"))

    assert plain(hearing.hear(hearing.Recording(said("Help me.")), "base", hints).words) == "help me"


def test_clear_speech_is_trusted_and_speech_played_backwards_is_not():
    clear, garbled = (hearing.hear(hearing.Recording(said(QUESTION)[::way]), "base") for way in (1, -1))

    assert is_the_question(clear.words) and not clear.doubtful
    assert garbled.doubtful or not garbled.words


def test_only_unsure_speech_gets_the_larger_model_which_then_leaves_memory(monkeypatch):
    monkeypatch.setattr(hearing, "cores", lambda: 2)
    monkeypatch.setattr(second_hearing, "KEPT_SECONDS", 0)
    hearing.prepare()
    models, hear = [], whisper.Whisper.hear
    monkeypatch.setattr(
        whisper.Whisper, "hear", lambda model, *more: models.append(weakref.ref(model)) or hear(model, *more)
    )
    hearing.transcribe(hearing.Recording(said(QUESTION)))
    assert len(models) == 1

    monkeypatch.setattr(whisper, "_SURE_LOG_PROBABILITY", 1)
    assert is_the_question(hearing.transcribe(hearing.Recording(said(QUESTION), she_went_on=lambda: True)))
    assert len(models) == 2

    assert is_the_question(hearing.transcribe(hearing.Recording(said(QUESTION))))

    hearing._second_hearing._leaving.join()
    assert [model() is not None for model in models] == [True, True, True, False]
