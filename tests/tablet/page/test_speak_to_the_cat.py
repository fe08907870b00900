"""A WAV file is the microphone. Hearing is real throughout, and every tap is a touch."""

import numpy as np
import pytest
from playwright.sync_api import expect

from guard import Decision
from household.appliance.services import ollama
from household.conversation.endings import FIXED_LINES, HELLO, Ending
from household.engines import hearing, speaking
from household.family import configuring
from household.tablet import pauses
from household.tablet.messages import Messages
from household.tablet.notices import INTRODUCTION
from tests.support import sounds
from tests.support.cat_page import (
    NOTE_SOUNDS,
    finger_on,
    kinds_sent,
    seconds_streamed,
    tap,
    type_to_the_cat,
    wait_for_frames,
    wait_for_pose,
    watch,
)
from tests.support.cat_socket import cats_side_of_the_chat, wait_for_turns_to_end
from tests.support.stack import SMALLEST_MODEL, wait_for

# Stands in for a finger that comes down just as the third word of a longer sentence is lit.
TAP_MID_SENTENCE = """() => (window.finger = new MutationObserver((_, observer) => {
    const line = document.querySelector("#caption p:last-child");
    const [before, now, after] = [...(line?.children ?? [])].map((span) => span.textContent);
    if (now && /\\w \\w/.test(before) && /\\w/.test(after)) {
        observer.disconnect();
        document.getElementById("cat").dispatchEvent(new PointerEvent("pointerdown"));
    }
})).observe(document.getElementById("caption"), {subtree: true, childList: true})"""


def letters(text):
    return "".join(filter(str.isalnum, text))


@pytest.fixture
def she_says(microphone_file):
    def she_says(*parts):
        """Each part is words, or seconds of silence. Returns how long it all lasts."""
        samples = [
            hearing.decode(sounds.spoken(part).wav).samples
            if isinstance(part, str)
            else 0 * sounds.tone(part)
            for part in (0.5, *parts, 0.5)
        ]
        microphone_file.write_bytes(sounds.recorded(np.concatenate(samples)))
        return sum(map(len, samples)) / sounds.RATE

    return she_says


def test_she_asks_aloud_a_real_model_answers_and_she_interrupts_it(tablet, child, she_says):
    she_says("Please tell me all about your day.")  # Its first sentence is always long enough to interrupt.
    with ollama.serving(SMALLEST_MODEL):
        # So small a model may write something that the guard refuses.
        for _ in range(5):
            poses, lit = watch(tablet, "body", "data-pose"), watch(tablet, "#caption .now")
            # A finger left from the last try would come down before the new watch saw the word.
            tablet.evaluate("window.finger?.disconnect()")
            tablet.evaluate(TAP_MID_SENTENCE)
            tap(tablet)
            wait_for_pose(tablet, "waiting")
            wait_for_turns_to_end()
            turn = child.turns.latest("pk")
            if turn.events.filter(kind="Interrupted").exists():
                break

    cut = turn.events.get(kind="Interrupted")
    assert "about your day" in turn.heard.lower()
    assert poses()[-4:] == ["listening", "thinking", "speaking", "waiting"]
    assert turn.events.filter(step="check-answer").first().detail["backend"] == "builtin"
    assert letters("".join(lit())) == letters(cut.text) and cut.detail["unheard"]
    assert cats_side_of_the_chat(child)[-1] == cut.text


def test_each_word_is_lit_in_order_as_the_mouth_moves(tablet, child, model, jev, she_says):
    model.reply = "Owls 🦉 eat 2*5 mice. <b>Yum!</b>"
    she_says("Thank you very much, kitty cat.")
    lit, faces = watch(tablet, "#caption .now"), watch(tablet, "body", "data-face")
    styles = watch(tablet, "body", "style")

    tap(tablet)

    wait_for_pose(tablet, "waiting")
    wait_for_turns_to_end()
    assert "".join(lit()).replace(" ", "") == model.reply.replace(" ", "")
    assert len(lit()) >= 4 and faces() == ["proud"]
    assert len({style.partition("--mouth")[2] for style in styles()}) > 3
    assert tablet.locator("#caption b").count() == 0
    assert cats_side_of_the_chat(child) == [model.reply]


def test_a_tap_mid_sentence_stops_the_cat_at_that_word_and_she_can_talk_again(
    tablet, child, model, jev, she_says
):
    she_says("Do you like owls?")
    tablet.evaluate(TAP_MID_SENTENCE)

    tap(tablet)

    wait_for_pose(tablet, "waiting")
    wait_for_turns_to_end()
    assert cats_side_of_the_chat(child) == ["Owls hunt at"]
    assert child.events.get(kind="Interrupted").detail["unheard"] == "night. They have big eyes!"

    she_says("Do you like milk?")
    tap(tablet)

    wait_for_pose(tablet, "speaking")
    assert "milk" in child.turns.latest("pk").heard


def test_her_turn_begins_as_soon_as_her_words_are_known_and_waits_as_long_as_they_ask(tablet):
    """The page's own rules, on given loudness and elapsed time, so that no clock decides."""
    hint_and_end = """async ({advice, extraMs}) => {
        const { EndOfSpeech } = await import("/static/tablet/end_of_speech.js");
        const detector = new EndOfSpeech({extraMs});
        for (let n = 0; n < 50; n++) detector.hear(n < 25 ? 0.001 : 0.2, 20);
        let [ms, nearly] = [0, null];
        while (!detector.finished) {
            detector.hear(0.001, 20);
            ms += 20;
            if (advice && ms === 500) detector.advise(detector.pauses, advice);
            if (detector.nearlyFinished) nearly ??= ms;
        }
        return [nearly, ms];
    }"""

    def after(advice=None, extra_ms=0):
        return tablet.evaluate(hint_and_end, {"advice": advice, "extraMs": extra_ms})

    assert after(pauses.AFTER_A_QUESTION_MS) == [500, 800]
    assert after(pauses.AFTER_A_STATEMENT_MS) == [500, 1300]
    assert after(pauses.WHILE_SHE_THINKS_MS) == [1900, 3000]
    assert after() == [1100, 1500]
    assert after(extra_ms=pauses.MORE_FOR_A_SLOW_SPEAKER_MS) == [3100, 3500]


def test_a_pause_for_thought_does_not_end_her_turn(
    tablet, child, model, jev, she_says, quick_voice, monkeypatch
):
    # The longer wait is named at once, however slow the recogniser is.
    monkeypatch.setattr(Messages, "words_in", lambda *_: "I went to the park because")
    she_says("I went to the park because", 1.6, "I wanted to feed the ducks.")  # past the page's own wait

    tap(tablet)

    wait_for_frames(tablet, "done")
    heard = child.turns.filter(events__kind="Said").distinct().get().heard
    assert "went to" in heard and "wanted to" in heard


def test_a_slow_speaker_may_pause_for_two_seconds_after_anything(
    tablet, child, model, jev, she_says, quick_voice
):
    she_says("Do you like fish?", 2, "Or do you like milk?")
    configuring.apply(["slow_speaker=true"], child)
    tablet.reload()
    tablet.wait_for_selector("[data-link=open]")

    tap(tablet)

    wait_for_frames(tablet, "done")
    heard = child.turns.latest("pk").heard
    assert "fish" in heard and "milk" in heard


def test_her_turn_begins_during_the_wait_and_is_withdrawn_if_she_goes_on(
    tablet, child, model, jev, she_says, quick_voice, monkeypatch
):
    monkeypatch.setattr(pauses, "wait_ms", lambda words: 1500)  # the page's own, however late it comes
    she_says("I went to the park because", 1.0, "I wanted to feed the ducks.")

    tap(tablet)

    wait_for_frames(tablet, "done")
    hints = [kind for kind in kinds_sent(tablet) if kind in ("nearly", "more", "send")]
    assert hints == ["nearly", "more", "nearly", "send"]
    assert "went to" in (heard := child.turns.latest("pk").heard) and "wanted to" in heard


def test_while_she_holds_the_button_no_silence_ends_her_turn(tablet, child, model, jev, she_says):
    seconds = she_says("Do you like fish?", 2, "Or do you like milk?")
    with finger_on(tablet, "#talk"):
        wait_for(lambda: seconds_streamed(tablet) > seconds + 0.5, "her to finish")
        assert tablet.get_attribute("body", "data-microphone") == "open"

    wait_for_pose(tablet, "speaking")
    assert "milk" in child.turns.get().heard
    assert tablet.get_attribute("body", "data-microphone") is None


def test_the_button_takes_a_call_for_help_while_the_cat_sleeps(tablet, child, jev, she_says):
    jev.decide = lambda text: Decision.GROWN_UP
    she_says("I fell down and I need help.")
    configuring.apply(["paused=true"], child)
    wait_for_pose(tablet, "asleep")

    tap(tablet)

    wait_for_pose(tablet, "speaking")
    expect(tablet.locator("#caption")).to_have_text(FIXED_LINES[Ending.NEEDS_A_GROWN_UP])
    assert child.alerts.count() == 1


def test_a_touch_on_the_waving_cat_gets_the_logged_hello_aloud_once_the_finger_lifts(blank, child):
    blank.add_init_script(NOTE_SOUNDS)
    blank.goto("/cat/")
    wait_for_pose(blank, "waving")

    with finger_on(blank, "#cat"):
        assert blank.get_attribute("body", "data-pose") == "waving"

    expect(blank.locator("#caption")).to_have_text(HELLO)
    assert blank.evaluate("played[0]") > 3
    assert child.events.get().text == HELLO


def test_the_button_listens_while_the_cat_waves_and_the_cat_then_says_what_it_is(
    blank, child, model, jev, she_says
):
    she_says("I drew a boat.")
    blank.goto("/cat/")
    wait_for_pose(blank, "waving")

    tap(blank)

    expect(blank.locator("#caption p").first).to_have_text(INTRODUCTION, timeout=120_000)
    assert "boat" in child.turns.latest("pk").heard
    assert child.events.filter(text=INTRODUCTION).count() == 1


def test_a_pause_stops_the_cat_in_the_middle_of_a_sentence(tablet, child, model, jev, monkeypatch):
    monkeypatch.setattr(speaking, "speak", lambda *_: speaking.Speech(b"", 600, []))
    type_to_the_cat(tablet, "I drew a boat")
    expect(tablet.locator("#caption")).to_be_visible()

    configuring.apply(["paused=true"], child)

    expect(tablet.locator("#caption")).to_have_text(FIXED_LINES[Ending.PAUSED])
    assert child.events.get(kind="Interrupted").detail["by"] == "pause"


def test_a_refused_microphone_tells_a_grown_up_what_to_do(tablet, child):
    tablet.evaluate(
        "() => { navigator.mediaDevices.getUserMedia = () => Promise.reject({name: 'NotAllowedError'}) }"
    )

    tap(tablet)

    expect(tablet.get_by_role("alert")).to_contain_text("Allow the microphone")
    wait_for_pose(tablet, "waiting")
