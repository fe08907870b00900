"""A message that is still arriving: her sound as she speaks, and her pictures. It stays in memory."""

from contextlib import suppress
from functools import partial

import numpy as np

from household.basics import limits
from household.basics.errors import BadInput, TooLarge
from household.companion import turned_away
from household.conversation.ports import Utterance
from household.engines import hearing, pictures
from household.tablet.frames import Part

_SAMPLE = np.dtype("<i2")
_PCM_BYTES_A_SECOND = hearing.SAMPLE_RATE * _SAMPLE.itemsize
_MOST_RECORDING_MB = 24  # a minute of studio-quality sound


class Draft:
    def __init__(self, key: str) -> None:
        self.key = key
        self.at_last_pause: hearing.Recording | None = None
        self._pcm = bytearray()
        self._recorded = bytearray()
        self._pictures: list[bytes] = []
        self._refusal: BadInput | None = None

    def add(self, part: Part, data: bytes) -> None:
        """Once a part is refused, so is the whole message: the rest could mean something else without it."""
        add = {Part.PCM: self._add_pcm, Part.RECORDING: self._add_recorded, Part.PICTURE: self._add_picture}
        try:
            add[part](data)
            if self._pcm and self._recorded:
                raise BadInput("A message can have PCM or a recording, but not both.")
        except BadInput as error:
            if self._refusal is None:
                self._refusal = error
                raise

    def pause(self) -> hearing.Recording:
        so_far = self._streamed()
        self.at_last_pause = hearing.Recording(so_far, partial(self._has_speech_after, len(so_far)))
        return self.at_last_pause

    def utterance(self, text: str) -> Utterance:
        """Decodes everything, which takes a while. Raises BadInput."""
        if self._refusal:
            raise self._refusal
        return Utterance(text, self._sound(), tuple(map(pictures.clean, self._pictures)))

    def remains(self, text: str) -> turned_away.Remains:
        """The words in a message that is refused."""
        with suppress(BadInput):
            if self._pcm or self._recorded:
                recorded = bytes(self._recorded)
                audio = (
                    hearing.Recording(self._streamed())
                    if self._pcm
                    else hearing.decode(recorded, turned_away.MOST_SECONDS)
                )
                return turned_away.Remains(text, audio)
        return turned_away.Remains(text)

    def holds_only(self, recording: hearing.Recording) -> bool:
        return not self._refusal and not self._pictures and self._sound() is recording

    def _sound(self) -> hearing.Recording | None:
        if self._recorded:
            return hearing.decode(bytes(self._recorded))
        if not self._pcm:
            return None
        early = self.at_last_pause
        # The early recording remembers its words. The page judges by loudness, and may miss soft words.
        return early if early and not early.she_went_on() else hearing.Recording(self._streamed())

    def _has_speech_after(self, samples: int) -> bool:
        return hearing.has_speech(self._streamed()[samples:])

    def _streamed(self) -> np.ndarray:
        return np.frombuffer(bytes(self._pcm), _SAMPLE).astype(np.float32) / 32768

    def _add_pcm(self, data: bytes) -> None:
        if len(data) % _SAMPLE.itemsize:
            raise BadInput("PCM must come in whole 16-bit samples.")
        self._pcm += data[: turned_away.MOST_SECONDS * _PCM_BYTES_A_SECOND - len(self._pcm)]
        if len(self._pcm) > limits.AUDIO_SECONDS * _PCM_BYTES_A_SECOND:
            raise TooLarge(f"That recording is longer than {limits.AUDIO_SECONDS} seconds.")

    def _add_recorded(self, data: bytes) -> None:
        room = _MOST_RECORDING_MB * 1024**2 - len(self._recorded)
        self._recorded += data[:room]
        if len(data) > room:
            raise TooLarge(f"That recording is larger than {_MOST_RECORDING_MB} MB.")

    def _add_picture(self, data: bytes) -> None:
        if len(self._pictures) == limits.PICTURES:
            raise TooLarge(f"A message can have at most {limits.PICTURES} pictures.")
        if len(data) > limits.PICTURE_BYTES:
            raise TooLarge(f"That picture is larger than {limits.PICTURE_BYTES // 1024**2} MB.")
        self._pictures.append(data)
