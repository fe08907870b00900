"""Decodes what a browser recorded, in memory, to the samples that Whisper takes."""

from __future__ import annotations

import io
import itertools
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from household.basics import limits
from household.basics.errors import BadInput, TooLarge

if TYPE_CHECKING:
    from av import AudioFrame
    from av.container import InputContainer

SAMPLE_RATE = 16_000

# Encoders pad a recording of exactly the limit by a frame or two.
_PADDING_SECONDS = 0.25
_SAMPLE_RATES = range(1_000, 768_001)

# FFmpeg also reads playlists, which name other files and URLs, and video. It may open none of them.
_ONLY_RECORDINGS = {
    "format_whitelist": "matroska,ogg,mov,mp3,wav,aac,flac",
    "protocol_whitelist": "none",
    "codec_whitelist": "opus,libopus,vorbis,aac,mp3,mp3float,flac,alac,pcm_u8,pcm_s16le,pcm_s24le,pcm_s32le,"
    "pcm_f32le,pcm_f64le,pcm_alaw,pcm_mulaw",
}


@dataclass(frozen=True)
class Transcript:
    words: str
    """Empty for silence and noise."""
    doubtful: bool = False
    """They are so likely to be wrong that she should be asked again."""


@dataclass(frozen=True, eq=False)
class Recording:
    samples: np.ndarray = field(repr=False)
    """Mono float32 at SAMPLE_RATE."""
    she_went_on: Callable[[], bool] = field(default=lambda: False, repr=False)
    """Whether more speech has followed it since, so that it is only the start of her message."""
    transcripts: dict[str, Transcript] = field(default_factory=dict, init=False, repr=False)
    """By the size of model that made them."""
    being_heard: threading.Lock = field(default_factory=threading.Lock, init=False, repr=False)

    @property
    def seconds(self) -> float:
        return len(self.samples) / SAMPLE_RATE


def decode(data: bytes, cut_at_s: float | None = None) -> Recording:
    """One that is past the limit is refused, unless it is to be cut instead."""
    import av

    if not data:
        raise BadInput("The recording is empty.")
    try:
        with av.open(
            io.BytesIO(data), "r", container_options=_ONLY_RECORDINGS, metadata_errors="ignore"
        ) as container:
            pieces = list(_resampled(_frames(container, cut_at_s)))
    except BadInput:
        raise
    except (av.FFmpegError, ValueError, OSError) as error:
        raise BadInput("That recording is damaged, or is not WebM, Ogg, MP4, MP3 or WAV sound.") from error
    samples = np.concatenate(pieces) if pieces else np.zeros(0, np.float32)
    return Recording(np.nan_to_num(samples).clip(-1, 1))


def _frames(container: InputContainer, cut_at_s: float | None) -> Iterator[AudioFrame]:
    """The length is counted as it is decoded: a header may lie, and a browser's has none."""
    import av

    if not container.streams.audio:
        raise BadInput("That file has no sound in it.")
    seconds = 0.0
    try:
        for frame in container.decode(audio=0):
            if frame.sample_rate not in _SAMPLE_RATES:
                raise BadInput(f"A recording cannot have {frame.sample_rate:,} samples a second.")
            seconds += frame.samples / frame.sample_rate
            if cut_at_s and seconds > cut_at_s:
                return
            if not cut_at_s and seconds > limits.AUDIO_SECONDS + _PADDING_SECONDS:
                raise TooLarge(f"That recording is longer than {limits.AUDIO_SECONDS} seconds.")
            frame.pts = None
            yield frame
    except av.FFmpegError:
        # A recording that stops mid-packet still holds her words.
        if not seconds:
            raise


def _resampled(frames: Iterator[AudioFrame]) -> Iterator[np.ndarray]:
    import av

    # A resampler takes one kind of frame, and the kind can change when a headset connects.
    for _, alike in itertools.groupby(frames, lambda f: (f.sample_rate, f.format.name, f.layout.name)):
        resampler = av.AudioResampler(format="flt", layout="mono", rate=SAMPLE_RATE)
        for frame in itertools.chain(alike, [None]):
            yield from (piece.to_ndarray()[0] for piece in resampler.resample(frame))
