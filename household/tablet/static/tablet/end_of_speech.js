// Tells from loudness when she pauses and when she has finished. It is given elapsed time and has no clock.

// The wait after her last sound, unless the server has read her words and names another (see pauses.py).
export const END_OF_SPEECH_MS = 1500;
const PAUSE_MS = 160;
// The server may begin her turn this long before the wait is over: once it has her words, that is at once,
// unless they trail off. Until then a start would too often be wasted.
const HEAD_START_MS = { advised: 1100, blind: 400 };
const SHORTEST_SPEECH_MS = 80;
export const WAIT_FOR_A_START_MS = 8000;
const ROOM_MEMORY_MS = 4000;
const QUIETEST_SPEECH = 0.004;
const ABOVE_THE_ROOM = 3;
const BELOW_HER_LOUDEST = 20;

export class EndOfSpeech {
  pauses = 0;
  hasSpoken = false;
  #room = [];
  #loudest = 0;
  #loudMs = 0;
  #silentMs = 0;
  #paused = false;
  #advised = false;
  #waitMs;
  #extraMs;

  constructor({ extraMs = 0, startMs = WAIT_FOR_A_START_MS } = {}) {
    this.#extraMs = extraMs;
    this.#waitMs = startMs + extraMs;
  }

  /** Takes the loudness (0 to 1) of the next `ms` of sound. True if a pause has just begun. */
  hear(loudness, ms) {
    this.#loudMs = loudness > this.#threshold(loudness, ms) ? this.#loudMs + ms : 0;
    if (this.#loudMs >= SHORTEST_SPEECH_MS) {
      this.hasSpoken = true;
      this.#loudest = Math.max(this.#loudest, loudness);
      this.#silentMs = 0;
      this.#paused = this.#advised = false;
      this.#waitMs = END_OF_SPEECH_MS + this.#extraMs;
      return false;
    }
    this.#silentMs += ms;
    if (!this.hasSpoken || this.#paused || this.#silentMs < PAUSE_MS) return false;
    this.#paused = true;
    this.pauses += 1;
    return true;
  }

  /** Advice about an earlier pause comes too late: she has spoken since. */
  advise(pause, waitMs) {
    if (!this.#paused || pause !== this.pauses) return;
    this.#waitMs = waitMs;
    this.#advised = true;
  }

  get nearlyFinished() {
    return this.#paused && this.#silentMs >= this.#waitMs - HEAD_START_MS[this.#advised ? "advised" : "blind"];
  }

  get finished() {
    return this.#silentMs >= this.#waitMs && this.#loudMs === 0;
  }

  #threshold(loudness, ms) {
    // A microphone gives pure zeros while it starts, which say nothing of the room.
    if (loudness > 0 || this.hasSpoken) this.#room.push(loudness);
    if (this.#room.length * ms > ROOM_MEMORY_MS) this.#room.shift();
    const room = [...this.#room].sort((a, b) => a - b)[Math.floor(this.#room.length / 20)] ?? 0;
    return Math.max(QUIETEST_SPEECH, ABOVE_THE_ROOM * room, this.#loudest / BELOW_HER_LOUDEST);
  }
}

/** The root mean square of some samples. */
export function loudnessOf(samples) {
  return Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / (samples.length || 1));
}
