"""What is done around the recogniser, without running it."""

import numpy as np
import pytest

from household.engines.downloads import DownloadFailed
from household.engines.hearing import Hints, Transcript, doubt, model_files, pitch
from household.engines.hearing.second_hearing import MODEL, SecondHearing
from household.engines.hearing.whisper import Guess
from tests.support.sounds import RATE, tone

HINTS = Hints(names=("Biscuit", "Niamh"), replies=("Yes", "7", "Into the cave"))


def guess(text, score, ran_on=False):
    return Guess(text, score, 0.0, ran_on)


def voice(hertz):
    return sum(tone(1, hertz * overtone) / overtone for overtone in range(1, 6))


@pytest.mark.parametrize("hertz", [110, 210, 320])
def test_a_voices_pitch_is_found_and_falls_as_it_is_slowed(hertz):
    slower = pitch.slowed(voice(hertz), 1.25)

    assert pitch.pitch_of(voice(hertz)) == pytest.approx(hertz, rel=0.03)
    assert (len(slower), pitch.pitch_of(slower)) == (1.25 * RATE, pytest.approx(hertz / 1.25, rel=0.03))


def test_a_childs_voice_is_slowed_and_a_mans_or_a_whisper_is_not():
    whisper = np.random.default_rng(0).normal(0, 0.1, RATE)

    assert pitch.slowing_for(voice(280)) > pitch.slowing_for(voice(190)) > 1
    assert {pitch.slowing_for(each) for each in (voice(110), whisper, np.zeros(RATE), np.zeros(9))} == {1}


@pytest.mark.parametrize(
    ("first", "second", "heard"),
    [
        (guess("A big dog.", -0.2), None, Transcript("A big dog.")),
        (guess("A big dog.", -0.7), None, Transcript("A big dog.")),
        (guess("A big dog.", -0.4), guess("A pig dock.", -0.9), Transcript("A big dog.")),
        (guess("A pig dock.", -0.4), guess("A big dog.", -0.5), Transcript("A big dog.")),
        (guess("A pig dock.", -1.1), None, Transcript("A pig dock.", doubtful=True)),
        (guess("A pig dock.", -1.1), guess("A big dog.", -0.3), Transcript("A big dog.")),
        (guess("A pig dock.", -1.2), guess("Up the duck.", -1.1), Transcript("Up the duck.", doubtful=True)),
        (guess("2 4 9", -1.2), guess("Two, four, nine.", -1.1), Transcript("Two, four, nine.")),
        (guess("Seven!", -1.5), None, Transcript("Seven!")),
        (guess("I am Niamh.", -0.5), guess("I am Neave.", -0.4), Transcript("I am Niamh.")),
        (guess("Biscuit.", -0.6), guess("Please get help.", -0.4), Transcript("Please get help.")),
        (guess("Go home.", -0.5), guess("Go " * 20, -0.1, ran_on=True), Transcript("Go home.")),
        (guess("Of a to in.", -1.9), guess("Help me.", -0.5), Transcript("Help me.")),
        (guess("Of a to in.", -1.9), guess("...", -0.2), Transcript("")),
    ],
)
def test_the_better_hearing_stands_and_is_doubted_only_if_nothing_bears_it_out(first, second, heard):
    assert doubt.weighed(first, second, HINTS) == heard


def weighing_up(*readings):
    return Guess(readings[0][0], -0.4, 0.0, False, readings)


@pytest.mark.parametrize(
    ("first", "second", "heard"),
    [
        (
            weighing_up(("Can my pig dog run?", 0.5), ("Can my big dog ran?", 0.5)),
            weighing_up(("Can my big dock run?", 0.6), ("can my big dog rum", 0.4)),
            "Can my big dog run?",
        ),
        (
            weighing_up(("I am two.", 1.0)),
            weighing_up(("I am 2 now!", 0.6), ("I am 2.", 0.4)),
            "I am two!",
        ),
        (
            weighing_up(("I am Niamh.", 0.6), ("I am Neave.", 0.4)),
            weighing_up(("I am Neave.", 1.0)),
            "I am Niamh.",
        ),
        (weighing_up(("Help.", 0.4), ("", 0.6)), weighing_up(("Help!", 0.4), ("", 0.6)), "Help!"),
        (weighing_up(("Five nine.", 0.4), ("Nine.", 0.6)), weighing_up(("59", 0.6), ("Nine", 0.4)), "59"),
    ],
    ids=["a word that most dispute", "a word that few heard", "a name stays", "never to nothing", "figures"],
)
def test_two_hearings_mend_each_other_word_by_word(first, second, heard):
    assert doubt.weighed(first, second, HINTS).words == heard


def test_a_long_speech_is_doubted_only_if_all_of_it_is():
    clear, unclear, nothing = Transcript("One."), Transcript("Two.", doubtful=True), Transcript("")

    assert doubt.joined([clear, nothing, unclear]) == Transcript("One. Two.")
    assert doubt.joined([nothing, unclear]) == unclear
    assert doubt.joined([]) == nothing


@pytest.mark.parametrize(
    ("unprompted", "prompted", "taken"),
    [
        ("In to the cove.", guess("Into the cave.", -0.3), True),
        ("In to the cove.", guess("Into the cave.", -0.9), False),
        ("In to the cove.", guess("Into the grove.", -0.3), False),
        ("Help me.", guess("Yes.", -0.1), False),
        ("My eyes hurt.", guess("My eyes hurt!", -0.1), False),
    ],
)
def test_a_hint_may_mend_a_near_miss_but_not_replace_what_she_said(unprompted, prompted, taken):
    assert prompted.improves_on(guess(unprompted, -0.6), HINTS) == taken


@pytest.fixture
def offline(monkeypatch, tmp_path):
    monkeypatch.setenv("HEARTHCAT_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


def test_a_home_without_internet_goes_on_with_the_model_that_it_has(offline):
    with pytest.raises(DownloadFailed):
        model_files.for_size("base")

    for name in ("base", "base.en"):
        model_files.folder_of(name).mkdir()
        assert model_files.for_size("base").name == f"whisper-{name}-int8"


def test_a_missing_or_damaged_second_model_costs_only_the_second_hearing(offline):
    second = SecondHearing()
    second.fetch()
    assert second.hear(tone(1)) is None

    model_files.folder_of(MODEL).mkdir(parents=True)
    assert second.hear(tone(1)) is None
